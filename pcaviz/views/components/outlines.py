"""The outlines of groups of points."""

import math

import numpy as np

from pcaviz.core.geometry import hull, normal_ellipse
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import giveaway, phrase

LEVEL = 0.95  # of the ellipses
# What each kind of outline stands for, in a caption.
MEANINGS = {
    "data": giveaway(phrase("Each ellipse holds 95% of a normal fit to its group")),
    "mean": giveaway(phrase("Each ellipse is a 95% confidence region for its group’s mean")),
    "hull": phrase("Each outline is the convex hull of its group"),
}


@cached_with_owner(2)
def outlines_of(points: Coordinates, groups: Labels, kind: str) -> dict[int, np.ndarray]:
    """Return the outline of each labelled group with three rows or more, by its code."""
    if len(groups) > 100_000 or kind == "hull":
        checkpoint()
    large = np.flatnonzero(groups.counts() > 2).tolist()
    return {
        code: _outline(points.values[groups.codes == code], kind)
        for code in large
        if groups.names[code] not in UNKNOWN
    }


def _outline(points: np.ndarray, kind: str) -> np.ndarray:
    """Return the points' convex hull, or a 95% ellipse for their mean or for the points."""
    if kind == "hull":
        return hull(points)
    n = len(points)
    # Hotelling's radius is a multiple of a quantile of F(2, n − 2), which has a closed form.
    hotelling = (n - 1) / n * ((1 - LEVEL) ** (-2 / (n - 2)) - 1)
    return normal_ellipse(points, hotelling if kind == "mean" else -2 * math.log(1 - LEVEL))
