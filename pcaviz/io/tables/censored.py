"""Gives numbers to cells such as "<0.03" and ">100", which lie beyond what could be measured.

A table keeps the text of such a cell beside its number, so that they can always be counted.
"""

from dataclasses import replace

import numpy as np

from pcaviz.io.table import Stray, Table
from pcaviz.io.tables.cells import Censored, Kind, censored_in, kind_of
from pcaviz.support.progress import checkpoint
from pcaviz.text.lists import comma_separated

HALF = "half"  # the value of the option `detection_limit` that gives these cells numbers


def with_limits_applied(table: Table, rule: str | None, like: Table | None = None) -> Table:
    """Return the table with the user's `rule` recorded and, if that is HALF, followed.

    A cell below a limit gets half of it, and a cell above one gets the limit. Where no limit is
    given, the column's least measurement stands for it: in `like`, if that has the column too.
    """
    if rule is None:
        return table
    table = replace(table, understood=replace(table.understood, detection_limit=rule))
    columns = [column for column in table.strays if unread_limits(table, column)]
    if rule != HALF or not columns:
        return table
    numbers, strays = table.numbers.astype(np.float64), dict(table.strays)
    for column in columns:
        checkpoint()
        name = table.columns[column]
        if like is not None and name in like.columns:
            least = _least_measured(like, like.columns.index(name))
        else:
            least = _least_measured(table, column)
        text, values = table.texts[column], numbers[:, table.positions[column]]
        stand_ins = np.full(len(text.names), np.nan)
        for code, cell in unread_limits(table, column).items():
            limit = cell.limit or least
            stand_ins[code] = limit / 2 if cell.below else limit
        np.copyto(values, stand_ins[text.codes], where=np.isnan(values))
        del strays[column]
        if stray := _stray_left(table, column, values):
            strays[column] = stray
    return replace(table, numbers=numbers, strays=strays)


def limits_in(table: Table, column: int) -> dict[int, Censored]:
    """Return what a numeric column's cells say of limits, by the codes of their text."""
    if column not in table.texts or not table.is_numeric(column):
        return {}
    mark, names = table.understood.decimal or ".", table.texts[column].names
    # Most cells are plain numbers, and there may be a million.
    worded = ((code, name) for code, name in enumerate(names) if not name[:1].isdigit())
    cells = {code: censored_in(name, mark) for code, name in worded}
    return {code: cell for code, cell in cells.items() if cell}


def unread_limits(table: Table, column: int) -> dict[int, Censored]:
    """Return those of `limits_in` that have no number yet, and are not codes for a gap."""
    if column not in table.strays:
        return {}
    text = table.texts[column]
    unread = set(np.unique(text.codes[np.isnan(table.values(column))]).tolist())
    return {
        code: cell
        for code, cell in limits_in(table, column).items()
        if code in unread and not _is_gap_code(table, text.names[code])
    }


def _is_gap_code(table: Table, word: str) -> bool:
    return word.lower() in comma_separated((table.understood.missing_codes or "").lower())


def _least_measured(table: Table, column: int) -> float:
    """Return a column's least measurement above 0, or NaN if it has none."""
    if not table.is_numeric(column):
        return np.nan
    values = table.measured[:, table.positions[column]]
    measured = values > 0
    if limits := limits_in(table, column):
        measured &= ~np.isin(table.texts[column].codes, list(limits))
    return float(values[measured].min()) if measured.any() else np.nan


def _stray_left(table: Table, column: int, values: np.ndarray) -> Stray | None:
    """Return the record of the words that a column still has, now that it has these values."""
    text = table.texts[column]
    gaps = np.flatnonzero(np.isnan(values))
    rows = gaps[np.array([kind_of(text[row]) >= Kind.NUMBER for row in gaps.tolist()], bool)]
    return stray_at(table, column, rows) if len(rows) else None


def stray_at(table: Table, column: int, rows: np.ndarray) -> Stray:
    """Return a record of the words in these rows, with its line counted from the column's own."""
    text, known = table.texts[column], table.strays[column]
    known_row = int(np.argmax(text.codes == text.names.index(known.word)))
    return Stray(known.line + int(rows[0]) - known_row, text[rows[0]], len(rows))
