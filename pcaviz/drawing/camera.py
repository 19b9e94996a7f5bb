"""Projects a 3D view onto the page."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from pcaviz.core.geometry import turned
from pcaviz.drawing.marks import Mark, Segments
from pcaviz.drawing.names import Name, Names
from pcaviz.model.data.figure_edits import Box
from pcaviz.model.settings.view_settings import Turn
from pcaviz.text.phrase import AnyText

CORNERS = np.array(list(product((0, 1), repeat=3)))
# Pairs of corners that differ in one coordinate.
EDGES = np.array([(a, b) for a in range(8) for b in range(a) if (a ^ b) in (1, 2, 4)])


class Camera:
    """Projects the box between the corners `low` and `high`, as seen from a yaw and a pitch."""

    def __init__(self, low: np.ndarray, high: np.ndarray, turn: Turn) -> None:
        self.low, self.high = low, high
        self._matrix = turned(*turn)[:, :2]
        self._middle = (low + high) / 2 @ self._matrix

    def __call__(self, points: np.ndarray) -> np.ndarray:
        """Project 3D points to 2D, with the middle of the box at the origin."""
        return (self._matrix.T @ points.T).T - self._middle

    @property
    def box(self) -> Box:
        """Return 2D limits that hold the box at any yaw, so that it keeps its size as it turns."""
        half = (self.high - self.low) / 2
        wide, level = float(np.hypot(*half[:2])), abs(self._matrix[2, 1])
        tall = float(half[2] * level + wide * np.sqrt(max(1 - level**2, 0)))
        tall = max(tall, 0.5 * wide)
        return -1.04 * wide, 1.04 * wide, -1.04 * tall, 1.04 * tall

    def cage(self) -> Mark:
        """Return a mark that draws the twelve edges of the box."""
        corners = self(self.low + CORNERS * (self.high - self.low))
        return Segments(corners[EDGES[:, 0]], corners[EDGES[:, 1]], "muted", 1, opacity=0.4)

    def names(self, origin: np.ndarray, tips: np.ndarray, titles: Sequence[AnyText]) -> Names:
        """Return a mark that names the tips of 3D axes, on the side away from their origin."""
        ends, start = self(tips), self(origin)
        return Names(
            [
                Name(end, title, away=end - start, bold=True)
                for end, title in zip(ends, titles, strict=True)
            ]
        )
