"""Tells which clusters of one partition carry on those of another, by the rows that they share."""

import numpy as np

from pcaviz.core.kmeans import QUICK_WORK
from pcaviz.core.points import Points
from pcaviz.core.restarts import span_of
from pcaviz.core.starts import completed, ranking, settled
from pcaviz.support.progress import checkpoint

GROWING_TRIES = 6  # for each centre that the guide gains
GUIDE_ROWS, GUIDE_STEPS = 1000, 10  # the most rows that it uses, and Lloyd's steps in each try
QUICK_ROWS, QUICK_STEPS = 250, 4  # the same, for a table that must be sampled in any case
LEAST_PURITY = 2 / 3  # a cluster carries on some rows only if they make this share of it


def steady_order(points: Points, centres: np.ndarray, thorough: bool = False) -> np.ndarray:
    """Return the centres' places in an order that changes little from one K to the next.

    The order is that of a guide: a rough clustering that is grown one centre at a time, in which
    each cluster keeps its number. Running K-means in full for every smaller K would cost far more.
    If it is `thorough`, the order is the one that documents of version 5 showed.
    """
    in_full = thorough or len(points) < GUIDE_ROWS
    most, steps = (GUIDE_ROWS, GUIDE_STEPS) if in_full else (QUICK_ROWS, QUICK_STEPS)
    sample = points.part(np.arange(0, len(points), 1 + len(points) // most))
    guide = _guide(sample, len(centres), steps)
    return inherited_order(points.nearest(guide), points.nearest(centres), len(centres))


def _guide(points: Points, k: int, steps: int) -> np.ndarray:
    """Return k centres that were added one at a time, in the order that they passed on."""
    if (directions := span_of(points)) is not None:
        spanned = Points(points.values @ directions, points.weights)
        return _guide(spanned, k, steps) @ directions.T
    centres, random = points.values.mean(axis=0)[None], np.random.default_rng(0)
    for count in range(2, k + 1):
        if points.values.size * count > QUICK_WORK / 10:
            checkpoint()
        starts = completed(points, np.repeat(centres[None], GROWING_TRIES, axis=0), count, random)
        ends, costs = settled(points, starts, steps, thorough=True)
        grown = ends[ranking(costs)[0]]
        centres = grown[inherited_order(points.nearest(centres), points.nearest(grown), count)]
    return centres


def inherited_order(earlier: np.ndarray, later: np.ndarray, count: int) -> np.ndarray:
    """Return the `count` later clusters in the order that keeps the earlier ones' numbers.

    Both arrays give each row's cluster. The pairs that share most rows are matched first, so a
    cluster that splits passes its number to its larger part. The rest take the numbers that are
    left, the largest first.
    """
    by_size = np.argsort(-np.bincount(later, minlength=count), kind="stable")
    shared = shared_rows(earlier, later, count)[:, by_size]
    order = np.empty(count, np.intp)
    for _ in range(count):
        number, place = divmod(int(shared.argmax()), count)
        order[number] = by_size[place]
        shared[number, :] = shared[:, place] = -1
    return order


def shared_rows(earlier: np.ndarray, later: np.ndarray, count: int) -> np.ndarray:
    """Return how many rows each of `count` earlier clusters shares with each later one."""
    cells = earlier.astype(np.intp) * count + later
    return np.bincount(cells, minlength=count * count).reshape(count, count)


def heir_of(members: np.ndarray, sizes: np.ndarray) -> tuple[int, float] | None:
    """Return the cluster that carries on some rows, and its likeness to them from 0 to 1.

    `members` has the present cluster of each of those rows. The heir is the cluster that has most
    of them. There is none if it has too many other rows. The likeness is Jaccard's index.
    """
    shared = np.bincount(members, minlength=len(sizes))
    heir = int(shared.argmax())
    if not len(members) or shared[heir] < LEAST_PURITY * sizes[heir]:
        return None
    return heir, float(shared[heir] / (len(members) + sizes[heir] - shared[heir]))
