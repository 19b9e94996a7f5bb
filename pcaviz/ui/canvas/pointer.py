"""What the mouse is doing in a figure."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt

from pcaviz.drawing.handles import Handle
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.drawing.theme import EM

REACH = 0.9 * EM


@dataclass(frozen=True)
class Pointer:
    """The mouse, in one pane's data coordinates."""

    placed: PlacedPane
    page: np.ndarray
    secondary: bool = False
    shift: bool = False
    double: bool = False

    @property
    def pane(self) -> str:
        return self.placed.pane.name

    @property
    def spot(self) -> np.ndarray:
        return self.placed.frame.to_data(self.page)

    def kept_in_view(self, spot: np.ndarray) -> np.ndarray:
        """What is dragged past the edge of the plot stops there, and is not lost from sight."""
        left, right, bottom, top = self.placed.frame.box
        margin = self.reach / 2
        return np.clip(spot, [left + margin, bottom + margin], [right - margin, top - margin])

    @property
    def reach(self) -> float:
        return float(REACH / abs(self.placed.frame.scale[0]))

    @property
    def reaches(self) -> np.ndarray:
        """Along each axis."""
        return REACH / np.abs(self.placed.frame.scale)

    @property
    def picked(self) -> int | None:
        return self.placed.pane.pick(self.spot) if self.placed.pane.pick else None


@dataclass(frozen=True)
class Drag:
    move: Callable[[Pointer], object] = lambda pointer: None
    end: Callable[[], object] = lambda: None
    # If a move is slow and changes little, these marks follow the pointer until it rests.
    sketch: Callable[[Pointer], list[Mark]] | None = None


def cursor_for(handle: Handle | None) -> Qt.CursorShape:
    if handle is None:
        return Qt.CursorShape.ArrowCursor
    if handle.symbol:
        return Qt.CursorShape.PointingHandCursor
    return Qt.CursorShape.OpenHandCursor if handle.moves else Qt.CursorShape.IBeamCursor
