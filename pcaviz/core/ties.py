"""The one rule for which of several points is the nearest.

Distances that differ only by rounding are tied, and the first of the tied points wins. Rotating
the data, as PCA at full rank does, therefore changes no one's nearest point.
"""

import numpy as np

from pcaviz.support.progress import blocks

# Two distances tie if they differ by this share of the distance, plus this of the point's length.
OF_THE_DISTANCE, OF_THE_LENGTH = 1e-9, 1e-13


def tied_up_to(distances: np.ndarray, norms: np.ndarray) -> np.ndarray:
    """Return the greatest distance that ties with each, for points this far from the origin."""
    return distances * (1 + OF_THE_DISTANCE) + OF_THE_LENGTH * norms


def rounding(dimensions: int, dtype: type) -> float:
    """Return a bound on the error of |x - y|² from a matrix product, as a share of |x|² + |y|²."""
    return (dimensions + 4) * float(np.finfo(dtype).eps) + 4 * OF_THE_LENGTH


def doubtful_up_to(least: np.ndarray, lengths: np.ndarray, error: np.ndarray) -> np.ndarray:
    """Return the highest |y|² - 2x.y at which y might yet be nearest to x.

    `least` is the lowest that was found, `lengths` is |x|², and `error` bounds the rounding.
    """
    return least + 3 * OF_THE_DISTANCE * (least + lengths) + 2 * error


def first_nearest(
    points: np.ndarray, others: np.ndarray, pairs: tuple[np.ndarray, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Choose each point's nearest other among candidate pairs of row indices, in any order.

    Return the indices of the points, and of the other that wins each.
    """
    point, other = pairs
    distances = np.empty(len(point))
    for part in blocks(len(point), max(1, 500_000 // points.shape[1])):
        gaps = points[point[part]] - others[other[part]]
        distances[part] = np.sqrt(np.einsum("ij,ij->i", gaps, gaps))
    asked, place = np.unique(point, return_inverse=True)
    least = np.full(len(asked), np.inf)
    np.minimum.at(least, place, distances)
    limits = tied_up_to(least, np.linalg.norm(points[asked], axis=1))
    winners = np.full(len(asked), len(others))
    np.minimum.at(winners, place, np.where(distances <= limits[place], other, len(others)))
    return asked, winners
