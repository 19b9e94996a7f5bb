"""Reads one sheet of an xlsx, xls or ods workbook."""

import io
import zipfile
from dataclasses import replace
from typing import TYPE_CHECKING

from pcaviz.io import limits
from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.io.tables.cells import Cell
from pcaviz.io.tables.far_cells import Closed, closed_up, row_numbers
from pcaviz.io.tables.orange import orange_header
from pcaviz.io.tables.sheet_formats import merged_in_ods, notes_on_hidden
from pcaviz.io.tables.symmetric import matrix_in
from pcaviz.io.tables.transposed import table_either_way
from pcaviz.support.errors import InputError, decoding
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import listed, tr

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook


def read_workbook(source: Source) -> Table:
    """Read the sheet that was asked for, or else the first visible one with a real table.

    If every sheet has only a single row or feature, the longest is taken.
    """
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with decoding(tr("a workbook")), source.open() as file:
        content, lost = _closed_up(source) or (file, None)
        archive = (
            zipfile.ZipFile(io.BytesIO(content.read())) if zipfile.is_zipfile(source.path) else None
        )
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
    sheets = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    wanted = source.options.sheet
    if wanted is not None:
        numbered = {str(number + 1): sheet for number, sheet in enumerate(sheets)}
        known = numbered | {sheet.lower(): sheet for sheet in book.sheet_names}
        if wanted.lower() not in known:
            raise InputError(
                tr(
                    "It has no sheet “{wanted}”. Its sheets are {names}.",
                    wanted=wanted,
                    names=listed(sheets),
                )
            )
        wanted = known[wanted.lower()]
    tables, problems = [], []
    for sheet in [wanted] if wanted else sheets:
        try:
            rows = _sheet_rows(book, archive, sheet)
            numbers = row_numbers(len(rows), lost[sheet] if lost is not None else [])
            orange = orange_header(rows, replace(source.options, sheet=sheet))
            table = matrix_in(source.name, rows, orange.options) or table_either_way(
                source.name, rows, orange.options, numbers, orange.roles
            )
            table = table.with_orders(orange.orders)
        except InputError as problem:
            if problem.answers:
                raise
            problems.append(tr("Sheet “{sheet}”: {problem}", sheet=sheet, problem=problem))
            continue
        notes = []
        if others := [other for other in sheets if other != sheet]:
            notes.append(
                phrase(
                    "Read the sheet “{sheet}”, and not {names}.", sheet=sheet, names=listed(others)
                )
            )
        if archive:
            with decoding(tr("a workbook")):
                notes += notes_on_hidden(archive, sheet, int(numbers[-1]), len(rows[0]))
        table = replace(table, notes=(*notes, *table.notes), parts=tuple(sheets))
        tables.append(table)
        if min(len(table), len(table.roles.features)) > 1:  # less than that is likely a cover sheet
            return table
    if not tables:
        raise InputError(problems[0] if problems else tr("It has no sheet with a table."))
    return max(tables, key=len)


def _sheet_rows(
    book: "CalamineWorkbook", archive: zipfile.ZipFile | None, name: str
) -> list[list[Cell]]:
    """Return the cells of a sheet, with a merged cell repeated in each of its rows."""
    checkpoint()
    with decoding(tr("a workbook")):
        ods = archive if archive and "content.xml" in archive.namelist() else None
        sheet = book.get_sheet_by_name(name, load_merged_cells=not ods)
        cells = sheet.to_python(skip_empty_area=False)
        merged = list(merged_in_ods(ods, name)) if ods else sheet.merged_cell_ranges
    rows = [[cell if type(cell) is float else _cell(cell) for cell in row] for row in cells]
    for (top, left), (bottom, _) in merged or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _cell(value: object) -> Cell:
    """Return an integer as a float, and anything else, such as a date, as text."""
    return float(value) if type(value) is int else str(value)


def _closed_up(source: Source) -> Closed | None:
    """Check the unpacked size of a zipped workbook, and close its long gaps if it has any."""
    if not zipfile.is_zipfile(source.path):
        return None
    with zipfile.ZipFile(source.path) as archive:
        limits.check_text(sum(part.file_size for part in archive.infolist()))
        return closed_up(archive)
