"""The table of numbers that goes with a saved figure of Results."""

from pcaviz.reports.numbers import Tables
from pcaviz.views.results.result import ResultsResult


def numbers(result: ResultsResult) -> Tables:
    """Return the whole table on show, in its present order, under the name of its tab."""
    return {result.state.mode: result.shown.for_files.table(result.shown.order)}
