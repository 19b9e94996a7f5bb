"""The limits of T² and Q that an ordinary row passes one time in twenty.

A fitted row has pulled the components towards itself, and a new row has not. So the two kinds
have different distributions, and each needs limits of its own.
"""

from typing import NamedTuple

import numpy as np

from pcaviz.core.pca import PCA

LEVEL = 0.95
LEAST_SPREAD = 1e-6  # of the mean; values of Q that differ by less are equal but for rounding


class Limits(NamedTuple):
    """A measure has no limit where no row could differ from another in it."""

    t2: float | None
    q: float | None


def fitted_t2_limit(pca: PCA, k: int) -> float | None:
    """Return the limit for fitted rows, whose T² is a multiple of a beta variable."""
    from scipy.special import betaincinv

    n = pca.count
    if not 0 < k < n - 1:
        return None
    greatest = (n - 1) * (n - pca.ddof) / n
    return greatest * float(betaincinv(k / 2, (n - k - 1) / 2, LEVEL))


def new_t2_limit(pca: PCA, k: int) -> float | None:
    """Return the limit for rows outside the fit, whose T² is a multiple of an F variable."""
    from scipy.special import fdtri

    n = pca.count
    if not 0 < k < n:
        return None
    return k * (n - pca.ddof) * (n + 1) / (n * (n - k)) * float(fdtri(k, n - k, LEVEL))


def fitted_q_limit(q: np.ndarray) -> float | None:
    """Return the limit for fitted rows, from the scaled χ² that matches their own Q."""
    from scipy.special import chdtri

    if not q.any():
        return None
    mean, freedom = _scaled_chi_squared(_without_gross_outliers(q))
    return mean * float(chdtri(freedom, 1 - LEVEL)) / freedom


def new_q_limit(held_out_q: np.ndarray) -> float | None:
    """Return the limit for rows outside the fit, from the Q of rows that were held out of it.

    It is a prediction limit: F in place of χ² allows for the error in the estimated mean, and the
    level of Student's t for the error in the estimated variance.
    """
    from scipy.special import fdtri, ndtr, stdtrit

    if not held_out_q.any():
        return None
    ordinary = _without_gross_outliers(held_out_q)
    mean, freedom = _scaled_chi_squared(ordinary)
    level = ndtr(stdtrit(len(ordinary) - 1, LEVEL))
    return mean * float(fdtri(freedom, len(ordinary) * freedom, level))


def _without_gross_outliers(q: np.ndarray) -> np.ndarray:
    """Drop the values that would raise the limit so far as to hide lesser outliers."""
    roots = np.cbrt(q)  # the cube root of a χ² variable is nearly normal
    low, high = np.percentile(roots, [25, 75])
    if high - low <= LEAST_SPREAD * high:
        return q
    fence = 3 + 100 / len(q)  # the quartiles of a few values are unsure, so it lies further out
    return q[roots <= high + fence * (high - low)]


def _scaled_chi_squared(q: np.ndarray) -> tuple[float, float]:
    """Return the mean, and the degrees of freedom that give a scaled χ² the same variance."""
    mean = float(q.mean())
    spread = max(float((q / mean).std(ddof=1)), LEAST_SPREAD)
    return mean, 2 / spread**2
