"""Defines what the readers give: a table, which may be a set of images, or a picture."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from pcaviz.core.labels import Labels, plain
from pcaviz.io.source import ReadOptions, Source, Stamp
from pcaviz.io.versions import Version
from pcaviz.text.phrase import AnyText

# What a spreadsheet would run. In a CSV, an apostrophe in front keeps it text.
FORMULA = re.compile(r"[\t\r]|\s*(?:[=@]|[-+](?!\d*\.?\d+$))")
Aside = Literal["code", "date", "coordinate"]  # what a column of numbers is, if no measurement


@dataclass(frozen=True)
class ImageShape:
    """Says how one row of numbers folds into a picture."""

    height: int
    width: int
    channels: int = 1
    order: Literal["rows", "columns"] = "rows"

    @property
    def size(self) -> int:
        """Return how many numbers one picture has."""
        return self.height * self.width * self.channels

    def fold(self, rows: np.ndarray) -> np.ndarray:
        """Reshape N rows to N x height x width x channels."""
        if self.order == "rows":
            return rows.reshape(-1, self.height, self.width, self.channels)
        return rows.reshape(-1, self.channels, self.width, self.height).transpose(0, 3, 2, 1)


DIGIT = ImageShape(28, 28)


@dataclass(frozen=True)
class Roles:
    """Says what each column is for, by its number."""

    features: tuple[int, ...]
    label: int | None = None
    row_names: int | None = None
    image: ImageShape | None = None
    supplementary: tuple[int, ...] = ()  # shown beside the features, but not fitted
    undecided: tuple[int, ...] = ()  # they may not be measurements, and the user must say
    categories: tuple[int, ...] = ()  # those of the features that are fitted by their levels

    @property
    def measurements(self) -> tuple[int, ...]:
        """Return the features that are fitted by their numbers."""
        if not self.categories:
            return self.features
        return tuple(column for column in self.features if column not in self.categories)


@dataclass(frozen=True)
class Stray:
    """Records the first word in a column of numbers, its line, and how many words there are."""

    line: int
    word: str
    count: int


@dataclass(frozen=True)
class Join:
    """Records that columns were added from a sheet of annotations."""

    file: str
    key: str  # the data's column that named the rows
    sheet_key: str  # the sheet's column that did
    columns: dict[str, str]  # for each column that it added, the heading in the sheet
    # These two are not saved, since the sheet may describe rows that the data does not have.
    sheet: "Table | None" = None
    notes: tuple[AnyText, ...] = ()
    kind: Literal["join"] = "join"


@dataclass(frozen=True)
class Correction:
    """Records that a cell was typed over. The table has its new value, and the old one is gone."""

    row: int
    column: str
    kind: Literal["correction"] = "correction"


@dataclass(frozen=True)
class Renaming:
    """Records that one of the file's columns was given another name."""

    heading: str  # in the file
    column: str
    kind: Literal["renaming"] = "renaming"


@dataclass(frozen=True)
class Grouping:
    """Records that a column was added to hold the groups that the user picked out by eye."""

    column: str
    kind: Literal["grouping"] = "grouping"


# A step always refers to rows and columns as the table has them now.
Step = Join | Correction | Renaming | Grouping


