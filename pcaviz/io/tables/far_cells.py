"""Closes the empty stretches of a workbook, whose reader gives memory to every cell in its range.

One stray cell far from the table would otherwise cost gigabytes.
"""

import html
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from pcaviz.io import limits
from pcaviz.support.progress import checkpoint

LONG_GAP = (20, 8)  # of rows, and of columns; a longer one is closed up to two
STATED_RANGE = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*? r="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')
CELL = re.compile(rb'(<(?:\w+:)?c\b[^>]*? r="|<(?:\w+:)?mergeCell ref="|(?<=\d):)([A-Z]+)(\d+)')
TAG = re.compile(rb"<(?:\w+:)?(?:c|mergeCell) [^>]*>")
ODS_ROW = re.compile(rb"<table:table-row\b.*?</table:table-row>", re.DOTALL)
ODS_ROWS = re.compile(rb'(number-rows-repeated=")(\d+)')
ODS_EMPTY_CELLS = re.compile(
    rb'(<table:table-cell (?![^>]*value-type)[^>]*columns-repeated=")\d{3,}'
    rb"(?=[^>]*/><table:table-c)"
)
Lost = list[tuple[int, int]]  # before each of some rows, counted from 0, so many were taken out
Closed = tuple[io.BytesIO, Mapping[str, Lost]]


def closed_up(archive: zipfile.ZipFile) -> Closed | None:
    """A copy of the workbook, and the rows that each sheet has lost; or None if it needs none."""
    names = archive.namelist()
    sheets = [name for name in names if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
    if "content.xml" in names:
        content, lost = _closed_ods(original := archive.read("content.xml"))
        if len(content) == len(original):
            return None
        parts = {"content.xml": content}
    elif any(_is_sparse(archive, name) for name in sheets):
        parts, rows = _closed_xlsx({name: archive.read(name) for name in sheets})
        lost = defaultdict(lambda: rows)
    else:
        return None
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in names:
            copy.writestr(name, parts.get(name) or archive.read(name))
    file.seek(0)
    return file, lost


def row_numbers(count: int, lost: Lost) -> np.ndarray:
    """The numbers that a spreadsheet shows beside the rows that are left."""
    numbers = np.arange(count) + 1
    for row, length in lost:
        numbers[row:] += length
    return numbers


def ods_name(table: bytes) -> str:
    name = re.search(rb'table:name="([^"]*)', table)
    return html.unescape(name[1].decode()) if name else ""


def _is_sparse(archive: zipfile.ZipFile, name: str) -> bool:
    """The range that a sheet states may be stale, so it is trusted only to spare a long search."""
    size = archive.getinfo(name).file_size
    with archive.open(name) as part:
        corners = STATED_RANGE.findall(part.read(2000))
    if size < (10**6 if corners else 10**7):
        corners = FILLED_CELL.findall(archive.read(name))
    width = max(map(_column, {letters for letters, _ in corners}), default=0)
    return width * max((int(row) for _, row in corners), default=0) > size + 100_000


def _closed_xlsx(sheets: dict[str, bytes]) -> tuple[dict[str, bytes], Lost]:
    """All the sheets lose the same rows, which spares finding out which file is which sheet."""
    cells = {name: FILLED_CELL.findall(content) for name, content in sheets.items()}
    rows = _Places((int(row) for found in cells.values() for _, row in found), LONG_GAP[0])
    closed = {}
    for name, content in sheets.items():
        checkpoint()
        columns = _Places(map(_column, {letters for letters, _ in cells[name]}), LONG_GAP[1])
        height = rows.of(max((int(row) for _, row in cells[name]), default=1))
        limits.check_values((height, columns.of(columns.last)))
        closed[name] = _moved(content, rows, columns) if rows.gaps or columns.gaps else content
    return closed, [(rows.of(row) - 1, length) for row, length in rows.gaps]


class _Places:
    """Where rows or columns, counted from 1, go once the long gaps between them are closed."""

    def __init__(self, filled: Iterable[int], long_gap: int) -> None:
        numbers = np.array(sorted({0, *filled}))
        steps, self.last = np.diff(numbers), int(numbers[-1])
        far = steps > long_gap
        self.gaps = list(zip(numbers[1:][far].tolist(), (steps[far] - 3).tolist(), strict=True))

    def of(self, number: int) -> int:
        return number - sum(min(max(number - end + size, 0), size) for end, size in self.gaps)


def _moved(content: bytes, rows: _Places, columns: _Places) -> bytes:
    def cell(found: re.Match[bytes]) -> bytes:
        column, row = columns.of(_column(found[2])), rows.of(int(found[3]))
        return found[1] + _letters(column) + b"%d" % row

    return TAG.sub(lambda tag: CELL.sub(cell, tag[0]), content)


def _closed_ods(content: bytes) -> tuple[bytes, dict[str, Lost]]:
    """Here a run of empty rows or cells is one element with a count."""
    lost: dict[str, Lost] = defaultdict(list)
    if not re.search(rb'repeated="\d{3}', content):
        return content, lost
    head, *tables = re.split(rb"(?=<table:table )", ODS_EMPTY_CELLS.sub(rb"\g<1>99", content))
    for place, table in enumerate(tables):
        gaps, pieces = lost[ods_name(table)], []
        row = done = 0
        for element in ODS_ROW.finditer(table):
            repeated = ODS_ROWS.search(table, element.start(), table.index(b">", element.start()))
            count = int(repeated[2]) if repeated else 1
            if repeated and count > LONG_GAP[0] and b"value-type" not in element[0]:
                pieces += [table[done : repeated.end(1)], b"2"]
                gaps.append((row + 2, count - 2))
                count, done = 2, repeated.end()
            row += count
        tables[place] = b"".join([*pieces, table[done:]])
    return b"".join([head, *tables]), lost


def _column(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _letters(column: int) -> bytes:
    rest, last = divmod(column - 1, 26)
    return (_letters(rest) if rest else b"") + bytes([ord("A") + last])
