"""Estimates missing values by regularised iterative PCA, as R's missMDA does.

A gap is any cell that is not finite. The method is set out in docs/mathematics.md.
"""

from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.levels import NO_LEVELS, Levels
from pcaviz.core.moments import column_moments
from pcaviz.core.pca import PCA
from pcaviz.core.scalings import Scaling
from pcaviz.support.progress import blocks, checkpoint

# These three are root-mean-square changes of the estimates in a round, in standard deviations.
TOLERANCE = 1e-8  # the rounds end here
SETTLED = 1e-4  # if they run out first, the estimates are still good from here
NEAR = 3e-3  # from here on, the rounds lead steadily to their end, which can be extrapolated
MOST_ROUNDS = 1000
REMEMBERED = 6  # rounds that an extrapolation is made from
LEAST_NOISE = 1e-10  # of the largest eigenvalue; with none, a row's equations could be singular
EXACT_SIDE = 250  # with a longer shorter side, a round only improves the last round's vectors
SPARE = 10  # further vectors in that search, which hasten the wanted ones
QUICK_VALUES = 5000
BLOCK_VALUES = 1 << 17


@dataclass(frozen=True, eq=False)
class GapModel:
    """Some components, each shrunk by the noise in it, which estimate a row's gaps."""

    mean: np.ndarray
    scale: np.ndarray
    components: np.ndarray  # one in each row, of unit length
    signal: np.ndarray  # the share of each one's variance that is not noise
    rounds: int = 0  # that it took to fit
    settled: bool = True  # whether the estimates had stopped changing by then

    @classmethod
    def of(cls, pca: PCA, k: int) -> "GapModel":
        """Return the model that the first k components of a finished PCA give."""
        varying = int(np.count_nonzero(pca.variances))
        signal = _signal(np.append(pca.eigenvalues, 0)[: k + 1], pca.total, pca.count, varying)
        return cls(pca.mean, pca.scale, pca.components[:k], signal)

    @property
    def k(self) -> int:
        return len(self.components)

    def filled(self, values: np.ndarray) -> np.ndarray:
        """Return a copy of some rows, with each one's gaps estimated from its other values.

        This is a ridge regression of the row's known values on the components.
        """
        filled = values.astype(np.float64)
        gaps = ~np.isfinite(filled)
        with_gaps = np.flatnonzero(gaps.any(axis=1))
        weights, ridge = self.components * np.sqrt(self.signal)[:, None], np.diag(1 - self.signal)
        for part in blocks(len(with_gaps), 1 + BLOCK_VALUES // (weights.size + len(self.mean))):
            rows = with_gaps[part]
            known = np.where(gaps[rows], 0, (filled[rows] - self.mean) / self.scale)
            products = (weights * np.where(gaps[rows, None], 0.0, 1.0)) @ weights.T
            scores = np.linalg.solve(products + ridge, (known @ weights.T)[..., None])[..., 0]
            estimates = self.mean + scores @ weights * self.scale
            filled[rows] = np.where(gaps[rows], estimates, filled[rows])
        return filled


def known_means(values: np.ndarray) -> np.ndarray:
    """Return the mean of each column's finite values, or 0 if it has none."""
    known = np.isfinite(values)
    # Summing the differences from a known value keeps a constant column's mean exact.
    first = np.where(known.any(axis=0), values[known.argmax(axis=0), range(values.shape[1])], 0)
    sums = np.where(known, values - first, 0).sum(axis=0)
    return np.asarray(first + sums / np.maximum(known.sum(axis=0), 1))


def known_range(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the least and the greatest of each column's finite values."""
    values = values.astype(np.float64, copy=False)
    known = np.isfinite(values)
    return (
        values.min(axis=0, where=known, initial=np.inf),
        values.max(axis=0, where=known, initial=-np.inf),
    )


def fit_gap_model(
    values: np.ndarray,
    k: int,
    scaling: Scaling,
    tolerance: float = TOLERANCE,
    levels: Levels = NO_LEVELS,
) -> GapModel:
    """Fit k components to rows with gaps, or as many as leave some noise to measure.

    Each round puts the estimates into the gaps, and fits the completed table again.
    """
    slow = values.size > QUICK_VALUES
    if slow:
        checkpoint()
    gaps, mean = ~np.isfinite(values), known_means(values)
    completed = np.where(gaps, mean, values)
    spreads = np.sqrt(column_moments(completed).squares / len(values))
    varying = spreads > 0
    k = max(min(k, len(values) - 2, levels.dimensions(varying) - 1), 0)
    scale, components = np.ones(len(mean)), np.zeros((k, len(mean)))
    if not k:
        return GapModel(mean, scale, components, np.zeros(0))
    completed = np.compress(varying, completed - mean, axis=1)
    model = _iterated(
        completed,
        gaps[:, varying],
        spreads[varying],
        k,
        scaling,
        tolerance,
        levels.take(np.flatnonzero(varying)),
        mean[varying],
    )
    mean[varying] += model.mean
    scale[varying], components[:, varying] = model.scale, model.components
    return replace(model, mean=mean, scale=scale, components=components)


def _iterated(
    completed: np.ndarray,
    gaps: np.ndarray,
    spreads: np.ndarray,
    k: int,
    scaling: Scaling,
    tolerance: float,
    levels: Levels,
    origin: np.ndarray,  # what has been taken from each column
) -> GapModel:
    """Refit a table whose columns all vary, until its estimates stop changing. They start at 0."""
    places = np.flatnonzero(gaps)
    columns = places % len(spreads)
    units, estimates = spreads[columns], np.zeros(len(places))
    search, history = _Search(completed.shape, k), _History(len(places))
    scaled, ones = np.empty_like(completed), np.ones(len(completed))  # the same in every round
    dimensions = levels.dimensions(spreads > 0)
    for rounds in range(1, MOST_ROUNDS + 1):
        if completed.size > QUICK_VALUES:
            checkpoint()
        completed.put(places, estimates * units)
        mean = ones @ completed / len(completed)
        np.subtract(completed, mean, out=scaled)
        variances = np.einsum("ij,ij->j", scaled, scaled) / len(scaled)
        scale = levels.weighted(scaling.scales(np.sqrt(variances)), variances, origin + mean)
        scaled *= 1 / scale
        eigenvalues, components = search.leading(scaled)
        signal = _signal(eigenvalues, (variances / scale**2).sum(), len(scaled), dimensions)
        fitted = np.matmul(scaled @ components.T * signal, components * scale, out=scaled)
        step = (fitted.take(places) + mean[columns]) / units - estimates
        change = np.sqrt(step @ step / max(len(step), 1))
        model = GapModel(mean, scale, components, signal, rounds, bool(change < SETTLED))
        if change < tolerance and search.is_steady:
            break
        estimates = history.next_after(estimates + step, step, change)
    return model


def _signal(eigenvalues: np.ndarray, total: float, rows: int, features: int) -> np.ndarray:
    """Return (λ − σ²)/λ for all but the last of these leading eigenvalues, which bounds σ²."""
    kept, k = eigenvalues[:-1], len(eigenvalues) - 1
    freedom = max((rows - 1 - k) * (features - k), 1)
    noise = (total - kept.sum()) * rows * features / min(features, rows - 1) / freedom
    noise = max(min(noise, eigenvalues[-1]), LEAST_NOISE * eigenvalues[0])
    return np.asarray(1 - noise / np.maximum(kept, noise))


class _Search:
    """Finds the leading components of a table that changes a little from round to round."""

    def __init__(self, shape: tuple[int, ...], k: int) -> None:
        side, self._k = min(shape), k
        self._vectors: np.ndarray | None = None  # as columns; None if all are found each time
        if side > max(EXACT_SIDE, 4 * (k + SPARE)):
            self._vectors = np.random.RandomState(0).standard_normal((side, k + SPARE))
        self._sum = 0.0  # of the k leading eigenvalues in the last round
        self.is_steady = self._vectors is None

    def leading(self, scaled: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the first k + 1 eigenvalues, with the divisor n, and the first k components."""
        k, is_wide = self._k, len(scaled) < scaled.shape[1]
        tall = scaled.T if is_wide else scaled
        if self._vectors is None:
            squares, vectors = np.linalg.eigh(tall.T @ tall)
        else:  # one step of subspace iteration
            basis = np.linalg.qr(tall.T @ (tall @ self._vectors))[0]
            scores = tall @ basis
            squares, mixes = np.linalg.eigh(scores.T @ scores)
            vectors = self._vectors = basis @ mixes
            before, self._sum = self._sum, squares[-k:].sum()
            self.is_steady = abs(1 - before / self._sum) < SETTLED
        squares, vectors = squares[::-1][: k + 1], vectors.T[::-1][:k]
        if is_wide:  # if u is an eigenvector of XX', then X'u is one of X'X
            lengths = np.sqrt(np.maximum(squares[:k], LEAST_NOISE * squares[0]))
            vectors = vectors @ scaled / lengths[:, None]
        return squares / len(scaled), np.ascontiguousarray(vectors)


class _History:
    """Extrapolates from the last few rounds to where they lead (Anderson acceleration)."""

    def __init__(self, size: int) -> None:
        self._results, self._steps = np.empty((2, REMEMBERED, size))
        self._count, self._change = 0, np.inf

    def next_after(self, result: np.ndarray, step: np.ndarray, change: float) -> np.ndarray:
        """Return the estimates to try next, given a round's result and the step that led there."""
        if change > min(NEAR, self._change):
            self._count = 0
        oldest = self._count % REMEMBERED
        self._results[oldest], self._steps[oldest] = result, step
        self._count, self._change = self._count + 1, change
        if self._count < REMEMBERED:
            return result
        # Find the mix of the rounds, with weights that sum to 1, whose step is shortest.
        products = self._steps @ self._steps.T
        products += np.eye(REMEMBERED) * (1e-12 * products.trace() or 1)
        weights = np.linalg.solve(products, np.ones(REMEMBERED))
        return np.asarray(weights / weights.sum() @ self._results)
