"""Chooses the pair of columns by which a sheet of annotations is joined to the data."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io.meaning.evidence import Column
from pcaviz.io.table import Table
from pcaviz.model.data.names import matches
from pcaviz.model.data.rows import text_in
from pcaviz.model.data.setup import TableSetup, positions_named
from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, shortened, tr

KEY_COLUMNS = 20  # a key is looked for among so many of each table's columns


@dataclass(frozen=True, eq=False)
class Key:
    """A column of the data and a column of the sheet, and how their names match."""

    ours: int  # the data's column
    theirs: int  # the sheet's column
    names: Labels  # in the data
    keys: Labels  # in the sheet
    codes: np.ndarray  # of each of our names among the sheet's, or -1

    @classmethod
    def of(cls, table: Table, ours: int, sheet: Table, theirs: int) -> "Key":
        """Match the names in a column of the table with those in a column of the sheet."""
        names, keys = text_in(table, ours), sheet.labels(theirs)
        blank = np.array([not name for name in names.names])
        return cls(ours, theirs, names, keys, np.where(blank, -1, matches(names.names, keys.names)))

    @property
    def matched(self) -> int:
        """Count the data's distinct names that the sheet has too."""
        return int((self.codes >= 0).sum())

    @property
    def rows(self) -> np.ndarray:
        """Return the sheet's row for each row of the data, or -1."""
        return self.first_rows[self.codes[self.names.codes]]

    @property
    def first_rows(self) -> np.ndarray:
        """Return the sheet's first row with each key, and then -1, which stands for no match."""
        firsts = np.full(len(self.keys.names) + 1, -1)
        firsts[self.keys.codes[::-1]] = np.arange(len(self.keys))[::-1]
        return firsts


def key_for(data: TableSetup, sheet: Table) -> Key:
    """Return the columns of the same heading, or else the only one that holds the rows' names.

    Where two columns could serve and would pair the rows differently, the user is asked.
    """
    table, roles = data.table, data.subset.roles
    chosen = sheet.options.join_on
    every = range(min(len(sheet.columns), KEY_COLUMNS))
    theirs = positions_named(sheet.columns, chosen)[:1] if chosen else list(every)
    ours = _naming_columns(data)
    namesakes = [
        Key.of(table, our_column, sheet, their_column)
        for our_column in ours
        for their_column in theirs
        if _share_a_heading(table, our_column, sheet, their_column)
        and (chosen or our_column == roles.row_names or _tells_rows_apart(sheet, their_column))
    ]
    if namesakes := [key for key in namesakes if key.matched]:
        first = namesakes[0]
        return first if first.ours == roles.row_names else _undisputed_key(namesakes, sheet)
    if not ours:
        raise InputError(tr("The data has no row names to join it by. Choose their column first."))
    for our_column in ours:
        keys = [Key.of(table, our_column, sheet, their_column) for their_column in theirs]
        if most := max(key.matched for key in keys):
            keys = [key for key in keys if key.matched >= most / 2]
            return keys[0] if chosen else _without_row_numbers(keys, table, sheet)
        if our_column == roles.row_names and not _is_row_numbers(table, our_column):
            break  # the rows have names, and other columns would match only by chance
    raise InputError(
        tr(
            "None of its names is a row of the data. It has {theirs}, and the data has {ours}.",
            theirs=listed(
                sheet.labels(theirs[0] if chosen else sheet.roles.row_names or 0).names, 3
            ),
            ours=listed(text_in(table, ours[0]).names, 3),
        )
    )


def _naming_columns(data: TableSetup) -> list[int]:
    """Return the columns that could name the data's rows. Bare row numbers come last."""
    table, roles = data.table, data.subset.roles
    joined = {table.columns.index(name) for join in table.joins for name in join.columns}
    others = sorted({*np.flatnonzero(table.positions < 0).tolist(), *table.set_aside} - joined)
    named = [column for column in (roles.row_names, roles.label) if column is not None]
    columns = list(dict.fromkeys([*named[:1], *others[:KEY_COLUMNS], *named]))
    return sorted(columns, key=lambda column: _is_row_numbers(table, column))


def _share_a_heading(table: Table, ours: int, sheet: Table, theirs: int) -> bool:
    """Tell whether two columns have one heading, in any case, and are not bare row numbers."""
    same = table.columns[ours].casefold() == sheet.columns[theirs].casefold()
    return same and not _is_row_numbers(sheet, theirs)


def _tells_rows_apart(sheet: Table, column: int) -> bool:
    """Tell whether no value in the column is repeated."""
    return bool(sheet.labels(column).counts().max() == 1)


def _is_row_numbers(table: Table, column: int) -> bool:
    """Tell whether the column has no heading and only counts the rows, as R and pandas write it."""
    unnamed = table.columns[column] in ("column 1", "Unnamed: 0")
    return unnamed and table.is_numeric(column) and Column(table, column).counts_the_rows


def _without_row_numbers(keys: list[Key], table: Table, sheet: Table) -> Key:
    """Return the best key that is not row numbers, or raise an InputError that asks the user.

    Row numbers match any numbered rows, so they never serve unasked.
    """
    named = [key for key in keys if not _is_row_numbers(sheet, key.theirs)]
    if named and not _is_row_numbers(table, named[0].ours):
        return _undisputed_key(named, sheet)
    raise InputError(
        tr("The two tables can only be matched by the numbers of their rows. Is that right?"),
        _answers(named or keys, sheet),
    )


def _undisputed_key(keys: list[Key], sheet: Table) -> Key:
    """Return the key that matches most, or raise an InputError that asks if another disagrees."""
    best = max(keys, key=lambda key: key.matched)
    rivals = [key for key in keys if ((key.rows >= 0) & (key.rows != best.rows)).any()]
    if rivals := [key for key in rivals if _tells_rows_apart(sheet, key.theirs)]:
        raise InputError(
            tr(
                "Several of its columns could name the data’s rows, and they disagree: {names}.",
                names=listed([sheet.columns[key.theirs] for key in [best, *rivals]]),
            ),
            _answers([best, *rivals], sheet),
        )
    return best


def _answers(keys: list[Key], sheet: Table) -> dict[str, dict[str, str]]:
    """Return an error's answers: one offer to join by each of these keys."""
    headings = [sheet.columns[key.theirs] for key in keys]
    return {tr("Join by “{name}”", name=shortened(h, 20)): {"join_on": h} for h in headings}
