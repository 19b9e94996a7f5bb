"""What the pca command prints of the intervals from --bootstrap."""

import numpy as np

from pcaviz.core.intervals import Interval, Intervals
from pcaviz.text.wording import pc, percent, tr


def json_of_intervals(intervals: Intervals) -> dict[str, object]:
    """Return the intervals of the leading eigenvalues and shares, with null for those withheld."""

    def pairs(ends: Interval) -> list[list[float] | None]:
        return [None if np.isnan(pair).any() else pair.tolist() for pair in ends.T]

    return {
        "resamples": intervals.resamples,
        "eigenvalues": pairs(intervals.eigenvalues),
        "explained_variance_ratio": pairs(intervals.shares),
        "too_close_to_next": intervals.tied.diagonal(1).tolist(),
    }


def interval_lines(intervals: Intervals, k: int) -> list[str]:
    """Return a printed line for the intervals of each of the first k components that has them."""
    ends = np.vstack([intervals.eigenvalues, intervals.shares]).T[:k]
    return [
        tr(
            "The 95% intervals of {axis} are {low} to {high} for its eigenvalue, and {least} to"
            " {most} for its share.",
            axis=pc(axis),
            low=low,
            high=high,
            least=percent(least),
            most=percent(most),
        )
        for axis, (low, high, least, most) in enumerate(ends.tolist())
        if np.isfinite(low)
    ]
