"""A table of coloured cells, with names beside and above it, and a key to its colours."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from pcaviz.drawing.area import Area
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.marks import Bars, Mark, Point
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import LINE, Surface, fitted, text_width, wrapped
from pcaviz.drawing.theme import EM, Colour
from pcaviz.drawing.words import Text, Tooltip
from pcaviz.text.phrase import AnyText, giveaway

# Cells are tints of these over the theme's own ground, so that its ink can be read on them all.
BELOW, ABOVE, STRONGEST = "#2f80d0", "#e2502f", 0.85
TINTS = 40  # of each colour
SMALL = 0.85  # the size of the text
LEAST_CELL = 0.95 * EM  # the least room for a name
TALLEST_CELL, WIDEST_CELL = 4.4 * EM, 11 * EM
PAD, STRIPE = 0.4 * EM, 0.3 * EM
KEY_HEIGHT, KEY_STEPS = LINE + 0.5 * EM, 9


@dataclass(frozen=True)
class UprightText:
    """A mark that draws small text which reads upwards from a position in the data."""

    at: Point
    text: str

    def paint(self, surface: Surface, frame: Frame) -> None:
        x, y = frame.to_page(self.at)
        with surface.scaled(SMALL, x, y):
            surface.upright_text(0, -text_width(self.text) / 2, self.text)


@dataclass(frozen=True)
class TintedBoxes:
    """A mark that fills boxes with the colours for their levels."""

    boxes: np.ndarray  # a row of left, right, bottom and top for each
    levels: np.ndarray

    def paint(self, surface: Surface, frame: Frame) -> None:
        corners, far = (frame.to_page(self.boxes[:, pair]) for pair in ([0, 3], [1, 2]))
        places = np.hstack([corners, far - corners])
        tints = np.rint(TINTS * self.levels.clip(-1, 1))
        for tint in np.unique(tints).tolist():  # a brush for each box would be many times slower
            surface.fill(ABOVE if tint > 0 else BELOW, STRONGEST * abs(tint) / TINTS)
            surface.painter.drawRects([QRectF(*place) for place in places[tints == tint].tolist()])


@dataclass(frozen=True)
class Heatmap:
    """What a heatmap shows. Its cells are numbered line by line, from 0."""

    levels: np.ndarray  # from −1 for the strongest blue to 1 for the strongest red
    lines: Sequence[str]  # the names down the side
    columns: Sequence[str]
    key: tuple[AnyText, AnyText]  # what those two colours stand for
    texts: Callable[[int], Sequence[str]]  # a line's numbers, which are written if all fit
    tip: Callable[[int, int], list[str]]  # the tooltip for a line and a column
    notes: Sequence[AnyText] = ()  # these go under the key
    footings: Sequence[str] = ()  # a short text under each column
    footing_title: str = ""
    stripes: Sequence[Colour] = ()  # a colour over each column
    ringed: tuple[int, int] | None = None  # the line and column of a cell to outline
    square: bool = False
    signed: bool = True  # if not, the levels and the key start from 0


def fitting_heatmap(area: Area, most: int, make: Callable[[int], Heatmap]) -> Heatmap:
    """Return `make(n)` for the most lines, up to `most`, that all have room for their names."""
    count = min(most, max(int(area.height / LEAST_CELL), 2))
    while True:
        heatmap = make(count)
        fitting = int(count * _Layout(heatmap, area).cell[1] / LEAST_CELL)
        if count <= max(fitting, 2):
            return heatmap
        count = max(fitting, 2)


def heatmap_pane(name: str, area: Area, heatmap: Heatmap, label: str) -> Pane:
    """Return a heatmap's pane, in which a cell is one unit each way and y runs down."""
    layout, (lines, columns) = _Layout(heatmap, area), heatmap.levels.shape
    marks = [*layout.cells(), *layout.numbers(), *layout.names(), *layout.footer()]
    if heatmap.ringed:
        marks.append(_outline(*heatmap.ringed))

    def pick(spot: np.ndarray) -> int | None:
        """Return the number of the cell under the pointer."""
        column, line = map(math.floor, spot)
        return line * columns + column if 0 <= line < lines and 0 <= column < columns else None

    def hover(spot: np.ndarray, _reach: np.ndarray) -> dict[str, list[Mark]]:
        """Outline the cell under the pointer, and give its values."""
        if (cell := pick(spot)) is None:
            return {}
        line, column = divmod(cell, columns)
        return {name: [_outline(line, column), Tooltip(spot, heatmap.tip(line, column))]}

    return Pane(name, area, layout.box, marks, hover=hover, pick=pick, label=label, clipped=False)


def _outline(line: int, column: int) -> Mark:
    return Bars(np.array([[column, column + 1, line + 1, line]]), ["paper"], 0, outline="ink")


def _width(texts: Sequence[AnyText]) -> float:
    """Return the width of the widest of some small texts."""
    return SMALL * max((text_width(str(text)) for text in texts), default=0)


def _shortened(names: Sequence[str], width: float) -> list[str]:
    return list(map(str, fitted(tuple(names), width / SMALL)))


