"""The rows that both routes are given, their two matrices, and the PCA that each route finds."""

import math
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.colours import signed_levels
from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.core.preparation import Preparation
from pcaviz.core.routes import by_covariance, by_gram
from pcaviz.io.table import ImageShape
from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr
from pcaviz.views.routes.settings import MOST_ROWS

MOST_FEATURES = 800  # beyond this, the covariance route is too slow to follow a slider
VECTORS = 6  # the components that are shown


@dataclass(frozen=True, eq=False)
class Comparison:
    """Holds the PCA of the same rows by both routes."""

    fits: tuple[PCA, PCA]  # covariance, then Gram; all the eigenvalues, but only VECTORS components
    gap: float  # the greatest difference between their reconstructions


@cached_with_owner(1)
def pool_of(dataset: Dataset) -> Dataset:
    """Cut the data down to its first MOST_ROWS rows and at most MOST_FEATURES, evenly spaced."""
    width, image = len(dataset.features), dataset.image
    columns = np.arange(0, width, math.ceil(width / MOST_FEATURES))
    if len(dataset) < 2:
        raise InputError(tr("PCA needs at least two rows."))
    if dataset.levels:  # a category needs all its levels
        columns = np.union1d(columns, np.arange(dataset.levels.start, width))
    if image:  # thin both ways, so that the rows are still pictures
        grid, step = image.fold(np.arange(width))[0], 1
        while grid[::step, ::step].size > MOST_FEATURES:
            step += 1
        columns = grid[::step, ::step].ravel()
        image = ImageShape(*grid[::step, ::step].shape)
    values = dataset.values[:MOST_ROWS, columns].astype(np.float64, order="C")
    return replace(dataset.take(slice(MOST_ROWS)).with_features(columns, values), image=image)


@cached_with_owner(2)
def first_rows(pool: Dataset, rows: int) -> Dataset:
    return pool.take(slice(rows))


@cached_with_owner(4)
def matrices_as_levels(
    pool: Dataset, rows: int, preparation: Preparation
) -> tuple[np.ndarray, np.ndarray]:
    """Return the covariance and Gram matrices of the first rows, as bytes for a colour map."""
    if rows * len(pool.features) > 10 * QUICK_SIZE:
        checkpoint()
    x = pool.values[:rows] - pool.values[0]
    x -= x.mean(axis=0)
    variances = np.einsum("ij,ij->j", x, x)
    scales = pool.levels.weighted(
        preparation.scales(variances / rows), variances / rows, pool.values[:rows].mean(axis=0)
    )
    x /= scales * (np.sqrt(variances / scales**2).max() or 1)
    x = x.astype(np.float32)
    return _as_levels(x.T @ x), _as_levels(x @ x.T)


def _as_levels(matrix: np.ndarray) -> np.ndarray:
    """Convert a matrix to colour levels, of which about 1% are at full strength."""
    sample = matrix[:: 1 + len(matrix) // 60, :: 1 + len(matrix) // 50]
    return signed_levels(matrix, float(np.percentile(np.abs(sample), 99)) or 1)


@cached_with_owner(4)
def compare_routes(pool: Dataset, rows: int, preparation: Preparation, k: int) -> Comparison:
    """Fit the first rows by both routes, and compare their reconstructions at k."""
    values = pool.values[:rows]
    if values.size > QUICK_SIZE:
        checkpoint()
    fits = (
        by_covariance(values, preparation, pool.levels),
        by_gram(values, preparation, pool.levels),
    )
    gap = np.abs(fits[0].reconstruct(values, k) - fits[1].reconstruct(values, k)).max()
    first, second = (replace(pca, components=pca.components[:VECTORS].copy()) for pca in fits)
    return Comparison((first, second), float(gap))
