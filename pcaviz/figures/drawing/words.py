"""Marks made of text. Users' text is only ever painted as plain text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.brush import LINE, Brush, elided, rect_of, text_width
from pcaviz.figures.drawing.frame import Frame
from pcaviz.figures.drawing.marks import Point
from pcaviz.figures.drawing.raster import Raster
from pcaviz.figures.drawing.theme import EM, Colour

NEAR = 7
# The places that a name tries, as a distance from its point and a turn from the side it prefers.
AROUND = [(NEAR, turn * np.pi / 4) for turn in (0, 1, -1, 2, -2, 3, -3, 4)]
OUTWARD = [
    (reach, turn * np.pi / 8)
    for reach in (NEAR, 24, 44, 68, 96)
    for turn in (0, 1, -1, 2, -2, 3, -3, 4, -4)
] + AROUND


@dataclass(frozen=True)
class Text:
    at: Point
    text: str
    colour: Colour = "ink"
    align: float = 0.5
    down: float = 0  # units of the page
    bold: bool = False

    def paint(self, brush: Brush, frame: Frame) -> None:
        x, y = frame.to_page(self.at)
        brush.text(x, y + self.down, self.text, self.colour, self.align, self.bold)


@dataclass(frozen=True)
class Name:
    at: Point
    text: str
    colour: Colour = "ink"
    away: Point = (1, 0)  # the side that it would rather be on
    bold: bool = False
    pointing: bool = True  # it names the tip of a line, and so keeps to the far side of it


@dataclass(frozen=True)
class Names:
    """Labels beside points. Each takes a free side, or is left out: none overlaps or is cut."""

    names: Sequence[Name]

    def paint(self, brush: Brush, frame: Frame) -> None:
        spots = [frame.to_page(name.at) for name in self.names]
        taken = [QRectF(x - 3, y - 3, 6, 6) for x, y in spots]
        for name, spot in zip(self.names, spots, strict=True):
            text = elided(name.text, 14 * EM, name.bold)
            size = np.array([text_width(text, name.bold) + 6, EM + 2])
            wish = np.arctan2(*(np.asarray(name.away) * frame.scale)[::-1])
            for reach, turn in (
                (OUTWARD if name.pointing else AROUND) if frame.holds(spot, 1) else ()
            ):
                side = np.array([np.cos(wish + turn), np.sin(wish + turn)])
                middle = spot + reach * side + size / 2 * side / np.abs(side).max()
                box = QRectF(*(middle - size / 2), *size)
                if rect_of(frame.area).contains(box) and not any(map(box.intersects, taken)):
                    taken.append(box)
                    if reach > NEAR:
                        brush.stroke("muted", 1, opacity=0.7)
                        brush.line(spot, spot + reach * side)
                    brush.fill("paper", 0.8 * name.pointing)
                    brush.painter.drawRoundedRect(box, 4, 4)
                    brush.text(middle[0], middle[1], text, name.colour, 0.5, name.bold)
                    break


@dataclass(frozen=True)
class Tip:
    """A card beside the pointer. Its first line is its heading."""

    at: Point
    lines: Sequence[str]
    picture: np.ndarray | None = None

    def paint(self, brush: Brush, frame: Frame) -> None:
        lines = [elided(line, 26 * EM, bold=True) for line in self.lines]
        side = 0 if self.picture is None else 6 * EM
        width = max(side, *(text_width(line, n == 0) for n, line in enumerate(lines))) + EM
        height = len(lines) * LINE + side + EM * (0.9 if side else 0.6)
        x, y = frame.to_page(self.at)
        x = x + EM if x + EM + width < frame.area.right else max(x - EM - width, 2)
        y = y - EM - height if y - EM - height > 0 else y + EM
        brush.stroke("muted")
        brush.painter.setBrush(brush.colour("paper", 0.96))
        brush.painter.drawRoundedRect(QRectF(x, y, width, height), 6, 6)
        for n, line in enumerate(lines):
            brush.text(x + EM / 2, y + 0.3 * EM + (n + 0.5) * LINE, line, bold=n == 0)
        if self.picture is not None:
            rows, columns = self.picture.shape[:2]
            area = Area(x + EM / 2, y + height - side - EM / 2, width - EM, side).fitted(
                columns / rows
            )
            Raster(self.picture).paint(brush, Frame(area, (0, columns, rows, 0)))
