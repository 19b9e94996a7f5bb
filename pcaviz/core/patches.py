"""Compresses a photo by PCA of its 8x8 patches, counting every bit that a decoder would need."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.core.moments import moments_of
from pcaviz.core.palette import psnr
from pcaviz.core.pca import solve
from pcaviz.core.preparation import Preparation
from pcaviz.support.progress import blocks, checkpoint

SIDE = 8
VALUES = SIDE * SIDE * 3
FLOAT_BITS = 16  # the basis and each score's range are stored as half floats, the mean as bytes
MEAN_BITS = VALUES * 8
BLOCK_PATCHES = 2048


@dataclass(frozen=True)
class PatchCode:
    """How many components are stored for each patch, and in how many bits each."""

    patches: int
    k: int
    score_bits: int

    @property
    def for_scores(self) -> int:
        """Return the bits that the scores of all the patches take."""
        return self.patches * self.k * self.score_bits

    @property
    def for_basis(self) -> int:
        """Return the bits that the components take, with the range of each one's scores."""
        return self.k * (VALUES + 2) * FLOAT_BITS

    @property
    def total(self) -> int:
        """Return the bits that the scores, the basis and the mean take together."""
        return self.for_scores + self.for_basis + MEAN_BITS


class Patches:
    """A photo's patches, with their principal components as they would be stored."""

    def __init__(self, rgb: np.ndarray) -> None:
        checkpoint()
        self._rgb = rgb
        padded = np.pad(rgb, [(0, -rgb.shape[0] % SIDE), (0, -rgb.shape[1] % SIDE), (0, 0)], "edge")
        self._grid = (padded.shape[0] // SIDE, padded.shape[1] // SIDE)
        self._rows = (
            padded.reshape(self._grid[0], SIDE, -1, SIDE * 3).swapaxes(1, 2).reshape(-1, VALUES)
        )
        moments = moments_of(self._rows)
        self._mean = np.rint(moments.mean).astype(np.float32)
        self._basis = np.zeros((0, VALUES), np.float32)
        self._variances = np.zeros(0)
        if moments.squares.any():
            pca = solve(moments, Preparation(divisor="n"))
            self._basis = _at_half_precision(pca.components)
            self._variances = pca.eigenvalues
        ends = [(s.min(axis=0), s.max(axis=0)) for s in map(self._scores, self._blocks())]
        self._low = _at_half_precision(np.min([low for low, _ in ends], axis=0))
        self._span = _at_half_precision(np.max([high for _, high in ends], axis=0) - self._low)

    def best_code(self, budget: int) -> PatchCode:
        """Return the code with the least expected error for a `budget` of bits.

        It chooses between many rough scores and few exact ones.
        """

        def fullest(score_bits: int) -> PatchCode:
            """Return the code with the most components that the budget allows at this precision."""
            each = PatchCode(len(self._rows), 1, score_bits).total - MEAN_BITS
            k = min(max(budget - MEAN_BITS, 0) // each, len(self._basis))
            return PatchCode(len(self._rows), k, score_bits)

        def expected_error(code: PatchCode) -> float:
            steps = self._span[: code.k] / 2**code.score_bits
            return float(self._variances[code.k :].sum() + (steps**2).sum() / 12)

        return min(map(fullest, range(1, 13)), key=expected_error)

    def decoded(self, code: PatchCode, visible: np.ndarray | None) -> tuple[np.ndarray, float]:
        """Return the picture that a decoder would get, and its PSNR."""
        low, levels = self._low[: code.k], 2**code.score_bits
        step = np.maximum(self._span[: code.k], 1e-6) / levels
        rows = np.empty_like(self._rows)
        for part in self._blocks():
            stored = np.floor((self._scores(part, code.k) - low) / step).clip(0, levels - 1)
            rebuilt = (low + (stored + 0.5) * step) @ self._basis[: code.k] + self._mean
            rows[part] = np.rint(rebuilt).clip(0, 255)
        whole = (
            rows.reshape(*self._grid, SIDE, -1).swapaxes(1, 2).reshape(self._grid[0] * SIDE, -1, 3)
        )
        picture = whole[: self._rgb.shape[0], : self._rgb.shape[1]]
        return picture, picture_psnr(self._rgb, picture, visible)

    def _blocks(self) -> Iterator[slice]:
        return blocks(len(self._rows), BLOCK_PATCHES)

    def _scores(self, part: slice, k: int | None = None) -> np.ndarray:
        """Return the scores of some patches on the first k stored components, or on all."""
        return (self._rows[part] - self._mean) @ self._basis[:k].T


def picture_psnr(original: np.ndarray, copy: np.ndarray, visible: np.ndarray | None) -> float:
    """Return the PSNR of a copy of a picture, over the visible pixels."""
    squares = 0.0
    for rows in blocks(len(original), max(1, 200_000 // original.shape[1])):
        gaps = np.subtract(original[rows], copy[rows], dtype=np.int32)
        squares += int(np.square(gaps if visible is None else gaps[visible[rows]]).sum())
    return psnr(squares / (original.size if visible is None else 3 * int(visible.sum())))


def _at_half_precision(values: np.ndarray) -> np.ndarray:
    """Round values to the half floats that they would be stored as."""
    return values.astype(np.float16).astype(np.float32)
