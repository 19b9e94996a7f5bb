"""Parses the rows of a long text table with pandas, which uses every core."""

import io
import re
import warnings
from collections.abc import Sequence
from functools import partial
from itertools import count, islice
from typing import Any

import numpy as np
import pandas as pd

from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.tables.cells import Row, is_surely_word
from pcaviz.io.tables.columns import Column, PlainColumn, WrittenColumn, column_of
from pcaviz.io.tables.dialect import split_lines
from pcaviz.io.tables.grid import too_many_cells
from pcaviz.io.tables.layout import Layout, first_rows
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.support.threads import in_parallel, stoppable
from pcaviz.text.wording import tr

GAPS = ["", "NA", "NaN", "nan", "N/A", "null", "NULL", "?"]  # rarer marks go the slower way
SPARE_CELLS = 40  # a comment or a footnote may have this many more cells than the table
WIDE = 1000  # with more columns than this, all of them share one list of gaps


def parse_bulk(
    source: Source,
    head: list[str],
    rows: Sequence[Row],
    layout: Layout,
    options: ReadOptions,
    as_text: Sequence[int] = (),
) -> list[Column]:
    """Parse all the columns of a table whose first lines are `head`, split as `rows`.

    The columns in `as_text` keep their spelling even if they look like numbers.
    """
    above, rows = rows[: layout.start], rows[layout.start :]
    width, first = max(layout.width, *map(len, rows), 0), first_rows(rows)
    kinds = {n: _text_dtype(first, n, options.decimal) for n in range(width)}
    written = {n: kind for n, kind in kinds.items() if kind} | dict.fromkeys(as_text, "object")
    wide = width > WIDE
    spaced = any(f"{options.separator} " in line for line in head[layout.start :])
    # pandas miscounts the rows that it skips if a line ends in CR alone, or within a cell.
    miscounts = any(line.endswith("\r") for line in head) or any(
        "\n" in str(cell) for row in above for cell in row
    )

    def parse(width: int, **changes: Any) -> pd.DataFrame:
        """Run pandas over the rows under the header, with `changes` to its arguments."""
        # A list of gaps for each column takes about 12 kB, in each chunk.
        gaps = GAPS if wide else {n: [] if n in written else GAPS for n in range(width)}
        read = partial(
            pd.read_csv,
            sep=r"\s+" if options.separator == " " else options.separator,
            decimal=options.decimal or ".",
            header=None,
            names=range(width),
            skip_blank_lines=False,  # so that rows keep their numbers
            skipinitialspace=spaced,  # it halves the speed, so it is on only where it is needed
            dtype=written or None,
            keep_default_na=False,
            na_values=gaps,
            low_memory=not wide,
        )
        if miscounts:
            with io.TextIOWrapper(source.open(), options.encoding) as text:
                list(islice(split_lines(text, options.separator or ","), layout.start))
                return read(text, **changes)
        return read(
            source.path.resolve() if source.pasted is None else io.BytesIO(source.pasted),
            compression="gzip" if source.is_gzipped() else None,
            encoding=options.encoding,
            skiprows=layout.start,
            **changes,
        )

    for attempt in count():
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = stoppable(partial(parse, width))
        except pd.errors.ParserError as error:
            if not (wider := re.search(r"fields in line (\d+), saw (\d+)", str(error))):
                raise InputError(
                    tr("A quote opens and never closes. The file may be cut off.")
                ) from error
            if attempt > 2 or int(wider[2]) > width + SPARE_CELLS:
                raise too_many_cells(int(wider[1]), layout.width) from error
            width = int(wider[2])  # the long row may be only a comment or a footnote
            continue
        # If the first rows showed no decimal mark, then a later 1.500 must be judged as written.
        undecided = frame.select_dtypes("float").items() if options.decimal is None else ()
        with_fractions = {n for n, series in undecided if (series % 1 > 0).any()}
        if not with_fractions:
            break
        written |= dict.fromkeys(with_fractions, "object")
    if not wide:
        return in_parallel(_column, [series for _, series in frame.items()])
    # The one list of gaps has also blanked text, such as the country code NA.
    blanked = [n for n in written if frame[n].isna().any()]
    again = stoppable(partial(parse, width, usecols=blanked, na_filter=False)) if blanked else {}
    columns = []
    for n, series in frame.items():
        checkpoint(n / width)
        columns.append(_column(again.get(n, series)))
    return columns


def _text_dtype(head: Sequence[Row], column: int, decimal: str | None) -> str | None:
    """Return the pandas type that keeps a column as written, or None if it is plain numbers."""
    cells = [str(row[column]) for row in head if column < len(row) and row[column] not in GAPS]
    undecided = decimal is None and any("." in cell for cell in cells)
    if not undecided and isinstance(column_of(cells or ["0"], decimal or "."), PlainColumn):
        return None
    # Categories spare making a string for each row, but keep their spelling only beside a word.
    words = {cell.strip().lower() for cell in cells if is_surely_word(cell)} - {"true", "false"}
    return "category" if 0 < len(words) < len(cells) / 4 else "object"


@np.errstate(all="ignore")  # as in `read`, whose setting does not reach other threads
def _column(series: pd.Series) -> Column:
    """Convert a column that pandas has parsed to a `PlainColumn` or a `WrittenColumn`."""
    if series.dtype.kind in "iuf":
        return PlainColumn(series.to_numpy())
    if series.dtype == "category":
        codes = series.cat.codes.to_numpy(np.intp)
        distinct = series.cat.categories
    else:
        codes, distinct = pd.factorize(series.to_numpy())
    cells = distinct.tolist()
    if pd.api.types.infer_dtype(distinct) != "string":
        # Where a word comes late, the stretches before it have been read as numbers already.
        cells = [float(cell) if type(cell) in (int, float) else str(cell) for cell in cells]
    if (gaps := codes < 0).any():
        codes, cells = np.where(gaps, len(cells), codes), [*cells, np.nan]
    return WrittenColumn(codes, cells)
