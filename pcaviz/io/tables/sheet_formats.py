"""What the workbook reader does not tell of a sheet: what is hidden, and what is merged in ods."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from pcaviz.io.tables.far_cells import ODS_ROW, ODS_ROWS, ods_name
from pcaviz.text.wording import ntr

HIDDEN = re.compile(rb'<(?:\w+:)?(row|col) [^>]*?hidden="(?:1|true)"[^>]*>')
ODS_HIDDEN = re.compile(
    rb'<table:table-(row|col)(?:umn)? [^>]*?visibility="(?:collapse|filter)"[^>]*>'
)
ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b[^>]*>")
Merged = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell, counted from 0


def notes_on_hidden(archive: zipfile.ZipFile, sheet: str, height: int, width: int) -> list[str]:
    """A long run that is hidden is the unused rest of the sheet."""
    content, counts = _sheet(archive, sheet), {b"row": 0, b"col": 0}
    if b'hidden="1' in content or b'hidden="t' in content or b"visibility=" in content:
        for found in (*HIDDEN.finditer(content), *ODS_HIDDEN.finditer(content)):
            first, last = _number(b"(?: min| r)", found[0]), _number(b" max", found[0])
            count = max(last - first + 1, _number(b"-repeated", found[0]))
            most = height if found[1] == b"row" else width
            if first <= most and count < most:
                counts[found[1]] += count
    notes = [
        ntr(
            "{n} hidden row is read like the others.",
            "{n} hidden rows are read like the others.",
            counts[b"row"],
        ),
        ntr(
            "{n} hidden column is read like the others.",
            "{n} hidden columns are read like the others.",
            counts[b"col"],
        ),
    ]
    return [note for note, count in zip(notes, counts.values(), strict=True) if count]


def merged_in_ods(archive: zipfile.ZipFile, sheet: str) -> Iterator[Merged]:
    content, row = _sheet(archive, sheet), 0
    for element in ODS_ROW.findall(content) if b"rows-spanned" in content else ():
        column = 0
        for cell in ODS_CELL.findall(element) if b"rows-spanned" in element else ():
            yield (row, column), (row + _number(b"rows-spanned", cell) - 1, column)
            column += _number(b"columns-repeated", cell)
        repeated = ODS_ROWS.search(element[: element.index(b">")])
        row += int(repeated[2]) if repeated else 1


def _number(attribute: bytes, tag: bytes) -> int:
    found = re.search(attribute + rb'="(\d+)', tag)
    return int(found[1]) if found else 1


def _sheet(archive: zipfile.ZipFile, sheet: str) -> bytes:
    names = archive.namelist()
    if "content.xml" in names:
        for table in archive.read("content.xml").split(b"<table:table ")[1:]:
            if ods_name(table) == sheet:
                return table
    elif "xl/workbook.xml" in names:
        book, links = (
            ElementTree.fromstring(archive.read(f"xl/{name}"))
            for name in ("workbook.xml", "_rels/workbook.xml.rels")
        )
        entries = [entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet]
        ids = [value for entry in entries for key, value in entry.items() if key.endswith("}id")]
        for link in links:
            if link.get("Id") in ids:
                return archive.read("xl/" + link.get("Target", "").lstrip("/").removeprefix("xl/"))
    return b""
