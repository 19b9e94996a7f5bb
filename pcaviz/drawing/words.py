"""Marks made of text. Text from the data is only ever painted as plain text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.handles import Editable
from pcaviz.drawing.marks import Arrow, Point
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.surface import LINE, Surface, elided, rect_of, text_width
from pcaviz.drawing.theme import EM, Colour
from pcaviz.text.markup import Printable
from pcaviz.text.phrase import AnyText


@dataclass(frozen=True)
class Text:
    """A mark that draws one line of text at a position in the data."""

    at: Point
    text: AnyText
    colour: Colour = "ink"
    align: float = 0.5
    down: float = 0  # an offset below `at`, in page units
    bold: bool = False
    size: float = 1

    def paint(self, surface: Surface, frame: Frame) -> None:
        x, y = frame.to_page(self.at)
        with surface.scaled(self.size, x, y + self.down):
            surface.text(0, 0, str(self.text), self.colour, self.align, self.bold)


@dataclass(frozen=True)
class Label:
    """A line of text at its place on the page."""

    x: float
    y: float
    text: Printable
    editable: Editable | None = None  # None if the user cannot reword it
    colour: Colour = "ink"
    align: float = 0.5
    bold: bool = False
    upright: bool = False

    @property
    def area(self) -> Area:
        width = text_width(self.text, self.bold)
        if self.upright:
            return Area(self.x - LINE / 2, self.y - width / 2, LINE, width)
        return Area(self.x - self.align * width, self.y - LINE / 2, width, LINE)

    def paint(self, surface: Surface) -> None:
        if self.upright:
            surface.upright_text(self.x, self.y, self.text)
        else:
            surface.text(self.x, self.y, self.text, self.colour, self.align, self.bold)


@dataclass(frozen=True)
class PlacedNote:
    """A user's note at its place on the page, with an arrow to `tip`."""

    text: Printable
    area: Area
    tip: np.ndarray

    def paint(self, surface: Surface, frame: Frame) -> None:
        if frame.holds(self.tip):
            start = frame.to_data(np.array(self.area.nearest(self.tip)))
            Arrow(start, frame.to_data(self.tip), "ink", 1.3).paint(surface, frame)
            surface.fill("paper", 0.85)
            surface.painter.drawRoundedRect(rect_of(self.area), 3, 3)
            surface.text(*self.area.middle, self.text, align=0.5)


@dataclass(frozen=True)
class Tooltip:
    """A tooltip: a card beside the pointer, whose first line is its heading."""

    at: Point
    lines: Sequence[str]
    picture: np.ndarray | None = None
    # For a large card: keep it in a top corner of the plot, clear of the pointer.
    cornered: bool = False

    def paint(self, surface: Surface, frame: Frame) -> None:
        lines = [elided(line, 26 * EM, bold=True) for line in self.lines]
        side = min(9 * EM, frame.area.height / 3) if self.cornered else 6 * EM
        side = 0 if self.picture is None else side
        width = max(side, *(text_width(line, n == 0) for n, line in enumerate(lines))) + EM
        height = len(lines) * LINE + side + EM * (0.9 if side else 0.6)
        x, y = frame.to_page(self.at)
        if self.cornered:
            area, in_the_way = frame.area, x < frame.area.left + width + 2 * EM
            x, y = area.right - width - 4 if in_the_way else area.left + 4, area.top + 4
        else:
            x = x + EM if x + EM + width < frame.area.right else max(x - EM - width, 2)
            y = y - EM - height if y - EM - height > 0 else y + EM
        surface.card(Area(x, y, width, height), "muted", 0.96)
        for n, line in enumerate(lines):
            surface.text(x + EM / 2, y + 0.3 * EM + (n + 0.5) * LINE, line, bold=n == 0)
        if self.picture is not None:
            rows, columns = self.picture.shape[:2]
            area = Area(x + EM / 2, y + height - side - EM / 2, width - EM, side).fitted(
                columns / rows
            )
            Raster(self.picture).paint(surface, Frame(area, (0, columns, rows, 0)))
