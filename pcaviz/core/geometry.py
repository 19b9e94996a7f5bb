"""Shapes in the plane, as arrays of (x, y) rows."""

from itertools import combinations

import numpy as np


def direction(degrees: float | np.ndarray) -> np.ndarray:
    """Return the unit vector at each angle."""
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def angle_of(vector: np.ndarray) -> float:
    """Return the angle of the line along a vector, from 0 up to 180 degrees."""
    return float(np.degrees(np.arctan2(vector[1], vector[0])) % 180)


def ellipse(centre: np.ndarray, half_axes: np.ndarray) -> np.ndarray:
    """Return the outline of the ellipse with these two half-axes, given as rows."""
    return centre + direction(np.linspace(0, 360, 121)) @ half_axes


def normal_ellipse(points: np.ndarray, reach: float) -> np.ndarray:
    """Return the outline at the squared Mahalanobis distance `reach` from the points' mean."""
    variances, axes = np.linalg.eigh(np.cov(points.T))
    radii = np.sqrt(reach * np.maximum(variances, 0))
    return ellipse(points.mean(axis=0), (axes * radii).T)


def hull(points: np.ndarray) -> np.ndarray:
    """Return the closed outline of the points' convex hull. Points on a line get a flat one."""
    from scipy.spatial import ConvexHull, QhullError

    try:
        corners = ConvexHull(points).vertices
    except QhullError:
        corners = np.lexsort(points.T)[[0, -1]]
    return points[np.append(corners, corners[0])]


def inside(points: np.ndarray, outline: np.ndarray) -> np.ndarray:
    """Return the indices of the points within a closed outline.

    It counts the edges to the left of each.
    """
    x, y = points.T
    (left, bottom), (right, top) = outline.min(axis=0), outline.max(axis=0)
    near = np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))

    def band_of(heights: np.ndarray) -> np.ndarray:
        """Return which of 256 horizontal bands of the outline each height is in."""
        return ((heights - bottom) * (255 / (top - bottom or 1))).astype(np.uint8)

    # In bands by height, each edge meets only the points near its own. Bytes sort in one pass.
    bands = band_of(y[near])
    near = near[np.argsort(bands, kind="stable")]
    firsts = np.append(0, np.cumsum(np.bincount(bands, minlength=256)))
    x, y, odd_crossings = x[near], y[near], np.zeros(len(near), bool)
    for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
        if y0 != y1:
            low, high = sorted(band_of(np.array([y0, y1])).tolist())
            level = slice(firsts[low], firsts[high + 1])
            crossed = (y[level] >= y0) != (y[level] >= y1)
            odd_crossings[level] ^= crossed & (
                x[level] > x0 + (y[level] - y0) * ((x1 - x0) / (y1 - y0))
            )
    found = np.zeros(len(points), bool)
    found[near] = odd_crossings
    return np.flatnonzero(found)


def cell_borders(centres: np.ndarray, reach: float) -> np.ndarray:
    """Return the borders of the centres' Voronoi cells, as Nx2x2 segments.

    Each runs at most `reach` either way from the midpoint of its two centres.
    """
    borders = []
    for first, second in combinations(centres, 2):
        if not (gap := np.hypot(*(second - first))):
            continue
        middle = (first + second) / 2
        along = (second - first)[::-1] * [-1, 1] / gap
        # At middle + t * along, another centre is no nearer while t * slope <= room.
        slope = 2 * (centres - first) @ along
        room = ((centres - middle) ** 2).sum(axis=1) - gap**2 / 4
        tiny = 1e-9 * gap
        if (room[np.abs(slope) <= tiny] < -tiny * gap).any():
            continue
        low = (room[slope < -tiny] / slope[slope < -tiny]).max(initial=-reach)
        high = (room[slope > tiny] / slope[slope > tiny]).min(initial=reach)
        if low < high:
            borders.append([middle + low * along, middle + high * along])
    return np.array(borders).reshape(-1, 2, 2)


def turned(yaw: float, pitch: float) -> np.ndarray:
    """Return the 3x3 matrix of a 3D view that is turned by these angles, in degrees.

    It takes (x, y, z) rows to (right, up, away), with z upright.
    """
    (cos, sin), (level, tilt) = direction(yaw), direction(pitch)
    return np.array(
        [[cos, sin * tilt, sin * level], [-sin, cos * tilt, cos * level], [0, level, -tilt]]
    )


def tilted(bearing: float, slope: float) -> np.ndarray:
    """Return the axes of a plane that rises at `slope` degrees on this `bearing`.

    They are three unit rows: up the plane, level in it, and perpendicular to it.
    """
    (cos, sin), (run, rise) = direction(bearing), direction(slope)
    return np.array([[run * cos, run * sin, rise], [-sin, cos, 0], [-rise * cos, -rise * sin, run]])


def part_of_turn(start: np.ndarray, end: np.ndarray, share: float) -> np.ndarray:
    """Return the view that is a `share` of the way from one orthogonal 3x3 matrix to another.

    The last column of `end` may be reversed, so that it takes no mirror to get there.
    """
    whole = start.T @ (end * [1, 1, np.sign(np.linalg.det(start) * np.linalg.det(end))])
    axis = np.linalg.eigh(whole + whole.T)[1][:, -1]  # unlike the skew part, it serves at 180° too
    cross = np.cross(np.eye(3), axis)
    angle = share * np.arctan2((whole * cross).sum(), np.trace(whole) - 1)
    return start @ (np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross)
