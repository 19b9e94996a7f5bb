"""Rows as points on a few axes."""

from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.core.rotation import Basis
from pcaviz.model.data.all_rows import AllRows
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.settings import clamped
from pcaviz.text.phrase import Phrase


def axis_pair(x: int, y: int, count: int) -> tuple[int, int]:
    """Return two different axes out of `count`, as near as can be to those asked for."""
    x, y = clamped(x, 0, count - 1), clamped(y, 0, count - 1)
    return x, (y if y != x else (x + 1) % count)


def third_axis(z: int, pair: tuple[int, int], count: int) -> int:
    """Return the axis `z`, held in range, or if the pair has it the first that the pair lacks."""
    return next(axis for axis in (clamped(z, 0, count - 1), 0, 1, 2) if axis not in pair)


def component_name(pca: PCA, component: int) -> Phrase:
    """Return an unrotated component's name, with its share of the variance."""
    return Basis.of(pca).title(component)


@dataclass(frozen=True, eq=False)
class Coordinates:
    """Rows as points, with the box around them. Figures key their caches on one of these."""

    values: np.ndarray
    low: np.ndarray
    high: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray) -> "Coordinates":
        values = np.asfortranarray(values, np.float64)  # whole columns are what gets scanned
        if not len(values):  # a correlation or covariance matrix has no points
            return cls(values, *np.zeros((2, values.shape[1])))
        return cls(values, values.min(axis=0), values.max(axis=0))

    def first(self, count: int) -> "Coordinates":
        """Return the first so many points, in the same box.

        It is the same object each time, so that a crowd's density is counted once.
        """
        return self if count == len(self.values) else _first_points(self, count)

    def nearest(
        self, target: np.ndarray, within: np.ndarray | float, among: np.ndarray | None = None
    ) -> int | None:
        """Return the index of the point nearest the target, or None if none is `within` reach.

        Where the axes have unlike scales, `within` has a distance for each. `among` is a mask of
        the points that count.
        """
        (x, y), (across, up) = self.values.T[:2], np.broadcast_to(within, 2)
        near = np.flatnonzero((x >= target[0] - across) & (x <= target[0] + across))
        near = near if among is None else near[among[near]]
        gaps = np.hypot(
            x[near] - target[0], (y[near] - target[1]) * (1 if across == up else across / up)
        )
        return int(near[gaps.argmin()]) if len(near) and gaps.min() <= across else None


@cached_with_owner(1)
def _first_points(points: Coordinates, count: int) -> Coordinates:
    return replace(points, values=points.values[:count])


@cached_with_owner(6)
def scores_of(rows: AllRows, basis: Basis, axes: tuple[int, ...]) -> Coordinates:
    """Return the scores of all the rows on these axes."""
    weights = basis.weights(axes)
    return Coordinates.of(rows.stacked(lambda part: basis.pca.scores_on(part.values, weights)))
