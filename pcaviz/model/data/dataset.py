"""A table's chosen rows and columns as a matrix, with their names."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pcaviz.core.beside_levels import BesideLevels
from pcaviz.core.derivative import Derivative
from pcaviz.core.labels import Labels, PhrasedLabels
from pcaviz.core.levels import NO_LEVELS, Levels
from pcaviz.core.preparation import Preparation
from pcaviz.core.transform_base import Transform
from pcaviz.io import limits
from pcaviz.io.table import ImageShape, Table
from pcaviz.model.data.categories import level_values, levels_among
from pcaviz.model.data.filling import Filling, FillRule, filling_from, mean_of
from pcaviz.model.data.rows import (
    BLOCK_VALUES,
    QUICK_ROWS,
    as_slice,
    gaps_in,
    labels_in,
    rows_of,
    text_in,
)
from pcaviz.model.data.setup import PointEdits, Selection, Subset
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.text.phrase import AnyText, phrase
from pcaviz.text.wording import ntr


@dataclass(frozen=True, eq=False)
class GivenMatrix:
    """The correlations or covariances of features whose rows are not known."""

    values: np.ndarray
    sample_size: int  # 0 if the user has not given it
    rounding_note: str  # on eigenvalues that are a little below 0, if there are any


@dataclass(frozen=True, eq=False)
class Dataset:
    values: np.ndarray
    features: list[str]
    rows: np.ndarray  # the table's row for each row of `values`
    labels: Labels | None
    row_names: Labels | None
    image: ImageShape | None
    columns: tuple[int, ...]  # the table's column for each feature; a category's levels share one
    heading: str = ""  # over the features' names, if they stood in a column of the file
    notes: tuple[str, ...] = ()
    origin: "Origin | None" = None  # if the values are transformed, or only the most variable
    # If gaps were filled, a mask of the cells of `values` that are estimates, and what made them.
    estimated: np.ndarray | None = None
    filling: Filling | None = None  # it takes rows of all the features, untransformed
    matrix: GivenMatrix | None = None  # if only this was given; `values` then has no rows
    levels: Levels = NO_LEVELS  # the last features, if any columns are fitted as categories

    def __len__(self) -> int:
        return len(self.values)

    @property
    def given(self) -> "Dataset":
        """Return the dataset as it was before the transform and the choice of features."""
        return self.origin.given if self.origin else self

    @property
    def kept(self) -> np.ndarray | slice:
        """Return where the features are among those that were given."""
        return self.origin.kept if self.origin else slice(None)

    @property
    def column_count(self) -> int:
        """Return how many columns the features come from. A category counts once."""
        return self.levels.column_count(len(self.features))

    @property
    def measured(self) -> np.ndarray:
        """Return the values of the measurements, without those of any levels."""
        return self.values[:, : self.levels.start]

    @cached_property
    def estimated_share(self) -> float:
        """Return the share of the cells that are estimates."""
        return (
            0 if self.estimated is None else float(self.estimated[:, self.levels.firsts()].mean())
        )

    def take(self, rows: np.ndarray | slice) -> "Dataset":
        """Return some of the rows. The result has no `origin`."""
        labels, names = _take(self.labels, rows), _take(self.row_names, rows)
        values, numbers = self.values[rows], self.rows[rows]
        some = replace(self, values=values, rows=numbers, labels=labels, row_names=names)
        return replace(some, origin=None, estimated=_cells(self.estimated, rows))

    def with_features(self, which: np.ndarray, values: np.ndarray) -> "Dataset":
        """Return a dataset with the features at these places, and these `values` for them."""
        places = which.tolist()
        features, columns = [self.features[n] for n in places], [self.columns[n] for n in places]
        some = replace(self, values=values, features=features, columns=tuple(columns))
        estimated = _cells(self.estimated, np.s_[:, which])
        return replace(some, origin=None, estimated=estimated, levels=self.levels.take(which))

    def column_name(self, place: int) -> str:
        """Return the name of a feature's column, which for a level is that of its category."""
        levels = self.levels
        return levels.pairs[place - levels.start][0] if place in levels else self.features[place]

    def title_of(self, place: int, preparation: Preparation) -> AnyText:
        """Return a feature's title after the transform, which a level does not go through."""
        name = self.features[place]
        return name if place in self.levels else preparation.feature_title(name)

    def in_own_units(self, values: np.ndarray, rows: np.ndarray | slice) -> np.ndarray:
        """Undo the transform of values that stand for some of these rows. A derivative stays."""
        return self.origin.transform.back(values, rows) if self.origin else values

    def name_of(self, row: int) -> str:
        """Return a row's name or, if rows have none, "row" and its number in the table."""
        return str(self.shown_name(row))

    def shown_name(self, row: int) -> AnyText:
        """Return the same as `name_of`, as a phrase if the program gave the name."""
        if self.row_names:
            return self.row_names.shown_name(int(self.row_names.codes[row]))
        return phrase("row {number}", number=self.rows[row] + 1)


