"""What a transform must define, and what it is given for that."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np

from pcaviz.support.progress import blocks
from pcaviz.support.threads import in_parallel

BLOCK_VALUES = 1 << 18  # cells that are transformed at once
DEFINED: dict[str, type["Transform"]] = {}  # by name; each subclass enters itself

Part = slice | np.ndarray
# What model/data/kinds.py can recognise.
DataKind = Literal["counts", "sparse counts", "proportions", "spectra"]


@dataclass(frozen=True, kw_only=True)
class TransformWords:
    """The messages that describe a transform."""

    title: str  # in the list of transforms
    step: str  # among the steps of preparation, in the status bar and under a figure
    feature_title: str  # of a transformed feature, whose own name is {name}
    methods: str  # a sentence of the methods paragraph; it may use {features}, as in "4 features"


@dataclass(frozen=True, kw_only=True)
class LowerBound:
    """The bound that every cell must keep to, and the error for a cell that does not."""

    value: float
    inclusive: bool  # whether a cell may equal the value
    error: str  # it may use {column}, {value} and {row}

    def broken_by(self, cells: np.ndarray) -> np.ndarray:
        """Return a mask of the cells that are too low."""
        return cells < self.value if self.inclusive else cells <= self.value


@dataclass(frozen=True, eq=False)
class UnusableRows:
    """Rows that cannot be transformed although no one cell is at fault, and the error for one."""

    mask: np.ndarray
    error: str  # it may use {row}


@dataclass(frozen=True, kw_only=True)
class Offer:
    """The status bar's offer to use a transform, when the data is of the kind that it suits."""

    transform: str  # its name
    suits: DataKind
    note: str  # among the notes on the data
    button: str
    most_variable: int = 0  # how many features are usually kept with it; 0 means all


class Transform(ABC):
    """Transforms the rows that it is given.

    A row's result depends on other rows only through what `like` passes on from the fitted ones.
    A subclass must define everything in REQUIRED, or its definition raises a TypeError.
    """

    REQUIRED = ("name", "words", "code", "by_row", "lower_bound", "forward", "back")

    name: ClassVar[str]  # on the command line and in saved lessons
    words: ClassVar[TransformWords]
    code: ClassVar[str]  # `forward` as a NumPy expression of `rows`, for Copy as code
    by_row: ClassVar[bool]  # whether a cell's result depends on the rest of its row
    lower_bound: ClassVar[LowerBound | None]  # it must allow 1, which fills unneeded columns
    offer: ClassVar[Offer | None] = None
    # Statements that `code` needs before it. They may also use `given`, the fitted rows.
    code_before: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        """Enter a new transform in DEFINED, or raise a TypeError if it is incomplete."""
        super().__init_subclass__()
        if missing := [part for part in cls.REQUIRED if part not in vars(cls)]:
            raise TypeError(f"{cls.__name__} must define {', '.join(missing)}")
        if cls.name in DEFINED:
            raise TypeError(f"another transform is already named {cls.name}")
        DEFINED[cls.name] = cls

    def __init__(self, given: np.ndarray) -> None:
        self.given = given

    @abstractmethod
    def forward(self, cells: np.ndarray) -> np.ndarray:
        """Transform some columns of all the rows. Row totals still come from every column."""

    @abstractmethod
    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        """Undo the transform of cells that stand for these `rows` of the given data."""

    def like(self, others: np.ndarray) -> Self:
        """Return the transform of other rows, which treats them as it treats these."""
        return type(self)(others)

    def notes(self) -> list[str]:
        """Return sentences on any cells that had to be changed before they were transformed."""
        return []

    def code_lines(self) -> list[str]:
        """Return the statements that replace `rows` by their transform, for Copy as code."""
        return [*self.code_before, f"rows = {self.code}"]

    def unusable_rows(self) -> UnusableRows | None:
        """Return the rows that fail as a whole, or None if this transform has no such failure."""
        return None

    def ways_out(self) -> dict[str, dict[str, Any]]:
        """Return the answers to offer with the error for a bad cell, as `InputError` takes them."""
        return {}

    def bad_rows(self) -> np.ndarray:
        """Return a mask of the rows that cannot be transformed, for either reason."""
        bad = np.zeros(len(self.given), bool)
        if self.lower_bound:
            bad |= self.lower_bound.broken_by(np.fmin.reduce(self.given, axis=1))
        if unusable := self.unusable_rows():
            bad |= unusable.mask
        return bad

    def columns(self, which: np.ndarray) -> np.ndarray:
        """Return these columns of the given data, transformed."""
        values = np.empty((len(self.given), len(which)), order="F")
        for part in blocks(len(which), self._block_width):
            values[:, part] = self.forward(self.given[:, which[part]].astype(np.float64))
        return values

    def variances(self) -> np.ndarray:
        """Return the variance of each transformed column, without holding all the columns."""
        width = self._block_width

        def of_block(start: int) -> np.ndarray:
            cells = self.forward(self.given[:, start : start + width].astype(np.float64))
            cells -= cells[0].copy()  # so that equal columns tie, and constant ones give zero
            cells -= cells.mean(axis=0)
            return np.einsum("ij,ij->j", cells, cells) / len(cells)

        starts = range(0, self.given.shape[1], width)
        return np.concatenate(in_parallel(of_block, starts)) if len(starts) > 1 else of_block(0)

    def _row_blocks(self) -> Iterator[slice]:
        """Yield the rows in runs that are small enough to transform at once."""
        return blocks(len(self.given), max(1, BLOCK_VALUES // self.given.shape[1]))

    @property
    def _block_width(self) -> int:
        """Return how many columns to transform at once."""
        return max(1, BLOCK_VALUES // max(len(self.given), 1))
