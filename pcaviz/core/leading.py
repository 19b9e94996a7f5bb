"""The first few components of a large table, long before its whole decomposition could be had.

They are the best vectors in a space that grows by one block of products with Σ at a time (block
Lanczos). Σ itself is never formed, and the data is never copied.
"""

from collections.abc import Callable, Iterator

import numpy as np

from pcaviz.core.levels import NO_LEVELS, Levels
from pcaviz.core.moments import Moments
from pcaviz.core.pca import EPSILON, PCA, scales_for, standard_signs, uneven, varying_features
from pcaviz.core.preparation import Preparation
from pcaviz.support.progress import blocks, checkpoint

# A residual |Σv - λv|, over the gap to the nearest other eigenvalue, bounds the error of v.
TOLERANCE = 1e-9
ROUNDING = 1e-13  # of the largest eigenvalue; no residual gets much smaller
SPARE = 5  # further vectors in a block, which hasten the wanted ones
MOST_VECTORS = 2400
NEAR_ZERO = 100  # spreads; a mean within so many can be taken off after the product
BLOCK_VALUES = 1 << 20

Product = Callable[[np.ndarray], np.ndarray]


def leading_pca(
    data: np.ndarray,
    moments: Moments,
    preparation: Preparation,
    count: int,
    certain: bool = True,
    levels: Levels = NO_LEVELS,
) -> PCA | None:
    """Return a PCA with up to `count` leading components, or None if the search runs out of room.

    If they must be `certain` to match the whole decomposition, it is None too where eigenvalues
    repeat or the features' variances are very uneven.
    """
    varying, divisor = varying_features(moments), moments.count - preparation.ddof
    variances = moments.squares / divisor
    scale = scales_for(moments, preparation, levels)
    variances = variances / scale**2
    if certain and uneven(variances[varying]):  # the small features would be lost in rounding
        return None
    product = _scatter_product(data, moments, varying / scale / np.sqrt(divisor))
    start = np.random.default_rng(0).standard_normal((count + SPARE, len(scale)))
    room = min(MOST_VECTORS, int(varying.sum()) // (3 if certain else 1))
    for values, vectors, residuals in _estimates(product, start * varying, count + 1, room):
        noise = values[0] * min(data.shape) * EPSILON
        found = min(count, int(np.count_nonzero(values > noise)))
        falls = -np.diff(values)[:found]
        gaps = np.minimum(falls, np.append(np.inf, falls[:-1]))
        converged = (residuals[:found] <= TOLERANCE * gaps).all()
        if converged or (residuals[:found] <= ROUNDING * values[0]).all():
            if certain and not (converged and gaps.min() * TOLERANCE > EPSILON * values[0]):
                return None
            rest = float(variances.sum() - values[:found].sum()) if values[found] > noise else 0
            components = standard_signs(vectors[:found] * varying + 0.0)
            sizes = moments.count, preparation.ddof
            return PCA(
                moments.mean,
                scale,
                variances,
                values[:found],
                components,
                *sizes,
                None,
                rest,
                levels,
            )
    return None


def _scatter_product(data: np.ndarray, moments: Moments, weights: np.ndarray) -> Product:
    """Return a function that multiplies row vectors by WᵀW, for the centred, weighted data W."""
    mean, spreads = moments.mean, np.sqrt(moments.squares / moments.count)
    direct = data.dtype == np.float64 and (np.abs(mean) <= NEAR_ZERO * spreads)[weights > 0].all()
    size = max(1, BLOCK_VALUES // len(mean))
    buffer = np.empty_like(data[: 0 if direct else size], np.float64)  # laid out as the data is
    remaining = mean if direct else np.zeros_like(mean)  # the mean of the blocks as multiplied

    def product(vectors: np.ndarray) -> np.ndarray:
        # With the vectors as columns, BLAS takes little over half as long.
        weighted = np.ascontiguousarray((vectors * weights).T)
        total, offsets, sums = np.zeros(weighted.shape), remaining @ weighted, 0
        for rows in blocks(len(data), size):
            block = data[rows]
            if not direct:
                block = np.subtract(block, mean, out=buffer[: len(block)])
            scores = block @ weighted - offsets
            total += block.T @ scores
            sums += scores.sum(axis=0)
        return (total - np.outer(remaining, sums)).T * weights

    return product


def _estimates(
    product: Product, block: np.ndarray, count: int, room: int
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Yield ever better estimates of the top eigenvalues and eigenvectors, with their residuals.

    It stops when the search space has no `room` for another block of vectors.
    """
    basis, images = np.empty((2, room, block.shape[1]))  # only what is used takes memory
    projected, size = np.empty((room, room)), len(block)
    for step, start in enumerate(range(0, room - size + 1, size)):
        checkpoint()
        end = start + size
        for _ in range(2):  # once leaves rounding behind, and all of a block that is exhausted
            block = np.linalg.qr((block - block @ basis[:start].T @ basis[:start]).T)[0].T
        basis[start:end] = block
        images[start:end] = block = product(block)
        projected[start:end, :end] = block @ basis[:end].T
        if step and not step % (1 + end // 300):  # a look costs more as the space grows
            values, mixes = np.linalg.eigh(projected[:end, :end])
            values, mixes = values[::-1][:count], mixes.T[::-1][:count]
            vectors = mixes @ basis[:end]
            errors = mixes @ images[:end] - values[:, None] * vectors
            yield values, vectors, np.linalg.norm(errors, axis=1)
