"""Finds the best of many starts for K-means.

Greedy k-means++ gives the first starts. Later ones are the best so far with some centres
taken from where they are least missed, which mends what chance rarely gets right for a large K.
"""

import numpy as np

from pcaviz.core.kmeans import QUICK_WORK, starting_centres
from pcaviz.core.points import Points, roughened
from pcaviz.core.starts import (
    HALVING_ROWS,
    SAME_COST,
    SEARCH_ITERATIONS,
    Tried,
    ranking,
    settled,
    squared_distances,
)
from pcaviz.support.progress import checkpoint

STARTS = 30  # in the first round
SCOUTS, AGREEING = 10, 4  # so many of them go first, and are enough if so many end at the best cost
MOVED_STARTS = 20  # in each later round
MOST_ROUNDS = 60
MOST_IDLE, IDLE_WORK = 15, 60_000  # see `_patience`
SAMPLE_ROWS, SAMPLE_ROWS_PER_CENTRE = 2000, 100
LARGER_SAMPLE_WORK = 4_000_000  # about the values times centres of the finalists' sample
FINALISTS = 4  # the best results, which get a closer look
FEW_ROWS = 300  # up to so many, points are also moved singly
MANY_FEATURES = 2000
CLEAR_GAIN = 0.001  # the share by which a cost must fall to count as better


