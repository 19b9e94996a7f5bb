"""Finds the rows among the numbers that are not samples: comments, footnotes and totals."""

import re
from collections.abc import Callable

import numpy as np

from pcaviz.io.meaning.scales import is_on_a_scale
from pcaviz.io.tables.cells import Kind, censored_in
from pcaviz.io.tables.columns import Column, PlainColumn, WrittenColumn
from pcaviz.io.tables.layout import COMMENT, REMARK, Layout
from pcaviz.io.tables.totals import LAST_ROWS, TOTAL, find_totals

FOOTNOTE = re.compile(r"[*†©]|(?:sources?|notes?|quelle|generated|exported|printed)\b", re.I)
CHECKED_COLUMNS = 20


class RowCounts:
    """Counts each row's filled cells, its numbers, and its words in columns of numbers."""

    def __init__(self, columns: list[Column], length: int) -> None:
        self.filled, self.numbers, self.strays = np.zeros((3, length), np.int32)
        self.numeric: list[Column] = []
        complete = 0
        for column in columns:
            if isinstance(column, PlainColumn) and column.complete:
                self.numeric.append(column)
                complete += 1
                continue
            kinds = column.kinds()
            numbers = kinds == np.uint8(Kind.NUMBER)
            words = kinds == np.uint8(Kind.WORD)
            self.filled += kinds > 0
            if np.count_nonzero(numbers) >= max(1, int(np.count_nonzero(words[: -LAST_ROWS // 2]))):
                self.numeric.append(column)
                self.numbers += numbers
                self.strays += words
        self.filled += complete
        self.numbers += complete
        # How many numbers a typical row has.
        self.usual = (
            int(np.median(self.numbers[self.numbers > 0][:1000])) if self.numbers.any() else 0
        )


def find_asides(
    columns: list[Column], layout: Layout, length: int, decimal: str
) -> dict[str, np.ndarray]:
    """Return masks of the rows to leave out, under the keys "empty", "text" and "totals"."""
    counts = RowCounts(columns, length)
    empty = counts.filled == 0
    written = [column for column in columns if isinstance(column, WrittenColumn)]
    captions = (counts.numbers == 0) & (counts.filled == 1) & (counts.usual > 1)
    text = (
        captions | _comments(columns[0], counts) | _repeated_headers(columns, layout, length)
    ) & ~empty
    if not (empty | text).all():
        text[_footer(np.flatnonzero(~(empty | text)), written, counts)] = True
    naming = [column for column in columns[:2] if isinstance(column, WrittenColumn)]
    named = np.zeros(length, bool)
    for column in naming:
        named |= _matching(column, TOTAL.search, hint=("tota", "sum", "gesamt", "somme"))

    def name_of(row: int) -> str | None:
        """Return the row's text in the first two columns, or None if it has only numbers."""
        words = [column.labels[row] for column in naming if column.kind_at(row) != Kind.NUMBER]
        return next(filter(None, words), "") if words else None

    numbers = [column.values(decimal) for column in counts.numeric[:CHECKED_COLUMNS]]
    totals = np.zeros(length, bool)
    totals[find_totals(numbers, np.flatnonzero(~(empty | text)), name_of, named)] = True
    return {"empty": empty, "text": text, "totals": totals}


def _comments(first: Column, counts: RowCounts) -> np.ndarray | bool:
    """Return a mask of the rows that are comments, or False if there are none."""
    if not isinstance(first, WrittenColumn):
        return False
    if not (marked := _matching(first, REMARK.match, hint=("#", "%", "//"))).any():
        return False
    # "#1" and "% fat" may name full rows; in a column of numbers, the mark is always a comment.
    full = (counts.strays == 0) & (counts.numbers >= counts.usual)
    spaced = _matching(first, COMMENT.match) & ~_matching(first, re.compile(r"#\w").match)
    comments = marked & (first.kinds() != Kind.MISSING) & (spaced | ~full)
    return False if comments[counts.filled > 0].all() else comments


def _footer(rows: np.ndarray, written: list[WrittenColumn], counts: RowCounts) -> list[int]:
    """Return the last rows, if they are notes or a short list of settings under an empty row."""
    footer: list[int] = []
    settings: list[int] = []
    for row in rows[::-1][: 4 * LAST_ROWS].tolist()[: len(rows) - 1]:
        words = [column.labels[row] for column in written if column.kind_at(row) == Kind.WORD]
        short = counts.numbers[row] < counts.usual or counts.strays[row] > 0
        prose = counts.numbers[row] == 0 and counts.strays[row] > 0 and counts.usual > 1
        prose = prose and not all(map(is_on_a_scale, words[-2:]))
        prose = prose and not any(map(censored_in, words))
        if prose or (words and short and FOOTNOTE.match(words[0])):
            footer += [*settings, row]
            settings = []
        elif words and short and counts.filled[row] <= 2:
            settings.append(row)
            if counts.filled[row - 1] == 0:
                footer, settings = footer + settings, []
        else:
            break
    return footer


def _matching(
    column: WrittenColumn, test: Callable[[str], object], hint: tuple[str, ...] = ("",)
) -> np.ndarray:
    """Return a mask of the rows whose text passes a test.

    There may be a million names, so they are tested only if one of them contains a `hint`.
    """
    names, everything = column.labels.names, column.folded_text
    if not any(part in everything for part in hint):
        return np.zeros(len(column.labels), bool)
    return np.array([bool(test(name)) for name in names])[column.labels.codes]


def _repeated_headers(columns: list[Column], layout: Layout, length: int) -> np.ndarray:
    """Return a mask of the rows that repeat the header, as in files joined end to end."""
    same = np.full(length, layout.names is not None)
    for column, name in zip(columns, layout.names or (), strict=False):
        if not name:
            continue
        if not isinstance(column, WrittenColumn) or name not in column.labels.names:
            return np.zeros(length, bool)
        same &= column.labels.codes == column.labels.names.index(name)
    return same & any(layout.names or ())
