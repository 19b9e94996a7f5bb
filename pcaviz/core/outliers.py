"""How odd a row is: T² within the first k components, and Q away from them."""

import math

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.core.progress import blocks

LEVEL, NORMAL_AT_LEVEL = 0.95, 1.6448536269514722
NO_RESIDUAL = 1e-13  # of the squared distance; less is rounding


def squared_distances(values: np.ndarray, pca: PCA) -> np.ndarray:
    """Of rows from the mean, in the fitted space."""
    distances = np.empty(len(values))
    for rows in blocks(len(values), max(1, 200_000 // len(pca.mean))):
        normalized = pca.normalize(values[rows])
        distances[rows] = np.einsum("ij,ij->i", normalized, normalized)
    return distances


def t2_and_q(scores: np.ndarray, distances: np.ndarray, pca: PCA) -> np.ndarray:
    """Two columns, from the scores on the first k components."""
    squares = scores**2
    residuals = distances - squares.sum(axis=1)
    residuals[residuals < NO_RESIDUAL * distances] = 0
    return np.column_stack([squares @ (1 / pca.eigenvalues[: scores.shape[1]]), residuals])


def contributions(row: np.ndarray, pca: PCA, k: int) -> np.ndarray:
    """Two columns, with each feature's part of the row's T² and of its Q."""
    normalized, components = pca.normalize(row), pca.components[:k]
    scores = components @ normalized
    within = normalized * (scores / pca.eigenvalues[:k] @ components)
    away = (normalized - scores @ components) ** 2
    return np.column_stack([within, away * (away.sum() > NO_RESIDUAL * normalized @ normalized)])


def t2_limit(pca: PCA, k: int) -> float | None:
    n = pca.count
    return k * (n - 1) / (n - k) * f_quantile(LEVEL, k, n - k) if 0 < k < n else None


def q_limit(pca: PCA, k: int) -> float | None:
    """Jackson and Mudholkar's, which takes a power of Q to be normal."""
    if k >= pca.rank:
        return None
    total = float(pca.eigenvalues[k:].sum())
    second, third = (float(((pca.eigenvalues[k:] / total) ** n).sum()) for n in (2, 3))
    power = 1 - 2 * third / (3 * second**2) or 1e-300
    excess = power * (NORMAL_AT_LEVEL * math.sqrt(2 * second) + second * (power - 1))
    return total * math.exp(math.log1p(excess) / power) if excess > -1 else None


def f_quantile(level: float, above: int, below: int) -> float:
    """Of the F distribution. Loading SciPy for it would make a small command half as slow again.

    With F = tan²θ · below / above, the density of θ is sin^(above-1) θ · cos^(below-1) θ. That is
    smooth and has one narrow peak, so a polynomial fits it to the last digits.
    """

    def log_density(angle: np.ndarray) -> np.ndarray:
        sine = np.sin(angle)
        return (above - 1) * np.log(sine) + (below - 1) * np.log1p(-sine * sine) / 2

    middle, reach = math.atan(math.sqrt(above / below)), 9 / math.sqrt(above + below)
    ends = max(middle - reach, 0), min(middle + reach, math.pi / 2)
    peak = log_density(np.array(middle))
    density = np.polynomial.Chebyshev.interpolate(
        lambda a: np.exp(log_density(a) - peak), 100, ends
    )
    mass = density.integ(lbnd=ends[0])
    grid, wanted = np.linspace(*ends, 200), level * mass(ends[1])
    angle = np.interp(wanted, mass(grid), grid)
    for _ in range(4):
        angle -= (mass(angle) - wanted) / density(angle)
    return math.tan(angle) ** 2 * below / above
