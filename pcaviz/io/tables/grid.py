"""Makes a table of rows of cells, from text or from a workbook."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io import limits
from pcaviz.io.meaning.roles import Declared, with_meaning
from pcaviz.io.source import ReadOptions
from pcaviz.io.table import Roles, Stray, Table, distinct
from pcaviz.io.tables.asides import find_asides
from pcaviz.io.tables.cells import Kind, Row, kind_of
from pcaviz.io.tables.censored import with_limits_applied
from pcaviz.io.tables.columns import Column, WrittenColumn, column_of, decimal_mark
from pcaviz.io.tables.layout import Layout, find_layout, first_rows
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.support.threads import in_parallel
from pcaviz.text.phrase import nphrase, phrase
from pcaviz.text.wording import listed, ntr, plural, tr

SAMPLED_COLUMNS = 2000  # at most this many are searched for the decimal mark
SKIPPED = {
    "text": plural("Skipped {n} row of text: {rows}.", "Skipped {n} rows of text: {rows}."),
    "totals": plural("Skipped {n} row of totals: {rows}.", "Skipped {n} rows of totals: {rows}."),
}


def table_of_rows(
    name: str,
    rows: Sequence[Row],
    options: ReadOptions,
    numbers: np.ndarray | None = None,
    declared: Declared | None = None,
) -> Table:
    """Make a table of rows of cells, finding its header, its decimal mark and its roles.

    `numbers` are what messages call the rows, if they do not simply count from 1. `declared` holds
    the roles that the file itself gives to columns.
    """
    layout = find_layout(rows, options)
    options = replace(options, decimal=options.decimal or usual_decimal(rows, layout))
    columns: list[Column] = []
    for cells in zip_longest(*rows[layout.start :], fillvalue=""):
        checkpoint(len(columns) / max(layout.width, len(columns) + 1))
        columns.append(column_of(cells, options.decimal))
    lines = None if numbers is None else numbers[layout.start :]
    return table_of_columns(name, columns, layout, options, lines, declared)


def usual_decimal(rows: Sequence[Row], layout: Layout) -> str | None:
    """Return the decimal mark that the first rows show, or None if they show none or both."""
    head = zip_longest(*first_rows(rows, layout.start)[layout.start :], fillvalue="")
    telling = (cells for cells in head if not all(str(cell).isdigit() for cell in cells))
    return _shared_mark(map(column_of, islice(telling, SAMPLED_COLUMNS)))


def _shared_mark(columns: Iterable[Column]) -> str | None:
    """Return the decimal mark that the columns of numbers show, or None for none or both."""
    written = (column for column in columns if isinstance(column, WrittenColumn))
    marks = {
        column.evidence(slice(None)).mark for column in written if column.holds_numbers(slice(None))
    }
    marks.discard(None)
    return marks.pop() if len(marks) == 1 else None


def table_of_columns(
    name: str,
    columns: list[Column],
    layout: Layout,
    options: ReadOptions,
    lines: np.ndarray | None = None,
    declared: Declared | None = None,
) -> Table:
    """Leave out the rows that are not samples, and sort the columns into numbers and text."""
    if not columns:
        raise InputError(tr("There are no rows under its header."))
    options = replace(options, decimal=options.decimal or _shared_mark(columns))
    length = len(columns[0].kinds())
    lines = np.arange(length) + layout.start + 1 if lines is None else lines
    asides = find_asides(columns, layout, length, options.decimal or ".")
    keep = ~np.logical_or.reduce(list(asides.values()))
    rows = slice(None) if keep.all() else np.flatnonzero(keep)
    notes = list(layout.notes)
    for kind in SKIPPED:
        left_out = lines[asides[kind]]
        if len(left_out):
            notes.append(nphrase(*SKIPPED[kind], len(left_out), rows=listed(left_out.tolist())))

    builder, names = _TableBuilder(rows, lines[rows], options), layout.names or ()
    for number, column in enumerate(columns):
        checkpoint()
        kinds = column.kinds()[rows]
        title = names[number] if number < len(names) else ""
        if number >= layout.width and kinds.any():
            raise too_many_cells(int(lines[rows][np.flatnonzero(kinds)[0]]), layout.width)
        if (kinds >= np.uint8(Kind.NUMBER)).any():
            builder.add(title, column, kinds)
        elif title:
            notes.append(phrase("Left out the column “{title}”, which has no values.", title=title))
    table = builder.table(name, has_header=layout.names is not None)
    if options.separator:
        _refuse_swallowed_rows(columns, lines, table.numbers.shape[1], options.separator)
    header = 0 if layout.header is None else layout.header + 1
    understood = replace(
        options, decimal=options.decimal or ".", header=header, skip_rows=layout.start - header
    )
    unnamed = [n for n, title in enumerate(builder.titles) if not title and names]
    if options.transpose and _heads_an_axis(builder.titles):
        unnamed = [0]
    table = replace(table, notes=tuple(notes), understood=understood)
    return with_meaning(with_limits_applied(table, options.detection_limit), unnamed, declared)


def _heads_an_axis(titles: list[str]) -> bool:
    """Tell whether the titles are a word and then numbers, as in "nm, 400, 410".

    In a transposed table, the column under that word holds the samples' names.
    """
    first, *others = map(kind_of, titles[:5])
    return first == Kind.WORD and set(others) == {Kind.NUMBER}


def too_many_cells(line: int, width: int) -> InputError:
    """Return the error for a row that has more cells than the table is wide."""
    return InputError(
        ntr(
            "Row {row} has more than the {n} cell of the other rows. A cell that holds the"
            " separator needs quotes.",
            "Row {row} has more than the {n} cells of the other rows. A cell that holds the"
            " separator needs quotes.",
            width,
            row=line,
        )
    )


def _refuse_swallowed_rows(
    columns: list[Column], lines: np.ndarray, numeric: int, separator: str
) -> None:
    """Raise an error if a cell seems to contain whole rows of `numeric` numbers.

    Two stray quotes, such as ditto marks, make one cell of all the rows between them.
    """
    for column in columns:
        if not isinstance(column, WrittenColumn):
            continue
        for row, cell in column.cells_of_several_lines().items():
            parts = [line.split(separator) for line in cell.splitlines()[:3] if separator in line]
            if any(list(map(kind_of, cells)).count(Kind.NUMBER) >= numeric for cells in parts):
                raise InputError(
                    tr("A stray quote in row {row} joins it to the rows below.", row=lines[row])
                )


class _TableBuilder:
    """Collects the columns of a table one by one."""

    def __init__(self, rows: np.ndarray | slice, lines: np.ndarray, options: ReadOptions) -> None:
        self.rows, self.lines, self.options = rows, lines, options
        self.titles: list[str] = []
        self.positions: list[int] = []
        self.numbers: list[np.ndarray] = []
        self.texts: dict[int, Labels] = {}
        self.strays: dict[int, Stray] = {}

    def add(self, title: str, column: Column, kinds: np.ndarray) -> None:
        """Add a column as numbers, text or both, and record any words among its numbers."""
        number = len(self.titles)
        self.titles.append(title)
        numeric = not isinstance(column, WrittenColumn) or column.holds_numbers(self.rows)
        self.positions.append(len(self.numbers) if numeric else -1)
        if not isinstance(column, WrittenColumn):
            self.numbers.append(column.values(".")[self.rows])
            return
        self.texts[number] = column.labels.take(self.rows).compacted()
        if numeric:
            evidence, usual = column.evidence(self.rows), self.options.decimal
            mark = decimal_mark(title or str(number + 1), evidence, usual, self.options.separator)
            self.numbers.append(column.values(mark)[self.rows])
            stray_rows = np.flatnonzero(np.isnan(self.numbers[-1]) & (kinds >= Kind.NUMBER))
            if len(stray_rows):
                word = self.texts[number][stray_rows[0]]
                self.strays[number] = Stray(int(self.lines[stray_rows[0]]), word, len(stray_rows))

    def table(self, name: str, has_header: bool) -> Table:
        """Return the table of the columns that were added. It has no roles yet."""
        shape = (len(self.lines), len(self.numbers))
        limits.check_array(shape)
        numbers: np.ndarray = np.empty(shape, self._dtype(), order="F")

        def copy(positions: np.ndarray) -> None:
            """Copy the columns at these positions into the matrix."""
            for position in positions.tolist():
                numbers[:, position] = self.numbers[position]

        in_parallel(copy, np.array_split(np.arange(shape[1]), 1 + numbers.size // 2_000_000))
        blank = "column " if has_header else "x"
        titles = distinct([title or f"{blank}{n + 1}" for n, title in enumerate(self.titles)])
        return Table(
            name, titles, numbers, np.array(self.positions, int), self.texts, Roles(()), self.strays
        )

    def _dtype(self) -> type:
        """Return uint8 if every number fits a byte, as pixels do, or else float64."""
        for values in self.numbers:
            if any((part.astype(np.uint8) != part).any() for part in (values[:100], values)):
                return np.float64
        return np.uint8
