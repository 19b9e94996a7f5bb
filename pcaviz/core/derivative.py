"""Savitzky-Golay derivatives of spectra, which are taken after any transform."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcaviz.core.transform_base import BLOCK_VALUES, Part, Transform, TransformWords
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.text.wording import msg

DEGREE = 2  # of the polynomial that is fitted in each window
WINDOWS = (*range(5, 33, 2), 41, 51)  # the widths to choose from, which must be odd
# By the order of the derivative. A sentence of the methods may use {window}.
DERIVATIVES = {
    1: TransformWords(
        title=msg("First"),
        step=msg("first derivative over {window} points"),
        feature_title=msg("{name}, first derivative"),
        methods=msg(
            "Each row was replaced by its first derivative, from a Savitzky–Golay filter with"
            " a quadratic over {window} points."
        ),
    ),
    2: TransformWords(
        title=msg("Second"),
        step=msg("second derivative over {window} points"),
        feature_title=msg("{name}, second derivative"),
        methods=msg(
            "Each row was replaced by its second derivative, from a Savitzky–Golay filter with"
            " a quadratic over {window} points."
        ),
    ),
}


@dataclass(frozen=True, eq=False)
class Derivative:
    """Differentiates each transformed row along its features. A dataset uses it as a transform."""

    after: Transform
    order: int
    window: int  # how many neighbouring features each polynomial is fitted to
    spacing: float  # from one feature to the next on their axis; negative if the axis falls

    @property
    def given(self) -> np.ndarray:
        return self.after.given

    @cached_property
    def _values(self) -> np.ndarray:
        """Return the derivative at every feature."""
        checkpoint()  # the import alone takes a second
        from scipy.signal import savgol_filter

        count, width = self.given.shape
        values = self.after.columns(np.arange(width))
        for rows in blocks(count, max(1, BLOCK_VALUES // width)):
            values[rows] = savgol_filter(
                values[rows], self.window, DEGREE, deriv=self.order, delta=self.spacing
            )
        return values

    def columns(self, which: np.ndarray) -> np.ndarray:
        """Return these columns of the derivative."""
        return self._values[:, which]

    def variances(self) -> np.ndarray:
        """Return the variance of each column of the derivative."""
        return self._values.var(axis=0)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        """Return the cells as they are: the filter loses each row's level and its fine detail."""
        return cells

    def like(self, others: np.ndarray) -> "Derivative":
        """Return the derivative of other rows, which treats them as it treats these."""
        return replace(self, after=self.after.like(others))

    def notes(self) -> list[str]:
        """Return the notes of the transform that comes first."""
        return self.after.notes()

    def code_lines(self) -> list[str]:
        """Return the statements that replace `rows` by their derivative, for Copy as code."""
        options = f"{self.window}, {DEGREE}, deriv={self.order}, delta={self.spacing!r}"
        return [
            "from scipy.signal import savgol_filter",
            *self.after.code_lines(),
            f"rows = savgol_filter(rows, {options})",
        ]
