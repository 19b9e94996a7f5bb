"""The completed table: every feature in its own units, with the estimated cells marked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcaviz.io.results import Part, ResultTable
from pcaviz.io.table import distinct
from pcaviz.model.analysis.listings import Measure, lined_up
from pcaviz.model.data.all_rows import AllRows, all_rows_of
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.setup import TableSetup
from pcaviz.text.lists import comma_joined


def completed_table(data: TableSetup, columns: Sequence[int] = ()) -> ResultTable:
    """Return the table's rows with their gaps filled, and any other `columns` beside them.

    A column names the features that were estimated in each row. A workbook also shades those cells.
    """
    parts = all_rows_of(replace(data, projected=None)).parts
    rows = AllRows({use: part.given for use, part in parts.items()})
    features = next(iter(rows.parts.values())).features

    def lined(cells: np.ndarray) -> ResultTable:
        return lined_up(data, rows, [Measure(features, cells.__getitem__)], columns, marked=True)

    table, flags = lined(rows.stacked(lambda part: part.values)), lined(rows.stacked(_estimated))

    def shaded(lines: Part) -> np.ndarray:
        return np.asarray(flags.values(lines) == 1)

    def names(lines: Part) -> list[str]:
        return [comma_joined([features[n] for n in np.flatnonzero(row)]) for row in shaded(lines)]

    heading = distinct([*table.beside, *table.columns, "estimated"])[-1]
    beside = table.beside | {heading: names}
    return replace(table, beside=beside, shaded=shaded, image=data.subset.roles.image)


def _estimated(dataset: Dataset) -> np.ndarray:
    """Return a mask of the cells that are estimates, even if there are none."""
    return np.zeros(dataset.values.shape, bool) if dataset.estimated is None else dataset.estimated