def _take(labels: Labels | None, rows: np.ndarray | slice) -> Labels | None:
    """Return the labels of some rows, if there are any labels."""
    return labels.take(rows) if labels else labels


def _cells(mask: np.ndarray | None, which: Any) -> np.ndarray | None:
    """Return a part of a mask of cells, if there is a mask."""
    return None if mask is None else mask[which]


@dataclass(frozen=True, eq=False)
class Origin:
    """What prepared rows were made from."""

    given: Dataset  # with every feature, as the table has it
    transform: Transform | Derivative | BesideLevels
    kept: np.ndarray  # the features that are left
    by_variance: bool = False  # whether they are left because they vary most, and others do not


@cached_with_owner(4)
def given_rows(
    table: Table, subset: Subset, rule: FillRule | None, columns: tuple[int, ...]
) -> Dataset:
    """Return the rows that are fitted, with any edits by hand, before any transform."""
    dataset = _unedited_rows(table, _as_it_bears_on_gaps(subset), rule, columns)
    return edited(dataset, subset.edits, len(table)) if subset.edits else dataset


def _as_it_bears_on_gaps(subset: Subset) -> Subset:
    """Drop all edits but those that filled gaps depend on, so that most need no new extraction."""
    deleted = subset.edits.deleted if subset.fills else frozenset()
    return replace(subset, edits=PointEdits(deleted=deleted))


@cached_with_owner(4)
def _unedited_rows(
    table: Table, subset: Subset, rule: FillRule | None, columns: tuple[int, ...]
) -> Dataset:
    """Return the rows that are fitted, as the table has them but for their filled gaps."""
    usable = rows_of(table, replace(subset, edits=PointEdits()))
    dataset = filled_rows(table, subset, rule, usable.fitted, columns)
    return replace(dataset, notes=usable.notes)


def filled_rows(
    table: Table, subset: Subset, rule: FillRule | None, rows: np.ndarray, columns: tuple[int, ...]
) -> Dataset:
    """Return some rows and columns of a table, with any gaps filled from the fitted rows."""
    dataset = extract(table, subset, rows, columns)
    if rule and gaps_in(table, replace(subset.roles, features=columns))[rows].any():
        return filled_by(dataset, fitted_filling(table, subset, rule, columns))
    return dataset


def fitted_filling(
    table: Table, subset: Subset, rule: FillRule, columns: tuple[int, ...]
) -> Filling:
    """Return what the fitted rows teach about filling gaps. Deleted rows have no say."""
    return _fitted_filling(table, _as_it_bears_on_gaps(subset), rule, columns)


@cached_with_owner(6)
def _fitted_filling(
    table: Table, subset: Subset, rule: FillRule, columns: tuple[int, ...]
) -> Filling:
    fitted = rows_of(table, replace(subset, edits=PointEdits())).fitted
    known = extract(table, subset, fitted[~np.isin(fitted, list(subset.edits.deleted))], columns)
    return filling_from(known.values, known.features, rule, known.levels)


def filled_by(dataset: Dataset, filling: Filling) -> Dataset:
    """Return a dataset with its gaps filled, and marked as estimated."""
    limits.check_values(dataset.values.shape)
    gaps = ~np.isfinite(dataset.values)
    return replace(dataset, values=filling.filled(dataset.values), estimated=gaps, filling=filling)


