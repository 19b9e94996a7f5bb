"""The captions and the tables of numbers that go with a saved figure of Reconstruct."""

from pcaviz.reports.numbers import Tables, variance_tables
from pcaviz.views.reconstruct.result import ReconstructResult


def numbers(result: ReconstructResult) -> Tables:
    return variance_tables(result)
