"""Converts a data frame, whose columns have their types already, to a table."""

from dataclasses import replace
from itertools import chain
from numbers import Real

import numpy as np
import pandas as pd

from pcaviz.core.labels import Labels, plain
from pcaviz.io import limits
from pcaviz.io.meaning.roles import Declared, with_meaning
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import Roles, Table, distinct, positions_of
from pcaviz.io.tables.cells import Cell, Row
from pcaviz.io.tables.orientation import ROWS
from pcaviz.io.tables.transposed import must_transpose, transposed_table
from pcaviz.io.tables.value_labels import ValueLabels, unanswered_values
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import listed, tr

KINDS_OF_NUMBER = ("integer", "floating", "mixed-integer-float", "decimal")


def table_of_frame(
    source: Source,
    frame: pd.DataFrame,
    declared: Declared | None = None,
    value_labels: ValueLabels | None = None,
) -> Table:
    """Convert a data frame to a table and guess its roles, transposing it if need be.

    An index other than the default becomes the first columns. A column with `value_labels` is kept
    both as numbers and as words.
    """
    if frame.empty:
        raise InputError(tr("Its table is empty."))
    limits.check_array(frame.shape)
    titles = [str(title) for title in frame.columns]
    levels = 0
    if frame.index.name or not isinstance(frame.index, pd.RangeIndex):
        levels = frame.index.nlevels
        titles = [str(name or "") for name in frame.index.names] + titles
        frame = frame.reset_index(allow_duplicates=True)
    given = source.options
    options = ReadOptions(
        transpose=given.transpose, coding=given.coding, annotations=given.annotations
    )
    if must_transpose([titles, *map(_cells, frame[:ROWS].itertuples(index=False))], options):
        rows = map(_cells, frame.itertuples(index=False))
        table = transposed_table(
            source.name, chain([titles], rows), replace(options, header=1, transpose=True)
        )
        return replace(table, understood=replace(table.understood, header=None))
    numeric = np.array([kind.kind in "iuf" for kind in frame.dtypes])
    for column in np.flatnonzero(frame.dtypes == np.dtype(object)).tolist():
        # Some libraries give whole numbers this type as soon as one of them is missing.
        numeric[column] = pd.api.types.infer_dtype(frame.iloc[:, column]) in KINDS_OF_NUMBER
    numbers = frame.loc[:, numeric].to_numpy(np.float64, copy=bool(value_labels), na_value=np.nan)
    positions, texts = positions_of(numeric), {}
    unanswered = set[str]()
    for column, title in enumerate(titles):
        checkpoint(column / len(titles))
        if not numeric[column]:
            texts[column] = as_text(frame.iloc[:, column])
        elif words := (value_labels or {}).get(title):
            values, codes = np.unique(numbers[:, positions[column]], return_inverse=True)
            names = Labels.of_text([words.get(value, plain(value)) for value in values.tolist()])
            texts[column] = replace(names.take(codes), ordered=True)
            blank = unanswered_values(words)
            if (gaps := np.isin(numbers[:, positions[column]], blank)).any():
                numbers[gaps, positions[column]] = np.nan
                unanswered |= {words[value] for value in blank}
    columns = distinct([title or f"column {n + 1}" for n, title in enumerate(titles)])
    table = Table(source.name, columns, numbers, positions, texts, Roles(()), understood=options)
    if unanswered:
        note = phrase("Took these answers as missing: {names}.", names=listed(sorted(unanswered)))
        table = replace(table, notes=(note,))
    return with_meaning(table, range(levels), declared)


def as_text(series: pd.Series) -> Labels:
    """Return a series as text labels, keeping any order that its categories were given."""
    known = series.notna()
    # Lists and other objects have no hash, so they are spelled out first.
    codes, values = pd.factorize(series.astype(str) if series.dtype == object else series)
    names = Labels.of_text([*(str(value).strip() for value in values), ""])
    text = names.take(np.where(known, codes, len(values))).compacted()
    if not isinstance(series.dtype, pd.CategoricalDtype):
        return text
    levels = [str(level).strip() for level in series.cat.categories]
    # R and pandas sort the levels of a factor that was given no order.
    is_sorted = levels in (sorted(levels), sorted(levels, key=str.lower))
    by_default = is_sorted and not series.cat.ordered
    return text if by_default else text.in_order(levels)


def _cells(values: tuple[object, ...]) -> Row:
    """Convert a frame's row to cells: floats for numbers, "" for gaps, and text for the rest."""
    cells: list[Cell] = []
    for value in values:
        if pd.isna(value) is True:  # for a list, it gives an array
            cells.append("")
        elif isinstance(value, Real):
            cells.append(float(value))
        else:
            cells.append(str(value))
    return cells
