"""Tells which clusters of one partition carry on those of another, by the rows that they share."""

import numpy as np

LEAST_PURITY = 2 / 3  # a cluster carries on some rows only if they make this share of it


def inherited_order(earlier: np.ndarray, later: np.ndarray, count: int) -> np.ndarray:
    """Return the `count` later clusters in the order that keeps the earlier ones' numbers.

    Both arrays give each row's cluster. The pairs that share most rows are matched first, so a
    cluster that splits passes its number to its larger part. The rest take the numbers that are
    left, the largest first.
    """
    by_size = np.argsort(-np.bincount(later, minlength=count), kind="stable")
    shared = np.bincount(earlier * count + later, minlength=count * count)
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
