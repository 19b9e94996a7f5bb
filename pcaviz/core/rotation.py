"""Components as they are reported: the first k may be rotated, to load on fewer features each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import Phrase, with_share
from pcaviz.text.wording import Say, pc, percent, tr

MOST_ITERATIONS = 10_000
SETTLED = 1e-13  # varimax ends once no entry of the rotation changes by this much
UNDAMPED_ITERATIONS = 50
LONGEST_STRIDE = 0.05  # of an entry of the rotation, beyond which momentum could overshoot
QUICK_ITERATIONS = 200  # so many on a small matrix fit in a frame


@dataclass(frozen=True, eq=False)
class Basis:
    """The axes that are reported: any rotated components, and then the rest of the PCA's.

    A rotated component's scores have variance 1, and its loadings carry its size. An axis past the
    rank is all zeros, since a plot needs two.
    """

    pca: PCA
    rotation: np.ndarray

    @classmethod
    def of(cls, pca: PCA, rotated: int = 0) -> "Basis":
        """Return the PCA's basis, with its first `rotated` components rotated by varimax."""
        sized = pca.components[:rotated].T * np.sqrt(pca.eigenvalues[:rotated])
        return cls(pca, varimax(sized) if rotated else np.eye(0))

    @property
    def rotated(self) -> int:
        """Return how many components are rotated."""
        return len(self.rotation)

    @cached_property
    def variances(self) -> np.ndarray:
        """Return the variance that each axis explains."""
        first, rest = np.split(self.pca.eigenvalues, [self.rotated])
        return np.concatenate([first @ self.rotation**2, rest])

    @property
    def shares(self) -> np.ndarray:
        """Return the share of the total variance that each axis explains."""
        return self.variances / self.pca.total

    def name(self, axis: int, say: Say = tr) -> str:
        """Return an axis's name, such as "PC1" or, if it is rotated, "RC1"."""
        return say("RC{number}", number=str(axis + 1)) if axis < self.rotated else pc(axis, say)

    def title(self, axis: int) -> Phrase:
        """Return an axis's name with its share of the variance."""
        return with_share(
            self.name(axis), percent(self.shares[axis] if axis < self.pca.rank else 0)
        )

    def weights(self, axes: Sequence[int]) -> np.ndarray:
        """Return a row for each axis. Times a normalised row of the data, it gives the score."""
        return self._axis_rows(axes, -0.5, slice(None))

    def loadings(
        self, axes: Sequence[int], features: slice | np.ndarray = slice(None)
    ) -> np.ndarray:
        """Return a column for each axis. Times a score, it gives that axis's part of a row."""
        return self._axis_rows(axes, 0.5, features).T

    def spreads(self, axes: Sequence[int]) -> np.ndarray:
        """Return the standard deviation of the scores on each axis."""
        variances = np.append(self.pca.eigenvalues, 0)
        variances[: self.rotated] = 1
        return np.sqrt(variances.take(axes, mode="clip"))

    def correlations(
        self, axes: Sequence[int], features: slice | np.ndarray = slice(None)
    ) -> np.ndarray:
        """Return the correlation of each feature with each axis. A constant feature gets 0."""
        variances = self.pca.variances[features]
        deviations = np.sqrt(np.where(variances > 0, variances, np.inf))
        return self.loadings(axes, features) * self.spreads(axes) / deviations[:, None]

    def contributions(self, axes: Sequence[int]) -> np.ndarray:
        """Return each feature's share of each axis."""
        squares = self.loadings(axes) ** 2
        return squares / np.where(squares.any(axis=0), squares.sum(axis=0), 1)

    def level_means(self, axes: Sequence[int]) -> np.ndarray:
        """Return the mean score, on each axis, of the rows at each level of the categories.

        It is the covariance of the level's 0-or-1 column with the scores, over the level's share.
        """
        pca, levels = self.pca, slice(self.pca.levels.start, None)
        covariances = self.loadings(axes, levels) * self.spreads(axes) ** 2
        shares = np.where(pca.mean[levels] > 0, pca.mean[levels], np.inf)
        factors = pca.scale[levels] * (pca.count - pca.ddof) / pca.count / shares
        return covariances * factors[:, None]

    def explained(self, axes: Sequence[int]) -> np.ndarray:
        """Return the share of each axis's variance that each fitted column accounts for.

        That is r² for a measurement, and the correlation ratio η² for a category.
        """
        squares, levels = self.correlations(axes) ** 2, self.pca.levels
        squares[levels.start :] *= 1 - self.pca.mean[levels.start :, None]
        return levels.summed(squares)

    def from_scores(self, scores: np.ndarray) -> np.ndarray:
        """Return the rotated scores, given the PCA's own."""
        first = slice(self.rotated)
        return scores[:, first] / np.sqrt(self.pca.eigenvalues[first]) @ self.rotation

    def _axis_rows(
        self, axes: Sequence[int], power: float, features: slice | np.ndarray
    ) -> np.ndarray:
        """Return a row for each axis, over some features.

        A rotated axis mixes the components, each times its eigenvalue to this `power`.
        """
        pca, first = self.pca, slice(self.rotated)
        components = pca.components[: max([self.rotated - 1, *axes]) + 1, features]
        mixes = self.rotation.T * pca.eigenvalues[first] ** power
        rows = np.zeros((len(axes), components.shape[1]))
        for row, axis in zip(rows, axes, strict=True):
            if axis < self.rotated:
                row[:] = mixes[axis] @ components[first]
            elif axis < pca.rank:
                row[:] = components[axis]
        return rows


