"""Every pair of a few components, as the cells of one plot."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.data.rows import QUICK_ROWS
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint

MARGIN = 0.09  # of a cell, around its points


@dataclass(frozen=True, eq=False)
class PairGrid:
    """A grid of unit squares, in which each component is stretched to fill its column and row."""

    low: np.ndarray  # the least score on each component
    high: np.ndarray
    layers: tuple[Coordinates, ...] = ()  # for each cell, where every row is drawn

    @property
    def cells(self) -> list[tuple[int, int]]:
        """Return each cell's pair of components, as the one across and the one up."""
        return list(combinations(range(len(self.low)), 2))

    def across(self, axis: int, scores: np.ndarray) -> np.ndarray:
        """Return the x on the grid of scores on a component, in that component's column."""
        return axis + self._within_cell(axis, scores)

    def up(self, axis: int, scores: np.ndarray) -> np.ndarray:
        """Return the y on the grid of scores on a component, in that component's row."""
        return len(self.low) - 1 - axis + self._within_cell(axis, scores)

    def _within_cell(self, axis: int, scores: np.ndarray) -> np.ndarray:
        """Return how far through a cell each score lies, from 0 to 1."""
        low, span = self.low[axis], self.high[axis] - self.low[axis]
        if not span:
            return np.full_like(scores, 0.5, float)
        return MARGIN + (1 - 2 * MARGIN) * (scores - low) / span


@cached_with_owner(1)
def pair_grid(points: Coordinates) -> PairGrid:
    """Return the grid for these scores, with every row placed in every cell."""
    grid, scores, layers = PairGrid(points.low, points.high), points.values.T, []
    for x, y in grid.cells:
        if points.values.size > QUICK_ROWS:
            checkpoint()
        layers.append(
            Coordinates.of(np.array([grid.across(x, scores[x]), grid.up(y, scores[y])]).T)
        )
    return PairGrid(points.low, points.high, tuple(layers))
