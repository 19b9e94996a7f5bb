"""A transform of the measurements alone, in rows that also have the levels of categories."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.derivative import Derivative
from pcaviz.core.transform_base import Part, Transform


@dataclass(frozen=True, eq=False)
class BesideLevels:
    """Passes the levels through untouched. A dataset uses it as a transform."""

    measured: Transform | Derivative  # of the first columns
    given: np.ndarray

    @property
    def start(self) -> int:
        """Return the place of the first level."""
        return int(self.measured.given.shape[1])

    def columns(self, which: np.ndarray) -> np.ndarray:
        """Return these columns of the given data, with those of measurements transformed."""
        values, is_measured = self.given[:, which].astype(np.float64), which < self.start
        values[:, is_measured] = self.measured.columns(which[is_measured])
        return values

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        """Undo the transform of cells that stand for these `rows`, and that end with the levels."""
        count = cells.shape[-1] - (self.given.shape[1] - self.start)
        undone = self.measured.back(cells[..., :count], rows)
        return np.concatenate([undone, cells[..., count:]], axis=-1)

    def like(self, others: np.ndarray) -> "BesideLevels":
        """Return the transform of other rows, which treats them as it treats these."""
        return BesideLevels(self.measured.like(others[:, : self.start]), others)

    def notes(self) -> list[str]:
        """Return the notes of the measurements' transform."""
        return self.measured.notes()

    def code_lines(self) -> list[str]:
        """Return the statements that transform the measurements in `rows`, for Copy as code."""
        return [
            f"rows, levels = np.hsplit(rows, [{self.start}])",
            f"given = given[:, :{self.start}]",
            *self.measured.code_lines(),
            "rows = np.hstack([rows, levels])",
        ]
