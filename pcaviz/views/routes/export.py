"""The tables of numbers that go with a saved figure of Two routes."""

import numpy as np

from pcaviz.reports.numbers import Tables, component_table, number_table, variance_tables
from pcaviz.views.routes.result import RaceResult, RoutesResult, SvdResult


def variance_numbers(result: RoutesResult) -> Tables:
    """Return the table of each component's variance."""
    return variance_tables(result)


def svd_numbers(result: SvdResult) -> Tables:
    """Return the table of singular values."""
    return {"singular-values": component_table("s", result.svd.s)}


def race_numbers(result: RaceResult) -> Tables:
    """Return each route's median time for the whole PCA, or the variances before the first lap."""
    if not result.laps:
        return variance_tables(result)
    times = [np.median(lap.seconds[1], axis=1) for lap in result.laps]
    return {
        "seconds": number_table(
            "rows", [lap.rows for lap in result.laps], ["covariance", "Gram"], times
        )
    }
