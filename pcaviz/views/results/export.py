"""The captions and the tables of numbers that go with a saved figure of Results."""

from pcaviz.reports.numbers import Tables
from pcaviz.views.results.result import ResultsResult


def numbers(result: ResultsResult) -> Tables:
    return {result.state.mode: result.shown.for_files.table(result.shown.order)}
