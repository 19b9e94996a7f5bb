"""Draws resamples of the rows, and fits PCA to many of them at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcaviz.core.levels import Levels
from pcaviz.core.pca import PCA, eigenpairs
from pcaviz.core.preparation import Preparation
from pcaviz.support.progress import blocks, checkpoint

BLOCK_VALUES = 500_000
CACHED_VALUES = 30_000  # so many fit in the processor's cache
ROUNDING = 1e-11  # a resample's variance below this share of the sample's is taken for zero


class Depth(NamedTuple):
    """How many of each resample's leading eigenvalues are wanted, and how many of its patterns."""

    eigenvalues: int
    patterns: int


@dataclass(frozen=True, eq=False)
class Refits:
    """The PCAs of some resamples, each centred and scaled afresh. Each array has a row for each."""

    eigenvalues: np.ndarray  # the leading ones
    totals: np.ndarray  # of all the eigenvalues
    # For each leading component, the covariance of each scaled feature with scores of variance 1.
    # If there is a `span`, these are given by their coordinates in it.
    patterns: np.ndarray
    covariances: np.ndarray  # among the sample's own leading components, within the resample
    spreads: np.ndarray  # the standard deviation of each scaled feature
    means: np.ndarray  # of each feature, in the sample's normalised units
    scales: np.ndarray  # what each feature was divided by, in those units
    span: np.ndarray | None = None  # orthonormal rows, over the features

    def over_features(self, patterns: np.ndarray) -> np.ndarray:
        """Return patterns with an entry for each feature, and not for each row of the span."""
        if self.span is None:
            return patterns
        flat = patterns.reshape(-1, len(self.span)).astype(self.span.dtype) @ self.span
        return flat.reshape(*patterns.shape[:-1], flat.shape[1])


