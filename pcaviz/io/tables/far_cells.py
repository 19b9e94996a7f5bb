"""Closes the long empty stretches of a workbook before it is read.

python-calamine gives memory to every cell in a sheet's range as it loads the sheet, and has no
option against that. One stray cell far from the table would cost gigabytes.

The XML is edited with regular expressions, because only a few numbers must change and every other
byte must stay. ElementTree would rename the prefixes that calamine looks for in an ods file, and
would itself hold an object in memory for every cell.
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

# A longer gap than these is closed up to two rows or columns.
LONG_ROW_GAP, LONG_COLUMN_GAP = 20, 8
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
# For each gap: the row after it, counted from 0 in the copy, and how many rows were removed.
RemovedRows = list[tuple[int, int]]
Closed = tuple[io.BytesIO, Mapping[str, RemovedRows]]


def closed_up(archive: zipfile.ZipFile) -> Closed | None:
    """Return a copy of the workbook without its long gaps, and the rows that each sheet lost.

    Return None if it needs no such copy.
    """
    names = archive.namelist()
    sheets = [name for name in names if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
    if "content.xml" in names:
        original = archive.read("content.xml")
        content, lost = _closed_ods(original)
        if len(content) == len(original):
            return None
        parts = {"content.xml": content}
    elif any(_is_sparse(archive, name) for name in sheets):
        parts, rows = _closed_xlsx({name: archive.read(name) for name in sheets})
        lost = defaultdict(lambda: rows)
    else:
        return None
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in names:
            copy.writestr(name, parts.get(name) or archive.read(name))
    file.seek(0)
    return file, lost


def row_numbers(count: int, lost: RemovedRows) -> np.ndarray:
    """Return the numbers that a spreadsheet shows beside the `count` rows that are left."""
    numbers = np.arange(count) + 1
    for row, length in lost:
        numbers[row:] += length
    return numbers


def _ods_sheet_name(table: bytes) -> str:
    """Return the name of an ods sheet, given its XML."""
    name = re.search(rb'table:name="([^"]*)', table)
    return html.unescape(name[1].decode()) if name else ""


def _is_sparse(archive: zipfile.ZipFile, name: str) -> bool:
    """Tell whether the range of an xlsx sheet has far more cells than its XML could hold.

    The range that a sheet states may be stale, so it is trusted only to spare a long search.
    """
    size = archive.getinfo(name).file_size
    with archive.open(name) as part:
        corners = STATED_RANGE.findall(part.read(2000))
    if size < (10**6 if corners else 10**7):
        corners = FILLED_CELL.findall(archive.read(name))
    width = max(map(_column_number, {letters for letters, _ in corners}), default=0)
    return width * max((int(row) for _, row in corners), default=0) > size + 100_000


def _closed_xlsx(sheets: dict[str, bytes]) -> tuple[dict[str, bytes], RemovedRows]:
    """Return the XML of each xlsx sheet with its gaps closed, and the rows that were removed.

    All the sheets lose the same rows, which spares finding out which file is which sheet.
    """
    cells = {name: FILLED_CELL.findall(content) for name, content in sheets.items()}
    rows = _Renumbering((int(row) for found in cells.values() for _, row in found), LONG_ROW_GAP)
    closed = {}
    for name, content in sheets.items():
        checkpoint()
        columns = _Renumbering(
            map(_column_number, {letters for letters, _ in cells[name]}), LONG_COLUMN_GAP
        )
        height = rows.new_number(max((int(row) for _, row in cells[name]), default=1))
        limits.check_values((height, columns.new_number(columns.last)))
        closed[name] = _moved(content, rows, columns) if rows.gaps or columns.gaps else content
    return closed, [(rows.new_number(row) - 1, length) for row, length in rows.gaps]


class _Renumbering:
    """Tells where rows or columns, counted from 1, go once the long gaps are closed."""

    def __init__(self, filled: Iterable[int], long_gap: int) -> None:
        numbers = np.array(sorted({0, *filled}))
        steps, self.last = np.diff(numbers), int(numbers[-1])
        far = steps > long_gap
        self.gaps = list(zip(numbers[1:][far].tolist(), (steps[far] - 3).tolist(), strict=True))

    def new_number(self, number: int) -> int:
        """Return the new number of a row or column."""
        return number - sum(min(max(number - end + size, 0), size) for end, size in self.gaps)


def _moved(content: bytes, rows: _Renumbering, columns: _Renumbering) -> bytes:
    """Return a sheet's XML with each cell and merged range at its new address."""

    def cell(found: re.Match[bytes]) -> bytes:
        """Return a matched address with its new column and row."""
        column, row = columns.new_number(_column_number(found[2])), rows.new_number(int(found[3]))
        return found[1] + _column_letters(column) + b"%d" % row

    return TAG.sub(lambda tag: CELL.sub(cell, tag[0]), content)


def _closed_ods(content: bytes) -> tuple[bytes, dict[str, RemovedRows]]:
    """Return the XML of an ods file with its gaps closed, and the rows that each sheet lost.

    In this format, a run of empty rows or cells is one element with a count.
    """
    lost: dict[str, RemovedRows] = defaultdict(list)
    if not re.search(rb'repeated="\d{3}', content):
        return content, lost
    head, *tables = re.split(rb"(?=<table:table )", ODS_EMPTY_CELLS.sub(rb"\g<1>99", content))
    for place, table in enumerate(tables):
        gaps, pieces = lost[_ods_sheet_name(table)], []
        row = done = 0
        for element in ODS_ROW.finditer(table):
            repeated = ODS_ROWS.search(table, element.start(), table.index(b">", element.start()))
            count = int(repeated[2]) if repeated else 1
            if repeated and count > LONG_ROW_GAP and b"value-type" not in element[0]:
                pieces += [table[done : repeated.end(1)], b"2"]
                gaps.append((row + 2, count - 2))
                count, done = 2, repeated.end()
            row += count
        tables[place] = b"".join([*pieces, table[done:]])
    return b"".join([head, *tables]), lost


def _column_number(letters: bytes) -> int:
    """Return the number of a column from its letters: 1 for A, and 27 for AA."""
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _column_letters(column: int) -> bytes:
    """Return the letters of a column from its number: A for 1, and AA for 27."""
    rest, last = divmod(column - 1, 26)
    return (_column_letters(rest) if rest else b"") + bytes([ord("A") + last])