def extract(table: Table, subset: Subset, rows: np.ndarray, columns: tuple[int, ...]) -> Dataset:
    """Return some rows and columns of a table as a dataset, with any gaps still in it.

    Each category becomes a feature for each level that the fitted rows have.
    """
    categories = [column for column in subset.roles.categories if column in columns]
    if categories:
        measured = tuple(column for column in columns if column not in categories)
        return _with_levels(extract(table, subset, rows, measured), table, subset, categories)
    values = cells_of(table.measured, rows, table.positions[list(columns)])
    label, row_names = subset.roles.label, subset.roles.row_names
    transposed = table.understood.transpose and row_names == 0
    return Dataset(
        values,
        [table.columns[column] for column in columns],
        rows,
        None if label is None else labels_in(table, label).take(rows),
        None if row_names is None else text_in(table, row_names).take(rows),
        subset.roles.image,
        columns,
        table.columns[0] if transposed and not table.columns[0].startswith("column ") else "",
    )


def _with_levels(measured: Dataset, table: Table, subset: Subset, columns: list[int]) -> Dataset:
    """Return a dataset of measurements with the levels of these categories after them."""
    fitted = rows_of(table, replace(subset, edits=PointEdits())).fitted
    levels = levels_among(table, columns, fitted, len(measured.features))
    owners = np.repeat(columns, [len(category.levels) for category in levels.categories])
    return replace(
        measured,
        values=np.hstack([measured.values, level_values(table, levels, measured.rows)]),
        features=[*measured.features, *levels.names],
        columns=(*measured.columns, *owners.tolist()),
        levels=levels,
    )


def cells_of(numbers: np.ndarray, rows: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Return the numbers in some rows and columns.

    Unbroken runs of both are not copied, so a mapped file stays mapped.
    """
    run, columns = as_slice(rows), as_slice(positions)
    if isinstance(run, slice) and isinstance(columns, slice):
        return numbers[run, columns]
    limits.check_values((len(rows), len(positions)))
    values = np.empty((len(rows), len(positions)), numbers.dtype)
    for part in blocks(len(rows), max(1, BLOCK_VALUES // max(len(positions), 1))):
        which = rows[part] if isinstance(columns, slice) else rows[part, None]
        values[part] = numbers[which, columns]
    return values


def edited(dataset: Dataset, edits: PointEdits, table_rows: int) -> Dataset:
    """Return the dataset with points moved, added and deleted by hand, and a note that says so."""
    columns = dataset.columns[: dataset.levels.start]  # only a measurement can be moved
    if dataset.values.size > 8 * BLOCK_VALUES:
        checkpoint()
    rows = np.concatenate([dataset.rows, table_rows + np.arange(edits.added)])
    values = np.empty((len(rows), len(dataset.features)))
    values[: len(dataset)] = dataset.values
    estimated = dataset.estimated
    if estimated is not None:
        estimated = np.pad(estimated, ((0, edits.added), (0, 0)))
    if edits.added:
        staying = ~np.isin(dataset.rows, list(edits.deleted))
        present = dataset.values[staying] if staying.any() else dataset.values
        means = map(mean_of, present.T, dataset.features)
        values[len(dataset) :] = list(means)
    for row, column, value in edits.moved:
        place = np.searchsorted(rows, row)
        if column in columns and place < len(rows) and rows[place] == row:
            values[place, columns.index(column)] = value
            if estimated is not None:
                estimated[place, columns.index(column)] = False
    kept = ~np.isin(rows, list(edits.deleted)) if edits.deleted else slice(None)

    def extended(labels: Labels | None) -> Labels | None:
        """Return the labels of the rows that are kept, with "added" for the new points."""
        if labels is None or not edits.added:
            return _take(labels, kept)
        codes = np.append(labels.codes, [len(labels.names)] * edits.added)
        return PhrasedLabels.of(codes[kept], [*labels.names, phrase("added")])

    changed = len({row for row, _, _ in edits.moved} | edits.deleted)
    notes = (
        *dataset.notes,
        ntr(
            "{n} point moved, added or deleted by hand.",
            "{n} points moved, added or deleted by hand.",
            changed,
        ),
    )
    labels, names = extended(dataset.labels), extended(dataset.row_names)
    dataset = replace(dataset, values=values[kept], estimated=_cells(estimated, kept))
    return replace(dataset, rows=rows[kept], labels=labels, row_names=names, notes=notes)


@cached_with_owner(2)
def selected_in(dataset: Dataset, selection: Selection | None) -> np.ndarray | None:
    """Return a mask of the selected rows, or None if none of them is in the dataset."""
    if selection is None:
        return None
    if len(dataset) > QUICK_ROWS:
        checkpoint()
    mask = np.isin(dataset.rows, selection.rows)
    return mask if mask.any() else None
