"""The singular value decomposition of some prepared rows, to be looked at."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint


@dataclass(frozen=True, eq=False)
class SVD:
    """Holds X = U S Vᵀ, with as many singular values as the PCA has components."""

    x: np.ndarray
    u: np.ndarray
    s: np.ndarray
    vt: np.ndarray

    def product(self, k: int, rows: slice = slice(None)) -> np.ndarray:
        """Return these rows of X as rebuilt from the first k singular values."""
        return self.u[rows, :k] * self.s[:k] @ self.vt[:k]

    def lost(self, k: int) -> float:
        """Return the squared error of the rank-k product, as a share of the total variation."""
        return float(np.sum((self.x - self.product(k)) ** 2) / np.sum(self.x**2))


@cached_with_owner(2)
def svd_of(dataset: Dataset, pca: PCA) -> SVD:
    """Decompose the prepared rows, with signs that match the PCA's components.

    It is computed afresh, and not from the PCA, so that their agreement is a real check.
    """
    if dataset.values.size > QUICK_SIZE:
        checkpoint()
    x = pca.normalize(dataset.values)
    u, s, vt = np.linalg.svd(x, full_matrices=False)
    u, s, vt = u[:, : pca.rank], s[: pca.rank], vt[: pca.rank]
    signs = np.where(np.einsum("ij,ij->i", vt, pca.components[: pca.rank]) < 0, -1, 1)
    return SVD(x, u * signs, s, vt * signs[:, None])
