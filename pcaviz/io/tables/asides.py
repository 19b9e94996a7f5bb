"""Finds the rows among the numbers that are not samples: comments, footnotes and totals."""

import re

import numpy as np

from pcaviz.io.tables.cells import Kind
from pcaviz.io.tables.columns import Column, PlainColumn, WrittenColumn
from pcaviz.io.tables.layout import COMMENT, Layout

TOTAL = re.compile(
    r"(?:grand |sub-?)?(?:totals?|totale|totaal|sum|summe|gesamt|somme|suma)\b\W*(?:\(.*\))?\W*",
    re.I,
)
SUMMARY = re.compile(
    r"(?:mean|average|avg|median|std|sd|st\.? ?dev\w*|standard deviation|variance|minimum|maximum"
    r"|count|overall|moyenne|mittelwert)\W*",
    re.I,
)
FOOTNOTE = re.compile(r"[*†©]|(?:sources?|notes?|quelle|generated|exported|printed)\b", re.I)
LAST_ROWS = 12


class RowCounts:
    """For each row, how many of its cells are filled, are numbers, and are words among numbers."""

    def __init__(self, columns: list[Column], length: int) -> None:
        self.filled, self.numbers, self.strays = np.zeros((3, length), np.int32)
        self.numeric_columns = complete = 0
        for column in columns:
            if isinstance(column, PlainColumn) and column.complete:
                complete += 1
                continue
            kinds = column.kinds()
            numbers = kinds == np.uint8(Kind.NUMBER)
            self.filled += kinds > 0
            if isinstance(column, WrittenColumn):
                words = kinds == np.uint8(Kind.WORD)
                if numbers.sum() < max(1, words[: -LAST_ROWS // 2].sum()):
                    continue
                self.strays += words
            self.numbers += numbers
            self.numeric_columns += bool(numbers.any())
        self.filled += complete
        self.numbers += complete
        self.numeric_columns += complete


def find_asides(columns: list[Column], layout: Layout, length: int) -> dict[str, np.ndarray]:
    """A mask of the rows of each kind that are to be left out."""
    counts = RowCounts(columns, length)
    empty = counts.filled == 0
    written = [column for column in columns if isinstance(column, WrittenColumn)]
    comments = np.zeros(length, bool)
    if columns[0] in written:
        first = written[0]
        comments = _matching(first, COMMENT)
        if comments.any():
            # "#1" may be a name; in a column of numbers, or before a space, the mark is a comment.
            named = _matching(first, re.compile(r"[#%]\w"))
            comments &= ~(named & (counts.strays == 0) & (counts.numbers > 0))
        if comments[~empty].all():
            comments[:] = False
    captions = (counts.numbers == 0) & (counts.filled == 1) & (counts.numeric_columns > 1)
    text = (comments | captions | _repeated_headers(columns, layout, length)) & ~empty
    totals = np.zeros(length, bool)
    for column in written[:2]:
        totals |= _matching(column, TOTAL, most=max(1, length // 4))
    for row in np.flatnonzero(~(empty | text | totals))[::-1][:LAST_ROWS]:
        words = [column.labels[row] for column in written if column.labels[row]]
        short = counts.numbers[row] < counts.numeric_columns
        if (words and short and FOOTNOTE.match(words[0])) or (
            counts.numbers[row] == 0 and counts.strays[row] > 0 and counts.numeric_columns > 1
        ):
            text[row] = True
        elif any(_is_unique_summary(column, row) for column in written[:2]):
            totals[row] = True
        else:
            break
    return {"empty": empty, "text": text & ~totals, "totals": totals}


def is_sum_of_the_rest(numbers: np.ndarray) -> bool:
    """Whether the last row is a totals row that nobody labelled."""
    if len(numbers) < 5 or numbers.shape[1] < 2:
        return False
    last = numbers[-1].astype(np.float64)
    filled = np.flatnonzero(np.isfinite(last))
    # Stopping at the first column that differs makes this free for ordinary tables.
    adds_up = all(
        np.isclose(np.nansum(numbers[:-1, column], dtype=np.float64), last[column], rtol=1e-3)
        for column in filled
    )
    return adds_up and sum(last[c] > np.nanmax(numbers[:-1, c]) for c in filled) >= 2


def _matching(column: WrittenColumn, pattern: re.Pattern[str], most: int = 0) -> np.ndarray:
    """Rows that start with the pattern or, given `most`, that are it and are no more than that."""
    names = column.labels.names
    if not (found := set(filter(pattern.fullmatch if most else pattern.match, names))):
        return np.zeros(len(column.labels), bool)
    hits = np.array([name in found for name in names])[column.labels.codes]
    return hits if not most or hits.sum() <= most else np.zeros_like(hits)


def _is_unique_summary(column: WrittenColumn, row: int) -> bool:
    labels = column.labels
    return bool(SUMMARY.fullmatch(labels[row])) and labels.counts()[labels.codes[row]] == 1


def _repeated_headers(columns: list[Column], layout: Layout, length: int) -> np.ndarray:
    """Files that were joined end to end repeat their header."""
    same = np.full(length, layout.names is not None)
    for column, name in zip(columns, layout.names or (), strict=False):
        if not name:
            continue
        if not isinstance(column, WrittenColumn) or name not in column.labels.names:
            return np.zeros(length, bool)
        same &= column.labels.codes == column.labels.names.index(name)
    return same & any(layout.names or ())
