"""The borders between the cells of some centres."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.geometry import cell_borders
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.marks import Segments
from pcaviz.drawing.surface import Surface


@dataclass(frozen=True)
class CellBorders:
    """A mark that draws dashes where two centres are equally near, and nearer than the rest.

    It holds the centres, and not the lines, so that the borders stay true while centres move.
    """

    centres: np.ndarray
    reach: float  # how far a border runs if it meets no other

    def paint(self, surface: Surface, frame: Frame) -> None:
        borders = cell_borders(self.centres, self.reach)
        Segments(borders[:, 0], borders[:, 1], "muted", 1.5, dashed=True).paint(surface, frame)
