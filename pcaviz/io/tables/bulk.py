"""Parses the rows of a long text table with pandas, which uses every core."""

import io
import re
import warnings
from collections.abc import Sequence
from functools import partial
from itertools import count

import numpy as np
import pandas as pd

from pcaviz.core.errors import InputError
from pcaviz.core.progress import checkpoint, stoppable
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.tables.cells import Row
from pcaviz.io.tables.columns import Column, PlainColumn, WrittenColumn, column_of
from pcaviz.io.tables.grid import too_many_cells
from pcaviz.io.tables.layout import Layout, first_rows

GAPS = ["", "NA", "NaN", "nan", "N/A", "null", "NULL", "?"]  # rarer marks go the slower way
SPARE_CELLS = 40


def parse_bulk(
    source: Source, rows: Sequence[Row], spaced: bool, layout: Layout, options: ReadOptions
) -> list[Column]:
    """All the columns of a table whose first rows are `rows`."""
    width, head = max(layout.width, *map(len, rows), 0), first_rows(rows)
    written = {n for n in range(width) if not _is_plain(head, n, options.decimal)}

    def parse(width: int) -> pd.DataFrame:
        return pd.read_csv(
            source.path.resolve() if source.pasted is None else io.BytesIO(source.pasted),
            compression="gzip" if source.is_gzipped() else None,
            encoding=options.encoding,
            sep=r"\s+" if options.separator == " " else options.separator,
            decimal=options.decimal or ".",
            header=None,
            names=range(width),
            skiprows=layout.start,
            skip_blank_lines=False,  # so that rows keep their numbers
            skipinitialspace=spaced,  # it halves the speed, so it is on only where it is needed
            dtype=dict.fromkeys(written, object) or None,
            keep_default_na=False,
            na_values={n: [] if n in written else GAPS for n in range(width)},
        )

    for attempt in count():
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = stoppable(partial(parse, width))
        except pd.errors.ParserError as error:
            if not (wider := re.search(r"fields in line (\d+), saw (\d+)", str(error))):
                raise InputError(
                    "A quote opens and never closes. The file may be cut off."
                ) from error
            if attempt > 2 or int(wider[2]) > width + SPARE_CELLS:
                raise too_many_cells(int(wider[1]), layout.width) from error
            width = int(wider[2])  # the long row may be only a comment or a footnote
            continue
        # If the first rows showed no decimal mark, then a later 1.500 must be judged as written.
        undecided = frame.select_dtypes("float").items() if options.decimal is None else ()
        if not (late := {n for n, series in undecided if (series % 1 > 0).any()}):
            break
        written |= late
    return [_column(series.to_numpy(), done / width) for done, series in frame.items()]


def _is_plain(head: Sequence[Row], column: int, decimal: str | None) -> bool:
    """Whether pandas may read the column's numbers. If not, it hands over the cells as written."""
    cells = [row[column] for row in head if column < len(row) and row[column] not in GAPS]
    if decimal is None and any("." in str(cell) for cell in cells):
        return False
    return isinstance(column_of(cells or ["0"], decimal or "."), PlainColumn)


def _column(values: np.ndarray, done: float) -> Column:
    checkpoint(done)
    if values.dtype.kind in "iuf":
        return PlainColumn(values)
    codes, distinct = pd.factorize(values)
    # Where a word comes late, the stretches before it have been read as numbers already.
    cells = [float(cell) if type(cell) in (int, float) else str(cell) for cell in distinct.tolist()]
    if (gaps := codes < 0).any():
        codes[gaps], cells = len(cells), [*cells, np.nan]
    return WrittenColumn(codes, cells)
