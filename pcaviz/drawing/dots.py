"""Points as marks: symbols while they can be told apart, and a picture of their density beyond."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPixmap, QTransform

from pcaviz.drawing.area import Area
from pcaviz.drawing.density import Density
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.surface import Surface
from pcaviz.drawing.theme import Colour, Theme

MOST_SYMBOLS = 5000
USUAL_OPACITY = 0.9
PLUS = [(0.625, -0.125), (0.625, 0.125), (0.125, 0.125)]  # one arm of a plus sign
# The circle, then polygons that are sized to look as heavy. Each polygon is some corners, and
# the angles in degrees at which those corners are repeated.
SHAPES: list[tuple[Sequence[tuple[float, float]], list[int]]] = [
    ([], []),
    ([(0.44, 0.44)], [0, 90, 180, 270]),
    ([(-0.55, 0.55), (0, -0.55), (0.55, 0.55)], [0]),
    ([(0.54, 0), (0, 0.675)], [0, 180]),
    (PLUS, [0, 90, 180, 270]),
    ([(-0.55, 0.55), (0, -0.55), (0.55, 0.55)], [180]),
    (PLUS, [45, 135, 225, 315]),
]


@dataclass(frozen=True)
class Symbols:
    """The size, colours and shapes in which a set of points is painted."""

    colours: tuple[Colour, ...]
    size: float
    shapes: tuple[int, ...] = ()  # an index into SHAPES for each colour; empty if all are circles
    hollow: bool = False
    opacity: float = 1
    rim: Colour | None = "paper"

    def paint(self, surface: Surface, code: int, x: float, y: float) -> None:
        """Paint the symbol for colour number `code`, centred at a position on the page."""
        colour = self.colours[code]
        if self.hollow:
            surface.stroke(colour, max(self.size / 6, 1.2), opacity=self.opacity)
        else:
            surface.fill(colour, self.opacity)
            if self.rim and self.size > 6:
                surface.stroke(self.rim, self.size / 10, opacity=self.opacity)
                surface.painter.setBrush(surface.colour(colour, self.opacity))
        shape = self.shapes[code] if self.shapes else 0
        surface.painter.drawPath(_shape(shape % len(SHAPES), self.size).translated(x, y))


@dataclass(frozen=True)
class Dots:
    """A mark that draws points, as symbols or, if too many are in view, as their density."""

    points: np.ndarray
    colours: Sequence[Colour] = ("data",)
    codes: np.ndarray | None = None  # each point's index into `colours`, if there are several
    size: float | None = None  # None suits it to the number of points in view
    shapes: tuple[int, ...] = ()
    hollow: bool = False
    opacity: float = USUAL_OPACITY
    rim: Colour | None = "paper"
    scale: float = 1
    obstacle: bool = False  # whether the points are rows of the data, which names avoid

    def size_among(self, count: int, area: Area) -> float:
        """Return the size of a symbol when `count` points are shown in this area."""
        return self.scale * (self.size or dot_size(count, area))

    def paint(self, surface: Surface, frame: Frame) -> None:
        crowd = len(self.points) > MOST_SYMBOLS
        if crowd:
            density = Density(self.points, frame)
            if density.count_in_view() > MOST_SYMBOLS:
                colours = tuple(map(surface.theme.rgb, self.colours))
                density.picture(colours, self.codes, self.opacity).paint(surface, density.frame)
                return
        rows = frame.rows_in_view(self.points, margin=0 if crowd else 12)
        page = frame.to_page(self.points[rows])
        codes = np.zeros(len(rows), np.uint8) if self.codes is None else self.codes[rows]
        size = self.size_among(len(page), frame.area)
        symbols = Symbols(
            tuple(self.colours), size, self.shapes, self.hollow, self.opacity, self.rim
        )
        if len(self.colours) > 1:  # in file order, the last class would cover the others
            order = np.argsort(scattered(rows))
            page, codes = page[order], codes[order]
        if surface.on_screen and len(page) > len(self.colours):
            _stamp(surface, symbols, page, codes)
        else:
            for (x, y), code in zip(page.tolist(), codes.tolist(), strict=True):
                symbols.paint(surface, code, x, y)


def dot_size(count: int, area: Area) -> float:
    """Return a diameter that suits this many points in this area: smaller as they crowd."""
    room = math.sqrt(area.width * area.height / max(count, 1))
    return round(min(max(0.16 * room + 3.6, 4.5), 14))


@lru_cache(maxsize=256)
def _shape(number: int, size: float) -> QPainterPath:
    """Return the outline of one of SHAPES at this size, centred on the origin."""
    path, (corners, angles) = QPainterPath(), SHAPES[number]
    if corners:
        path.addPolygon(
            [
                QTransform().rotate(angle).map(QPointF(*corner) * size)
                for angle in angles
                for corner in corners
            ]
        )
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(), size / 2, size / 2)
    return path


def _stamp(surface: Surface, symbols: Symbols, page: np.ndarray, codes: np.ndarray) -> None:
    """Paint many symbols quickly on the screen, by copying each from a ready-made image."""
    from pyqtgraph.Qt.internals import PrimitiveArray

    atlas = _atlas(symbols, surface.theme, surface.resolution)
    side = atlas.height()
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(page))
    fields = fragments.ndarray()
    # On whole pixels and at its own size, a copy is both crisp and quick.
    painter, ratio = surface.painter, surface.painter.device().devicePixelRatioF()
    fields[:] = 0, 0, 0, 0, side, side, 1, 1, 0, 1
    fields[:, :2] = np.rint(page * surface.resolution)
    fields[:, 2] = codes.astype(np.intp) * side
    painter.save()
    painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    painter.setRenderHints(painter.renderHints(), False)
    painter.drawPixmapFragments(*fragments.drawargs(), QPixmap.fromImage(atlas))  # type: ignore[call-arg]
    painter.restore()


@lru_cache(maxsize=32)
def _atlas(symbols: Symbols, theme: Theme, resolution: float) -> QImage:
    """Return an image with the symbol for each colour, in a row of square cells."""
    side = 2 * math.ceil(0.7 * symbols.size * resolution) + 2
    image = QImage(side * len(symbols.colours), side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(resolution, resolution)
        surface = Surface(painter, theme, resolution, on_screen=False)
        step = side / resolution
        for code in range(len(symbols.colours)):
            symbols.paint(surface, code, (code + 0.5) * step, step / 2)
    return image


def scattered(counts: np.ndarray) -> np.ndarray:
    """Return a number from 0 to 1 for each count, so that any run of counts is spread evenly.

    Multiples of the golden ratio do that with no random numbers.
    """
    return counts * 0.6180339887 % 1
