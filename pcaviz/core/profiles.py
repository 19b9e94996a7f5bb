"""How groups of rows differ from all the rows, feature by feature."""

import numpy as np
from numpy.typing import ArrayLike

from pcaviz.support.progress import blocks

BLOCK_VALUES = 1 << 19


def v_tests(
    means: ArrayLike, sizes: ArrayLike, mean: ArrayLike, variance: ArrayLike, count: ArrayLike
) -> np.ndarray:
    """Return how far groups' means lie from the overall mean, in standard errors.

    The error is that of drawing so many of `count` rows without replacement, and `variance` has
    the divisor n. A group of none or all of the rows, or a constant feature, gets 0.
    """
    sizes, count = np.asarray(sizes, float), np.asarray(count, float)
    errors = np.sqrt(np.multiply(variance, count - sizes) / np.maximum(sizes * (count - 1), 1))
    return np.nan_to_num(np.subtract(means, mean) / np.where(errors > 0, errors, np.inf))


def strongest(scores: np.ndarray, most: int) -> list[int]:
    """Return the places of the scores of greatest magnitude, from the greatest down."""
    sizes = -np.abs(scores)
    places = np.argpartition(sizes, most)[:most] if len(sizes) > most else np.arange(len(sizes))
    places.sort()
    return list(places[np.argsort(sizes[places], kind="stable")].tolist())


def moments_of_rows(
    values: np.ndarray, rows: np.ndarray, near: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each column's mean over some rows, and its variance with the divisor n.

    Sums are taken about `near`, such as the overall mean, so that a large offset costs no digits.
    """
    if not len(rows):
        return np.full(len(near), np.nan), np.full(len(near), np.nan)
    sums, squares = np.zeros((2, len(near)))
    for part in blocks(len(rows), max(1, BLOCK_VALUES // len(near))):
        block = values[rows[part]].astype(float, copy=False)
        block -= near
        sums += np.einsum("ij->j", block)
        squares += np.einsum("ij,ij->j", block, block)
    shifts = sums / len(rows)
    return near + shifts, np.maximum(squares / len(rows) - shifts**2, 0)


def chance_of_sharing(rows: int, features: int) -> float:
    """Return how many features' worth of variance one axis could explain by chance.

    That is the sum of its squared correlations with the features, which cannot exceed the greatest
    eigenvalue of their correlation matrix. If they are independent, that eigenvalue stays under
    this in about 99% of samples. It is the lesser of two bounds, which suit many features and few.
    """
    return min(_tracy_widom_bound(rows, features), _bound_by_pairs(rows, features))


def _tracy_widom_bound(rows: int, features: int) -> float:
    """Return the 99% point of the greatest eigenvalue, by Johnstone's approximation."""
    n, p = np.sqrt(max(rows - 1, 1)), np.sqrt(features)
    spread = (n + p) * (1 / n + 1 / p) ** (1 / 3)
    return float(((n + p) ** 2 + 2.02 * spread) / n**2)  # 2.02 is Tracy–Widom's 99% point


def _bound_by_pairs(rows: int, features: int) -> float:
    """Return the eigenvalue that the features' correlations allow, if those are due to chance.

    With p features whose pairs have a root mean square correlation of r, it is at most
    1 + (p − 1)r. The 99% point of r comes from Fisher's transform and Wilson and Hilferty's χ².
    """
    pairs = features * (features - 1) / 2
    if not pairs or rows < 4:
        return np.inf
    variance = 2 / (9 * pairs)
    mean_square = (1 - variance + 2.33 * np.sqrt(variance)) ** 3  # 2.33 is the normal 99% point
    return float(1 + (features - 1) * np.tanh(np.sqrt(mean_square / (rows - 3))))