def best_start(points: Points, k: int, seed: int, thorough: bool = False) -> np.ndarray:
    """Return the centres from which Lloyd's algorithm reaches the lowest cost that was found.

    A `thorough` search takes no short cuts. It finds what documents before version 6 showed.
    """
    if points.values.size * k > QUICK_WORK / STARTS:
        checkpoint()
    if (directions := span_of(points)) is not None:
        spanned = Points(points.values @ directions, points.weights)
        return best_start(spanned, k, seed, thorough) @ directions.T
    random, size = np.random.default_rng(seed), SAMPLE_ROWS + SAMPLE_ROWS_PER_CENTRE * k
    if len(points) <= 2 * size:
        starts, ends = _search(points, k, random, thorough)
        return _refined(points, starts[0], ends[:FINALISTS])
    odds = _sampling_odds(points, k, size, random)
    ends = _search(_sample(points, odds, size, random), k, random, thorough)[1]
    if ends.shape[1] < k:
        return starting_centres(points, k, "kmeans++", seed)
    # A small sample ranks close rivals by luck, so a spread of them meet again on a larger one.
    size = max(8 * size, LARGER_SAMPLE_WORK // (k * (points.values.shape[1] + 8)))
    larger = points if len(points) <= size else _sample(points, odds, size, random)
    ends = np.vstack([ends[:FINALISTS], ends[FINALISTS :: 1 + len(ends) // 20]])
    for iterations in (3, SEARCH_ITERATIONS):
        ends, costs = settled(larger, ends, iterations, thorough)
        ends = ends[ranking(costs)[:FINALISTS]]
    return ends[0]


def span_of(points: Points) -> np.ndarray | None:
    """Return the directions that a few very wide rows span, as columns, or None for other rows.

    On those directions every distance is the same, and far quicker found.
    """
    if points.values.shape[1] <= max(MANY_FEATURES, 4 * len(points)) or not points.lengths.any():
        return None
    squares, mixes = np.linalg.eigh(points.values @ points.values.T)
    real = squares > 1e-12 * squares[-1]  # the rest are rounding noise
    return points.values.T @ (mixes[:, real] / np.sqrt(squares[real]))


def _refined(points: Points, start: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return the start, or better centres if Hartigan's moves clearly improve one of the ends."""
    if len(points) > FEW_ROWS or len(start) == 1:
        return start
    rivals = np.array([ends[0], *(_by_single_moves(points, centres) for centres in ends)])
    costs = np.array(list(map(points.cost, points.nearest(rivals), rivals)))
    return rivals[ranking(costs)[0]] if costs.min() < (1 - CLEAR_GAIN) * costs[0] else start


def _by_single_moves(points: Points, centres: np.ndarray) -> np.ndarray:
    """Improve centres by moving one point at a time to another cluster (Hartigan's rule).

    A point pulls a small cluster's centre its way, which holds it there under Lloyd's rule.
    """
    labels, each, weights = points.nearest(centres), np.arange(len(points)), points.weights
    for _ in range(SEARCH_ITERATIONS):
        centres, sizes = points.means(labels, centres), points.sizes(labels, len(centres))
        distances, own_size = squared_distances(points, centres), sizes[labels]
        saved = (
            distances[labels, each]
            * own_size
            / np.where(own_size > weights, own_size - weights, np.inf)
        )
        gains = weights * (saved - distances * sizes[:, None] / (sizes[:, None] + weights))
        gains[labels, each] = 0
        if gains.max() <= 0:
            break
        cluster, row = np.argwhere(gains >= gains.max() * (1 - 1e-9))[0]
        labels[row] = cluster
    return points.means(labels, centres)


def _search(
    points: Points, k: int, random: np.random.Generator, thorough: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Try many starts, and return them and the centres where each ends, the best first."""
    single = starting_centres(points, k, "kmeans++", int(random.integers(2**32)))[None]
    cost = points.cost(points.nearest(single[0]), single[0])
    if k == 1 or not cost:
        return single, single
    firsts = random.choice(len(points), (STARTS, 1), p=points.weights / points.weights.sum())
    tried = Tried(points if thorough else roughened(points, cost), k, random, thorough)
    scouts, others = np.split(points.values[firsts], [STARTS if thorough else SCOUTS])
    tried.add(scouts)
    if not thorough:
        # Among many rows, few starts end just alike, and most are stopped before they could.
        alike = 1 + CLEAR_GAIN if len(points) > HALVING_ROWS else SAME_COST
        if np.count_nonzero(tried.costs <= alike * tried.costs.min()) >= AGREEING:
            return tried.ranked()
        tried.add(others)
    idle, patience = 0, _patience(len(points), k, thorough)
    for done in range(MOST_ROUNDS):
        if idle == patience:
            break
        best, spare = ranking(tried.costs)[0], min((1, 2, 1 + k // 2)[done % 3], k - 1)
        tried.add(_without_spare(points, tried.ends[best], spare, random))
        idle = 0 if tried.costs.min() < (1 - CLEAR_GAIN) * tried.costs[best] else idle + 1
    return tried.ranked()


def _patience(rows: int, k: int, thorough: bool) -> int:
    """Return after how many rounds in a row that gain nothing the search ends.

    Few rows allow more, and need them, since their costs differ more from start to start.
    Few centres need fewer, since the first starts seldom all miss their best places.
    """
    affordable = min(IDLE_WORK // (rows * k), MOST_IDLE)
    if thorough:
        return max(affordable, 3)
    needed = 3 * max(k - 3, 0)
    return min(needed, max(affordable - 3, min(k // 4, 4)))


def _without_spare(
    points: Points, centres: np.ndarray, count: int, random: np.random.Generator
) -> np.ndarray:
    """Return copies of the centres that each lack `count`, most likely those that save least."""
    distances = squared_distances(points, centres)
    nearest, second = np.partition(distances, 1, axis=0)[:2]
    saved = np.bincount(points.nearest(centres), (second - nearest) * points.weights, len(centres))
    chances = saved * random.exponential(size=(MOVED_STARTS, len(centres)))
    return centres[np.sort(np.argsort(chances, axis=1, kind="stable")[:, count:], axis=1)]


def _sampling_odds(points: Points, k: int, size: int, random: np.random.Generator) -> np.ndarray:
    """Return each point's chance to be sampled.

    Far or lonely ones get more, or they would be missed.
    """
    sample = points.part(random.choice(len(points), size, replace=False))
    centres = starting_centres(sample, k, "kmeans++", int(random.integers(2**32)))
    labels = points.nearest(centres)
    losses = points.distances(labels, centres) * points.weights
    shares = points.weights / points.sizes(labels, k)[labels]
    parts = (points.weights, losses, np.sqrt(losses * points.weights), shares)
    odds = np.sum([part / (part.sum() or 1) for part in parts], axis=0)
    return odds / odds.sum()


def _sample(points: Points, odds: np.ndarray, size: int, random: np.random.Generator) -> Points:
    """Draw about `size` points, weighted so that their cost estimates that of all the points."""
    drawn = np.searchsorted(np.cumsum(odds), (np.arange(size) + random.random()) / size)
    rows = np.unique(np.minimum(drawn, len(points) - 1))
    return Points(points.values[rows], points.weights[rows] / np.minimum(size * odds[rows], 1))
