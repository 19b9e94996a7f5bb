"""Lloyd's algorithm step by step, its usual starts, and the silhouette."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.core.margins import Margins
from pcaviz.core.points import Points, means_of
from pcaviz.support.progress import checkpoint

MOST_CLUSTERS = 50
MOST_ITERATIONS = 300
QUICK_WORK = 30_000  # values times centres, for a whole run that fits in a frame
SILHOUETTE_POINTS = 2000


@dataclass(frozen=True, eq=False)
class Iteration:
    """Centres, the cost once the points are assigned to them, and the cost after they move."""

    centres: np.ndarray
    assigned_cost: float
    moved_cost: float
    changed: float  # the weight of the points that changed cluster; none means it has converged
    reseeded: int  # how many empty clusters were given a new centre

    @property
    def settled(self) -> bool:
        """Tell whether no point changed cluster and no centre was reseeded.

        If a whole run's last iteration has not settled, it was stopped at MOST_ITERATIONS.
        """
        return not self.changed and not self.reseeded


def lloyd(points: Points, centres: np.ndarray) -> Iterator[Iteration]:
    """Yield each iteration of assigning points and moving centres, until none changes cluster."""
    k, weight = len(centres), points.weights.sum()
    labels = points.nearest(centres)
    sums, sizes = points.sums(labels, k), points.sizes(labels, k)
    cost, changed = points.cost(labels, centres), weight
    last_summed = cost

    def accurate(cost: float, centres: np.ndarray) -> float:
        """Return the running cost, summed afresh if it has fallen far since it last was.

        Savings are subtracted from it, which loses digits once most of the cost has gone.
        """
        nonlocal last_summed
        if cost < 1e-4 * last_summed:
            last_summed = cost = points.cost(labels, centres)
        return cost

    for done in range(MOST_ITERATIONS):
        if points.values.size * k > QUICK_WORK:
            checkpoint()
        means = means_of(sums, sizes, centres)
        # Moving a centre to its mean saves its weight times the square of the move.
        saved = float(sizes @ ((means - centres) ** 2).sum(axis=1))
        moved_cost = accurate(cost - saved / weight, means)
        reseeded = _reseed(points, labels, means, sizes == 0)
        yield Iteration(centres, cost, moved_cost, changed, reseeded)
        if done and not changed and not reseeded:
            return
        if not done:  # not before, since the first iteration may be all that is wanted
            margins = Margins(points)
        moves, centres = np.linalg.norm(means - centres, axis=1), means
        in_doubt = margins.in_doubt(centres, moves, labels)
        nearest = points.part(in_doubt).nearest(centres)
        differs = nearest != labels[in_doubt]
        moved, new = in_doubt[differs], nearest[differs]
        movers, old = points.part(moved), labels[moved]
        labels[moved] = new
        sums += movers.sums(new, k) - movers.sums(old, k)
        sizes += movers.sizes(new, k) - movers.sizes(old, k)
        saved = movers.weights @ (movers.distances(old, centres) - movers.distances(new, centres))
        cost = accurate(moved_cost - max(saved, 0) / weight, centres)
        changed = movers.weights.sum()


def _reseed(points: Points, labels: np.ndarray, centres: np.ndarray, empty: np.ndarray) -> int:
    """Move the centres of empty clusters, in place, onto the points that are served worst.

    Return how many were moved.
    """
    if not empty.any():
        return 0
    distances = points.distances(labels, centres)
    worst = np.argsort(-distances, kind="stable")[: empty.sum()]
    worst = worst[distances[worst] > 1e-20 * np.abs(centres).max() ** 2]
    centres[np.flatnonzero(empty)[: len(worst)]] = points.values[worst]
    return len(worst)


def starting_centres(points: Points, k: int, start: str, seed: int) -> np.ndarray:
    """Draw k distinct points to start from, or as many as there are.

    If `start` is "kmeans++", far points are likelier. Otherwise distance plays no part.
    """
    random = np.random.default_rng(seed)
    chosen: list[int] = []
    distances = np.full(len(points), np.inf)
    odds = points.weights
    while len(chosen) < k and odds.any():
        if points.values.size * k > QUICK_WORK:
            checkpoint(len(chosen) / k)
        running = np.cumsum(odds)
        chosen.append(int(np.searchsorted(running, random.random() * running[-1], side="right")))
        to_newest = points.distances(np.zeros(len(points), np.intp), points.values[chosen[-1:]])
        np.minimum(distances, to_newest, out=distances)
        odds = points.weights * (distances if start == "kmeans++" else distances > 0)
    return points.values[chosen].astype(np.float64)


def silhouette(values: np.ndarray, labels: np.ndarray) -> float:
    """Return how much nearer points are to their own cluster than to the next, from -1 to 1.

    It compares every pair of points, so a large set is judged by a fixed sample.
    """
    if len(values) > SILHOUETTE_POINTS:
        sample = np.random.default_rng(0).choice(len(values), SILHOUETTE_POINTS, replace=False)
        values, labels = values[sample], labels[sample]
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return 0.0
    values = values.astype(np.float64)
    lengths = (values**2).sum(axis=1)
    gaps = np.sqrt(np.maximum(np.add.outer(lengths, lengths) - 2 * values @ values.T, 0))
    np.fill_diagonal(gaps, 0)
    membership = np.equal.outer(labels, range(len(sizes)))
    totals = gaps @ membership
    inside = totals[membership] / np.maximum(sizes[labels] - 1, 1)
    outside = np.where(membership, np.inf, totals / sizes).min(axis=1)
    widths = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-300)
    return float(np.where(sizes[labels] > 1, widths, 0).mean())
