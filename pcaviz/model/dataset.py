"""From a table and the user's choices to the matrix that is analysed, and its PCA."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.labels import Labels
from pcaviz.core.moments import Moments, moments_of
from pcaviz.core.pca import PCA, require_rows, solve
from pcaviz.core.progress import blocks, checkpoint
from pcaviz.core.wording import counted, listed, shortened
from pcaviz.io import limits
from pcaviz.io.table import ImageShape, Table
from pcaviz.model.data import Choice, Data, Edits
from pcaviz.model.memory import remembered

BLOCK_VALUES = 1 << 19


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

    def name_of(self, row: int) -> str:
        return self.row_names[row] if self.row_names else f"row {self.rows[row] + 1:,}"


@dataclass(frozen=True, eq=False)
class UsableRows:
    fitted: np.ndarray
    held_out: np.ndarray
    with_gaps: int
    notes: tuple[str, ...]


def dataset_of(data: Data, columns: tuple[int, ...] | None = None) -> Dataset:
    """The rows that are fitted, with all the features or only some columns."""
    return _dataset(data.table, data.choice, columns or data.choice.roles.features)


def fit(data: Data, dataset: Dataset | None = None) -> PCA:
    return fit_dataset(dataset or dataset_of(data), data.standardize, data.ddof)


@remembered(4)
def fit_dataset(dataset: Dataset, standardize: bool, ddof: int) -> PCA:
    return solve(_moments(dataset), standardize, ddof)


@remembered(1)
def _moments(dataset: Dataset) -> Moments:
    require_rows(len(dataset))
    if len(dataset) < len(dataset.features):
        limits.check_values(dataset.values.shape)  # the Gram route holds a copy
    return moments_of(dataset.values)


def notes_on(data: Data, dataset: Dataset, pca: PCA) -> tuple[str, ...]:
    """Everything that was left out or changed on the way to a result."""
    constant = [dataset.features[column] for column in np.flatnonzero(pca.variances == 0)]
    notes = [*data.table.notes, *dataset.notes]
    if constant:
        which = "" if dataset.image else f": {listed(constant)}"
        notes.append(f"{counted(len(constant), 'feature is', 'features are')} constant{which}.")
    return tuple(notes)


def usable_rows(data: Data) -> UsableRows:
    return _usable_rows(data.table, replace(data.choice, edits=Edits()))


@remembered(2)
def held_out(table: Table, choice: Choice) -> Dataset | None:
    """The rows beyond the chosen count. Their gaps are filled from the fitted rows alone."""
    usable = _usable_rows(table, replace(choice, edits=Edits()))
    if not len(usable.held_out):
        return None
    return extract(table, choice, usable.held_out, choice.roles.features, usable.fitted)


@remembered(4)
def _dataset(table: Table, choice: Choice, columns: tuple[int, ...]) -> Dataset:
    edits = choice.edits
    if not edits:
        usable = _usable_rows(table, choice)
        dataset = extract(table, choice, usable.fitted, columns, usable.fitted)
        return replace(dataset, notes=usable.notes)
    return _edited(
        _dataset(table, replace(choice, edits=Edits()), columns), edits, columns, len(table)
    )


def extract(
    table: Table, choice: Choice, rows: np.ndarray, columns: tuple[int, ...], fill_from: np.ndarray
) -> Dataset:
    """Some rows and columns of a table. Runs of both are not copied, so a mapped file stays so."""
    positions = table.positions[list(columns)]
    values = _cells(table.numbers, rows, positions)
    if choice.missing == "mean" and _gaps(table, columns)[rows].any():
        limits.check_values(values.shape)
        values = values.astype(np.float64)
        for column, position, number in zip(values.T, positions, columns, strict=True):
            if (gaps := ~np.isfinite(column)).any():
                column[gaps] = _mean(table.numbers[fill_from, position], table.columns[number])
    label, row_names = choice.roles.label, choice.roles.row_names
    return Dataset(
        values,
        [table.columns[column] for column in columns],
        rows,
        None if label is None else labels_in(table, label).take(rows),
        None if row_names is None else _text_in(table, row_names).take(rows),
        choice.roles.image,
    )


@remembered(4)
def labels_in(table: Table, column: int) -> Labels:
    labels = _text_in(table, column)
    return labels.tidy() if len(labels.names) < 5000 else labels


@remembered(4)
def _text_in(table: Table, column: int) -> Labels:
    if len(table) > 100_000 and column not in table.texts:
        checkpoint()
    return table.labels(column)


@remembered(4)
def _usable_rows(table: Table, choice: Choice) -> UsableRows:
    roles = choice.roles
    if not roles.features:
        raise InputError("No column is chosen as a feature.")
    if roles.image and roles.image.size != len(roles.features):
        raise InputError(
            f"Pictures of that shape have {roles.image.size:,} values, but"
            f" {counted(len(roles.features), 'feature is', 'features are')} chosen."
        )
    notes = [*_role_notes(table, choice), *_stray_notes(table, choice)]
    gaps = _gaps(table, roles.features)
    with_gaps, keep = int(gaps.sum()), ~gaps
    if choice.missing is None and with_gaps > len(table) / 2:
        raise _too_many_gaps(table, choice, with_gaps)
    if with_gaps and choice.missing == "mean":
        notes.append(
            f"Filled in column means for the missing values in {counted(with_gaps, 'row')}."
        )
        keep[:] = True
    elif with_gaps:
        notes.append(f"Left out {counted(with_gaps, 'row')} with missing values.")
    if choice.classes is not None and roles.label is not None:
        labels = labels_in(table, roles.label)
        keep &= np.array([name in choice.classes for name in labels.names])[labels.codes]
        notes.append(f"Used only the rows labelled {listed(sorted(choice.classes), 10)}.")
    fitted, rest = np.split(np.flatnonzero(keep), [choice.count or len(table)])
    if len(rest):
        notes.append(f"Held out the {counted(len(rest), 'row')} after the first {len(fitted):,}.")
    return UsableRows(fitted, rest, with_gaps, tuple(notes))


def _too_many_gaps(table: Table, choice: Choice, with_gaps: int) -> InputError:
    roles = choice.roles
    sample = table.numbers[:: 1 + len(table) // 2000, table.positions[list(roles.features)]]
    sparse = dict(zip(roles.features, np.isfinite(sample).mean(axis=0) < 0.5, strict=True))
    names = [table.columns[column] for column in roles.features if sparse[column]]
    message = f"{with_gaps:,} of its {len(table):,} rows have missing values."
    answers: dict[str, dict[str, Any]] = {
        "Leave those rows out": {"missing": "drop"},
        "Fill in column means": {"missing": "mean"},
    }
    if 0 < len(names) < len(sparse):
        message += f" Mostly empty: {listed(names)}."
        features = tuple(column for column in roles.features if not sparse[column])
        answers["Leave out what is mostly empty"] = {"roles": replace(roles, features=features)}
    return InputError(message, answers)


def _role_notes(table: Table, choice: Choice) -> list[str]:
    roles = choice.roles
    parts = {roles.row_names: "row names", roles.label: "label"}
    others = sorted(set(range(len(table.columns))) - set(roles.features))
    others = [
        c for c in others if (c, table.columns[c]) != (roles.label, "label")
    ]  # it goes without saying
    described = [
        f"{shortened(table.columns[c], 24)}"
        f" ({parts.get(c, 'left out' if table.is_numeric(c) else 'text')})"
        for c in others
    ]
    return [f"Not features: {listed(described, 10)}."] if others else []


def _stray_notes(table: Table, choice: Choice) -> list[str]:
    """Words among numbers count as missing, but only once the user has said so."""
    found = [
        (column, stray) for column, stray in table.strays.items() if column in choice.roles.features
    ]
    notes = []
    for column, stray in found[:5]:
        more = f" (and {stray.count - 1:,} more like it)" if stray.count > 1 else ""
        name, word = shortened(table.columns[column]), shortened(stray.word)
        where = f"Row {stray.line} of column “{name}” has “{word}”, which is not a number{more}"
        if choice.missing is None:
            features = tuple(other for other in choice.roles.features if other != column)
            answers = {"Treat it as missing": {"missing": "drop"}}
            without = {"Leave the column out": {"roles": replace(choice.roles, features=features)}}
            turned = {"Swap rows and columns": {"transpose": True}}
            raise InputError(f"{where}.", (turned if len(found) > 5 else without) | answers)
        notes.append(f"{where}: it counts as missing.")
    if len(found) > 5:
        notes.append(f"Words in {counted(len(found) - 5, 'more column')} count as missing too.")
    return notes


@remembered(4)
def _gaps(table: Table, columns: tuple[int, ...]) -> np.ndarray:
    """Which rows have a missing or infinite value."""
    gaps = np.zeros(len(table), bool)
    if table.numbers.dtype.kind == "f":
        positions = _as_slice(table.positions[list(columns)])
        for rows in blocks(len(table), max(1, BLOCK_VALUES // len(columns))):
            if not (finite := np.isfinite(table.numbers[rows, positions])).all():
                gaps[rows] = ~finite.all(axis=1)
    return gaps


def _cells(numbers: np.ndarray, rows: np.ndarray, positions: np.ndarray) -> np.ndarray:
    run, columns = _as_slice(rows), _as_slice(positions)
    if isinstance(run, slice) and isinstance(columns, slice):
        return numbers[run, columns]
    limits.check_values((len(rows), len(positions)))
    values = np.empty((len(rows), len(positions)), numbers.dtype)
    for part in blocks(len(rows), max(1, BLOCK_VALUES // len(positions))):
        which = rows[part] if isinstance(columns, slice) else rows[part, None]
        values[part] = numbers[which, columns]
    return values


def _as_slice(indices: np.ndarray) -> np.ndarray | slice:
    if len(indices) and (np.diff(indices) == 1).all():
        return slice(indices[0], indices[-1] + 1)
    return indices


def _mean(column: np.ndarray, name: str) -> float:
    known = column[np.isfinite(column)]
    if not len(known):
        raise InputError(f"Column “{shortened(name)}” has no values to take a mean of.")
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
        return Labels(codes[kept], [*labels.names, "added"])

    changed = len({row for row, _, _ in edits.moved} | edits.deleted)
    notes = (*dataset.notes, f"{counted(changed, 'point')} moved, added or deleted by hand.")
    labels, names = extended(dataset.labels), extended(dataset.row_names)
    return Dataset(values[kept], dataset.features, rows[kept], labels, names, dataset.image, notes)
