"""Counts what became of a table's rows, for the sentences that report an analysis."""

from dataclasses import dataclass, replace

import numpy as np

from pcaviz.model.data.rows import gaps_in, rows_asked_for, usable_rows
from pcaviz.model.data.setup import TableSetup, UnsavedRows


@dataclass(frozen=True, eq=False)
class RowsUsed:
    """The rows that were chosen for an analysis, by what became of them."""

    fitted: np.ndarray  # the rows of the table that are fitted
    left_out: np.ndarray  # those that are only placed on the fit
    filled: int  # fitted rows whose gaps were filled
    with_gaps: int  # rows that would have been fitted but for their gaps
    held_out: int  # rows after the first so many
    by_hand: int  # rows that were moved, added or deleted

    @classmethod
    def of(cls, data: TableSetup) -> "RowsUsed":
        """Count an analysis's rows, with those that its document was saved without."""
        table, subset, usable = data.table, data.subset, usable_rows(data)
        edits = subset.edits
        deleted = np.array(list(edits.deleted), int)
        fitted, left_out = (
            rows[~np.isin(rows, deleted)] for rows in (usable.fitted, usable.left_out)
        )
        chosen = rows_asked_for(table, subset) & table.saved_rows
        end = _end_of_fit(data)
        unsaved = subset.unsaved
        if (unsaved.classes, unsaved.only) != (subset.classes, subset.only):
            unsaved = UnsavedRows()
        added = np.setdiff1d(len(table) + np.arange(edits.added), deleted)
        moved = [row for row, column, _ in edits.moved if column in subset.roles.measurements]
        return cls(
            fitted,
            left_out,
            filled=int(gaps_in(table, subset.roles)[fitted].sum()),
            with_gaps=unsaved.with_gaps + len(rows_lost_to_gaps(data)),
            held_out=unsaved.held_out + int(chosen[end:].sum()),
            by_hand=len(added) + len(np.intersect1d(moved, fitted)) + len(deleted_in_use(data)),
        )


def rows_lost_to_gaps(data: TableSetup) -> np.ndarray:
    """Return the rows that would have been fitted but for their gaps."""
    table, subset = data.table, data.subset
    if subset.fills:
        return np.arange(0)
    lost = gaps_in(table, subset.roles) & rows_asked_for(table, subset) & table.saved_rows
    return np.flatnonzero(lost[: _end_of_fit(data)])


def _end_of_fit(data: TableSetup) -> int:
    """Return the first row that is held out, or else the length of the table."""
    held_out = usable_rows(data).held_out
    return int(held_out[0]) if len(held_out) else len(data.table)


def counted_as(data: TableSetup, earlier: TableSetup) -> TableSetup:
    """Return a setup whose counts of unused rows are those of an earlier one.

    The two analyse the same rows, but their tables were saved without different ones.
    """
    subset = replace(data.subset, unsaved=UnsavedRows())
    wanted, found = RowsUsed.of(earlier), RowsUsed.of(replace(data, subset=subset))
    gaps, held_out = wanted.with_gaps - found.with_gaps, wanted.held_out - found.held_out
    if gaps or held_out:
        subset = replace(subset, unsaved=UnsavedRows(gaps, held_out, subset.classes, subset.only))
    return replace(data, subset=subset)


def deleted_in_use(data: TableSetup) -> frozenset[int]:
    """Return the table's rows that were deleted by hand, and would otherwise have been used."""
    table, usable = data.table, usable_rows(data)
    deleted = np.array(list(data.subset.edits.deleted), int)
    used = np.isin(deleted, usable.fitted) | np.isin(deleted, usable.left_out)
    return frozenset(
        row for row, use in zip(deleted.tolist(), used, strict=True) if use or table.is_unsaved(row)
    )
