"""Finds the best of many starts for K-means. All the starts take each step together.

Greedy k-means++ gives the first starts. Later ones are the best so far with some centres
taken from where they are least missed, which mends what chance rarely gets right for a large K.
"""

import math

import numpy as np

from pcaviz.core.kmeans import QUICK_WORK, starting_centres
from pcaviz.core.points import BLOCK_DISTANCES, Points, means_of
from pcaviz.support.progress import blocks, checkpoint

STARTS = 30  # in the first round
MOVED_STARTS = 20  # in each later round
MOST_ROUNDS = 60
# The search ends after some rounds in a row that gain nothing. Few points allow more such rounds,
# and need them, since their costs differ more from start to start.
IDLE_ROUNDS, IDLE_WORK = (3, 15), 60_000
SEARCH_ITERATIONS = 25
SAMPLE_ROWS, SAMPLE_ROWS_PER_CENTRE = 2000, 100
LARGER_SAMPLE_WORK = 4_000_000  # about the values times centres of the finalists' sample
FINALISTS = 4  # the best results, which get a closer look
FEW_ROWS = 300  # up to so many, points are also moved singly
GROWING_TRIES, GROWING_ITERATIONS = 6, 10
MANY_FEATURES = 2000
CLEAR_GAIN = 0.001  # the share by which a cost must fall to count as better


