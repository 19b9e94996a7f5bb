"""The captions and the tables of numbers that go with a saved figure of Two routes."""

import numpy as np

from pcaviz.reports.numbers import Tables, component_table, number_table, variance_tables
from pcaviz.views.routes.result import RoutesResult


def numbers(result: RoutesResult) -> Tables:
    if result.svd:
        return {"singular-values": component_table("s", result.svd.s)}
    if not result.laps:
        return variance_tables(result)
    times = [np.median(lap.seconds[1], axis=1) for lap in result.laps]
    return {
        "seconds": number_table(
            "rows", [lap.rows for lap in result.laps], ["covariance", "Gram"], times
        )
    }
