"""Logarithms and row-by-row normalising. No row's result depends on any other row."""

from typing import ClassVar

import numpy as np

from pcaviz.support.progress import blocks, in_parallel

BLOCK_VALUES = 1 << 18

Part = slice | np.ndarray


class Transform:
    """Some rows, and how to transform them. This one leaves them as they are."""

    by_row: ClassVar = False  # a cell's result depends on the rest of its row
    above: ClassVar[float | None] = None  # every cell must be above this

    def __init__(self, given: np.ndarray) -> None:
        self.given = given

    def forward(self, cells: np.ndarray) -> np.ndarray:
        """Of some columns of all the rows."""
        return cells

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return cells

    def bad_cells(self, cells: np.ndarray) -> np.ndarray:
        return np.zeros(cells.shape, bool) if self.above is None else cells <= self.above

    def bad_rows(self) -> np.ndarray:
        """A mask of those that cannot be transformed."""
        if self.above is None:
            return np.zeros(len(self.given), bool)
        return self.bad_cells(np.fmin.reduce(self.given, axis=1))

    def columns(self, which: np.ndarray) -> np.ndarray:
        values = np.empty((len(self.given), len(which)), order="F")
        for part in blocks(len(which), self._width):
            values[:, part] = self.forward(self.given[:, which[part]].astype(np.float64))
        return values

    def variances(self) -> np.ndarray:
        """Of each transformed column. They are not kept, since most may be dropped."""

        def of(start: int) -> np.ndarray:
            cells = self.forward(self.given[:, start : start + self._width].astype(np.float64))
            cells -= cells[0].copy()  # so that equal columns tie, and constant ones give zero
            cells -= cells.mean(axis=0)
            return np.einsum("ij,ij->j", cells, cells) / len(cells)

        starts = range(0, self.given.shape[1], self._width)
        return np.concatenate(in_parallel(of, starts)) if len(starts) > 1 else of(0)

    @property
    def _width(self) -> int:
        return max(1, BLOCK_VALUES // max(len(self.given), 1))


class Log(Transform):
    above = 0

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return np.log(cells)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return np.exp(cells)


class LogOfOneMore(Transform):
    above = -1

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return np.log1p(cells)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return np.expm1(cells)


class LogPerMillion(Transform):
    by_row, above = True, -np.finfo(np.float64).smallest_subnormal

    def __init__(self, given: np.ndarray) -> None:
        super().__init__(given)
        self.millions = given.sum(axis=1, dtype=np.float64, keepdims=True) / 1e6

    def forward(self, cells: np.ndarray) -> np.ndarray:
        shares = cells / self.millions
        shares += 1
        return np.log2(shares, out=shares)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return (np.exp2(cells) - 1) * self.millions[rows]

    def bad_rows(self) -> np.ndarray:
        return super().bad_rows() | (self.millions[:, 0] == 0)


class NormalVariate(Transform):
    by_row = True

    def __init__(self, given: np.ndarray) -> None:
        super().__init__(given)
        self.mean, self.spread = np.zeros((2, len(given), 1))
        for rows in blocks(len(given), max(1, BLOCK_VALUES // given.shape[1])):
            cells = given[rows] - given[rows, :1].astype(np.float64)  # a flat row gives zeros
            self.mean[rows, 0] = given[rows, 0] + cells.mean(axis=1)
            self.spread[rows, 0] = cells.std(axis=1, ddof=1) if given.shape[1] > 1 else 0

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return (cells - self.mean) / self.spread

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return cells * self.spread[rows] + self.mean[rows]

    def bad_rows(self) -> np.ndarray:
        return self.spread[:, 0] == 0


TRANSFORMS: dict[str, type[Transform]] = {
    "none": Transform,
    "log": Log,
    "log1p": LogOfOneMore,
    "log-cpm": LogPerMillion,
    "snv": NormalVariate,
}


def most_variable(transform: Transform, count: int) -> np.ndarray:
    """The columns that vary most, in their own order. Of those that tie, the first are kept."""
    if not 0 < count < transform.given.shape[1]:
        return np.arange(transform.given.shape[1])
    return np.sort(np.argsort(-transform.variances(), kind="stable")[:count])
