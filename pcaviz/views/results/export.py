"""The table on show in Results, as it is saved."""

from pcaviz.io.results import ResultTable
from pcaviz.reports.numbers import Tables
from pcaviz.reports.tables import table_of
from pcaviz.views.results.result import ResultsResult, RowTableResult


def table_on_show(result: ResultsResult) -> ResultTable:
    """Return the whole table in its present order. Unsorted, the rows line up with the source."""
    if isinstance(result, RowTableResult) and result.shown.sorted_by is None:
        return table_of(result, "row-table", result.k)
    return result.shown.for_files.table(result.shown.order)


def numbers(result: ResultsResult) -> Tables:
    """Return the table on show, under the name of its tab."""
    return {result.state.mode: table_on_show(result)}
