"""The columns that resampling adds to the tables of components and of features."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pcaviz.core.intervals import Interval, Intervals
from pcaviz.model.analysis.listings import SHARE_OF_VARIANCE, Listing, Measure, named
from pcaviz.text.wording import Say, msg, pc


def with_component_intervals(
    make: Callable[[Say], Listing], intervals: Intervals | None, say: Say
) -> Listing:
    """Make the table of components, with any intervals and the names of those that are tied."""
    listing = make(say)
    if intervals is None:
        return listing
    eigenvalues, shares, *others = listing.measures
    of_eigenvalues = _padded(intervals.eigenvalues.T, listing.length)
    of_shares = _padded(intervals.shares.T, listing.length)
    measures = [
        eigenvalues,
        Measure([say("eigenvalue low"), say("eigenvalue high")], of_eigenvalues.__getitem__),
        shares,
        Measure([say("share low"), say("share high")], of_shares.__getitem__, SHARE_OF_VARIANCE),
        *others,
    ]
    ties = [_tied_neighbours(intervals, axis, say) for axis in range(listing.length)]
    beside = listing.beside | ({say("too close to"): named(ties)} if any(ties) else {})
    return replace(listing, beside=beside, measures=measures)


def with_feature_intervals(
    make: Callable[[Say], Listing], intervals: Intervals | None, say: Say
) -> Listing:
    """Make the table of features, with any intervals. Supplementary columns get none."""
    listing = make(say)
    if intervals is None:
        return listing
    names = [intervals.basis.name(axis, say) for axis in intervals.axes]

    def measure(ends: Interval, *headings: str) -> Measure:
        """Return a column for the low end and one for the high, for each axis in turn."""
        values = ends.transpose(1, 2, 0).reshape(len(ends[0]), -1)
        headed = [say(heading, component=name) for name in names for heading in headings]
        return Measure(headed, _padded(values, listing.length).__getitem__, ".3f")

    correlations = measure(
        intervals.correlations,
        msg("correlation {component} low"),
        msg("correlation {component} high"),
    )
    loadings = measure(
        intervals.loadings, msg("loading {component} low"), msg("loading {component} high")
    )
    # They go before cos2 and the contributions, so as to be in sight beside what they qualify.
    return replace(
        listing, measures=[*listing.measures[:2], correlations, loadings, *listing.measures[2:]]
    )


def _tied_neighbours(intervals: Intervals, axis: int, say: Say) -> str:
    """Name the components just before and after this one that it cannot be told from."""
    examined = range(len(intervals.tied))
    near = [other for other in (axis - 1, axis + 1) if other in examined and axis in examined]
    return ", ".join(pc(other, say) for other in near if intervals.tied[axis, other])


def _padded(values: np.ndarray, length: int) -> np.ndarray:
    """Return the values with rows of blanks after them, to make up this length."""
    return np.pad(values, ((0, length - len(values)), (0, 0)), constant_values=np.nan)
