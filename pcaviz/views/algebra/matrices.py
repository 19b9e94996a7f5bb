"""The matrices of PCA, to be looked at: Σ and its factors, the basis B, and what B makes of X."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint

MOST_SHOWN = 200  # rows or columns; a picture of a matrix has no room for more
QUICK_PRODUCT = 3000 * QUICK_SIZE  # multiplications; a larger product gets a checkpoint first


class Matrix(NamedTuple):
    """Holds as much of a matrix as can be drawn.

    Of many data rows, the first are kept. Of many features or components, an even sample is.
    """

    values: np.ndarray  # cut down to at most MOST_SHOWN rows and columns
    shape: tuple[int, int]  # of the whole matrix

    def transposed(self) -> "Matrix":
        return Matrix(self.values.T, self.shape[::-1])


@dataclass(frozen=True, eq=False)
class Factors:
    """Holds Σ = V Λ Vᵀ. Columns of V whose eigenvalue is 0 are arbitrary, and are left out."""

    covariance: Matrix
    vectors: Matrix
    values: Matrix


def _evenly_spaced(count: int) -> slice:
    """Return a slice that takes at most MOST_SHOWN of the first `count` items, evenly spaced."""
    return slice(0, count, math.ceil(count / MOST_SHOWN))


@cached_with_owner(1)
def factors_of(pca: PCA) -> Factors:
    """Return the covariance matrix, with its eigenvectors V and its eigenvalues Λ."""
    d, rank = len(pca.mean), pca.rank
    v = pca.components[:, _evenly_spaced(d)].T
    return Factors(
        Matrix(v * pca.eigenvalues @ v.T, (d, d)),
        Matrix(v[:, _evenly_spaced(rank)], (d, rank)),
        Matrix(np.diag(pca.eigenvalues[_evenly_spaced(rank)]), (rank, rank)),
    )


def basis_matrix(pca: PCA, k: int) -> Matrix:
    """Return B, whose columns are the first k components."""
    d = len(pca.mean)
    return Matrix(pca.components[_evenly_spaced(k), _evenly_spaced(d)].T, (d, k))


def scores_and_rebuilt(dataset: Dataset, pca: PCA, k: int) -> tuple[Matrix, Matrix, Matrix]:
    """Return the prepared data X, its scores Z = X B, and the rebuilt data X̂ = Z Bᵀ."""
    n, d = dataset.values.shape
    if min(n, MOST_SHOWN) * d * k > QUICK_PRODUCT:
        checkpoint()
    x = pca.normalize(dataset.values[:MOST_SHOWN])
    z = x @ pca.components[:k].T
    rebuilt = z @ pca.components[:k, _evenly_spaced(d)]
    return (
        Matrix(x[:, _evenly_spaced(d)], (n, d)),
        Matrix(z[:, _evenly_spaced(k)], (n, k)),
        Matrix(rebuilt, (n, d)),
    )


def projection(pca: PCA, k: int, skewed: bool) -> tuple[Matrix, Matrix, Matrix]:
    """Return B, BᵀB and P = B (BᵀB)⁻¹ Bᵀ.

    If `skewed`, each column of B has itself and all the earlier columns added to it. They then span
    the same space, but are no longer at right angles.
    """
    d, b = len(pca.mean), pca.components[:k].T
    if d * k * k > QUICK_PRODUCT:
        checkpoint()
    b = b + b.cumsum(axis=1) if skewed else b
    products, rows_shown = b.T @ b, b[_evenly_spaced(d)]
    return (
        Matrix(rows_shown[:, _evenly_spaced(k)], (d, k)),
        Matrix(products[_evenly_spaced(k), _evenly_spaced(k)], (k, k)),
        Matrix(rows_shown @ np.linalg.solve(products, rows_shown.T), (d, d)),
    )
