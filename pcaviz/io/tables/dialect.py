"""Splits lines into cells, and finds the separator that lays bare the most numbers."""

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


def split_lines(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def find_separator(lines: list[str]) -> str:
    # The last lines of the sample are past any title, and a few cells of each are enough.
    lines = [line for line in lines if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    lines = [line[:300] for line in lines[:1000][-60:]]
    scores = {separator: _score(lines, separator) for separator in SEPARATORS.values()}
    best = max("\t;,|", key=lambda separator: scores[separator][0])
    gain, debris = scores[best]
    # Spaces also occur inside cells, so they only win where nothing else splits cleanly.
    if (gain <= 0 or debris > gain / 4) and scores[" "][0] > max(gain, 0):
        return " "
    return best if gain > 0 else max(",\t;|", key=lambda mark: sum(mark in line for line in lines))


def _score(lines: list[str], separator: str) -> tuple[int, int]:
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
    return int(numbers > len(lines) / 2 and separator != " "), debris
