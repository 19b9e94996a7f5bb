"""Many starts of K-means in one array, so that one matrix product takes a step for them all.

An array of starts has a layer for each start, a row for each centre and a column for each feature.
"""

import math

import numpy as np

from pcaviz.core.points import BLOCK_DISTANCES, Points, means_of
from pcaviz.support.progress import blocks

SEARCH_ITERATIONS = 25
HALVING_STEPS = 3
HALVING_ROWS = 500  # with no more rows, a step is hardly quicker for having fewer starts
SAME_COST = 1 + 1e-9  # costs within this ratio differ only by rounding


class Tried:
    """The starts that have been tried so far, with the centres and the cost at which each ends."""

    def __init__(
        self, points: Points, k: int, random: np.random.Generator, thorough: bool = False
    ) -> None:
        self._points, self._k, self._random, self._thorough = points, k, random, thorough
        self.starts = self.ends = np.zeros((0, k, points.values.shape[1]))
        self.costs = np.zeros(0)

    def add(self, begun: np.ndarray) -> None:
        """Give these starts the centres that they lack, and run them."""
        starts = completed(self._points, begun, self._k, self._random)
        ends, costs = settled(self._points, starts, SEARCH_ITERATIONS, self._thorough)
        self.starts, self.ends = np.vstack([self.starts, starts]), np.vstack([self.ends, ends])
        self.costs = np.append(self.costs, costs)

    def ranked(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the starts and their ends, the best first, with one start for each cost."""
        order = ranking(self.costs)
        return self.starts[order], self.ends[order]


def completed(
    points: Points, starts: np.ndarray, k: int, random: np.random.Generator
) -> np.ndarray:
    """Add centres to each start until it has k, by greedy k-means++.

    Each further centre is the best of a few that are drawn by distance.
    """
    each, trials = np.arange(len(starts)), 2 + int(math.log(k))
    least = squared_distances(points, starts).min(axis=1)
    while starts.shape[1] < k:
        running = np.cumsum(least * points.weights, axis=1)
        spots = random.random((len(starts), trials)) * running[:, -1:]
        drawn = points.values[list(map(np.searchsorted, running, spots))]
        after = squared_distances(points, drawn)
        np.minimum(after, least[:, None], out=after)
        costs = after @ points.weights.astype(after.dtype)
        best = (costs <= costs.min(axis=1, keepdims=True) * SAME_COST).argmax(axis=1)
        starts, least = np.hstack([starts, drawn[each, best, None]]), after[each, best]
    return starts


def settled(
    points: Points, starts: np.ndarray, steps: int, thorough: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Return the centres that Lloyd's steps take each start to, and the exact cost of each.

    Unless it is `thorough`, the worse half of the rivals stop where they are every few steps.
    """
    centres, costs = starts.copy(), np.empty(len(starts))
    labels = np.full((len(starts), len(points)), -1, np.int16)
    moving, rivals = np.arange(len(starts)), len(starts)
    halves = not thorough and len(points) > HALVING_ROWS
    for step in range(1, steps + 1):
        nearest = points.nearest(centres[moving])
        changed = (nearest != labels[moving]).any(axis=1)
        labels[moving] = nearest
        moving = moving[changed]
        if len(moving):
            centres[moving], costs[moving] = _moved(points, labels[moving], centres[moving])
        if halves and step % HALVING_STEPS == 0:
            rivals = max(rivals // 2, 2)
            moving = moving[costs[moving] <= np.sort(costs)[:rivals][-1] * SAME_COST]
        if not len(moving):
            break
    return (centres, costs) if points is points.exact else _moved(points.exact, labels, centres)


def ranking(costs: np.ndarray) -> np.ndarray:
    """Return the indices of costs from the lowest up.

    Of costs that differ only by rounding, the first alone is listed.
    """
    order = np.argsort(costs, kind="stable")
    steps = np.diff(costs[order], prepend=-np.inf) > (SAME_COST - 1) * costs[order]
    return np.minimum.reduceat(order, np.flatnonzero(steps))


def squared_distances(points: Points, centres: np.ndarray) -> np.ndarray:
    """Return the squared distance from each centre to every point, give or take rounding.

    The centres may be in an array of any shape.
    """
    distances = points.terms(centres.reshape(-1, centres.shape[-1])).T @ points.lifted.T
    distances += points.lengths
    return np.maximum(distances, 0, out=distances).reshape(*centres.shape[:-1], -1)


def _moved(points: Points, labels: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the clusters' means under each start's labels, and the cost of each start then."""
    count, k, width = starts.shape
    totals, clusters = np.zeros((count * k, width + 1)), np.arange(k, dtype=labels.dtype)[:, None]
    for rows in blocks(len(points), max(64, BLOCK_DISTANCES // len(totals))):
        members = (labels[:, None, rows] == clusters).astype(points.lifted.dtype)
        totals += members.reshape(len(totals), -1) @ points.lifted_by_weight[rows]
    sums, sizes = totals[:, :-1].reshape(starts.shape), totals[:, -1].reshape(count, k)
    means, whole = means_of(sums, sizes, starts), points.lengths @ points.weights
    within = whole - np.einsum("sij,sij->s", sums, means)
    if within.min() < 1e-4 * whole:  # the subtraction has lost too many digits
        return means, np.array(list(map(points.cost, labels, means)))
    return means, within / points.weights.sum()
