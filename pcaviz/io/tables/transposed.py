"""Reads a table whose samples are in columns, a row at a time, so that it may be very long."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

import numpy as np

from pcaviz.io import limits
from pcaviz.io.meaning.roles import Declared
from pcaviz.io.source import ReadOptions
from pcaviz.io.table import Table
from pcaviz.io.tables.cells import Kind, Row, kind_of, text_of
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
from pcaviz.text.wording import listed, ntr, shortened, tr


def table_either_way(
    name: str,
    rows: Sequence[Row],
    options: ReadOptions,
    numbers: np.ndarray | None = None,
    declared: Declared | None = None,
) -> Table:
    """The last two only matter to a table that needs no turning."""
    if must_transpose(rows, options):
        return transposed_table(name, rows, options)
    return table_of_rows(name, rows, options, numbers, declared)


def must_transpose(head: Sequence[Row], options: ReadOptions) -> bool:
    """Someone who has given the header's row has looked at the file as it lies."""
    if options.transpose is None and options.header is None and options.skip_rows is None:
        return samples_are_in_columns(head)
    return bool(options.transpose)


def transposed_table(name: str, rows: Iterable[Row], options: ReadOptions) -> Table:
    rest = filter(is_filled, rows)
    turning = Transposer(list(islice(rest, ROWS)), options)
    return without_total_feature(turning.table(name, chain(turning.head, rest)))


class Transposer:
    """What the first rows show: which columns are samples, and which name or describe features."""

    def __init__(self, rows: Sequence[Row], options: ReadOptions) -> None:
        if not (head := filled_rows(rows)):
            raise InputError(tr("No numbers were found in it."))
        self.head, self.first = head, index_width(head)  # row numbers describe nothing
        self.width = max(map(len, head[:ROWS])) - self.first
        self.described = _describing_columns([row[self.first :] for row in head[:ROWS]])
        corner = list(zip_longest(*map(self._as_column, head[:ROWS])))
        headed = options.transpose is None or FEATURE_HEADING.fullmatch(text_of(corner[0][0]))
        found = replace(options, header=1) if headed and options.header is None else options
        self.layout = find_layout(corner, found)
        decimal = options.decimal or usual_decimal(corner, self.layout)
        self.options = replace(options, transpose=True, decimal=decimal)
        self.kept = [n for n in range(self.layout.start, self.width) if n not in self.described]

    def table(self, name: str, rows: Iterable[Row]) -> Table:
        header, names, columns = self.layout.header, [], list[Column]()
        for cells in map(self._as_column, rows):
            if not len(columns) % 500:
                checkpoint()
                limits.check_array((len(self.kept), len(columns)))
            names.append("" if header is None else text_of(cells[header]))
            columns.append(column_of([cells[n] for n in self.kept], self.options.decimal))
        named, notes = None if header is None else tuple(names), self.layout.notes + self._notes()
        layout = replace(self.layout, names=named, width=len(columns), notes=notes)
        numbers = np.array(self.kept) + self.first + 1
        return table_of_columns(name, columns, layout, self.options, numbers)

    def _as_column(self, row: Row) -> Row:
        row = row[self.first :]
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

    def _notes(self) -> tuple[str, ...]:
        first = self.head[0][self.first :]
        titles = [(text_of(first[n]) if n < len(first) else "") or n + 1 for n in self.described]
        note = ntr(
            "Left out {n} column that describes the features: {names}.",
            "Left out {n} columns that describe the features: {names}.",
            len(titles),
            names=listed(titles),
        )
        return (note,) if titles else ()


def _describing_columns(head: Sequence[Row]) -> list[int]:
    """Those after the first that hold text, or have a heading such as "Length" or "m/z"."""

    def describes(heading: str, cells: Sequence[str | float]) -> bool:
        kinds = list(map(kind_of, cells))
        return kinds.count(Kind.WORD) > kinds.count(Kind.NUMBER) or bool(
            DESCRIPTOR.fullmatch(heading)
        )

    columns = enumerate(zip_longest(*head[:1], *head[1:][-30:], fillvalue=""))
    return [n for n, (first, *cells) in columns if n and describes(text_of(first), cells)]
