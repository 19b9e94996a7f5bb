"""The captions and the tables of numbers that go with a saved figure of Algebra."""

from pcaviz.reports.numbers import Tables, fit_tables
from pcaviz.views.algebra.result import AlgebraResult


def numbers(result: AlgebraResult) -> Tables:
    return fit_tables(result, result.k)
