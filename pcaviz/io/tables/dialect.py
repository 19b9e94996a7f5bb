"""Splits lines into cells, and finds the separator that gives the most numbers."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from pcaviz.io.tables.cells import Kind, kind_of

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
# What a wrong separator leaves: cells that are still several numbers, or end in the right one.
DEBRIS = re.compile(
    r".*(?:\d[;\t|]|[;\t|][-+]?\d).*|[-+\d.,eE]+(?: +[-+\d.,eE]+)+|.*\d,|.*\d,.*,\d.*"
)
csv.field_size_limit(2**31 - 1)  # a cell may hold a whole sequence or document


def split_lines(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Split lines into rows of cells. The separator " " means any run of spaces and tabs."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def padded_width(rows: list[list[str]]) -> int:
    """Return the true width of rows in which tabs are doubled to line them up, or else 0."""
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if len(lengths) < 2:
        return 0
    filled = {sum(map(bool, row)) for row in rows if len(row) > 1}
    return min(lengths) if filled == {min(lengths)} else 0


def without_padding(row: list[str], width: int) -> list[str]:
    """Drop a row's empty cells, if that leaves exactly `width` of them."""
    cells = [cell for cell in row if cell]
    return cells if len(cells) == width else row


def find_separator(lines: list[str]) -> str:
    """Guess the separator of these lines: a tab, semicolon, comma, bar or space."""
    # The last lines of the sample are past any title, and a few cells of each are enough.
    lines = [line for line in lines if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    first, sample = lines[:1], lines[:1000][-60:]
    lines = [line[:300] for line in sample]
    scores = {separator: _score(lines, separator) for separator in SEPARATORS.values()}
    best = max("\t;,|", key=lambda separator: scores[separator][0])
    gain, debris = scores[best]
    if _is_steady(sample, "\t") and not _is_steady(sample, best):  # the cells hold lists
        return "\t"
    # Spaces also occur inside cells, so they only win where nothing else splits cleanly.
    if (gain <= 0 or debris > gain / 4) and scores[" "][0] > max(gain, 0):
        sample += first
        ragged = len({len(line.split()) for line in sample}) > 1
        return next((mark for mark in "\t;," if ragged and _is_steady(sample, mark)), " ")
    return best if gain > 0 else max(",\t;|", key=lambda mark: sum(mark in line for line in lines))


def _is_steady(lines: list[str], mark: str) -> bool:
    """Tell whether every line has the mark equally often, and at least twice."""
    counts = {line.count(mark) for line in lines}
    return len(counts) == 1 and min(counts) > 1


def _score(lines: list[str], separator: str) -> tuple[int, int]:
    """Return a score for a separator, and how many cells it leaves badly split.

    The score is the count of numbers less the count of such cells. If that is not positive, it is 1
    for a separator other than space that still gives many numbers, and otherwise 0.
    """
    rows = [row for line in lines for row in split_lines([line], separator) if len(row) > 1]
    cells = Counter(cell.strip() for row in rows for cell in row)
    numbers = sum(count for cell, count in cells.items() if kind_of(cell) == Kind.NUMBER)
    debris = sum(
        count
        for cell, count in cells.items()
        if kind_of(cell) == Kind.WORD and DEBRIS.fullmatch(cell)
    )
    if numbers > debris:
        return numbers - debris, debris
    if numbers > len(lines) / 2 and separator != " ":
        return 1, debris
    return 0, debris
