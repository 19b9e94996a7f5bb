"""What the mouse is doing in a figure."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt

from pcaviz.drawing.handles import Handle
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.drawing.theme import EM

REACH = 0.9 * EM  # how near on the page the mouse must be to something to take hold of it


@dataclass(frozen=True)
class Pointer:
    """The position of the mouse in one pane, and how it was pressed."""

    placed: PlacedPane
    page: np.ndarray  # the position in page coordinates
    secondary: bool = False  # the right button
    shift: bool = False
    double: bool = False

    @property
    def pane(self) -> str:
        return self.placed.pane.name

    @property
    def spot(self) -> np.ndarray:
        """Return the position in the pane's data coordinates."""
        return self.placed.frame.to_data(self.page)

    def kept_in_view(self, spot: np.ndarray) -> np.ndarray:
        """Clip a data point to just inside the plot, so that what is dragged stays in sight."""
        left, right, bottom, top = self.placed.frame.box
        margin = self.reach / 2
        return np.clip(spot, [left + margin, bottom + margin], [right - margin, top - margin])

    @property
    def reach(self) -> float:
        """Return REACH in the data units of the horizontal axis."""
        return float(REACH / abs(self.placed.frame.scale[0]))

    @property
    def reaches(self) -> np.ndarray:
        """Return REACH in the data units of each axis."""
        return REACH / np.abs(self.placed.frame.scale)

    @property
    def picked(self) -> int | None:
        """Return the number of the item that the pane finds under the mouse, if any."""
        return self.placed.pane.pick(self.spot) if self.placed.pane.pick else None


@dataclass(frozen=True)
class Drag:
    """What to call as the mouse moves with its button down, and when it is released."""

    move: Callable[[Pointer], object] = lambda pointer: None
    end: Callable[[], object] = lambda: None
    # These marks follow the pointer at once, even while a move is held back.
    sketch: Callable[[Pointer], list[Mark]] | None = None
    waits_for_rest: bool = True  # with a sketch, whether a move is made only when the pointer rests


def cursor_for(handle: Handle | None) -> Qt.CursorShape:
    """Return the cursor that shows whether a part of a figure is clicked, dragged or reworded."""
    if handle is None:
        return Qt.CursorShape.ArrowCursor
    if handle.symbol:
        return Qt.CursorShape.PointingHandCursor
    return Qt.CursorShape.OpenHandCursor if handle.moves else Qt.CursorShape.IBeamCursor