@dataclass(frozen=True, eq=False)
class Table:
    """Holds named columns. Those of numbers share one matrix, and may also be kept as text."""

    name: str
    columns: tuple[str, ...]
    numbers: np.ndarray
    positions: np.ndarray  # of each column in `numbers`, or -1 if it is text
    texts: dict[int, Labels]
    roles: Roles  # as the reader guessed them, before any change by the user
    strays: dict[int, Stray] = field(default_factory=dict)
    set_aside: dict[int, Aside] = field(default_factory=dict)  # guessed to be no measurements
    gap_codes: tuple[float, ...] = ()  # in a feature, these numbers stand for a missing value
    notes: tuple[AnyText, ...] = ()
    sample: str | None = None  # the key of the bundled sample that this is
    test_from: int | None = None  # the first row of the data's own test set
    pasted: bool = False  # it came from the clipboard or was typed in, so no file holds it
    typed: bool = False  # it was typed in from nothing, so that typing is no correction
    unsaved_rows: np.ndarray | None = None  # a mask of the rows that a lesson was saved without
    source: Source | None = None
    stamp: Stamp = None  # its file's time and size when it was read
    understood: ReadOptions = field(
        default_factory=ReadOptions
    )  # the options as the reader used them
    parts: tuple[str, ...] = ()  # the sheets or variables to choose from
    options: ReadOptions = field(default_factory=ReadOptions)  # as the user gave them
    digest: str | None = None  # of its file, in a table that was read back from a document
    steps: tuple[Step, ...] = ()  # what has been done to it since it was read
    version: Version = field(default_factory=Version)
    # It is a correlation or covariance matrix: all numbers, with a row for each column.
    is_matrix: bool = False

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def holds_correlations(self) -> bool:
        """Tell whether it is a matrix with only ones on its diagonal."""
        return self.is_matrix and np.allclose(self.numbers.diagonal(), 1)

    @property
    def joins(self) -> list[Join]:
        return [step for step in self.steps if isinstance(step, Join)]

    @property
    def corrections(self) -> list[Correction]:
        return [step for step in self.steps if isinstance(step, Correction)]

    @property
    def groupings(self) -> list[Grouping]:
        return [step for step in self.steps if isinstance(step, Grouping)]

    @property
    def added_columns(self) -> set[str]:
        """Return the names of the columns that the steps added, which its own file lacks."""
        joined = {name for join in self.joins for name in join.columns}
        return joined | {step.column for step in self.groupings}

    def is_version_of(self, other: "Table") -> bool:
        """Tell whether two tables are the same dataset, though one may have been revised."""
        return self.version.first is other.version.first

    @cached_property
    def measured(self) -> np.ndarray:
        """Return the numbers as features have them, with NaN for each gap code.

        In a column with another role, such as a dose, 0 may be a value like any other.
        """
        if not self.gap_codes:
            return self.numbers
        return np.where(np.isin(self.numbers, self.gap_codes), np.nan, self.numbers)

    def is_numeric(self, column: int) -> bool:
        return bool(self.positions[column] >= 0)

    def with_text(self, name: str, text: Labels, role: str | None = None) -> "Table":
        """Return the table with one more text column, as its "label" or "row_names" if asked."""
        last = len(self.columns)
        return replace(
            self,
            columns=distinct((*self.columns, name)),
            positions=np.append(self.positions, -1),
            texts=self.texts | {last: text},
            roles=replace(self.roles, **{role: last}) if role else self.roles,  # type: ignore[arg-type]
        )

    def with_orders(self, orders: Mapping[str, Sequence[str]]) -> "Table":
        """Return the table with a declared order for the values of some columns, by their names."""
        if not orders:
            return self
        ordered = {
            column: self.labels(column).in_order(orders[name])
            for column, name in enumerate(self.columns)
            if name in orders
        }
        return replace(self, texts=self.texts | ordered)

    def values(self, column: int) -> np.ndarray:
        """Return the numbers of a numeric column."""
        return self.numbers[:, self.positions[column]]

    def labels(self, column: int) -> Labels:
        """Return a column as labels, spelling out its numbers if it has no text."""
        if column in self.texts:
            return self.texts[column]
        return Labels.of_numbers(self.values(column))

    @property
    def saved_rows(self) -> np.ndarray:
        """Return a mask of the rows that it holds: all but those its lesson was saved without."""
        return np.ones(len(self), bool) if self.unsaved_rows is None else ~self.unsaved_rows

    def is_unsaved(self, row: int) -> bool:
        """Tell whether this is a row that its lesson was saved without."""
        return self.unsaved_rows is not None and bool(self.unsaved_rows[row : row + 1].any())

    def cell(self, row: int, column: int) -> str:
        """Return a cell as text. It is empty in a row that its lesson was saved without."""
        if self.is_unsaved(row):
            return ""
        if column in self.texts:
            return self.texts[column][row]
        return plain(self.numbers[row, self.positions[column]].item())


@dataclass(frozen=True, eq=False)
class Picture:
    """Holds an upright sRGB picture in bytes."""

    name: str
    rgb: np.ndarray
    alpha: np.ndarray | None = None
    file_bytes: int | None = None
    notes: tuple[AnyText, ...] = ()
    sample: str | None = None
    pasted: bool = False

    @property
    def pixels(self) -> int:
        """Return how many pixels the picture has."""
        return int(self.rgb.shape[0] * self.rgb.shape[1])


def matrix_table(
    name: str,
    numbers: np.ndarray,
    labels: Labels | None = None,
    image: ImageShape | None = None,
    notes: tuple[AnyText, ...] = (),
    names: Sequence[str] | None = None,
) -> Table:
    """Make a table whose features are a matrix's columns, with any labels as its first column."""
    width = numbers.shape[1]
    columns = distinct(names or [f"{'pixel ' if image else 'x'}{n + 1}" for n in range(width)])
    positions = np.arange(width)
    roles = Roles(tuple(range(width)), image=image)
    if labels is None:
        return Table(name, columns, numbers, positions, {}, roles, notes=notes)
    roles = Roles(tuple(range(1, width + 1)), label=0, image=image)
    positions = np.insert(positions, 0, -1)
    heading = distinct((*columns, "label"))[-1]
    return Table(name, (heading, *columns), numbers, positions, {0: labels}, roles, notes=notes)


def positions_of(numeric: np.ndarray) -> np.ndarray:
    """Return a table's `positions`, given a mask of its numeric columns."""
    return np.where(numeric, np.cumsum(numeric) - 1, -1)


def distinct(titles: Sequence[str]) -> tuple[str, ...]:
    """Make titles unique by numbering repeats, as in "a (2)", avoiding any name that is taken."""
    given = set(titles)
    if len(given) == len(titles):
        return tuple(titles)
    seen: Counter[str] = Counter()
    numbered = []
    for title in titles:
        seen[title] += 1
        while seen[title] > 1 and f"{title} ({seen[title]})" in given:
            seen[title] += 1
        numbered.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return tuple(numbered)
