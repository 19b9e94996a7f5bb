"""Every row of the source, with the reason why any of them has no place on the fit."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io.table import Table
from pcaviz.model.data.all_rows import FITTED, LEFT_OUT, PROJECTED, AllRows
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.new_rows import FIRST_NEW
from pcaviz.model.data.rows import (
    gaps_in,
    rows_asked_for,
    rows_in_classes,
    text_at,
    text_in,
    usable_rows,
)
from pcaviz.model.data.setup import TableSetup
from pcaviz.text.wording import tr

# The reasons go only into files, which stay in English.
NOT_SAVED, GAPS = "not saved", "gaps"


def with_absent_rows(data: TableSetup, placed: AllRows) -> AllRows:
    """Return the placed rows, followed by a part for each reason that other rows are absent.

    Those parts have names and labels, but no values.
    """
    table, roles = data.table, data.subset.roles
    parts, like = dict(placed.parts), placed.parts[FITTED]
    absent = np.ones(len(table), bool)
    absent[placed.numbers[placed.numbers < len(table)]] = False
    for reason, applies in _reasons(data, placed) if absent.any() else ():
        if len(rows := np.flatnonzero(absent & applies)):
            absent[rows] = False
            names, labels = (saved_text(table, c, rows) for c in (roles.row_names, roles.label))
            parts[reason] = _without_values(like, rows, names, labels)
    if PROJECTED in parts:
        parts |= _absent_new_rows(data, parts[PROJECTED])
    return AllRows(parts)


def saved_text(table: Table, column: int | None, rows: np.ndarray) -> Labels | None:
    """Return some rows' text in a column, with blanks for rows that the table does not hold."""
    if column is None:
        return None
    if table.unsaved_rows is not None:  # they have been overwritten with another row's cells
        rows = np.where(table.unsaved_rows.take(rows, mode="clip"), len(table), rows)
    return text_at(text_in(table, column), rows)


def _reasons(data: TableSetup, placed: AllRows) -> Iterator[tuple[str, np.ndarray]]:
    """Yield each reason for a row to be absent, with a mask. A row gets the first that applies."""
    table, subset, usable = data.table, data.subset, usable_rows(data)
    every = np.arange(len(table))
    yield NOT_SAVED, ~table.saved_rows
    yield "deleted", np.isin(every, list(subset.edits.deleted))
    yield "another class", ~rows_in_classes(table, subset)
    yield "not selected", ~rows_asked_for(table, subset)
    if not subset.fills:
        yield GAPS, gaps_in(table, subset.roles)
    yield f"beyond the first {subset.count}", np.isin(every, usable.held_out)
    # Where other left-out rows are placed, these are the ones that the transform fails on.
    left_out = "left out, not placed" if LEFT_OUT in placed.parts else LEFT_OUT
    yield left_out, np.isin(every, usable.left_out)
    yield "not fitted", np.ones(len(table), bool)  # a view may keep some back, as for a test


def _absent_new_rows(data: TableSetup, placed: Dataset) -> dict[str, Dataset]:
    """Return the parts for the new rows that are not placed, by their reasons."""
    new, label, parts = data.projected, data.subset.roles.label, {}
    assert new is not None
    heading = None if label is None else data.table.columns[label]
    column = new.columns.index(heading) if heading in new.columns else None
    absent = np.ones(len(new), bool)
    absent[placed.rows - FIRST_NEW] = False
    for reason, applies in ((NOT_SAVED, ~new.saved_rows), (GAPS, new.saved_rows)):
        if len(rows := np.flatnonzero(absent & applies)):
            names = saved_text(new, new.roles.row_names, rows)
            if names is None:
                names = Labels.of_text(
                    [tr("new row {number}", number=n + 1) for n in rows.tolist()]
                )
            labels = saved_text(new, column, rows)
            parts[f"new, {reason}"] = _without_values(placed, FIRST_NEW + rows, names, labels)
    return parts


def _without_values(
    like: Dataset, rows: np.ndarray, names: Labels | None, labels: Labels | None
) -> Dataset:
    """Return a dataset that only says which rows these are."""
    values = np.empty((len(rows), 0))
    return replace(like.take(slice(0)), values=values, rows=rows, row_names=names, labels=labels)
