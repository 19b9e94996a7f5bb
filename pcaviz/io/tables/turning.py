"""Reads a table whose samples are in columns, a row at a time, so that it may be very long."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import listed, ntr, shortened, tr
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
    is_filled,
    samples_are_in_columns,
)


def table_either_way(
    name: str,
    rows: Sequence[Row],
    options: ReadOptions,
    numbers: np.ndarray | None = None,
    declared: Declared | None = None,
) -> Table:
    """The last two only matter to a table that needs no turning."""
    if must_turn(rows, options):
        return turned_table(name, rows, options)
    return table_of_rows(name, rows, options, numbers, declared)


def must_turn(head: Sequence[Row], options: ReadOptions) -> bool:
    """Someone who has given the header's row has looked at the file as it lies."""
    if options.transpose is None and options.header is None and options.skip_rows is None:
        return samples_are_in_columns(head)
    return bool(options.transpose)


def turned_table(name: str, rows: Iterable[Row], options: ReadOptions) -> Table:
    rest = filter(is_filled, rows)
    if not (head := filled_rows(list(islice(rest, ROWS)))):
        raise InputError(tr("No numbers were found in it."))
    described, width = _describing_columns(head), max(map(len, head))

    def as_column(row: Row) -> Row:
        cells = [*row, *[""] * (width - len(row))]
        if any(map(text_of, cells[width:])):
            raise InputError(
                tr(
                    "The row of “{name}” has more cells than the first rows.",
                    name=shortened(text_of(row[0])),
                )
            )
        for place in described:  # blanked and not removed, so that the others keep their numbers
            cells[place] = ""
        return cells[:width]

    corner = list(zip_longest(*map(as_column, head)))
    headed = options.transpose is None or FEATURE_HEADING.fullmatch(text_of(head[0][0]))
    found = replace(options, header=1) if headed and options.header is None else options
    layout = find_layout(corner, found)
    options = replace(
        options, transpose=True, decimal=options.decimal or usual_decimal(corner, layout)
    )
    kept = [n for n in range(layout.start, width) if n not in described]
    names, columns = [], list[Column]()
    for cells in map(as_column, chain(head, rest)):
        if not len(columns) % 500:
            checkpoint()
            limits.check_array((len(kept), len(columns)))
        names.append("" if layout.header is None else text_of(cells[layout.header]))
        columns.append(column_of([cells[n] for n in kept], options.decimal))
    notes = layout.notes
    if described:
        titles = [text_of(head[0][n]) if n < len(head[0]) else "" for n in described]
        notes += (
            ntr(
                "Left out {n} column that describes the features: {names}.",
                "Left out {n} columns that describe the features: {names}.",
                len(titles),
                names=listed([title or n + 1 for n, title in zip(described, titles, strict=True)]),
            ),
        )
    named = None if layout.header is None else tuple(names)
    layout = replace(layout, names=named, width=len(columns), notes=notes)
    return table_of_columns(name, columns, layout, options, np.array(kept) + 1)


def _describing_columns(head: Sequence[Row]) -> list[int]:
    """Those after the first that hold text, or have a heading such as "Length" or "m/z"."""

    def describes(heading: str, cells: Sequence[str | float]) -> bool:
        kinds = list(map(kind_of, cells))
        return kinds.count(Kind.WORD) > kinds.count(Kind.NUMBER) or bool(
            DESCRIPTOR.fullmatch(heading)
        )

    columns = enumerate(zip_longest(*head[:1], *head[1:][-30:], fillvalue=""))
    return [n for n, (first, *cells) in columns if n and describes(text_of(first), cells)]
