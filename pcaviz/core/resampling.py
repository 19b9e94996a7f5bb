"""Draws resamples of the rows, and fits PCA to many of them at once."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.support.progress import blocks

BLOCK_VALUES = 2_000_000
ROUNDING = 1e-11  # a resample's variance below this share of the sample's is taken for zero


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
        return flat.reshape(*patterns.shape[:-1], -1)


def drawn_counts(rows: int, resamples: range) -> np.ndarray:
    """Return how often each of these numbered resamples draws each row.

    They are stretches of one seeded stream, so a resample is the same in whatever batch it comes.
    """
    random = np.random.Generator(np.random.PCG64(0).advance(resamples.start * rows))
    counts = np.empty((len(resamples), rows), np.uint8)
    for part in blocks(len(counts), max(1, BLOCK_VALUES // rows)):
        size = counts[part].size
        drawn = (random.random(counts[part].shape) * rows).astype(np.intp)
        drawn += np.arange(0, size, rows)[:, None]
        counts[part] = np.bincount(drawn.ravel(), minlength=size).reshape(-1, rows)
    return counts


def refits_by_features(
    values: np.ndarray, pca: PCA, preparation: Preparation, counts: np.ndarray, leading: int
) -> Refits:
    """Fit each resample of a table with few features, from its matrix of covariances."""
    means, matrices = _means_and_covariances(values, pca, counts)
    variances = _without_rounding(np.einsum("rii->ri", matrices), pca)
    scales = preparation.scales(variances * pca.scale**2) / pca.scale
    inverses = np.where(variances > 0, 1 / scales, 0)
    matrices *= inverses[:, :, None] * inverses[:, None, :]
    axes = pca.components[:leading]
    spreads = np.sqrt(variances) / scales
    return Refits(*_solved(matrices, leading), axes @ matrices @ axes.T, spreads, means, scales)


class WideSample:
    """A wide table that is only centred, whose resamples all lie in the span of its components."""

    def __init__(self, values: np.ndarray, pca: PCA) -> None:
        self.scores = pca.transform(values)
        # Single precision is ample for a margin of error, and twice as quick. A unit near the
        # data's own size keeps the squares within its range.
        self.unit = np.sqrt(pca.eigenvalues[0])
        self.centred = (pca.normalize(values) / self.unit).astype(np.float32)
        self.squares, self.span = self.centred**2, pca.components.astype(np.float32)
        self.ddof = pca.ddof

    def refits(self, counts: np.ndarray, leading: int) -> Refits:
        """Fit each resample from the covariances of the rows' scores."""
        rows = len(self.scores)
        shares = counts / rows
        centred = self.scores - (shares @ self.scores)[:, None]
        matrices = centred.transpose(0, 2, 1) * (counts / (rows - self.ddof))[:, None] @ centred
        means, squares = (shares.astype(np.float32) @ own for own in (self.centred, self.squares))
        spreads = np.sqrt((squares - means**2).clip(min=0) * (rows / (rows - self.ddof)))
        return Refits(
            *_solved(matrices, leading),
            matrices[:, :leading, :leading],
            spreads * float(self.unit),
            means * float(self.unit),
            np.ones((len(counts), 1)),
            self.span,
        )


def refit_of(
    scores: np.ndarray, total: float, values: np.ndarray, scales: np.ndarray, pca: PCA, leading: int
) -> Refits:
    """Describe one resample that was fitted by itself, and so perhaps on other features.

    That gave its leading `scores` and its `total` variance. `values` are its rows of the features
    of the sample's `pca`, and `scales` are what it would divide those by.
    """
    mean, divisor = values.mean(axis=0, dtype=np.float64), len(values) - pca.ddof
    scaled, solved = (values - mean) / scales, scores.shape[1]
    eigenvalues, patterns = np.zeros(leading), np.zeros((leading, len(mean)))
    eigenvalues[:solved] = scores.var(axis=0, ddof=pca.ddof)
    patterns[:solved] = (scores / np.sqrt(eigenvalues[:solved])).T @ scaled / divisor
    along_axes = scaled @ pca.components[:leading].T
    parts = (
        eigenvalues,
        np.array(total),
        patterns,
        along_axes.T @ along_axes / divisor,
        np.sqrt(np.einsum("ij,ij->j", scaled, scaled) / divisor),
        pca.normalize(mean),
        scales / pca.scale,
    )
    return Refits(*(part[None] for part in parts))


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


def _solved(matrices: np.ndarray, leading: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the leading eigenvalues of a stack of matrices, their totals, and their patterns."""
    values, vectors = np.linalg.eigh(matrices)
    eigenvalues = values[:, ::-1][:, :leading].clip(min=0)
    components = vectors.transpose(0, 2, 1)[:, ::-1][:, :leading]
    return eigenvalues, values.sum(axis=1), components * np.sqrt(eigenvalues)[:, :, None]
