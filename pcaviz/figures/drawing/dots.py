"""Points as marks: symbols while they can be told apart, and a picture of their density beyond."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPixmap, QTransform

from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.brush import Brush
from pcaviz.figures.drawing.frame import Frame
from pcaviz.figures.drawing.raster import Raster
from pcaviz.figures.drawing.theme import Colour, Theme

MOST_SYMBOLS = 5000
CELL = 2.5  # the side of a density picture's cell, on the page
BLOCK_POINTS = 1 << 15
# Each shape, with the size at which it looks as heavy as the circle.
SHAPES = [("o", 1), ("s", 0.88), ("t1", 1.1), ("d", 1.35), ("+", 1.25), ("t", 1.1), ("x", 1.25)]


@dataclass(frozen=True)
class Style:
    colours: tuple[Colour, ...]
    size: float
    shapes: bool = False  # a shape for each colour, as well
    hollow: bool = False
    opacity: float = 1
    rim: Colour | None = "paper"

    def paint(self, brush: Brush, code: int, x: float, y: float) -> None:
        colour = self.colours[code]
        if self.hollow:
            brush.stroke(colour, max(self.size / 6, 1.2), opacity=self.opacity)
        else:
            brush.fill(colour, self.opacity)
            if self.rim and self.size > 6:
                brush.stroke(self.rim, self.size / 10, opacity=self.opacity)
                brush.painter.setBrush(brush.colour(colour, self.opacity))
        brush.painter.drawPath(_shape(code * self.shapes % len(SHAPES), self.size).translated(x, y))


@dataclass(frozen=True)
class Dots:
    points: np.ndarray
    colours: Sequence[Colour] = ("data",)
    codes: np.ndarray | None = None  # each point's colour, if there are several
    size: float | None = None  # None suits it to the number of points in view
    shapes: bool = False
    hollow: bool = False
    opacity: float = 0.9
    rim: Colour | None = "paper"

    def paint(self, brush: Brush, frame: Frame) -> None:
        points = self.points
        codes = np.zeros(len(points), np.uint8) if self.codes is None else self.codes
        if len(points) > MOST_SYMBOLS:
            cells, grid = _cells(points, frame)
            in_view = cells != grid[0] * grid[1]
            if np.count_nonzero(in_view) > MOST_SYMBOLS:
                self._paint_density(brush, frame.area, cells, grid)
                return
            points, codes = points[in_view], codes[in_view]
        page = frame.to_page(points).reshape(-1, 2)
        in_view = frame.holds(page, margin=12)
        page, codes = page[in_view], codes[in_view]
        size = self.size or dot_size(len(page), frame.area)
        style = Style(tuple(self.colours), size, self.shapes, self.hollow, self.opacity, self.rim)
        if len(self.colours) > 1:  # in file order, the last class would cover the others
            order = np.argsort(np.flatnonzero(in_view) * 0.6180339887 % 1)
            page, codes = page[order], codes[order]
        if brush.on_screen and len(page) > len(self.colours):
            _stamp(brush, style, page, codes)
        else:
            for (x, y), code in zip(page.tolist(), codes.tolist(), strict=True):
                style.paint(brush, code, x, y)

    def _paint_density(
        self, brush: Brush, area: Area, cells: np.ndarray, grid: tuple[int, int]
    ) -> None:
        """Each cell takes the mean colour of its points, so that no class hides another."""
        colours = np.array([brush.colour(colour).getRgb() for colour in self.colours], np.float32)
        size = grid[0] * grid[1]
        counts = np.bincount(cells, minlength=size + 1)[:size]
        occupied = np.flatnonzero(counts > 0)
        pixels = np.zeros((size, 4), np.uint8)
        if self.codes is None:
            pixels[occupied] = colours[0]
        else:
            # All three channels are summed at once, each in 21 bits of one integer.
            packed = (colours[:, :3].astype(np.int64) >> 3) @ [1, 1 << 21, 1 << 42]
            sums = np.zeros(size + 1, np.int64)
            np.add.at(sums, cells, packed.take(self.codes))
            channels = sums[occupied, None] >> [0, 21, 42] & (1 << 21) - 1
            means = 8 * channels / counts[occupied, None] + 4
            for place in np.flatnonzero(counts[occupied] >= 1 << 16):  # the sums overflow
                means[place] = colours[self.codes[cells == occupied[place]], :3].mean(axis=0)
            pixels[occupied, :3] = means
        crowding = np.log(counts[occupied], dtype=np.float32) / math.log(max(counts.max(), 2))
        pixels[occupied, 3] = 255 * min(self.opacity / 0.9, 1) * np.minimum(0.5 + 0.7 * crowding, 1)
        Raster(pixels.reshape(*grid, 4)).paint(brush, Frame(area, (0, grid[1], grid[0], 0)))


def dot_size(count: int, area: Area) -> float:
    room = math.sqrt(area.width * area.height / max(count, 1))
    return round(min(max(0.16 * room + 3.6, 4.5), 14))


@lru_cache(maxsize=256)
def _shape(number: int, size: float) -> QPainterPath:
    name, weight = SHAPES[number]
    return QTransform.fromScale(size * weight, size * weight).map(Symbols[name])


def _cells(points: np.ndarray, frame: Frame) -> tuple[np.ndarray, tuple[int, int]]:
    """Each point's cell in a grid over the frame, or one past the last if it is out of view."""
    left, right, bottom, top = frame.box
    rows, columns = (max(1, round(side / CELL)) for side in (frame.area.height, frame.area.width))
    cells = np.empty(len(points), np.intp)
    for start in range(0, len(points), BLOCK_POINTS):  # blocks stay in the cache
        part = slice(start, start + BLOCK_POINTS)
        x = (points[part, 0] - left) * (columns / (right - left))
        y = (points[part, 1] - top) * (rows / (bottom - top))
        outside = (x < 0) | (x >= columns) | (y < 0) | (y >= rows)
        np.floor(y, out=y)
        y *= columns
        y += np.floor(x, out=x)
        cells[part] = np.where(outside, rows * columns, y)
    return cells, (rows, columns)


def _stamp(brush: Brush, style: Style, page: np.ndarray, codes: np.ndarray) -> None:
    """On screen, each symbol is painted once and then copied."""
    atlas = _atlas(style, brush.theme, brush.resolution)
    side = atlas.height()
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(page))
    fields = fragments.ndarray()
    fields[:] = 0, 0, 0, 0, side, side, 1 / brush.resolution, 1 / brush.resolution, 0, 1
    fields[:, :2], fields[:, 2] = page, codes.astype(np.intp) * side
    brush.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, len(page) < 500)
    brush.painter.drawPixmapFragments(*fragments.drawargs(), QPixmap.fromImage(atlas))  # type: ignore[call-arg]


@lru_cache(maxsize=32)
def _atlas(style: Style, theme: Theme, resolution: float) -> QImage:
    side = math.ceil(1.5 * style.size * resolution) + 2
    image = QImage(side * len(style.colours), side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(resolution, resolution)
        brush, step = Brush(painter, theme, resolution, on_screen=False), side / resolution
        for code in range(len(style.colours)):
            style.paint(brush, code, (code + 0.5) * step, step / 2)
    return image
