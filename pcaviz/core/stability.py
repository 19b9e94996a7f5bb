"""Tells whether clusters come out again when the rows are resampled (Hennig, 2007)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaviz.core.matching import inherited_order, shared_rows
from pcaviz.core.points import BLOCK_DISTANCES, Points
from pcaviz.core.restarts import best_start
from pcaviz.core.starts import SEARCH_ITERATIONS, settled
from pcaviz.support.progress import blocks

STABLE = 0.75  # the usual least stability of a cluster that is worth interpreting
WAVERING = 0.2  # a row wavers if it changes cluster in more than this share of the resamples
DRAWN_ROWS, DRAWN_VALUES = (200, 2000), 2_000_000  # see `rows_to_draw`

# From columns' variances and means to what they are divided by.
Scales = Callable[[np.ndarray, np.ndarray], np.ndarray]


@dataclass(frozen=True, eq=False)
class Stability:
    """Totals over some resamples. Those of further resamples can be added to them."""

    resamples: int
    agreements: np.ndarray  # for each cluster, the sum of its Jaccard agreements
    changes: np.ndarray  # for each row, in how many resamples it was in another cluster

    def __add__(self, other: "Stability") -> "Stability":
        return Stability(
            self.resamples + other.resamples,
            self.agreements + other.agreements,
            self.changes + other.changes,
        )

    @property
    def of_clusters(self) -> np.ndarray:
        """Return each cluster's mean Jaccard agreement with its best match."""
        return self.agreements / self.resamples

    @cached_property
    def firm(self) -> np.ndarray:
        """Return a mask of the rows that seldom change cluster."""
        return self.changes <= WAVERING * self.resamples


def rows_to_draw(points: Points) -> int:
    """Return how many rows a resample draws: as many as there are, unless that would be slow."""
    return min(len(points), int(np.clip(DRAWN_VALUES // points.values.shape[1], *DRAWN_ROWS)))


def resampled(points: Points, labels: np.ndarray, k: int, scales: Scales, seed: int) -> Stability:
    """Scale one resample afresh, find its k clusters, and compare them with the rows' own.

    As in R's clusterboot, a row that is drawn twice is used once, and a cluster from which no row
    is drawn has an agreement of 0.
    """
    drawn = np.unique(np.random.default_rng(seed).integers(len(points), size=rows_to_draw(points)))
    values = points.values[drawn]
    mean, varies = values.mean(axis=0), np.ptp(values, axis=0) > 0
    stretch = np.where(varies, 1 / scales(values.var(axis=0), mean), 0)
    resample = Points((values - mean) * stretch)
    start = best_start(resample, k, seed)
    centres = settled(resample, start[None], SEARCH_ITERATIONS)[0][0]
    joined = np.empty(len(points), np.intp)  # even rows that were not drawn join a cluster
    for rows in blocks(len(points), max(64, BLOCK_DISTANCES // len(mean))):
        joined[rows] = Points((points.values[rows] - mean) * stretch).nearest(centres)
    shared = shared_rows(labels[drawn], joined[drawn], k)
    in_either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
    changed = inherited_order(labels, joined, k)[labels] != joined
    return Stability(1, (shared / np.maximum(in_either, 1)).max(axis=1), changed.astype(np.uint16))