def varimax(loadings: np.ndarray, settled: float = SETTLED) -> np.ndarray:
    """Return the varimax rotation matrix for these loadings, with Kaiser's normalisation.

    Its columns are in order of variance, and make each largest loading positive.
    """
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    # A feature that these components do not touch has only rounding noise for a direction.
    unit = loadings / np.where(lengths > 1e-12 * lengths.max(), lengths, np.inf)
    unit, k = unit[unit.any(axis=1)], loadings.shape[1]
    rotation = np.eye(k) + 1e-6 * np.tri(k)  # symmetric data would balance on its worst rotation
    before, run = rotation, 0  # `run` counts the steps since the momentum was last dropped
    for iteration in range(MOST_ITERATIONS):
        if iteration > QUICK_ITERATIONS or unit.size > QUICK_SIZE / 10:
            checkpoint()
        ahead = rotation + run / (run + 3) * (rotation - before)
        rotation, before = _varimax_step(unit, ahead, iteration > UNDAMPED_ITERATIONS), rotation
        if np.abs(rotation - ahead).max() < settled:
            break
        # The first iterations are R's. A search that lasts is crawling along a ridge, and gets
        # Nesterov's momentum for as long as its steps are short and go on in one direction.
        stride = rotation - before
        crawling = iteration > QUICK_ITERATIONS and np.abs(stride).max() < LONGEST_STRIDE
        run = run + 1 if crawling and np.vdot(rotation - ahead, stride) > 0 else 0
    rotated = loadings @ rotation
    largest = np.abs(rotated) >= np.abs(rotated).max(axis=0) * (1 - 1e-7)
    rotation = rotation * np.sign(rotated[largest.argmax(axis=0), range(len(rotation))])
    return rotation[:, np.argsort(-(rotated**2).sum(axis=0), kind="stable")]


def _varimax_step(unit: np.ndarray, rotation: np.ndarray, damped: bool) -> np.ndarray:
    """Return the rotation that lies furthest up the slope of the varimax criterion at this one.

    Undamped, two components could swing to and fro for ever.
    """
    rotated = unit @ rotation
    squares = rotated * rotated
    slope = unit.T @ (rotated * (squares - squares.mean(axis=0)))
    damping = 1e-9 + (np.abs(slope).max() / 2 if damped else 0)
    left, _, right = np.linalg.svd(slope + damping * rotation)
    return left @ right
