"""Components as they are reported: the first k may be rotated, to load on fewer features each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.support.progress import checkpoint
from pcaviz.text.markup import Live
from pcaviz.text.wording import Say, pc, percent, tr

MOST_TURNS = 10_000
SETTLED = 1e-13
PLAIN_TURNS, QUICK_TURNS = 50, 200


@dataclass(frozen=True, eq=False)
class Basis:
    """Its axes are the rotated components, if there are any, and then the rest of the PCA's.

    A rotated component's scores have variance 1, and its loadings carry its size. An axis past
    the rank is all zeros, since a plot needs two.
    """

    pca: PCA
    rotation: np.ndarray

    @classmethod
    def of(cls, pca: PCA, rotated: int = 0) -> "Basis":
        sized = pca.components[:rotated].T * np.sqrt(pca.eigenvalues[:rotated])
        return cls(pca, varimax(sized) if rotated else np.eye(0))

    @property
    def rotated(self) -> int:
        return len(self.rotation)

    @cached_property
    def variances(self) -> np.ndarray:
        """What each axis explains."""
        first, rest = np.split(self.pca.eigenvalues, [self.rotated])
        return np.concatenate([first @ self.rotation**2, rest])

    @property
    def shares(self) -> np.ndarray:
        return self.variances / self.pca.total

    def name(self, axis: int, say: Say = tr) -> str:
        return say("RC{number}", number=str(axis + 1)) if axis < self.rotated else pc(axis, say)

    def title(self, axis: int) -> str:
        return Live(self.name(axis), percent(self.shares[axis] if axis < self.pca.rank else 0))

    def weights(self, axes: Sequence[int]) -> np.ndarray:
        """A row for each axis. Times a normalised row of the data, it gives the score."""
        return self._mixed(axes, -0.5, slice(None))

    def loadings(
        self, axes: Sequence[int], features: slice | np.ndarray = slice(None)
    ) -> np.ndarray:
        """A column for each axis. Times a score, it gives the normalised row."""
        return self._mixed(axes, 0.5, features).T

    def spreads(self, axes: Sequence[int]) -> np.ndarray:
        """The standard deviations of the scores."""
        variances = np.append(self.pca.eigenvalues, 0)
        variances[: self.rotated] = 1
        return np.sqrt(variances.take(axes, mode="clip"))

    def correlations(
        self, axes: Sequence[int], features: slice | np.ndarray = slice(None)
    ) -> np.ndarray:
        """Of each feature with each axis. A constant feature has none, and is given 0."""
        variances = self.pca.variances[features]
        deviations = np.sqrt(np.where(variances > 0, variances, np.inf))
        return self.loadings(axes, features) * self.spreads(axes) / deviations[:, None]

    def contributions(self, axes: Sequence[int]) -> np.ndarray:
        """Each feature's share of each axis."""
        squares = self.loadings(axes) ** 2
        return squares / np.where(squares.any(axis=0), squares.sum(axis=0), 1)

    def from_scores(self, scores: np.ndarray) -> np.ndarray:
        """The rotated scores, from the PCA's own."""
        first = slice(self.rotated)
        return scores[:, first] / np.sqrt(self.pca.eigenvalues[first]) @ self.rotation

    def _mixed(self, axes: Sequence[int], power: float, features: slice | np.ndarray) -> np.ndarray:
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


def varimax(loadings: np.ndarray) -> np.ndarray:
    """The rotation, with Kaiser's normalisation, in order of variance and with the usual signs."""
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    # A feature that these components do not touch has only rounding noise for a direction.
    unit = loadings / np.where(lengths > 1e-12 * lengths.max(), lengths, np.inf)
    unit, k = unit[unit.any(axis=1)], loadings.shape[1]
    rotation = np.eye(k) + 1e-6 * np.tri(k)  # symmetric data would balance on its worst turn
    for turn in range(MOST_TURNS):
        if turn > QUICK_TURNS or unit.size > QUICK_SIZE / 10:
            checkpoint()
        turned = unit @ rotation
        squares = turned * turned
        slope = unit.T @ (turned * (squares - squares.mean(axis=0)))
        # The first turns are R's. Two components could then swing about their best turn for ever.
        damping = 1e-9 + np.abs(slope).max() / 2 * (turn > PLAIN_TURNS)
        left, _, right = np.linalg.svd(slope + damping * rotation)
        rotation, before = left @ right, rotation
        if np.abs(rotation - before).max() < SETTLED:
            break
    turned = loadings @ rotation
    largest = np.abs(turned) >= np.abs(turned).max(axis=0) * (1 - 1e-7)
    rotation = rotation * np.sign(turned[largest.argmax(axis=0), range(len(rotation))])
    return rotation[:, np.argsort(-(turned**2).sum(axis=0), kind="stable")]
