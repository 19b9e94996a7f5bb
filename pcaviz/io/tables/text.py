"""Reads tables from text: the first rows show the layout, and pandas parses a long remainder."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import IO, Any

import numpy as np

from pcaviz.core.errors import InputError, decoding
from pcaviz.core.progress import checkpoint
from pcaviz.io import limits
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import Table
from pcaviz.io.tables.columns import Column, PlainColumn, WrittenColumn, column_of
from pcaviz.io.tables.dialect import find_separator, split_lines
from pcaviz.io.tables.grid import table_of_columns, table_of_rows, too_many_cells, usual_decimal
from pcaviz.io.tables.layout import Layout, Row, find_layout, first_rows

HEAD_BYTES = 1 << 20
GAPS = ("", "NA", "NaN", "nan", "N/A", "null", "NULL", "?")  # the marks that pandas is told of
# The encodings that spreadsheets and editors save in; rarer ones only make short files misread.
ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp932",
    "cp949",
    "gb18030",
    "big5",
]


def read_text(source: Source) -> Table:
    size = source.size()
    _check_limits(source, size)
    options = source.options
    options = replace(options, encoding=options.encoding or _encoding(source))
    try:
        with io.TextIOWrapper(source.open(), options.encoding, newline="") as text:
            head = text.readlines(HEAD_BYTES)
            head += islice(text, 30 + (options.header or 0) + (options.skip_rows or 0))
            separator = options.separator or find_separator(head)
            options = replace(options, separator=separator)
            if options.transpose or (following := text.readline()) == "":
                lines = _with_progress(head, text, size)
                return table_of_rows(source.name, _rows(lines, separator), options)
        rows = list(split_lines([*head, following], separator))[:-1]
        layout = find_layout(rows, options)
        options = replace(options, decimal=options.decimal or usual_decimal(rows, layout))
        return table_of_columns(source.name, _parse(source, rows, layout, options), layout, options)
    except (UnicodeError, LookupError) as error:
        if isinstance(error, KeyError | IndexError):
            raise
        raise InputError(f"It is not text in the encoding {options.encoding}.") from error
    except csv.Error as error:
        raise InputError(
            f"It cannot be split into cells: is a quote left open? ({error})"
        ) from error


def _check_limits(source: Source, size: int) -> None:
    """Judge the numbers of rows and columns by the first lines."""
    limits.check_text(size)
    with source.open() as file, decoding("a gzip file"):
        lines = [line.decode("latin-1") for line in file.read(HEAD_BYTES).splitlines()[:-1]]
    if lines and len(lines[-1]) > 2 * limits.SHORTER_SIDE:
        with suppress(csv.Error):
            cells = next(split_lines(lines[-1:], find_separator(lines)))
            limits.check_sides(int(0.9 * size / len(lines[-1])), len(cells))


def _encoding(source: Source) -> str:
    """Ask chardet about the first stretch that is not plain ASCII, wherever that lies."""
    with source.open() as file, decoding("a gzip file"):
        while (chunk := file.read(HEAD_BYTES)).isascii() and b"\0" not in chunk[:100]:
            if not chunk:
                return "utf-8"
            limits.check_text(file.tell())
            checkpoint()
        chunk += file.read(4 if file.tell() > HEAD_BYTES else 0)
    import chardet

    if b"\0" not in chunk[:100]:
        chunk = b"\n".join(line for line in chunk.splitlines() if not line.isascii())
    encoding = chardet.detect(chunk, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("It is not a kind of file that pcaviz reads: a table, array or picture.")
    return encoding.lower()


def _with_progress(head: list[str], rest: IO[str], size: int) -> Iterator[str]:
    yield from head
    done = 0
    while lines := rest.readlines(HEAD_BYTES):
        done += sum(map(len, lines))
        checkpoint(min(done / max(size, 1), 1))
        yield from lines


def _rows(lines: Iterator[str], separator: str) -> list[list[str]]:
    # A quote that is never closed would swallow the rest of the file, and this last line too.
    ended = (line if line[-1] in "\r\n" else line + "\n" for line in lines)
    *rows, last = split_lines((line for part in (ended, ["end"]) for line in part), separator)
    if last != ["end"]:
        raise InputError(f"A quote opens in row {len(rows) + 1} and never closes.")
    return rows


class _Watched(io.BufferedReader):
    """A file that reports how far it has been read."""

    def __init__(self, source: Source) -> None:
        super().__init__(source.open(), HEAD_BYTES)  # type: ignore[arg-type]
        self._size = max(source.size(), 1)

    def read1(self, size: int = -1, /) -> bytes:
        checkpoint(min(self.tell() / self._size, 1))
        return super().read1(size)


def _parse(
    source: Source, rows: list[list[str]], layout: Layout, options: ReadOptions
) -> list[Column]:
    import pandas as pd

    head: list[Row] = list(first_rows(rows, layout.start)[layout.start :])
    width = max(layout.width, *map(len, rows[layout.start :]), 0)
    plain = []
    for number in range(width):
        cells = [row[number] for row in head if number < len(row) and row[number] not in GAPS]
        undecided = options.decimal is None and any("." in str(cell) for cell in cells)
        column = column_of(cells or ["0"], options.decimal or ".")
        plain.append(isinstance(column, PlainColumn) and not undecided)
    settings: dict[str, Any] = {
        "sep": r"\s+" if options.separator == " " else options.separator,
        "decimal": options.decimal or ".",
        "encoding": options.encoding,
        "skiprows": layout.start,
        "dtype": {number: object for number in range(width) if not plain[number]},
        "na_values": {number: GAPS if plain[number] else [""] for number in range(width)},
    }
    with (
        _Watched(source) as file,
        warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning),
    ):
        try:
            frame = pd.read_csv(
                file,
                header=None,
                names=range(width),
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                **settings,
            )
        except pd.errors.ParserError as error:
            if line := re.search(r"fields in line (\d+)", str(error)):
                raise too_many_cells(int(line[1]), layout.width) from error
            raise InputError("A quote opens and never closes. The file may be cut off.") from error
    columns: list[Column] = []
    for _, series in frame.items():
        if series.dtype.kind in "iuf":
            columns.append(PlainColumn(series.to_numpy()))
        else:
            checkpoint()
            codes, distinct = pd.factorize(series.to_numpy(object), use_na_sentinel=False)
            written = [float(c) if type(c) in (int, float) else str(c) for c in distinct]
            columns.append(WrittenColumn(np.asarray(codes), written))
    return columns
