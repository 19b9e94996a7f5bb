"""Reads one sheet of an xlsx, xls or ods workbook."""

import re
import zipfile
from dataclasses import replace

from pcaviz.core.errors import InputError, decoding
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import listed
from pcaviz.io import limits
from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.io.tables.cells import Cell
from pcaviz.io.tables.grid import table_of_rows

EXTENT = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')


def read_workbook(source: Source) -> Table:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with decoding("a workbook"), source.open() as file:
        _check_size(source)
        book = CalamineWorkbook.from_filelike(file)
    sheets = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    wanted = source.options.sheet
    if wanted is not None:
        numbered = {str(number + 1): sheet for number, sheet in enumerate(sheets)}
        known = numbered | {sheet.lower(): sheet for sheet in book.sheet_names}
        if wanted.lower() not in known:
            raise InputError(f"It has no sheet “{wanted}”. Its sheets are {listed(sheets)}.")
        wanted = known[wanted.lower()]
    problems = []
    for sheet in [wanted] if wanted else sheets:
        checkpoint()
        with decoding("a workbook"):
            cells = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(False)
        rows = [[cell if type(cell) is float else _cell(cell) for cell in row] for row in cells]
        try:
            table = table_of_rows(source.name, rows, replace(source.options, sheet=sheet))
            if len(table) < 2 and not wanted and sheet != sheets[-1]:
                continue  # a cover sheet
        except InputError as problem:
            if problem.answers:
                raise
            problems.append(f"Sheet “{sheet}”: {problem}")
            continue
        if others := [other for other in sheets if other != sheet]:
            note = f"Read the sheet “{sheet}”, and not {listed(others)}."
            table = replace(table, notes=(note, *table.notes))
        return replace(table, parts=tuple(sheets))
    raise InputError(problems[0] if problems else "It has no sheet with a table.")


def _cell(value: object) -> Cell:
    """Dates, times and truth values are text."""
    return float(value) if type(value) is int else str(value)


def _check_size(source: Source) -> None:
    if not zipfile.is_zipfile(source.path):
        return
    with zipfile.ZipFile(source.path) as archive:
        limits.check_text(sum(part.file_size for part in archive.infolist()))
        for name in archive.namelist():
            with archive.open(name) as part:
                if extent := EXTENT.search(part.read(2000)):
                    letters = enumerate(reversed(extent[1]))
                    width = sum((letter - ord("@")) * 26**place for place, letter in letters)
                    limits.check_values((int(extent[2]), width))
