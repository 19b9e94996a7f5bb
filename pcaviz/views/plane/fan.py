"""The fan of Plane: the line of PC1 in each resample of the points."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from pcaviz.core.intervals import Intervals
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.core.resampling import Depth
from pcaviz.core.rotation import Basis
from pcaviz.core.tally import Tally, tally_of
from pcaviz.model.analysis.bootstrap import refits_of, stages_of
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.setup import TableSetup
from pcaviz.support.cache import cached_with_owner


@dataclass(frozen=True, eq=False)
class Fan:
    """Each resample's PC1 as a line, in the normalised units of the whole sample."""

    means: np.ndarray
    directions: np.ndarray  # of length 1, or 0 for a resample in which nothing varies
    tally: Tally

    def __add__(self, other: "Fan") -> "Fan":
        means = np.vstack([self.means, other.means])
        return Fan(means, np.vstack([self.directions, other.directions]), self.tally + other.tally)

    def spread_about(self, line: np.ndarray) -> float:
        """Return the angle, in degrees, within which 95% of the lines lie of this unit vector."""
        cosines = np.abs(self.directions @ line).clip(max=1)
        return float(np.degrees(np.quantile(np.arccos(cosines), 0.95, method="higher")))

    def intervals(self, pca: PCA) -> Intervals:
        """Return what the resamples say of the eigenvalues."""
        return Intervals(Basis.of(pca), (), self.tally)


def fans_of(data: TableSetup, dataset: Dataset, pca: PCA) -> Iterator[Fan | None]:
    """Yield the fan with ever more lines. None stands for the stage before any resample."""
    parts = []
    for stage in stages_of(data, dataset):
        if stage:
            parts.append(_part_of_fan(dataset, pca, data.preparation, stage, data.bootstrap))
        yield reduce(add, parts) if parts else None


@cached_with_owner(8)
def _part_of_fan(
    dataset: Dataset, pca: PCA, preparation: Preparation, resamples: range, out_of: int
) -> Fan:
    parts = []
    for refits in refits_of(dataset, pca, preparation, Depth(pca.rank, 1), resamples, out_of):
        directions = refits.patterns[:, 0] * refits.scales
        lengths = np.linalg.norm(directions, axis=1, keepdims=True)
        directions /= np.where(lengths, lengths, 1)
        parts.append(Fan(refits.means, directions, tally_of(refits, Basis.of(pca), ())))
    return reduce(add, parts)
