"""The tables of numbers that go with a saved figure of Reconstruct."""

from pcaviz.reports.numbers import Tables, variance_tables
from pcaviz.views.reconstruct.result import ReconstructResult


def variance_numbers(result: ReconstructResult) -> Tables:
    """Return the table of each component's variance."""
    return variance_tables(result)
