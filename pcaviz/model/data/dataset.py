"""From a table and the user's choices to the matrix that is analysed, and its PCA."""

from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.errors import InputError
from pcaviz.core.labels import Labels
from pcaviz.core.moments import Moments, moments_of
from pcaviz.core.pca import PCA, require_rows, solve
from pcaviz.core.preparation import Preparation
from pcaviz.core.progress import blocks, checkpoint
from pcaviz.core.wording import listed, ntr, shortened, tr
from pcaviz.io import limits
from pcaviz.io.table import ImageShape, Table
from pcaviz.model.data.rows import (
    BLOCK_VALUES,
    QUICK_ROWS,
    as_slice,
    gaps_in,
    labels_in,
    rows_of,
    text_in,
)
from pcaviz.model.data.setup import Edits, Selection, Subset, TableSetup


@dataclass(frozen=True, eq=False)
class Dataset:
    values: np.ndarray
    features: list[str]
    rows: np.ndarray  # the table's row for each row of `values`
    labels: Labels | None
    row_names: Labels | None
    image: ImageShape | None
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.values)

    def first(self, count: int) -> "Dataset":
        labels, names = (text and text.take(slice(count)) for text in (self.labels, self.row_names))
        values, rows = self.values[:count], self.rows[:count]
        return replace(self, values=values, rows=rows, labels=labels, row_names=names)

    def name_of(self, row: int) -> str:
        return (
            self.row_names[row] if self.row_names else tr("row {number}", number=self.rows[row] + 1)
        )


def dataset_of(data: TableSetup, columns: tuple[int, ...] | None = None) -> Dataset:
    """The rows that are fitted, with all the features or only some columns."""
    return _dataset(data.table, data.subset, columns or data.subset.roles.features)


def fit(data: TableSetup, dataset: Dataset | None = None) -> PCA:
    return fit_dataset(dataset or dataset_of(data), data.preparation)


@cached_with_owner(4)
def fit_dataset(dataset: Dataset, preparation: Preparation) -> PCA:
    return solve(_moments(dataset), preparation)


@cached_with_owner(1)
def _moments(dataset: Dataset) -> Moments:
    require_rows(len(dataset))
    if len(dataset) < len(dataset.features):
        limits.check_values(dataset.values.shape)  # the Gram route holds a copy
    return moments_of(dataset.values)


