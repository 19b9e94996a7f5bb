"""The completed table: every feature in its own units, with the estimated cells marked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcaviz.core.levels import Category
from pcaviz.io.results import Part, ResultTable, Texts
from pcaviz.io.table import Table, distinct
from pcaviz.model.analysis.listings import Measure, lined_up
from pcaviz.model.data.all_rows import AllRows, all_rows_of
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.setup import TableSetup
from pcaviz.text.lists import comma_joined


def completed_table(data: TableSetup, columns: Sequence[int] = ()) -> ResultTable:
    """Return the table's rows with their gaps filled, and any other `columns` beside them.

    A column names the features that were estimated in each row. A workbook also shades those cells.
    A category is a column of text, with the likeliest level in place of a blank.
    """
    parts = all_rows_of(replace(data, projected=None)).parts
    rows = AllRows({use: part.given for use, part in parts.items()})
    given = next(iter(rows.parts.values()))
    levels, features = given.levels, given.levels.column_names(given.features)

    def lined(headings: list[str], cells: np.ndarray) -> ResultTable:
        return lined_up(data, rows, [Measure(headings, cells.__getitem__)], columns, marked=True)

    values = rows.stacked(lambda part: part.values)
    table = lined(features[: levels.start], values[:, : levels.start])
    flags = lined(features, rows.stacked(_estimated)[:, levels.firsts()])

    def shaded(lines: Part) -> np.ndarray:
        return np.asarray(flags.values(lines) == 1)[:, : levels.start]

    def names(lines: Part) -> list[str]:
        marked = flags.values(lines) == 1
        return [comma_joined([features[n] for n in np.flatnonzero(row)]) for row in marked]

    beside = dict(table.beside)
    for own, span in zip(levels.categories, levels.spans, strict=True):
        likeliest = np.where(values[:, span].any(axis=1), values[:, span].argmax(axis=1), -1.0)
        codes = lined([own.name], likeliest[:, None]).values(slice(None))[:, 0]
        beside[own.name] = _texts_of(data.table, own, codes)
    beside[distinct([*beside, *table.columns, "estimated"])[-1]] = names
    return replace(table, beside=beside, shaded=shaded, image=data.subset.roles.image)


def _texts_of(table: Table, category: Category, codes: np.ndarray) -> Texts:
    """Name the level that each of the table's rows has in `codes`. NaN is a row that is not used.

    The code -1 is a level that was never fitted, which the table spells out.
    """
    column = table.columns.index(category.name)

    def text_of(row: int) -> str:
        if np.isnan(codes[row]):
            return ""
        return table.cell(row, column) if codes[row] < 0 else category.levels[int(codes[row])]

    return lambda lines: list(map(text_of, np.arange(len(codes))[lines].tolist()))


def _estimated(dataset: Dataset) -> np.ndarray:
    """Return a mask of the cells that are estimates, even if there are none."""
    return np.zeros(dataset.values.shape, bool) if dataset.estimated is None else dataset.estimated
