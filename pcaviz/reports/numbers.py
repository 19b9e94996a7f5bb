"""The numbers behind a figure, as tables to save beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pcaviz.core.rotation import Basis
from pcaviz.io.results import ResultTable
from pcaviz.lessons.panels import LETTERS
from pcaviz.model.analysis.listings import Measure, lined_up, named
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.reports.multi_panel import Figure, MultiPanel
from pcaviz.reports.tables import clusters_of, is_possible, table_of
from pcaviz.text.wording import english

Tables = dict[str, ResultTable]


def numbers_beside(figure: Figure, path: Path) -> dict[Path, ResultTable]:
    """Return a figure's tables of numbers, by the CSV path that each gets beside the figure's."""
    if isinstance(figure, MultiPanel):
        results = {f"{LETTERS[n]}-": panel.result for n, panel in enumerate(figure.panels)}
    else:
        results = {"": figure}
    return {
        path.with_name(f"{path.stem}-{letter}{name}.csv"): table
        for letter, result in results.items()
        for name, table in result.state.tab.numbers(result).items()
    }


def number_table(
    heading: str, names: Sequence[object], columns: Sequence[str], values: Any
) -> ResultTable:
    """Make a table of values, with the rows' `names` in a first column under `heading`."""
    numbers = np.asarray(values, float).reshape(len(names), len(columns))
    return ResultTable(
        len(names), list(columns), numbers.__getitem__, {heading: named(list(map(str, names)))}
    )


def component_table(column: str, values: np.ndarray) -> ResultTable:
    """Make a table with one value for each component, numbered from 1."""
    return number_table("component", range(1, len(values) + 1), [column], values)


def row_table(
    result: AnalysisResult, columns: list[str], values: np.ndarray, beside: Sequence[str] = ()
) -> ResultTable:
    """Make a table of values for the rows on show, which lines up with the source.

    `beside` names further columns of the data to include, such as those that give colours or
    shapes.
    """
    data, rows = result.state.data, result.rows_placed(len(values))
    known = [data.table.columns.index(name) for name in beside if name in data.table.columns]
    measures = [Measure(columns, values.__getitem__)]
    return lined_up(data, rows, measures, known, clusters_of(result))


def variance_tables(result: AnalysisResult) -> Tables:
    """Return the variance table of the components on show, by its file's name."""
    return {"variance": table_of(result, "variance", result.components_shown)}


def fit_tables(result: AnalysisResult, k: int) -> Tables:
    """Return the tables of k scores, k loadings and the variance, by their files' names."""
    kinds = [kind for kind in ("scores", "loadings") if is_possible(kind, result.state.data)]
    tables = {kind: table_of(result, kind, k) for kind in kinds}
    return tables | variance_tables(result)


def level_tables(basis: Basis, axes: tuple[int, ...]) -> Tables:
    """Return the table of where any levels lie on these axes."""
    if not (levels := basis.pca.levels):
        return {}
    headings = [basis.name(axis, english) for axis in axes]
    means = basis.level_means(axes)
    return {"levels": number_table("level", levels.names, headings, means)}
