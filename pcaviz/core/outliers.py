"""How odd a row is: T² within the first k components, and Q away from them."""

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.support.progress import blocks

NO_RESIDUAL = 1e-13  # of the squared distance; less is rounding


def squared_distances(values: np.ndarray, pca: PCA) -> np.ndarray:
    """Return each row's squared distance from the mean, in the fitted space."""
    distances = np.empty(len(values))
    for rows in blocks(len(values), max(1, 200_000 // len(pca.mean))):
        normalized = pca.normalize(values[rows])
        distances[rows] = np.einsum("ij,ij->i", normalized, normalized)
    return distances


def t2_and_q(scores: np.ndarray, distances: np.ndarray, pca: PCA) -> np.ndarray:
    """Return columns of T² and Q, from rows' first k scores and their squared distances."""
    t2 = scores**2 @ (1 / pca.eigenvalues[: scores.shape[1]])
    return np.column_stack([t2, squared_residuals(scores, distances)])


def squared_residuals(scores: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """Return Q: the part of each row's squared distance that these scores do not account for."""
    residuals = distances - np.einsum("ij,ij->i", scores, scores)
    residuals[residuals < NO_RESIDUAL * distances] = 0
    return residuals


def contributions(row: np.ndarray, pca: PCA, k: int) -> np.ndarray:
    """Return two columns, with each feature's part of the row's T² and of its Q."""
    normalized, components = pca.normalize(row), pca.components[:k]
    scores = components @ normalized
    within = normalized * (scores / pca.eigenvalues[:k] @ components)
    away = (normalized - scores @ components) ** 2
    if away.sum() <= NO_RESIDUAL * normalized @ normalized:
        away = np.zeros_like(away)
    return np.column_stack([within, away])
