"""What the colour and the shape of each point stand for."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io.meaning import dates
from pcaviz.io.meaning.headings import names_a_label, names_an_identifier, names_groups
from pcaviz.io.meaning.roles import holds_dates
from pcaviz.io.table import Table
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.rows import QUICK_ROWS, labels_in, numbers_at, text_at
from pcaviz.model.data.setup import TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import AnyText

SHADES = 32
MOST_GROUPS, MOST_SHAPES = 100, 7
MOST_LEVELS = 12  # a column with more numbers than this is a measure
MOST_OFFERED = 200  # columns that are offered to colour by
Calendar = Literal["years", "days"]  # whichever the data gives


@dataclass(frozen=True, eq=False)
class Shade:
    """A measure in steps from `low` to `high`. A gap has the code SHADES."""

    codes: np.ndarray
    low: float
    high: float
    gaps: bool
    calendar: Calendar | None = None  # if the measure is time, in years

    @classmethod
    def of(cls, values: np.ndarray) -> "Shade":
        """Divide the range of the values into SHADES steps, and give each value its step."""
        if len(values) > QUICK_ROWS:
            checkpoint()
        values = values.astype(np.float64)
        known = np.isfinite(values)
        low: float = 0
        high: float = 0
        if known.any():
            low, high = float(values[known].min()), float(values[known].max())
        steps = np.where(known, (values - low) / (high - low or 1) * (SHADES - 1), SHADES)
        return cls(np.rint(steps).astype(np.uint8), low, high, not known.all())


@dataclass(frozen=True, eq=False)
class Colouring:
    title: AnyText = ""
    groups: Labels | None = None
    shade: Shade | None = None
    shape_title: str = ""
    shapes: Labels | None = None


def by_column(data: TableSetup, dataset: Dataset, column: int | None) -> Colouring:
    """Colour rows by a column: in shades for dates or a measure, and otherwise by group.

    No column, or one with too many groups, gives no colouring.
    """
    if column is None:
        return Colouring()
    table, title = data.table, data.table.columns[column]
    if column in data.subset.roles.categories:
        return Colouring(title, labels_of(data, dataset, column))
    if shade := _date_shade(table, column, dataset.rows):
        return Colouring(title, shade=shade)
    if is_measure(table, column):
        return Colouring(title, shade=_column_shade(table, column, dataset.rows))
    groups = labels_of(data, dataset, column)
    return Colouring(title, groups) if len(groups.names) <= MOST_GROUPS else Colouring()


def by_label(data: TableSetup, dataset: Dataset) -> Colouring:
    """Colour rows by their label or, without one, by the dates that name them."""
    return by_column(data, dataset, usual_colour_column(data))


def usual_colour_column(data: TableSetup) -> int | None:
    """Return the label's column. Where there is none, rows that are named by dates use those."""
    roles = data.subset.roles
    if roles.label is None and roles.row_names is not None:
        return roles.row_names if holds_dates(data.table, roles.row_names) else None
    return roles.label


def labels_of(data: TableSetup, dataset: Dataset, column: int) -> Labels:
    """Return a column's text for each row of the dataset."""
    if column == data.subset.roles.label and dataset.labels:
        return dataset.labels
    return _column_labels(data.table, column, dataset.rows)


@cached_with_owner(3)
def _column_labels(table: Table, column: int, rows: np.ndarray) -> Labels:
    return text_at(labels_in(table, column), rows)


@cached_with_owner(2)
def _column_shade(table: Table, column: int, rows: np.ndarray) -> Shade:
    return Shade.of(numbers_at(table, column, rows))


@cached_with_owner(2)
def _date_shade(table: Table, column: int, rows: np.ndarray) -> Shade | None:
    """Return the steps of a column of years or dates, or None for any other column."""
    if not holds_dates(table, column):
        return None
    if not table.is_numeric(column):
        checkpoint()
        years = dates.years_of_written_dates(table.texts[column])
        if years is None:
            return None
        return replace(Shade.of(np.append(years, np.nan).take(rows, mode="clip")), calendar="days")
    values = numbers_at(table, column, rows)
    known = values[np.isfinite(values)]
    if dates.are_compact_dates(known):
        return replace(Shade.of(dates.years_of_compact_dates(values)), calendar="days")
    return replace(Shade.of(values), calendar="years" if dates.are_recent_years(known) else None)


@cached_with_owner(2)
def feature_shade(dataset: Dataset, feature: int) -> Shade:
    """Return the shades of a transformed feature, which is counted among all that were given."""
    if dataset.origin is None:
        return Shade.of(dataset.values[:, feature])
    return Shade.of(dataset.origin.transform.columns(np.array([feature]))[:, 0])


def is_measure(table: Table, column: int) -> bool:
    """Tell whether a column holds a quantity to show in shades, and not groups.

    Numbers that only tell subjects or classes apart are no measure, even if there are dozens.
    """
    if not table.is_numeric(column):
        return False
    levels, heading = _levels(table, column), table.columns[column]
    whole = not (np.nan_to_num(table.values(column)[:5000], posinf=0, neginf=0) % 1).any()
    named_as_groups = (
        names_a_label(heading) or names_groups(heading) or names_an_identifier(heading)
    )
    set_aside_as_codes = table.set_aside.get(column) == "code" and levels <= len(table) / 2
    if whole and levels <= MOST_GROUPS and (named_as_groups or set_aside_as_codes):
        return False
    return levels > MOST_LEVELS or levels > max(len(table) / 2, 4)  # a small study has few values


def columns_to_colour_by(data: TableSetup) -> list[int]:
    """Return the categories that are fitted, and the columns beside the fit."""
    return sorted([*data.subset.roles.categories, *columns_beside_the_fit(data)])


def columns_beside_the_fit(data: TableSetup) -> list[int]:
    """Return the columns, other than features, that hold dates, numbers or a few groups."""
    table, roles = data.table, data.subset.roles
    return [
        column
        for column in _not_features(table, roles.features)
        if holds_dates(table, column)
        or (
            column != roles.row_names
            and (table.is_numeric(column) or 1 < _levels(table, column) <= MOST_GROUPS)
        )
    ]


def columns_to_shape_by(data: TableSetup) -> list[int]:
    """Return the columns to colour by that have few enough values for a shape each."""
    return [c for c in columns_to_colour_by(data) if 1 < _levels(data.table, c) <= MOST_SHAPES]


@cached_with_owner(1)
def _not_features(table: Table, features: tuple[int, ...]) -> list[int]:
    return np.setdiff1d(range(len(table.columns)), features)[:MOST_OFFERED].tolist()


def _levels(table: Table, column: int) -> int:
    """Count a column's distinct values. A long column of numbers is judged by a sample."""
    known = _known_levels(table)
    if column not in known:
        text, every = table.texts.get(column), 1 + len(table) // 5000
        known[column] = len(text.names if text else np.unique(table.values(column)[::every]))
    return known[column]


@cached_with_owner(1)
def _known_levels(table: Table) -> dict[int, int]:
    """Return the table's own cache of `_levels`, by column, which starts empty."""
    return {}
