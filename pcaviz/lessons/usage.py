"""Finds which rows and columns of the user's tables a lesson uses, and which it does not."""

import zlib
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from pcaviz.io.table import Table
from pcaviz.lessons.lesson import Document
from pcaviz.model.data.all_rows import PROJECTED, all_rows_of
from pcaviz.model.data.new_rows import FIRST_NEW
from pcaviz.model.data.rows import usable_rows
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.columns import columns_in_use
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError


@dataclass(eq=False)
class Usage:
    """What the scenes of a lesson, taken together, use of one table."""

    table: Table
    rows: np.ndarray  # a mask of the rows that are used
    fitted: np.ndarray  # a mask of the rows that some scene fits
    columns: set[int] = field(default_factory=set)
    row_names: int | None = None  # the column that names the rows, if any

    @classmethod
    def of(cls, table: Table) -> "Usage":
        """Return a usage in which nothing of the table is used yet."""
        return cls(table, *np.zeros((2, len(table)), bool))

    @property
    def unused_columns(self) -> list[str]:
        return [name for n, name in enumerate(self.table.columns) if n not in self.columns]

    @property
    def unused_rows(self) -> np.ndarray:
        """Return the indices of the rows that the table still has, and that no scene uses."""
        gone = self.table.unsaved_rows
        return np.flatnonzero(~self.rows if gone is None else ~self.rows & ~gone)

    @property
    def only_drawn(self) -> np.ndarray:
        """Return the indices of the rows that no scene fits, but that are drawn and so stored."""
        return np.flatnonzero(self.rows & ~self.fitted)

    @property
    def names(self) -> set[str]:
        """Return identifiers for the unused parts: each column, and the set of rows as a checksum.

        They record what a user has agreed to by choosing to store it all.
        """
        parts = self.unused_columns
        if len(self.unused_rows):
            parts.append(f"#{zlib.crc32(self.rows.data)}")
        return {f"{self.table.name}/{part}" for part in parts}


def usages_in(document: Document) -> list[Usage]:
    """Return the usage of each of the user's own tables, and of each file of new rows."""
    usages: dict[Table, Usage] = {}
    for state in document.states():
        for data in state.setups.values():
            if not data.table.sample:
                _note_data(usages.setdefault(data.table, Usage.of(data.table)), state, data)
            if data.projected is not None:
                _note_new_rows(usages.setdefault(data.projected, Usage.of(data.projected)), data)
    return list(usages.values())


def partly_used(document: Document) -> list[Usage]:
    """Return the usages of the tables that have more in them than the lesson needs."""
    return [usage for usage in usages_in(document) if usage.names]


def is_decided(usage: Usage, kept: frozenset[str] | None, saved: Document) -> bool:
    """Tell whether an earlier answer about saving unused data covers this table too.

    `kept` names what the user agreed to store, and that consent covers nothing else. If they chose
    to leave unused data out, it is empty, and that holds for any table that is also in a file.
    """
    new_rows = [data.projected for data in saved.contents() if isinstance(data, TableSetup)]
    known = usage.table in saved.subjects() or usage.table in new_rows
    if kept:
        return known and usage.names <= kept
    return kept is not None and (known or not usage.table.pasted)


def _note_data(usage: Usage, state: State, data: TableSetup) -> None:
    """Add to `usage` the rows and columns that one state uses of its table."""
    roles = data.subset.roles
    usage.columns.update(columns_in_use(state, data), roles.features or data.table.roles.features)
    if state.content is data and data.selection and state.tab.columns_drawn:
        with suppress(InputError):
            usage.columns.update(state.tab.columns_drawn(state))
    if state.content is data and state.tab.columns_used:
        usage.columns.update(state.tab.columns_used(state))
    if roles.row_names is not None:
        usage.row_names = roles.row_names
    fitted, left_out = _rows_used(state, data)
    if data.table.is_matrix:  # it has a row for each column
        fitted = np.array(sorted(usage.columns))
    usage.rows[fitted] = usage.fitted[fitted] = usage.rows[left_out] = True


def _note_new_rows(usage: Usage, data: TableSetup) -> None:
    """Add to `usage` the rows and columns that a setup uses of its file of new rows.

    New rows keep their names only where the data's own rows are named.
    """
    new, roles = usage.table, data.subset.roles
    usage.row_names = new.roles.row_names
    try:
        placed = all_rows_of(data).parts.get(PROJECTED)
    except InputError:
        return
    if placed is None:
        return
    usage.rows[placed.rows - FIRST_NEW] = True
    needed = {data.table.columns[c] for c in (*roles.features, roles.label) if c is not None}
    usage.columns.update(column for column, name in enumerate(new.columns) if name in needed)
    if roles.row_names is not None and new.roles.row_names is not None:
        usage.columns.add(new.roles.row_names)


def _rows_used(state: State, data: TableSetup) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows that are analysed, and those that are not but are still drawn."""
    try:
        usable = usable_rows(data)
    except InputError:
        return np.arange(len(data.table)), np.arange(0)
    deleted = list(data.subset.edits.deleted)
    fitted, left_out = (
        np.setdiff1d(rows, deleted, True) for rows in (usable.fitted, usable.left_out)
    )
    if data.slot == "images" and any(
        settings.shows_held_out_images() for settings in state.view_settings
    ):
        fitted = np.concatenate([fitted, usable.held_out])
    if state.content is data and state.tab.rows_drawn:
        left_out = np.append(left_out, state.tab.rows_drawn(state))
    return fitted, left_out
