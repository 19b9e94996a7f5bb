"""Lines, arrows and bars, in a pane's data coordinates. Widths are in units of the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF
from shiboken6 import VoidPtr

from pcaviz.drawing.frame import Frame
from pcaviz.drawing.surface import FAR, Surface
from pcaviz.drawing.theme import Colour

Point = np.ndarray | tuple[float, float]


class Mark(Protocol):
    """Anything that can paint itself in a pane. The frame maps its data onto the page."""

    def paint(self, surface: Surface, frame: Frame) -> None: ...


def polygon_of(page: np.ndarray) -> QPolygonF:
    """Convert an array of page positions to a Qt polygon.

    Its memory is filled directly, since making each point is far slower.
    """
    polygon = QPolygonF()
    polygon.resize(len(page))
    if len(page):
        memory: Any = VoidPtr(polygon.data(), 16 * len(page), True)  # type: ignore[call-arg, arg-type]
        np.frombuffer(memory)[:] = page.clip(-FAR, FAR).ravel()
    return polygon


@dataclass(frozen=True)
class Line:
    """A mark that joins points in order, and may fill the shape that they enclose."""

    points: np.ndarray
    colour: Colour
    width: float = 2.5
    dashed: bool = False
    fill: float = 0  # the opacity of the inside

    def paint(self, surface: Surface, frame: Frame) -> None:
        if len(self.points) < 2:
            return
        page = frame.to_page(self.points)
        if len(page) > 200:  # points that share a spot on the page add only time
            cells = np.rint(page / (3 if surface.on_screen else 0.5))
            page = page[np.append(np.diff(cells, axis=0, prepend=np.inf).any(axis=1)[:-1], True)]
        if self.fill:
            surface.fill(self.colour, self.fill)
            with surface.unsmoothed():  # the outline hides its edge
                surface.painter.drawPolygon(polygon_of(page))
        if not self.width:
            return
        if surface.on_screen and not self.dashed:  # Qt is far quicker if it need not join them
            surface.stroke(self.colour, self.width, overlapping=True)
            surface.lines(page[:-1], page[1:])
        else:
            surface.stroke(self.colour, self.width, self.dashed)
            surface.painter.drawPolyline(polygon_of(page))


@dataclass(frozen=True)
class Segments:
    """A mark that draws a separate straight line from each start to its end."""

    starts: np.ndarray
    ends: np.ndarray
    colour: Colour
    width: float = 1.5
    dashed: bool = False
    opacity: float = 1
    # These two matter only to a transition between figures.
    rows: np.ndarray | None = None  # which of the data's rows the lines belong to, if only some
    grows: bool = False  # whether each is drawn out from its start when it first appears

    def paint(self, surface: Surface, frame: Frame) -> None:
        hairlines = len(self.starts) > 150 and surface.on_screen  # they are many times quicker
        surface.stroke(self.colour, 0 if hairlines else self.width, self.dashed, self.opacity)
        surface.lines(frame.to_page(self.starts), frame.to_page(self.ends))


@dataclass(frozen=True)
class Whiskers:
    """A mark that draws a line from each start to its end, with a short bar across both."""

    starts: np.ndarray
    ends: np.ndarray
    across: Point  # half of a bar, in units of the page
    colour: Colour = "ink"

    def paint(self, surface: Surface, frame: Frame) -> None:
        starts, ends = frame.to_page(self.starts), frame.to_page(self.ends)
        tips = np.vstack([starts, ends])
        surface.stroke(self.colour, 1.6)
        surface.lines(
            np.vstack([starts, tips - self.across]), np.vstack([ends, tips + self.across])
        )


@dataclass(frozen=True)
class InfiniteLine:
    """A mark that draws an endless straight line, through a point and along a direction."""

    through: Point
    along: Point
    colour: Colour
    width: float = 1.5
    dashed: bool = False

    def paint(self, surface: Surface, frame: Frame) -> None:
        area, along = frame.area, np.asarray(self.along) * frame.scale
        along, start = along / np.hypot(*along), frame.to_page(self.through)
        middle = np.array([area.left + area.width / 2, area.top + area.height / 2])
        nearest = start + (middle - start) @ along * along
        reach = np.hypot(area.width, area.height) / 2
        surface.stroke(self.colour, self.width, self.dashed)
        surface.lines(nearest[None] - reach * along, nearest + reach * along)


@dataclass(frozen=True)
class Arrow:
    start: Point
    end: Point
    colour: Colour
    width: float = 4
    shaft: bool = True
    dashed: bool = False

    def paint(self, surface: Surface, frame: Frame) -> None:
        start, tip = frame.to_page(self.start), frame.to_page(self.end)
        if (length := np.hypot(*(tip - start))) < 0.5 or length > FAR:
            return
        head = (tip - start) * min(6 + 3 * self.width, length) / length
        side = 0.42 * head[::-1] * [-1, 1]
        if self.shaft and self.width > 2:  # a rim keeps it visible over points of its own colour
            surface.stroke("paper", self.width + 2.5)
            surface.line(start, tip - 0.9 * head)
        if self.shaft:
            surface.stroke(self.colour, self.width, self.dashed)
            surface.line(start, tip - 0.9 * head)
        surface.fill(self.colour)
        surface.painter.drawPolygon(
            polygon_of(np.array([tip, tip - head + side, tip - head - side]))
        )


@dataclass(frozen=True)
class Bars:
    """A mark that draws filled rectangles."""

    boxes: np.ndarray  # a row of left, right, bottom and top for each
    colours: Sequence[Colour]  # one for all, or one each
    opacity: float | np.ndarray = 1
    outline: Colour | None = None

    def paint(self, surface: Surface, frame: Frame) -> None:
        corners = np.hstack([frame.to_page(self.boxes[:, pair]) for pair in ([0, 3], [1, 2])])
        opacities = np.broadcast_to(self.opacity, len(corners))
        for number, (x0, y0, x1, y1) in enumerate(corners.clip(-FAR, FAR).tolist()):
            if self.outline:
                surface.stroke(self.outline)
            else:
                surface.fill("paper")
            colour = self.colours[number % len(self.colours)]
            surface.painter.setBrush(surface.colour(colour, float(opacities[number])))
            surface.painter.drawRect(QRectF(QPointF(x0, y0), QPointF(x1, y1)).normalized())
