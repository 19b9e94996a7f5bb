"""Reads a table whose samples are in columns, a row at a time, so that it may be very long."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

import numpy as np

from pcaviz.io import limits
from pcaviz.io.meaning.roles import Declared
from pcaviz.io.source import ReadOptions
from pcaviz.io.table import Table
from pcaviz.io.tables.cells import Kind, Row, censored_in, kind_of, text_of
from pcaviz.io.tables.columns import Column, column_of
from pcaviz.io.tables.grid import table_of_columns, table_of_rows, usual_decimal
from pcaviz.io.tables.layout import find_layout
from pcaviz.io.tables.orientation import (
    DESCRIPTOR,
    FEATURE_HEADING,
    ROWS,
    filled_rows,
    index_width,
    is_filled,
    samples_are_in_columns,
)
from pcaviz.io.tables.totals import without_total_feature
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import Phrase, nphrase
from pcaviz.text.wording import listed, shortened, tr


def table_either_way(
    name: str,
    rows: Sequence[Row],
    options: ReadOptions,
    numbers: np.ndarray | None = None,
    declared: Declared | None = None,
) -> Table:
    """Make a table of rows of cells, transposing it if its samples are in columns.

    `numbers` and `declared` are as for `table_of_rows`, and are not used if it is transposed.
    """
    if must_transpose(rows, options):
        return transposed_table(name, rows, options)
    return table_of_rows(name, rows, options, numbers, declared)


def must_transpose(head: Sequence[Row], options: ReadOptions) -> bool:
    """Tell whether the samples are in columns, from the options or else from the first rows.

    There is no guessing once the user has given a header row or rows to skip, since they have then
    looked at the file as it lies.
    """
    if options.transpose is None and options.header is None and options.skip_rows is None:
        return samples_are_in_columns(head)
    return bool(options.transpose)


def transposed_table(name: str, rows: Iterable[Row], options: ReadOptions) -> Table:
    """Make a table in which each of these rows has become a column."""
    rest = filter(is_filled, rows)
    transposer = Transposer(list(islice(rest, ROWS)), options)
    return without_total_feature(transposer.table(name, chain(transposer.head, rest)))


class Transposer:
    """Transposes a table, having learnt from its first rows which columns are samples."""

    def __init__(self, rows: Sequence[Row], options: ReadOptions) -> None:
        if not (head := filled_rows(rows)):
            raise InputError(tr("No numbers were found in it."))
        self.head = head
        self.name_column = index_width(head)  # any column before it only numbers the rows
        self.width = max(map(len, head[:ROWS])) - self.name_column
        self.described = _describing_columns([row[self.name_column :] for row in head[:ROWS]])
        corner = list(zip_longest(*map(self._as_column, head[:ROWS])))
        headed = options.transpose is None or FEATURE_HEADING.fullmatch(text_of(corner[0][0]))
        found = replace(options, header=1) if headed and options.header is None else options
        self.layout = find_layout(corner, found)
        decimal = options.decimal or usual_decimal(corner, self.layout)
        self.options = replace(options, transpose=True, decimal=decimal)
        self.kept = [n for n in range(self.layout.start, self.width) if n not in self.described]

    def table(self, name: str, rows: Iterable[Row]) -> Table:
        """Make a table with a column for each of these rows of the file."""
        header, names, columns = self.layout.header, [], list[Column]()
        for cells in map(self._as_column, rows):
            if not len(columns) % 500:
                checkpoint()
                limits.check_array((len(self.kept), len(columns)))
            names.append("" if header is None else text_of(cells[header]))
            columns.append(column_of([cells[n] for n in self.kept], self.options.decimal))
        named = None if header is None else tuple(names)
        notes = self.layout.notes + self._notes()
        layout = replace(self.layout, names=named, width=len(columns), notes=notes)
        numbers = np.array(self.kept) + self.name_column + 1
        return table_of_columns(name, columns, layout, self.options, numbers)

    def _as_column(self, row: Row) -> Row:
        """Return a row at the table's width, without its row number and its descriptions."""
        row = row[self.name_column :]
        cells = [*row, *[""] * (self.width - len(row))]
        if any(map(text_of, cells[self.width :])):
            raise InputError(
                tr(
                    "The row of “{name}” has more cells than the first rows.",
                    name=shortened(text_of(row[0])),
                )
            )
        for place in self.described:  # blanked and not removed, so the others keep their numbers
            cells[place] = ""
        return cells[: self.width]

    def _notes(self) -> tuple[Phrase, ...]:
        """Return a note that names the describing columns that were left out, if there are any."""
        headings = dict(enumerate(map(text_of, self.head[0][self.name_column :])))
        titles = [headings.get(n) or n + 1 for n in self.described]
        note = nphrase(
            "Left out {n} column that describes the features: {names}.",
            "Left out {n} columns that describe the features: {names}.",
            len(titles),
            names=listed(titles),
        )
        return (note,) if titles else ()


def _describing_columns(head: Sequence[Row]) -> list[int]:
    """Find the columns after the first that hold text, or have a heading such as "Length"."""

    def describes(heading: str, cells: Sequence[str | float]) -> bool:
        """Tell whether a column is mostly words, or has a heading that describes features."""
        kinds = [Kind.NUMBER if censored_in(cell) else kind_of(cell) for cell in cells]
        return kinds.count(Kind.WORD) > kinds.count(Kind.NUMBER) or bool(
            DESCRIPTOR.fullmatch(heading)
        )

    columns = enumerate(zip_longest(*head[:1], *head[1:][-30:], fillvalue=""))
    return [n for n, (first, *cells) in columns if n and describes(text_of(first), cells)]