class _Layout:
    """Shares an area among a heatmap's cells, names, key and notes, and makes their marks."""

    def __init__(self, heatmap: Heatmap, area: Area) -> None:
        self.heatmap, self.area = heatmap, area
        lines, columns = heatmap.levels.shape
        self.lines = _shortened(heatmap.lines, min(0.3 * area.width, 14 * EM))
        left = _width([*self.lines, heatmap.footing_title]) + PAD
        widest = TALLEST_CELL if heatmap.square else WIDEST_CELL
        width = min(max(area.width - left, 1) / columns, widest)

        self.upright = width < min(_width(heatmap.columns) + PAD, 5 * EM)
        self.every = math.ceil(LEAST_CELL / width - 1e-9)  # in a crowd, only some are named
        tallest_name = max(0.2 * area.height, area.height - KEY_HEIGHT - (lines + 1) * 3 * EM)
        room = min(tallest_name, 10 * EM) if self.upright else width - PAD
        self.columns = _shortened(heatmap.columns[:: self.every], room)
        self.gap = PAD + STRIPE if heatmap.stripes else PAD  # between the names and the cells
        top = self.gap + (_width(self.columns) if self.upright else EM)

        self.footings = heatmap.footings[:: self.every]
        self.footings_upright = _width(self.footings) + PAD > width
        self.foot = LINE if self.footings else 0  # the height that they take
        if self.footings and self.footings_upright:
            self.foot = max(_width(self.footings) + PAD, LINE)
        self.notes = [
            line for note in heatmap.notes for line in wrapped(str(note), area.width / SMALL)
        ]
        below = KEY_HEIGHT + SMALL * LINE * len(self.notes) + self.foot
        height = min(max(area.height - top - below, 1) / lines, TALLEST_CELL)
        if heatmap.square:
            width = height = min(width, height)
        self.cell = width, height
        left += (area.width - left - columns * width) / 2
        top += (area.height - top - below - lines * height) / 2
        self.box = (
            -left / width,
            (area.width - left) / width,
            (area.height - top) / height,
            -top / height,
        )

    def cells(self) -> list[Mark]:
        """Return the coloured cells, with gaps between those that are large enough."""
        levels = self.heatmap.levels
        y, x = np.indices(levels.shape).reshape(2, -1)
        across, down = (0.7 / side if side > 0.7 * EM else 0 for side in self.cell)
        boxes = np.column_stack([x + across, x + 1 - across, y + 1 - down, y + down])
        ground = Bars(np.array([[0, levels.shape[1], len(levels), 0]]), ["panel"])
        return [ground, TintedBoxes(boxes, levels.ravel())]

    def numbers(self) -> list[Mark]:
        """Return each cell's number, or none if any is too wide."""
        marks: list[Mark] = []
        for line in range(len(self.lines)):
            texts = self.heatmap.texts(line)
            if _width(texts) + PAD / 2 > self.cell[0]:
                return []
            marks += (
                Text((column + 0.5, line + 0.5), giveaway(text), size=SMALL)
                for column, text in enumerate(texts)
            )
        return marks

    def names(self) -> list[Mark]:
        """Return the names of the lines and of the columns, and any stripes."""
        (width, height), stripes = self.cell, self.heatmap.stripes
        marks: list[Mark] = [
            Text((-PAD / width, line + 0.5), name, align=1, size=SMALL)
            for line, name in enumerate(self.lines)
        ]
        for number, name in enumerate(self.columns):
            at = (number * self.every + 0.5, -self.gap / height)
            level = Text(at, name, down=-0.4 * EM, size=SMALL)
            marks.append(UprightText(at, name) if self.upright else level)
        if stripes:
            low, high = -2 / height, -(2 + STRIPE) / height
            boxes = np.array([[n + 0.02, n + 0.98, low, high] for n in range(len(stripes))])
            marks.append(Bars(boxes, stripes))
        return marks

    def footer(self) -> list[Mark]:
        """Return what lies under the cells: any footings, then the key, then the notes."""
        (width, height), bottom = self.cell, len(self.lines)
        marks: list[Mark] = []

        def write(x: float, down: float, text: AnyText, align: float = 0.5) -> None:
            marks.append(Text((x, bottom), text, "muted", align, down, size=SMALL))

        down = KEY_HEIGHT - LINE / 2
        if self.footings:
            write(-PAD / width, 0.6 * LINE, self.heatmap.footing_title, 1)
            for number, text in enumerate(self.footings):
                x = number * self.every + 0.5
                if self.footings_upright:
                    marks.append(UprightText((x, bottom + self.foot / height), text))
                else:
                    write(x, 0.6 * LINE, giveaway(text))
            down += self.foot

        low, high = self.heatmap.key
        spare = self.area.width - _width([low]) - _width([high]) - 2 * PAD
        length, middle = min(max(spare, 2 * EM), 9 * EM), (self.box[0] + self.box[1]) / 2
        start = middle + (_width([low]) - _width([high]) - length) / 2 / width
        edges = np.linspace(start, start + length / width, KEY_STEPS + 1)
        y = bottom + (down + np.array([0.35, -0.35]) * EM) / height
        boxes = np.column_stack([edges[:-1], edges[1:], np.tile(y, (KEY_STEPS, 1))])
        levels = np.linspace(-1 if self.heatmap.signed else 0, 1, KEY_STEPS)
        marks += [Bars(boxes, ["panel"]), TintedBoxes(boxes, levels)]
        write(edges[0] - PAD / width, down, low, 1)
        write(edges[-1] + PAD / width, down, high, 0)
        for number, note in enumerate(self.notes, 1):
            write(middle, down + number * SMALL * LINE, note)
        return marks
