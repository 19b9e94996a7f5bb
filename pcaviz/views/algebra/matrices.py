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
QUICK_PRODUCT = 3000 * QUICK_SIZE  # multiplications


class Matrix(NamedTuple):
    values: np.ndarray  # of a large one: the first rows of data, and an even sample of the rest
    shape: tuple[int, int]

    def transposed(self) -> "Matrix":
        return Matrix(self.values.T, self.shape[::-1])


@dataclass(frozen=True, eq=False)
class Factors:
    """Σ = U S Uᵀ, without the columns of U whose eigenvalue is 0, since those are arbitrary."""

    covariance: Matrix
    u: Matrix
    s: Matrix


def _some(count: int) -> slice:
    return slice(0, count, math.ceil(count / MOST_SHOWN))


@cached_with_owner(1)
def factors_of(pca: PCA) -> Factors:
    d, rank = len(pca.mean), pca.rank
    u = pca.components[:, _some(d)].T
    return Factors(
        Matrix(u * pca.eigenvalues @ u.T, (d, d)),
        Matrix(u[:, _some(rank)], (d, rank)),
        Matrix(np.diag(pca.eigenvalues[_some(rank)]), (rank, rank)),
    )


def basis_matrix(pca: PCA, k: int) -> Matrix:
    return Matrix(pca.components[_some(k), _some(d := len(pca.mean))].T, (d, k))


def there_and_back(dataset: Dataset, pca: PCA, k: int) -> tuple[Matrix, Matrix, Matrix]:
    """X, its scores Z = X B, and X̂ = Z Bᵀ."""
    n, d = dataset.values.shape
    if min(n, MOST_SHOWN) * d * k > QUICK_PRODUCT:
        checkpoint()
    x = pca.normalize(dataset.values[:MOST_SHOWN])
    z = x @ pca.components[:k].T
    rebuilt = z @ pca.components[:k, _some(d)]
    return Matrix(x[:, _some(d)], (n, d)), Matrix(z[:, _some(k)], (n, k)), Matrix(rebuilt, (n, d))


def projection(pca: PCA, k: int, skewed: bool) -> tuple[Matrix, Matrix, Matrix]:
    """B, BᵀB and P = B (BᵀB)⁻¹ Bᵀ. To skew B, each column gains itself and those before it."""
    d, b = len(pca.mean), pca.components[:k].T
    if d * k * k > QUICK_PRODUCT:
        checkpoint()
    b = b + b.cumsum(axis=1) if skewed else b
    products, some = b.T @ b, b[_some(d)]
    return (
        Matrix(some[:, _some(k)], (d, k)),
        Matrix(products[_some(k), _some(k)], (k, k)),
        Matrix(some @ np.linalg.solve(products, some.T), (d, d)),
    )
