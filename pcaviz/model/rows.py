"""Which of a table's rows can be analysed, their labels, and notes on what was left out."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.labels import Labels
from pcaviz.core.progress import blocks, checkpoint
from pcaviz.core.wording import counted, listed, shortened
from pcaviz.io.table import Table
from pcaviz.model.data import Choice, Data, Edits
from pcaviz.model.memory import remembered

BLOCK_VALUES = 1 << 19
QUICK_ROWS = 200_000  # a pass over a column or two of this many fits in a frame


@dataclass(frozen=True, eq=False)
class UsableRows:
    fitted: np.ndarray
    held_out: np.ndarray
    with_gaps: int
    notes: tuple[str, ...]


def usable_rows(data: Data) -> UsableRows:
    return rows_of(data.table, replace(data.choice, edits=Edits()))


@remembered(4)
def labels_in(table: Table, column: int) -> Labels:
    labels = text_in(table, column)
    return labels.tidy() if len(labels.names) < 5000 else labels


@remembered(4)
def text_in(table: Table, column: int) -> Labels:
    if len(table) > 100_000 and column not in table.texts:
        checkpoint()
    return table.labels(column)


@remembered(4)
def rows_of(table: Table, choice: Choice) -> UsableRows:
    roles = choice.roles
    if not roles.features:
        raise InputError("No column is chosen as a feature.")
    if roles.image and roles.image.size != len(roles.features):
        raise InputError(
            f"Pictures of that shape have {roles.image.size:,} values, but"
            f" {counted(len(roles.features), 'feature is', 'features are')} chosen."
        )
    notes = [*_role_notes(table, choice), *_stray_notes(table, choice)]
    gaps = gaps_in(table, roles.features)
    stored = np.ones(len(table), bool) if table.unsaved_rows is None else ~table.unsaved_rows
    if unsaved := len(table) - int(stored.sum()):
        notes.append(f"The lesson was saved without {counted(unsaved, 'unused row')}.")
    with_gaps, keep = int((gaps & stored).sum()), stored & ~gaps
    if choice.missing is None and with_gaps > len(table) / 2:
        raise _too_many_gaps(table, choice, with_gaps)
    if with_gaps and choice.missing == "mean":
        notes.append(
            f"Filled in column means for the missing values in {counted(with_gaps, 'row')}."
        )
        keep = stored
    elif with_gaps:
        notes.append(f"Left out {counted(with_gaps, 'row')} with missing values.")
    if choice.classes is not None and roles.label is not None:
        labels = labels_in(table, roles.label)
        keep &= np.array([name in choice.classes for name in labels.names])[labels.codes]
        notes.append(f"Used only the rows labelled {listed(sorted(choice.classes), 10)}.")
    fitted, rest = np.split(np.flatnonzero(keep), [choice.count or len(table)])
    if len(rest):
        notes.append(
            f"Did not fit the {counted(len(rest), 'row')} after the first {len(fitted):,}."
        )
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
    described = []
    for column in sorted(set(range(len(table.columns))) - set(roles.features)):
        name = shortened(table.columns[column], 24)
        part = parts.get(column, "left out" if table.is_numeric(column) else "text")
        if (name, part) != ("label", "label"):  # that goes without saying
            described.append(f"{name} ({part})")
    return [f"Not features: {listed(described, 10)}."] if described else []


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
def gaps_in(table: Table, columns: tuple[int, ...]) -> np.ndarray:
    """Which rows have a missing or infinite value."""
    gaps = np.zeros(len(table), bool)
    if table.numbers.dtype.kind == "f":
        positions = as_slice(table.positions[list(columns)])
        for rows in blocks(len(table), max(1, BLOCK_VALUES // len(columns))):
            if not (finite := np.isfinite(table.numbers[rows, positions])).all():
                gaps[rows] = ~finite.all(axis=1)
    return gaps


def as_slice(indices: np.ndarray) -> np.ndarray | slice:
    if len(indices) and (np.diff(indices) == 1).all():
        return slice(indices[0], indices[-1] + 1)
    return indices
