"""Writes tables of results as an xlsx file.

XlsxWriter makes the file, with its styles and headings. It takes some microseconds for each cell,
so the rows under the headings are spelled here, many at a time, and put into its sheets.
"""

import io
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import IO, TYPE_CHECKING
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from pcaviz.io.spelling import comma_separated
from pcaviz.support.progress import blocks

if TYPE_CHECKING:
    from pcaviz.io.results import ResultTable

MOST_LETTERS = 32_767  # in a cell
# What a cell's text has to spell as _xHHHH_: characters that XML forbids, and that form itself.
UNSPEAKABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
DIMENSION = re.compile(r'<dimension ref="[^"]*"')
END_OF_ROWS = "</sheetData>"
SHADED = '<c s="2">'  # the style after the default one and that of the headings
MOST_BYTES_A_CELL = 100  # with room to spare, as a mean over a sheet


def write_workbook(file: IO[bytes], sheets: dict[str, "ResultTable"]) -> None:
    """Write tables as the named sheets of a workbook. They must fit."""
    results = {f"xl/worksheets/sheet{n}.xml": table for n, table in enumerate(sheets.values(), 1)}
    with (
        ZipFile(_headings_alone(sheets)) as empty,
        ZipFile(file, "w", ZIP_DEFLATED, True, 1) as full,
    ):
        for name in empty.namelist():
            if (result := results.get(name)) is None:
                full.writestr(name, empty.read(name))
                continue
            height, width = (
                len(result.above) + result.length,
                len(result.beside) + len(result.columns),
            )
            extent = f'<dimension ref="A1:{xl_rowcol_to_cell(height, width - 1)}"'
            head, _, tail = DIMENSION.sub(extent, empty.read(name).decode()).rpartition(END_OF_ROWS)
            is_huge = height * width * MOST_BYTES_A_CELL > 2**31
            with full.open(name, "w", force_zip64=is_huge) as sheet:
                sheet.write(head.encode())
                for rows in _rows_of(result):
                    sheet.write(rows.encode(errors="replace"))
                sheet.write(f"{END_OF_ROWS}{tail}".encode())


def _headings_alone(sheets: dict[str, "ResultTable"]) -> IO[bytes]:
    """Return a workbook whose sheets have their headings and widths, and no other rows."""
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        shade = book.add_format({"italic": True, "bg_color": "#ffe2a8"})
        for style in (bold, shade):  # a style is stored only once it has been given its number
            style._get_xf_index()
        for name, result in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 1)
            for column, heading in enumerate((*result.beside, *result.columns)):
                least = 18 if column == 0 else 12
                sheet.set_column(column, column, min(max(len(heading) + 2, least), 40))
                sheet.write_string(0, column, _encodable(heading), bold)
    return content


def _rows_of(result: "ResultTable") -> Iterator[str]:
    """Yield the XML of the rows under the headings, some at a time."""
    for number, cells in enumerate(result.above, 2):
        yield f'<row r="{number}">{"".join(map(_text_cell, cells))}</row>'
    for rows in blocks(result.length, max(1, 40_000 // (len(result.columns) + 8))):
        columns = [list(map(_text_cell, texts(rows))) for texts in result.beside.values()]
        if result.columns:
            columns.append(_number_cells(result, rows))
        lines = enumerate(zip(*columns, strict=True), rows.start + len(result.above) + 2)
        yield "".join([f'<row r="{number}">{"".join(cells)}</row>' for number, cells in lines])


def _number_cells(result: "ResultTable", rows: slice) -> list[str]:
    """Return the XML of the numbers in each of these rows. A gap is a cell with no value."""
    lines = result.written(rows, comma_separated, "")
    if result.shaded:
        cells = [
            "".join(
                f"{SHADED if shaded and number else '<c>'}<v>{number}</v></c>"
                for number, shaded in zip(line.split(","), mask, strict=False)
            )
            for line, mask in zip(lines, result.shaded(rows).tolist(), strict=True)
        ]
    else:
        cells = [f"<c><v>{line.replace(',', '</v></c><c><v>')}</v></c>" for line in lines]
    return [line.replace("<v></v>", "") for line in cells]


@lru_cache(maxsize=4096)
def _text_cell(text: str) -> str:
    """Return the XML of a cell of text, which no program takes for a formula, link or date."""
    text = text[:MOST_LETTERS]
    if not text.isalnum():
        text = escape(UNSPEAKABLE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", text))
    return f'<c t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