def normalized(dataset: Dataset, pca: PCA) -> np.ndarray:
    """A copy of all the rows in the fitted space."""
    limits.check_values(dataset.values.shape)
    values = np.empty(dataset.values.shape)
    for rows in blocks(len(values), max(1, BLOCK_VALUES // len(pca.mean))):
        values[rows] = pca.normalize(dataset.values[rows])
    return values


def notes_on(data: TableSetup, dataset: Dataset, pca: PCA | None) -> tuple[str, ...]:
    """Everything that was left out or changed on the way to a result."""
    constant = [dataset.features[n] for n in np.flatnonzero(pca.variances == 0)] if pca else []
    notes = [*data.table.notes, *dataset.notes]
    if constant and dataset.image:
        notes.append(ntr("{n} feature is constant.", "{n} features are constant.", len(constant)))
    elif constant:
        notes.append(
            ntr(
                "{n} feature is constant: {names}.",
                "{n} features are constant: {names}.",
                len(constant),
                names=listed(constant),
            )
        )
    return tuple(notes)


@cached_with_owner(2)
def held_out(table: Table, subset: Subset) -> Dataset | None:
    """The rows beyond the chosen count. Their gaps are filled from the fitted rows alone."""
    usable = rows_of(table, replace(subset, edits=Edits()))
    if not len(usable.held_out):
        return None
    return extract(table, subset, usable.held_out, subset.roles.features, usable.fitted)


@cached_with_owner(4)
def _dataset(table: Table, subset: Subset, columns: tuple[int, ...]) -> Dataset:
    edits = subset.edits
    if not edits:
        usable = rows_of(table, subset)
        dataset = extract(table, subset, usable.fitted, columns, usable.fitted)
        return replace(dataset, notes=usable.notes)
    return _edited(
        _dataset(table, replace(subset, edits=Edits()), columns), edits, columns, len(table)
    )


def extract(
    table: Table, subset: Subset, rows: np.ndarray, columns: tuple[int, ...], fill_from: np.ndarray
) -> Dataset:
    """Some rows and columns of a table. Runs of both are not copied, so a mapped file stays so."""
    positions = table.positions[list(columns)]
    values = _cells(table.numbers, rows, positions)
    if subset.missing == "mean" and gaps_in(table, columns)[rows].any():
        limits.check_values(values.shape)
        values = values.astype(np.float64)
        for column, position, number in zip(values.T, positions, columns, strict=True):
            if (gaps := ~np.isfinite(column)).any():
                column[gaps] = _mean(table.numbers[fill_from, position], table.columns[number])
    label, row_names = subset.roles.label, subset.roles.row_names
    return Dataset(
        values,
        [table.columns[column] for column in columns],
        rows,
        None if label is None else labels_in(table, label).take(rows),
        None if row_names is None else text_in(table, row_names).take(rows),
        subset.roles.image,
    )


def _cells(numbers: np.ndarray, rows: np.ndarray, positions: np.ndarray) -> np.ndarray:
    run, columns = as_slice(rows), as_slice(positions)
    if isinstance(run, slice) and isinstance(columns, slice):
        return numbers[run, columns]
    limits.check_values((len(rows), len(positions)))
    values = np.empty((len(rows), len(positions)), numbers.dtype)
    for part in blocks(len(rows), max(1, BLOCK_VALUES // len(positions))):
        which = rows[part] if isinstance(columns, slice) else rows[part, None]
        values[part] = numbers[which, columns]
    return values


def _mean(column: np.ndarray, name: str) -> float:
    known = column[np.isfinite(column)]
    if not len(known):
        raise InputError(
            tr("Column “{name}” has no values to take a mean of.", name=shortened(name))
        )
    # A rounded mean would make a constant column vary.
    return float(np.clip(known.mean(dtype=np.float64), known.min(), known.max()))


def _edited(dataset: Dataset, edits: Edits, columns: tuple[int, ...], table_rows: int) -> Dataset:
    if dataset.values.size > 8 * BLOCK_VALUES:
        checkpoint()
    rows = np.concatenate([dataset.rows, table_rows + np.arange(edits.added)])
    values = np.empty((len(rows), len(columns)))
    values[: len(dataset)] = dataset.values
    if edits.added:
        means = map(_mean, dataset.values.T, dataset.features)
        values[len(dataset) :] = list(means)
    for row, column, value in edits.moved:
        place = np.searchsorted(rows, row)
        if column in columns and place < len(rows) and rows[place] == row:
            values[place, columns.index(column)] = value
    kept = ~np.isin(rows, list(edits.deleted)) if edits.deleted else slice(None)

    def extended(labels: Labels | None) -> Labels | None:
        if labels is None or not edits.added:
            return labels and labels.take(kept)
        codes = np.append(labels.codes, [len(labels.names)] * edits.added)
        return Labels(codes[kept], [*labels.names, tr("added")])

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
    return Dataset(values[kept], dataset.features, rows[kept], labels, names, dataset.image, notes)


@cached_with_owner(2)
def selected_in(dataset: Dataset, selection: Selection | None) -> np.ndarray | None:
    """A mask of the selected rows, if any of them is in the dataset."""
    if selection is None:
        return None
    if len(dataset) > QUICK_ROWS:
        checkpoint()
    mask = np.isin(dataset.rows, selection.rows)
    return mask if mask.any() else None


def groups_of(dataset: Dataset) -> Labels | None:
    """The labels, unless they are too many to tell apart by colour."""
    return dataset.labels if dataset.labels and len(dataset.labels.names) <= 100 else None
