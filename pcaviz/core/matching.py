"""Tells which clusters of one partition carry on those of another, by the rows that they share."""

import numpy as np

from pcaviz.core.kmeans import QUICK_WORK
from pcaviz.core.points import Points
from pcaviz.core.restarts import span_of, with_one_more
from pcaviz.support.progress import checkpoint

GUIDE_ROWS = 1000
LEAST_PURITY = 2 / 3  # a cluster carries on some rows only if they make this share of it


def steady_order(points: Points, centres: np.ndarray) -> np.ndarray:
    """Return the centres' places in an order that changes little from one K to the next.

    The order is that of a guide: a rough clustering that is grown one centre at a time, in which
    each cluster keeps its number. Running K-means in full for every smaller K would cost far more.
    """
    sample = points.part(np.arange(0, len(points), 1 + len(points) // GUIDE_ROWS))
    guide = _guide(sample, len(centres))
    return inherited_order(points.nearest(guide), points.nearest(centres), len(centres))


def _guide(points: Points, k: int) -> np.ndarray:
    """Return k centres that were added one at a time, in the order that they passed on."""
    if (directions := span_of(points)) is not None:
        return _guide(Points(points.values @ directions, points.weights), k) @ directions.T
    centres, random = points.values.mean(axis=0)[None], np.random.default_rng(0)
    for count in range(2, k + 1):
        if points.values.size * count > QUICK_WORK / 10:
            checkpoint()
        grown = with_one_more(points, centres, random)
        centres = grown[inherited_order(points.nearest(centres), points.nearest(grown), count)]
    return centres


def inherited_order(earlier: np.ndarray, later: np.ndarray, count: int) -> np.ndarray:
    """Return the `count` later clusters in the order that keeps the earlier ones' numbers.

    Both arrays give each row's cluster. The pairs that share most rows are matched first, so a
    cluster that splits passes its number to its larger part. The rest take the numbers that are
    left, the largest first.
    """
    by_size = np.argsort(-np.bincount(later, minlength=count), kind="stable")
    shared = np.bincount(earlier.astype(np.intp) * count + later, minlength=count * count)
    shared = shared.reshape(count, count)[:, by_size]
    order = np.empty(count, np.intp)
    for _ in range(count):
        number, place = divmod(int(shared.argmax()), count)
        order[number] = by_size[place]
        shared[number, :] = shared[:, place] = -1
    return order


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
