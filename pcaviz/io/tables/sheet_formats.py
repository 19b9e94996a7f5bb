"""Reads what python-calamine does not report: hidden rows and columns, and merged cells in ods.

Parsing a sheet a second time takes as long as reading it did, so its XML is first searched for the
attribute in question. Most sheets do not have it.
"""

import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.parsers import expat

from pcaviz.support.progress import blocks
from pcaviz.text.phrase import Phrase, nphrase

Merged = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell, counted from 0
Tag = tuple[str, dict[str, str]]  # an element's name without its prefix, and its attributes
HiddenRun = tuple[str, int, int]  # "row" or "col", the first one's number, and how many there are


def notes_on_hidden(archive: zipfile.ZipFile, sheet: str, height: int, width: int) -> list[Phrase]:
    """Return notes that say how many rows and columns are hidden in a sheet of this size."""
    if "content.xml" in archive.namelist():
        runs = _hidden_in_ods(archive.read("content.xml"), sheet)
    else:
        runs = _hidden_in_xlsx(_xlsx_sheet(archive, sheet))
    sizes, counts = {"row": height, "col": width}, {"row": 0, "col": 0}
    for axis, first, count in runs:
        # A run that is past the table, or as long as it, is the unused rest of the sheet.
        if first <= sizes[axis] and count < sizes[axis]:
            counts[axis] += count
    notes = [
        nphrase(
            "{n} hidden row is read like the others.",
            "{n} hidden rows are read like the others.",
            counts["row"],
        ),
        nphrase(
            "{n} hidden column is read like the others.",
            "{n} hidden columns are read like the others.",
            counts["col"],
        ),
    ]
    return [note for note, count in zip(notes, counts.values(), strict=True) if count]


def merged_in_ods(archive: zipfile.ZipFile, sheet: str) -> Iterator[Merged]:
    """Yield the first column of each merged range of an ods sheet that spans several rows."""
    content = archive.read("content.xml")
    if b"rows-spanned" not in content:
        return
    row = next_row = column = 0
    for name, attributes in _ods_sheet_tags(content, sheet):
        if name == "table-row":
            row, column = next_row, 0
            next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif name in ("table-cell", "covered-table-cell"):
            span = int(attributes.get("table:number-rows-spanned", 1))
            if span > 1:
                yield (row, column), (row + span - 1, column)
            column += int(attributes.get("table:number-columns-repeated", 1))


def _hidden_in_xlsx(content: bytes) -> Iterator[HiddenRun]:
    """Yield each hidden row, and each run of hidden columns, in the XML of an xlsx sheet."""
    if b'hidden="1' not in content and b'hidden="true' not in content:
        return
    for name, attributes in _start_tags(content):
        if attributes.get("hidden") not in ("1", "true"):
            continue
        if name == "row":
            yield "row", int(attributes.get("r", 1)), 1
        elif name == "col":
            first = int(attributes.get("min", 1))
            yield "col", first, int(attributes.get("max", first)) - first + 1


def _hidden_in_ods(content: bytes, sheet: str) -> Iterator[HiddenRun]:
    """Yield each hidden run of an ods sheet. The format numbers none, so each starts at 1."""
    if b"visibility=" not in content:
        return
    for name, attributes in _ods_sheet_tags(content, sheet):
        if attributes.get("table:visibility") not in ("collapse", "filter"):
            continue
        if name == "table-row":
            yield "row", 1, int(attributes.get("table:number-rows-repeated", 1))
        elif name == "table-column":
            yield "col", 1, int(attributes.get("table:number-columns-repeated", 1))


def _ods_sheet_tags(content: bytes, sheet: str) -> Iterator[Tag]:
    """Yield the start tags of one sheet, from the XML that holds all of an ods file's sheets."""
    inside = False
    for name, attributes in _start_tags(content):
        if name == "table":
            if inside:
                return
            inside = attributes.get("table:name") == sheet
        elif inside:
            yield name, attributes


def _start_tags(content: bytes) -> Iterator[Tag]:
    """Yield the start tags of an XML document. No tree is built, since a sheet may be huge."""
    tags: list[Tag] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda name, attributes: tags.append(
        (name.rpartition(":")[2], attributes)
    )
    for part in blocks(len(content), 1 << 16):
        parser.Parse(content[part], part.stop >= len(content))
        yield from tags
        tags.clear()


def _xlsx_sheet(archive: zipfile.ZipFile, sheet: str) -> bytes:
    """Return the XML of the xlsx sheet with this name, or nothing if there is none."""
    if "xl/workbook.xml" not in archive.namelist():
        return b""
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    entries = [entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet]
    ids = [value for entry in entries for key, value in entry.items() if key.endswith("}id")]
    for link in links:
        if link.get("Id") in ids:
            return archive.read("xl/" + link.get("Target", "").lstrip("/").removeprefix("xl/"))
    return b""
