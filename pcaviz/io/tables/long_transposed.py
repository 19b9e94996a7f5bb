"""Reads a long table whose samples are in columns: its start as usual, and the rest in bulk.

It exists for speed. A table of 30,000 genes by 60 samples is read about eight times as fast as by
`transposed_table` (0.2 s against 1.5 s, with pandas loaded), and counts take half the memory.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from pcaviz.io import limits
from pcaviz.io.meaning.roles import with_roles_guessed
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import Table, distinct
from pcaviz.io.tables.bulk import parse_bulk
from pcaviz.io.tables.cells import Row
from pcaviz.io.tables.columns import PlainColumn, WrittenColumn
from pcaviz.io.tables.layout import Layout
from pcaviz.io.tables.orientation import ROWS
from pcaviz.io.tables.totals import without_total_feature
from pcaviz.io.tables.transposed import Transposer
from pcaviz.support.threads import in_parallel
from pcaviz.text.phrase import phrase

OVERLAP_ROWS = 10  # so many rows of the head are left to show pandas what the columns hold


def long_transposed_table(
    source: Source, head: list[str], rows: Sequence[Row], options: ReadOptions
) -> Table | None:
    """Read and transpose a long table whose first lines are `head`, split as `rows`.

    Return None if the rest is not plain numbers beside names, and so must be read cell by cell.
    """
    cut = min(len(rows) - OVERLAP_ROWS, 2 * ROWS)
    transposer = Transposer(rows[:cut], options)
    start = transposer.table(source.name, transposer.head)
    if transposer.layout.header != 0 or len(start) != len(transposer.kept):
        return None
    layout = Layout(None, cut, None, transposer.name_column + transposer.width, ())
    decimal = transposer.options.decimal or ("." if options.separator == "," else None)
    options = replace(options, decimal=decimal)
    columns = parse_bulk(source, head, rows, layout, options, as_text=[transposer.name_column])
    columns = columns[transposer.name_column :]
    names, samples = columns[0], [columns[place] for place in transposer.kept]
    plain = all(isinstance(sample, PlainColumn) for sample in samples)
    has_extra_cells = any(column.kinds().any() for column in columns[transposer.width :])
    if not plain or not isinstance(names, WrittenColumn) or has_extra_cells:
        return None
    titles, filled = names.labels.texts(slice(None)), np.zeros(len(names.labels), bool)
    for sample in samples:
        if not filled.all():
            filled |= sample.kinds() > 0
    empty = [titles[row] for row in np.flatnonzero(~filled).tolist()]
    notes = [
        phrase("Left out the column “{title}”, which has no values.", title=t)
        for t in empty
        if t and t[0] != "#"
    ]
    kept = slice(None) if filled.all() else filled
    titles = list(compress(titles, filled.tolist()))
    numbers = _stacked(start.numbers, [sample.values(".") for sample in samples], kept, len(titles))
    table = replace(
        start,
        columns=distinct([t or f"column {n + 1}" for n, t in enumerate([*start.columns, *titles])]),
        numbers=numbers,
        positions=np.append(start.positions, range(start.numbers.shape[1], numbers.shape[1])),
        notes=(*start.notes, *notes),
    )
    unnamed = [0] if start.roles.row_names == 0 else []
    return without_total_feature(with_roles_guessed(table, unnamed))


def _stacked(
    start: np.ndarray, samples: list[np.ndarray], kept: np.ndarray | slice, count: int
) -> np.ndarray:
    """Return a matrix with a row for each sample: its row of `start`, then its `kept` values.

    `count` is how many values each sample keeps.
    """
    shape = (len(start), start.shape[1] + count)
    limits.check_array(shape)
    whole = not (start % 1).any() and all(sample.dtype.kind == "i" for sample in samples)
    small = whole and all(part.min() >= 0 and part.max() < 2**31 for part in (start, *samples))
    numbers = np.empty(shape, np.int32 if small else np.float64)  # counts take half the memory
    numbers[:, : start.shape[1]] = start

    def copy(rows: np.ndarray) -> None:
        """Copy the values of these samples into their rows of the matrix."""
        for row in rows.tolist():
            numbers[row, start.shape[1] :] = samples[row][kept]

    in_parallel(copy, np.array_split(np.arange(len(start)), 1 + numbers.size // 2_000_000))
    return numbers
