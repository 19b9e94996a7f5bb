"""The tables of numbers that go with a saved figure of Algebra."""

from pcaviz.reports.numbers import Tables, fit_tables
from pcaviz.views.algebra.result import AlgebraResult


def fit_numbers(result: AlgebraResult) -> Tables:
    """Return the tables of scores, loadings and variance for the first k components."""
    return fit_tables(result, result.k)
