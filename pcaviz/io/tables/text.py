"""Reads tables from text: the first rows show the layout, and pandas parses a long remainder."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO

from pcaviz.io import limits
from pcaviz.io.meaning.roles import Declared
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import Table
from pcaviz.io.tables.dialect import find_separator, padded_width, split_lines, without_padding
from pcaviz.io.tables.grid import table_of_columns, table_of_rows, usual_decimal
from pcaviz.io.tables.layout import find_layout
from pcaviz.io.tables.orange import orange_header
from pcaviz.io.tables.symmetric import matrix_in
from pcaviz.io.tables.transposed import must_transpose, transposed_table
from pcaviz.support.errors import InputError, decoding
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr

HEAD_BYTES = 1 << 18
STRETCH = 1 << 20
# A transposed table counts as long at this many times the size of its head. A shorter one is read
# before pandas would have loaded.
LONG_TRANSPOSED = 4
# The encodings that spreadsheets and editors save in. Free to choose any, chardet takes the price
# "£16.42" for the Thai "ฃ16.42".
WESTERN = "ascii utf-8 utf-8-sig cp1252".split()
ALPHABETS = [*WESTERN, *"cp1250 cp1251 cp1253 cp1254".split()]
ENCODINGS = [*ALPHABETS, *"utf-16 utf-16-le utf-16-be utf-32 cp932 cp949 gb18030 big5".split()]
# Bytes that may be East Asian letters, which take two each and do not stand within Latin words.
# Without this test, the heading "Temp °C;Größe µm" is read as Korean.
WIDE_LETTERS = re.compile(
    rb"[\x81-\x83]|[\x80-\xff]{4}|(?<![a-zA-Z\x80-\xff])[\x80-\xff]{2,3}(?![a-z])"
)
# A £ or ¥ beside a digit. Without this test, "£454.37" under "Région;Coût" is read as "Ł454.37".
PRICE = re.compile(rb"(?<![\x80-\xff\w])[\xa3\xa5] ?\d|\d ?\xa3(?![\x80-\xff])")
# A lone sign such as €, ° or ². Without this test, "Area m²" over prices in € is read as "Area m˛".
SYMBOL = re.compile(
    rb"(?<![\x80-\xff])[\x80\x89\x92\x96\xa0\xa3\xa5\xb0-\xb2\xb5\xb7\xd7](?![\x80-\xff])"
)


def read_text(source: Source) -> Table:
    """Read a table from delimited text, working out whatever the options leave open.

    A short table is read cell by cell, and a long one is parsed by pandas. Either may have its
    samples in columns, and is then transposed.
    """
    size = source.size()
    limits.check_text(size)
    options = source.options
    options = replace(options, encoding=options.encoding or _guess_encoding(source))
    try:
        with io.TextIOWrapper(source.open(), options.encoding, newline="") as text:
            head = text.readlines(HEAD_BYTES)
            head += islice(text, 30 + (options.header or 0) + (options.skip_rows or 0))
            separator = options.separator or find_separator(head)
            if matrix := _matrix_in_text(source, options, separator, head):
                return matrix
            options = replace(options, separator=separator)
            rows = list(split_lines(head, separator))
            orange = orange_header(rows, options)
            options = orange.options
            all_rows = _split_rows(_with_progress(head, text, size), separator)
            padded = padded_width(rows) if separator == "\t" else 0
            if padded:
                all_rows = (without_padding(row, padded) for row in all_rows)
            if must_transpose(rows, options):
                if not padded and size > LONG_TRANSPOSED * sum(map(len, head)):
                    table = _long_transposed_table(source, head, rows, options)
                    if table is not None:
                        return table
                return transposed_table(source.name, all_rows, options)
            if padded or sum(map(len, head)) < HEAD_BYTES:
                table = table_of_rows(source.name, list(all_rows), options, declared=orange.roles)
                return table.with_orders(orange.orders)
        return _long_table(source, head, rows, options, orange.roles).with_orders(orange.orders)
    except (UnicodeError, LookupError) as error:
        if isinstance(error, KeyError | IndexError):
            raise
        raise InputError(
            tr("It is not text in the encoding {encoding}.", encoding=options.encoding)
        ) from error
    except csv.Error as error:
        raise InputError(
            tr("It cannot be split into cells: is a quote left open? ({error})", error=error)
        ) from error


def _matrix_in_text(
    source: Source, options: ReadOptions, likeliest: str, head: list[str]
) -> Table | None:
    """Return the correlation or covariance matrix that the text holds, if it holds one.

    Stars and ragged rows mislead the search for a separator, so the others are tried too.
    """
    start = "".join(head[:5])
    separators = [mark for mark in dict.fromkeys([likeliest, *"\t;, "]) if mark in start]
    if "\t" in start and " " in separators:  # it would lose the blank cells between tabs
        separators.remove(" ")
    for separator in [options.separator] if options.separator else separators:
        with io.TextIOWrapper(source.open(), options.encoding, newline="") as text:
            rows = split_lines(text, separator)
            if matrix := matrix_in(source.name, rows, replace(options, separator=separator)):
                return matrix
    return None


def _long_table(
    source: Source, head: list[str], rows: list[list[str]], options: ReadOptions, declared: Declared
) -> Table:
    """Find the layout from the first rows, and have pandas parse the whole table."""
    from pcaviz.io.tables.bulk import parse_bulk

    layout = find_layout(rows, options)
    options = replace(options, decimal=options.decimal or usual_decimal(rows, layout))
    columns = parse_bulk(source, head, rows, layout, options)
    return table_of_columns(source.name, columns, layout, options, declared=declared)


def _long_transposed_table(
    source: Source, head: list[str], rows: list[list[str]], options: ReadOptions
) -> Table | None:
    """Call `long_transposed_table`, which is imported late because it loads pandas."""
    from pcaviz.io.tables.long_transposed import long_transposed_table

    return long_transposed_table(source, head, rows, options)


def _guess_encoding(source: Source) -> str:
    """Guess the encoding, by asking chardet about the first stretch that is not plain ASCII."""
    with source.open() as file, decoding(tr("a gzip file")):
        while (chunk := file.read(STRETCH)).isascii() and b"\0" not in chunk[:100]:
            if not chunk:
                return "utf-8"
            limits.check_text(file.tell())
            checkpoint()
        chunk += file.readline(STRETCH)  # so as not to end within a letter
    import chardet

    if b"\0" not in chunk[:100]:
        chunk = b"\n".join(line for line in chunk.splitlines() if not line.isascii())
    encoding = chardet.detect(chunk, include_encodings=_possible_encodings(chunk))["encoding"]
    if encoding is None:
        raise InputError(
            tr("It is not a kind of file that pcaviz reads: a table, array or picture.")
        )
    return encoding.lower()


def _possible_encodings(text: bytes) -> list[str]:
    """Return the encodings that chardet may choose from for this text.

    A short table has too few letters for chardet alone, and a price whose sign is misread is no
    longer a number.
    """
    if b"\0" in text[:100]:
        return ENCODINGS
    if SYMBOL.sub(b"", text).isascii():
        return WESTERN
    if PRICE.search(text):
        return [*WESTERN, "cp1253", "cp1254"]
    return ENCODINGS if WIDE_LETTERS.search(text) else ALPHABETS


def _with_progress(head: list[str], rest: IO[str], size: int) -> Iterator[str]:
    """Yield the lines of the head and then of the rest, reporting progress."""
    yield from head
    done = 0
    while lines := rest.readlines(STRETCH):
        done += sum(map(len, lines))
        checkpoint(min(done / max(size, 1), 1))
        yield from lines


def _split_rows(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    """Split lines into rows of cells, and refuse a quote that never closes."""
    # A quote that is never closed would swallow the rest of the file, and this last line too.
    ended = (line if line[-1] in "\r\n" else line + "\n" for line in lines)
    rows = split_lines(chain(ended, ["end"]), separator)
    number, last = 1, next(rows)
    for row in rows:
        yield last
        number, last = number + 1, row
    if last != ["end"]:
        raise InputError(tr("A quote opens in row {row} and never closes.", row=number))
