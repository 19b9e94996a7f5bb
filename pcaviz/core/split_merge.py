"""A K-means solver for colours that reaches a good optimum in few steps, without chance.

Lloyd steps only move centres a little way. Splitting clusters until there are too many, and
then merging the pairs that cost least, also carries centres from crowded regions to needy ones.
"""

import numpy as np

from pcaviz.core.points import Points
from pcaviz.support.progress import checkpoint

ROUNDS = 2
SURPLUS = 1.5  # clusters are split until there are this many times k
# Early Lloyd steps fall short of where the centre will end, so each one is stretched.
OVERSHOOT = 1.8


def find_centres(points: Points, k: int) -> np.ndarray:
    """Find at most k good centres for the points."""
    labels = np.zeros(len(points), np.intp)
    centres = np.zeros((1, points.values.shape[1]))
    for done in range(ROUNDS):
        checkpoint(done / ROUNDS)
        # From one cluster, the worst are split first. Later, each is split once at most.
        surplus = _split(points, labels, len(centres), int(k * SURPLUS) + 1, 0 if done else 0.3)
        centres, labels = _settle(points, surplus, steps=2)
        centres = _merge(centres, points.sizes(labels, len(centres)), k)
        centres, labels = _settle(points, centres, steps=5)
    return centres


def _settle(points: Points, centres: np.ndarray, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """Take some stretched Lloyd steps, and return the last means and labels."""
    for _ in range(steps):
        labels = points.nearest(centres)
        means = points.means(labels, centres)
        centres = centres + OVERSHOOT * (means - centres)
    return means, labels


def _split(points: Points, labels: np.ndarray, count: int, goal: int, bar: float) -> np.ndarray:
    """Cut clusters across their main axis until there are `goal`, and return their means.

    Each pass cuts those whose spread is at least `bar` times the greatest.
    """
    columns = np.array(points.values.T, np.float64, order="C")
    size = len(columns)
    products = {(i, j): points.weighted[i] * columns[j] for i in range(size) for j in range(i + 1)}
    for _ in range(goal):
        sums = points.sums(labels, count)
        means = sums / np.maximum(points.sizes(labels, count), 1e-30)[:, None]
        scatter = np.zeros((count, size, size))
        for (i, j), product in products.items():
            scatter[:, i, j] = np.bincount(labels, product, count) - sums[:, i] * means[:, j]
        spreads, axes = (part[..., -1] for part in np.linalg.eigh(scatter))
        chosen = np.argsort(-spreads, kind="stable")[: goal - count]
        chosen = chosen[spreads[chosen] > max(bar * spreads.max(), 1e-3)]
        other_half = np.arange(count)
        other_half[chosen] = count + np.arange(len(chosen))
        along = sum(
            column * axis.take(labels) for column, axis in zip(columns, axes.T, strict=True)
        )
        beyond = along > (means * axes).sum(axis=1).take(labels)
        labels = np.where(beyond, other_half.take(labels), labels)
        count += len(chosen)
        if count == goal or not len(chosen):
            break
    return points.means(labels, np.zeros((count, size)))


def _merge(centres: np.ndarray, sizes: np.ndarray, goal: int) -> np.ndarray:
    """Join the pairs of clusters that add least to the cost (Ward's rule) until `goal` are left."""
    centres, sizes = centres[sizes > 0], sizes[sizes > 0]
    while (extra := len(centres) - goal) > 0:
        lengths = (centres**2).sum(axis=1)
        costs = centres @ (-2 * centres.T)
        costs += np.add.outer(lengths, lengths)
        costs /= np.add.outer(1 / sizes, 1 / sizes)
        np.fill_diagonal(costs, np.inf)
        each, partner = np.arange(len(centres)), costs.argmin(axis=1)
        cheapest = costs[each, partner]
        # Pairs that choose each other can be joined together; the dearer half waits a pass.
        cheap = cheapest <= np.sort(cheapest)[extra - 1]
        keep = each[cheap & (partner[partner] == each) & (each < partner)][:extra]
        keep = keep if len(keep) else cheapest.argmin(keepdims=True)
        drop = partner[keep]
        sizes[keep] += sizes[drop]
        centres[keep] += (centres[drop] - centres[keep]) * (sizes[drop] / sizes[keep])[:, None]
        centres = np.delete(centres, drop, axis=0)
        sizes = np.delete(sizes, drop)
    return centres
