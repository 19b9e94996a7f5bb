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
    """Cells are one unit square. Each component fills its own column, and its own row."""

    low: np.ndarray
    high: np.ndarray
    layers: tuple[Coordinates, ...] = ()

    @property
    def cells(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.low)), 2))

    def across(self, axis: int, scores: np.ndarray) -> np.ndarray:
        return axis + self._within(axis, scores)

    def up(self, axis: int, scores: np.ndarray) -> np.ndarray:
        return len(self.low) - 1 - axis + self._within(axis, scores)

    def _within(self, axis: int, scores: np.ndarray) -> np.ndarray:
        low, span = self.low[axis], self.high[axis] - self.low[axis]
        return MARGIN + (1 - 2 * MARGIN) * (scores - low) / span if span else 0.5 + 0 * scores


@cached_with_owner(1)
def pair_grid(points: Coordinates) -> PairGrid:
    grid, scores, layers = PairGrid(points.low, points.high), points.values.T, []
    for x, y in grid.cells:
        if points.values.size > QUICK_ROWS:
            checkpoint()
        layers.append(
            Coordinates.of(np.array([grid.across(x, scores[x]), grid.up(y, scores[y])]).T)
        )
    return PairGrid(points.low, points.high, tuple(layers))