def best_start(points: Points, k: int, seed: int) -> np.ndarray:
    """Return the centres from which Lloyd's algorithm reaches the lowest cost that was found."""
    if points.values.size * k > QUICK_WORK / STARTS:
        checkpoint()
    if (directions := span_of(points)) is not None:
        spanned = Points(points.values @ directions, points.weights)
        return best_start(spanned, k, seed) @ directions.T
    random, size = np.random.default_rng(seed), SAMPLE_ROWS + SAMPLE_ROWS_PER_CENTRE * k
    if len(points) <= 2 * size:
        starts, ends = _search(points, k, random)
        return _refined(points, starts[0], ends[:FINALISTS])
    odds = _sampling_odds(points, k, size, random)
    ends = _search(_sample(points, odds, size, random), k, random)[1]
    if ends.shape[1] < k:
        return starting_centres(points, k, "kmeans++", seed)
    # A small sample ranks close rivals by luck, so a spread of them meet again on a larger one.
    size = max(8 * size, LARGER_SAMPLE_WORK // (k * (points.values.shape[1] + 8)))
    larger = points if len(points) <= size else _sample(points, odds, size, random)
    ends = np.vstack([ends[:FINALISTS], ends[FINALISTS :: 1 + len(ends) // 20]])
    for iterations in (3, SEARCH_ITERATIONS):
        ends, costs = _settled(larger, ends, iterations)
        ends = ends[_ranking(costs)[:FINALISTS]]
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


def with_one_more(points: Points, centres: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Add a centre, in the best of a few tries, and return all the centres once they have moved."""
    starts = np.repeat(centres[None], GROWING_TRIES, axis=0)
    starts = _completed(points, starts, len(centres) + 1, random)
    ends, costs = _settled(points, starts, GROWING_ITERATIONS)
    return ends[_ranking(costs)[0]]


def _refined(points: Points, start: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return the start, or better centres if Hartigan's moves clearly improve one of the ends."""
    if len(points) > FEW_ROWS or len(start) == 1:
        return start
    rivals = np.array([ends[0], *(_by_single_moves(points, centres) for centres in ends)])
    costs = np.array(list(map(points.cost, points.nearest(rivals), rivals)))
    return rivals[_ranking(costs)[0]] if costs.min() < (1 - CLEAR_GAIN) * costs[0] else start


def _by_single_moves(points: Points, centres: np.ndarray) -> np.ndarray:
    """Improve centres by moving one point at a time to another cluster (Hartigan's rule).

    A point pulls a small cluster's centre its way, which holds it there under Lloyd's rule.
    """
    labels, each, weights = points.nearest(centres), np.arange(len(points)), points.weights
    for _ in range(SEARCH_ITERATIONS):
        centres, sizes = points.means(labels, centres), points.sizes(labels, len(centres))
        distances, own_size = _squared_distances(points, centres), sizes[labels]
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


def _search(points: Points, k: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Try many starts, and return them and the centres where each ends, the best first."""
    single = starting_centres(points, k, "kmeans++", int(random.integers(2**32)))[None]
    if k == 1 or not points.cost(points.nearest(single[0]), single[0]):
        return single, single
    firsts = random.choice(len(points), STARTS, p=points.weights / points.weights.sum())
    starts = _completed(points, points.values[firsts, None], k, random)
    ends, costs = _settled(points, starts)
    idle, patience = 0, np.clip(IDLE_WORK // (len(points) * k), *IDLE_ROUNDS)
    for done in range(MOST_ROUNDS):
        best = _ranking(costs)[0]
        spare = min((1, 2, 1 + k // 2)[done % 3], k - 1)
        kept = _without_spare(points, ends[best], spare, random)
        moved = _completed(points, kept, k, random)
        new_ends, new_costs = _settled(points, moved)
        idle = 0 if new_costs.min() < (1 - CLEAR_GAIN) * costs[best] else idle + 1
        starts, ends = np.vstack([starts, moved]), np.vstack([ends, new_ends])
        costs = np.append(costs, new_costs)
        if idle == patience:
            break
    order = _ranking(costs)
    return starts[order], ends[order]


def _ranking(costs: np.ndarray) -> np.ndarray:
    """Return the indices of costs from the lowest up.

    Of costs that differ only by rounding, the first alone is listed.
    """
    order = np.argsort(costs, kind="stable")
    steps = np.diff(costs[order], prepend=-np.inf) > 1e-9 * costs[order]
    return np.minimum.reduceat(order, np.flatnonzero(steps))


def _squared_distances(points: Points, centres: np.ndarray) -> np.ndarray:
    """Return the squared distance from each centre to every point, give or take rounding.

    The centres may be in an array of any shape.
    """
    distances = points.terms(centres.reshape(-1, centres.shape[-1])).T @ points.lifted.T
    distances += points.lengths
    return np.maximum(distances, 0, out=distances).reshape(*centres.shape[:-1], -1)


def _completed(
    points: Points, starts: np.ndarray, k: int, random: np.random.Generator
) -> np.ndarray:
    """Add centres to each start until it has k, by greedy k-means++.

    Each further centre is the best of a few that are drawn by distance.
    """
    each, trials = np.arange(len(starts)), 2 + int(math.log(k))
    least = np.array([_squared_distances(points, start).min(axis=0) for start in starts])
    while starts.shape[1] < k:
        running = np.cumsum(least * points.weights, axis=1)
        spots = random.random((len(starts), trials)) * running[:, -1:]
        drawn = points.values[list(map(np.searchsorted, running, spots))]
        after = np.minimum(_squared_distances(points, drawn), least[:, None])
        costs = after @ points.weights
        best = (costs <= costs.min(axis=1, keepdims=True) * (1 + 1e-9)).argmax(axis=1)
        starts, least = np.hstack([starts, drawn[each, best, None]]), after[each, best]
    return starts


def _without_spare(
    points: Points, centres: np.ndarray, count: int, random: np.random.Generator
) -> np.ndarray:
    """Return copies of the centres that each lack `count`, most likely those that save least."""
    distances = _squared_distances(points, centres)
    nearest, second = np.partition(distances, 1, axis=0)[:2]
    saved = np.bincount(points.nearest(centres), (second - nearest) * points.weights, len(centres))
    chances = saved * random.exponential(size=(MOVED_STARTS, len(centres)))
    return centres[np.sort(np.argsort(chances, axis=1, kind="stable")[:, count:], axis=1)]


def _settled(
    points: Points, starts: np.ndarray, iterations: int = SEARCH_ITERATIONS
) -> tuple[np.ndarray, np.ndarray]:
    """Return the centres that Lloyd's steps take each start to, and the cost of each."""
    centres, labels = starts.copy(), np.full((len(starts), len(points)), -1)
    moving, weighted = np.arange(len(starts)), points.lifted * points.weights[:, None]
    for _ in range(iterations):
        nearest = points.nearest(centres[moving])
        changed = (nearest != labels[moving]).any(axis=1)
        labels[moving] = nearest
        moving = moving[changed]
        if not len(moving):
            break
        totals = _cluster_totals(weighted, labels[moving], starts.shape[1])
        centres[moving] = means_of(totals[..., :-1], totals[..., -1], centres[moving])
    return centres, np.array(list(map(points.cost, labels, centres)))


def _cluster_totals(weighted: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Return the sum of the rows in each cluster of each labelling."""
    totals = np.zeros((len(labels) * k, weighted.shape[1]))
    for rows in blocks(len(weighted), max(64, BLOCK_DISTANCES // len(totals))):
        members = np.zeros((rows.stop - rows.start, len(totals)))
        np.put_along_axis(members, labels[:, rows].T + k * np.arange(len(labels)), 1, axis=1)
        totals += members.T @ weighted[rows]
    return totals.reshape(len(labels), k, -1)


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
