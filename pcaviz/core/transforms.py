"""The transforms that data can pass through before it is scaled: logarithms, and normalised rows.

Each is one subclass of `Transform`, with its mathematics, words, errors and copied code. To add
one, define another in this file. Its control, its option and every report follow from that.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np

from pcaviz.support.progress import blocks
from pcaviz.support.threads import in_parallel
from pcaviz.text.wording import msg, tr

BLOCK_VALUES = 1 << 18  # cells that are transformed at once
TRANSFORM_HELP = msg("log-cpm suits counts, and snv suits spectra")
TRANSFORMS: dict[str, type["Transform"]] = {}  # by name; each subclass enters itself

Part = slice | np.ndarray
DataKind = Literal["counts", "spectra"]  # what model/data/kinds.py can recognise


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
    """Transforms the rows that it is given. No row's result depends on any other row.

    A subclass must define everything in REQUIRED, or its definition raises a TypeError.
    """

    REQUIRED = ("name", "words", "code", "by_row", "lower_bound", "forward", "back")

    name: ClassVar[str]  # on the command line and in saved lessons
    words: ClassVar[TransformWords]
    code: ClassVar[str]  # `forward` as a NumPy expression of `rows`, for Copy as code
    by_row: ClassVar[bool]  # whether a cell's result depends on the rest of its row
    lower_bound: ClassVar[LowerBound | None]  # it must allow 1, which fills unneeded columns
    offer: ClassVar[Offer | None] = None

    def __init_subclass__(cls) -> None:
        """Enter a new transform in TRANSFORMS, or raise a TypeError if it is incomplete."""
        super().__init_subclass__()
        if missing := [part for part in cls.REQUIRED if part not in vars(cls)]:
            raise TypeError(f"{cls.__name__} must define {', '.join(missing)}")
        if cls.name in TRANSFORMS:
            raise TypeError(f"another transform is already named {cls.name}")
        TRANSFORMS[cls.name] = cls

    def __init__(self, given: np.ndarray) -> None:
        self.given = given

    @abstractmethod
    def forward(self, cells: np.ndarray) -> np.ndarray:
        """Transform some columns of all the rows. Row totals still come from every column."""

    @abstractmethod
    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        """Undo the transform of cells that stand for these `rows` of the given data."""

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

    @property
    def _block_width(self) -> int:
        """Return how many columns to transform at once."""
        return max(1, BLOCK_VALUES // max(len(self.given), 1))


def most_variable(transform: Transform, count: int) -> np.ndarray:
    """Return the `count` columns that vary most once transformed, in their own order.

    A count of 0 means all. Of columns that tie, the first are kept.
    """
    if not 0 < count < transform.given.shape[1]:
        return np.arange(transform.given.shape[1])
    return np.sort(np.argsort(-transform.variances(), kind="stable")[:count])


class NoTransform(Transform):
    """Leaves the rows as they are. Reports say nothing about it."""

    name = "none"
    words = TransformWords(title=msg("None"), step="", feature_title="{name}", methods="")
    code = "rows"
    by_row = False
    lower_bound = None

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return cells

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return cells


class Log(Transform):
    name = "log"
    words = TransformWords(
        title=msg("Logarithm"),
        step=msg("natural logarithms"),
        feature_title=msg("ln {name}"),
        methods=msg("Values were replaced by their natural logarithms."),
    )
    code = "np.log(rows)"
    by_row = False
    lower_bound = LowerBound(
        value=0,
        inclusive=False,
        error=msg("“{column}” is {value} for {row}, and only numbers above 0 have a logarithm."),
    )

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return np.log(cells)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return np.exp(cells)

    def ways_out(self) -> dict[str, dict[str, Any]]:
        """Offer ln(1 + x), if the only bad cells are zeros."""
        if np.fmin.reduce(self.given, axis=None) >= 0:
            return {tr("Take the logarithm of 1 + x"): {"transform": LogOfOneMore.name}}
        return {}


class LogOfOneMore(Transform):
    name = "log1p"
    words = TransformWords(
        title=msg("Logarithm of 1 + x"),
        step=msg("ln(1 + x)"),
        feature_title=msg("ln(1 + {name})"),
        methods=msg("Each value x was replaced by ln(1 + x)."),
    )
    code = "np.log1p(rows)"
    by_row = False
    lower_bound = LowerBound(
        value=-1,
        inclusive=False,
        error=msg(
            "“{column}” is {value} for {row}, and 1 + x has a logarithm only if x is above −1."
        ),
    )

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return np.log1p(cells)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return np.expm1(cells)


class LogPerMillion(Transform):
    name = "log-cpm"
    words = TransformWords(
        title=msg("Log counts per million"),
        step=msg("log counts per million"),
        feature_title=msg("{name} (log CPM)"),
        methods=msg(
            "Counts were taken as log2(1 + counts per million), with each row’s total over all"
            " {features}."
        ),
    )
    code = "np.log2(1 + 1e6 * rows / rows.sum(axis=1, keepdims=True))"
    by_row = True
    lower_bound = LowerBound(
        value=0,
        inclusive=True,
        error=msg("“{column}” is {value} for {row}, and a count cannot be negative."),
    )
    offer = Offer(
        transform=name,
        suits="counts",
        note=msg("These look like counts, which are usually taken as log counts per million."),
        button=msg("Counts? Prepare them as usual"),
        most_variable=500,  # as DESeq2 and limma take them
    )

    def __init__(self, given: np.ndarray) -> None:
        super().__init__(given)
        self.millions = given.sum(axis=1, dtype=np.float64, keepdims=True) / 1e6

    def forward(self, cells: np.ndarray) -> np.ndarray:
        shares = cells / self.millions
        shares += 1
        return np.log2(shares, out=shares)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return (np.exp2(cells) - 1) * self.millions[rows]

    def unusable_rows(self) -> UnusableRows:
        return UnusableRows(
            self.millions[:, 0] == 0,
            msg("Every count is 0 for {row}, so it has no counts per million."),
        )


class NormalVariate(Transform):
    name = "snv"
    words = TransformWords(
        title=msg("Each row (SNV)"),
        step=msg("each row normalised (SNV)"),
        feature_title=msg("{name} (SNV)"),
        methods=msg(
            "Each row was normalised by the standard normal variate: less its mean, over its"
            " standard deviation."
        ),
    )
    code = "(rows - rows.mean(axis=1)[:, None]) / rows.std(axis=1, ddof=1)[:, None]"
    by_row = True
    lower_bound = None
    offer = Offer(
        transform=name,
        suits="spectra",
        note=msg("These look like spectra, which are usually normalised one by one."),
        button=msg("Spectra? Prepare them as usual"),
    )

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

    def unusable_rows(self) -> UnusableRows:
        return UnusableRows(
            self.spread[:, 0] == 0,
            msg("Every value is the same for {row}, so it cannot be normalised."),
        )