def drawn_counts(rows: int, resamples: range) -> np.ndarray:
    """Return how often each of these numbered resamples draws each row.

    They are stretches of one seeded stream, so a resample is the same in whatever batch it comes.
    """
    random = np.random.Generator(np.random.PCG64(0).advance(resamples.start * rows))
    counts = np.empty((len(resamples), rows), np.uint8)
    size = max(1, CACHED_VALUES // rows)
    for start in range(0, len(counts), size):
        part = counts[start : start + size]
        drawn = (random.random(part.shape) * rows).astype(np.intp)
        drawn += np.arange(0, part.size, rows)[:, None]
        part[:] = np.bincount(drawn.ravel(), minlength=part.size).reshape(part.shape)
        if rows > CACHED_VALUES:
            checkpoint()
    return counts


def refits_by_features(
    values: np.ndarray, pca: PCA, preparation: Preparation, depth: Depth, counts: np.ndarray
) -> Refits:
    """Fit many resamples of a table with few features at once, from their covariances."""
    means, matrices = _means_and_covariances(values, pca, counts)
    variances = _without_rounding(np.einsum("rii->ri", matrices), pca)
    unscaled = variances * pca.scale**2
    scales = _scales(unscaled, pca.denormalize(means), pca, preparation) / pca.scale
    inverses = np.where(variances > 0, 1 / scales, 0)
    matrices *= inverses[:, :, None] * inverses[:, None, :]
    axes = pca.components[: depth.eigenvalues]
    spreads = np.sqrt(variances) / scales
    return Refits(*_solved(matrices, depth), axes @ matrices @ axes.T, spreads, means, scales)


class WideSample:
    """A wide table that is only centred, whose resamples all lie in the span of its components."""

    def __init__(self, values: np.ndarray, pca: PCA) -> None:
        self.scores, self.ddof = pca.transform(values), pca.ddof
        # Single precision is ample for a margin of error, and twice as quick. A unit near the
        # data's own size keeps the squares within its range.
        self.unit = float(np.sqrt(pca.eigenvalues[0]))
        self.centred = (pca.normalize(values) / self.unit).astype(np.float32)
        self.squares, self.span = self.centred**2, pca.components.astype(np.float32)

    def refits(self, depth: Depth, counts: np.ndarray) -> Refits:
        """Fit many resamples at once, from the covariances of the rows' scores."""
        rows = len(self.scores)
        shares = counts / rows
        centred = self.scores - (shares @ self.scores)[:, None]
        matrices = centred.transpose(0, 2, 1) * (counts / (rows - self.ddof))[:, None] @ centred
        means, spreads = (shares.astype(np.float32) @ own for own in (self.centred, self.squares))
        spreads -= means**2
        np.sqrt(spreads.clip(min=0, out=spreads), out=spreads)
        spreads *= self.unit * (rows / (rows - self.ddof)) ** 0.5
        means *= self.unit
        leading = matrices[:, : depth.eigenvalues, : depth.eigenvalues]
        return Refits(*_solved(matrices, depth), leading, spreads, means, np.ones(1), self.span)


def refit_alone(
    values: np.ndarray,
    counts: np.ndarray,
    shown: np.ndarray | slice,
    pca: PCA,
    preparation: Preparation,
    depth: Depth,
    chooses: bool = False,
) -> Refits:
    """Fit one resample of any table. If it `chooses`, it fits its own most variable features.

    `values` has every feature that could be chosen, and the sample's `pca` has those `shown`.
    """
    drawn = np.flatnonzero(counts)
    weights, rows = counts[drawn].astype(float), values[drawn].astype(float, copy=False)
    origin = rows[0].copy()
    rows -= origin  # so that a feature which is constant in the resample becomes exactly zero
    mean = weights @ rows / pca.count
    rows -= mean
    rows *= np.sqrt(weights / (pca.count - pca.ddof))[
        :, None
    ]  # now rows.T @ rows is the covariance
    variances = np.einsum("ij,ij->j", rows, rows)
    means, chosen = origin + mean, shown
    scales = chosen_scales = _scales(variances[shown], means[shown], pca, preparation)
    scaled = fitted = rows[:, shown] / scales
    if chooses:
        chosen = _most_variable(variances, len(pca.mean), pca.levels)
        chosen_scales = _scales(variances[chosen], means[chosen], pca, preparation)
        fitted = rows[:, chosen] / chosen_scales
    eigenvalues, scores = _leading_scores(fitted, depth)
    along_axes = scaled @ pca.components[: depth.eigenvalues].T
    parts = (
        eigenvalues,
        np.sum(variances[chosen] / chosen_scales**2),
        scores @ scaled,
        along_axes.T @ along_axes,
        np.sqrt(variances[shown]) / scales,
        pca.normalize(means[shown]),
        scales / pca.scale,
    )
    return Refits(*(part[None] for part in parts))


def _scales(
    variances: np.ndarray, means: np.ndarray, pca: PCA, preparation: Preparation
) -> np.ndarray:
    """Return what a resample's features are divided by, given its own variances and means."""
    correction = pca.count / (pca.count - pca.ddof)
    return pca.levels.weighted(preparation.scales(variances), variances, means, correction)


def _most_variable(variances: np.ndarray, count: int, levels: Levels) -> np.ndarray:
    """Return so many features: the measurements that vary most, and then all the levels."""
    start, wanted = len(variances) - len(levels.pairs), count - len(levels.pairs)
    measured = np.argpartition(-variances[:start], wanted)[:wanted]
    return np.append(measured, np.arange(start, len(variances)))


def _leading_scores(rows: np.ndarray, depth: Depth) -> tuple[np.ndarray, np.ndarray]:
    """Return the leading eigenvalues of rows.T @ rows, and their scores as rows of length 1.

    A resample has a lower rank than its sample, so both are made up with zeros.
    """
    if len(rows) < rows.shape[1]:
        values, scores = eigenpairs(rows @ rows.T)
    else:
        values, vectors = eigenpairs(rows.T @ rows)
        scores = (vectors / np.sqrt(values)[:, None])[: depth.patterns] @ rows.T
    eigenvalues = np.pad(values, (0, depth.eigenvalues))[: depth.eigenvalues]
    return eigenvalues, np.pad(scores, ((0, depth.patterns), (0, 0)))[: depth.patterns]


def _means_and_covariances(
    values: np.ndarray, pca: PCA, counts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each resample's means and covariances, in the sample's normalised units.

    One product of the counts with the columns' pairwise products gives them all.
    """
    rows, width = values.shape
    first, second = np.triu_indices(width)
    sums, products = np.zeros((len(counts), width)), np.zeros((len(counts), len(first)))
    for part in blocks(rows, max(1, BLOCK_VALUES // (len(first) + len(counts)))):
        columns, weights = pca.normalize(values[part]).T.copy(), counts[:, part].astype(float)
        sums += weights @ columns.T
        products += weights @ (columns[first] * columns[second]).T
    places = np.empty((width, width), np.intp)
    places[first, second] = places[second, first] = np.arange(len(first))
    scatters = products[:, places] - sums[:, :, None] * (sums[:, None, :] / rows)
    return sums / rows, scatters / (rows - pca.ddof)


def _without_rounding(variances: np.ndarray, pca: PCA) -> np.ndarray:
    """Return the resamples' variances, with exactly 0 for a feature that is constant in one."""
    return np.where((variances > ROUNDING * pca.variances) & (pca.variances > 0), variances, 0)


def _solved(matrices: np.ndarray, depth: Depth) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the leading eigenvalues of a stack of matrices, their totals, and their patterns."""
    values, vectors = np.linalg.eigh(matrices)
    falling, components = values[:, ::-1].clip(min=0), vectors.transpose(0, 2, 1)[:, ::-1]
    patterns = components[:, : depth.patterns] * np.sqrt(falling[:, : depth.patterns, None])
    return falling[:, : depth.eigenvalues], values.sum(axis=1), patterns
