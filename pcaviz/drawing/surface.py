"""A QPainter with the theme's colours and the program's font."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import cast

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
    QTransform,
)
from shiboken6 import wrapInstance

from pcaviz.drawing.area import Area
from pcaviz.drawing.fonts import font_of
from pcaviz.drawing.theme import EM, Colour, Theme, in_palette
from pcaviz.text.markup import Marked, Run
from pcaviz.text.shortening import shortened_apart

LINE = 1.3 * EM
SMALLER = 0.75  # of a subscript
LEVELS = {
    -1: QTextCharFormat.VerticalAlignment.AlignSubScript,
    0: QTextCharFormat.VerticalAlignment.AlignNormal,
    1: QTextCharFormat.VerticalAlignment.AlignSuperScript,
}
FAR = 1e6  # Qt's painter overflows on coordinates much beyond the page
FIGURES = re.compile(r"(?<![\w“])(?<!\w[.,])−?\d[\d,\u202f]*(?:\.\d+)?(?:e[−+]\d+)?[%°]?(?<!,)")
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")  # they would break an SVG


@lru_cache(maxsize=16_384)
def text_width(text: str, bold: bool = False) -> float:
    if isinstance(text, Marked):
        return sum(_advance(run.text, _font_for(run, bold)) for run in text.runs)
    return _advance(text, font_of(bold))


def _advance(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(UNPRINTABLE.sub(" ", text))


def _font_for(run: Run, bold: bool) -> QFont:
    return font_of(bold, SMALLER if run.level else 1, run.italic)


@lru_cache(maxsize=256)
def fitted(texts: tuple[str, ...], width: float, bold: bool = False) -> list[str]:
    """Shortened, where need be, so that they can still be told apart."""
    plain = ["".join(text) for text in texts]
    short = shortened_apart(plain, lambda text: text_width(text, bold) <= width)
    return [
        text if isinstance(text, Marked) and text_width(text, bold) <= width else own
        for text, own in zip(texts, short, strict=True)
    ]


def qt_length(text: str) -> int:
    """To Qt, an emoji is two letters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def wrapped(text: str, width: float) -> list[str]:
    if text_width(text) <= width:
        return [text]
    layout = paragraph(text, width)
    lines = map(layout.lineAt, range(layout.lineCount()))
    units = text.encode("utf-16-le", "replace")  # as Qt counts
    parts = (units[2 * line.textStart() :][: 2 * line.textLength()] for line in lines)
    return [part.decode("utf-16-le").strip() for part in parts]


def elided(text: str, width: float, bold: bool = False) -> str:
    if text_width(text, bold) <= width:
        return text
    return QFontMetricsF(font_of(bold)).elidedText(text, Qt.TextElideMode.ElideRight, width)


def paragraph(
    text: str,
    width: float,
    size: float = 1,
    bold: bool = False,
    figures: bool = False,
    ranges: Sequence[QTextLayout.FormatRange] = (),
) -> QTextLayout:
    """Plain text, wrapped. With `figures`, the numbers in it are bold."""
    runs = text.runs if isinstance(text, Marked) else ()
    text = UNPRINTABLE.sub(" ", text)
    text = re.sub(" ([=:]) ", "\u00a0\\1\u00a0", text)  # sums and ratios stay on one line
    layout, option = QTextLayout(text, font_of(bold, size)), QTextOption()
    option.setUseDesignMetrics(True)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    heavy, ranges = QTextCharFormat(), list(ranges)
    heavy.setFontWeight(QFont.Weight.Bold)
    for match in FIGURES.finditer(text) if figures else ():
        ranges.append(run := QTextLayout.FormatRange())
        run.start, run.length, run.format = qt_length(text[: match.start()]), len(match[0]), heavy
    for before, own in enumerate(runs):
        (form := QTextCharFormat()).setFontItalic(own.italic)
        form.setVerticalAlignment(LEVELS[own.level])
        ranges.append(run := QTextLayout.FormatRange())
        run.start, run.length, run.format = (
            sum(qt_length(r.text) for r in runs[:before]),
            qt_length(own.text),
            form,
        )
    layout.setFormats(ranges)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, line.lineNumber() * size * LINE))
    layout.endLayout()
    return layout


def rect_of(area: Area) -> QRectF:
    return QRectF(area.left, area.top, area.width, area.height)


class Surface:
    def __init__(self, painter: QPainter, theme: Theme, resolution: float, on_screen: bool) -> None:
        """`resolution` is the pixels to a unit of the page at which pictures are to be made."""
        self.painter, self.theme = painter, theme
        self.resolution, self.on_screen = resolution, on_screen
        # An SVG file puts its own way here.
        self.draw_image: Callable[[QRectF, QImage], None] = painter.drawImage
        self._fonts = {bold: font_of(bold) for bold in (False, True)}
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )

    def colour(self, colour: Colour, opacity: float = 1) -> QColor:
        mixed = QColor(self.theme.hex(colour))
        mixed.setAlphaF(opacity)
        return mixed

    def stroke(
        self,
        colour: Colour,
        width: float = 1,
        dashed: bool = False,
        opacity: float = 1,
        overlapping: bool = False,
    ) -> None:
        pen = QPen(self.colour(colour, opacity), width)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap if overlapping else Qt.PenCapStyle.FlatCap)
        if dashed:
            pen.setDashPattern([3.5, 2.5])
        self.painter.setPen(pen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def fill(self, colour: Colour, opacity: float = 1) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(self.colour(colour, opacity))

    def line(
        self, start: tuple[float, float] | np.ndarray, end: tuple[float, float] | np.ndarray
    ) -> None:
        self.painter.drawLine(QPointF(*start), QPointF(*end))

    def lines(self, starts: np.ndarray, ends: np.ndarray) -> None:
        """Qt reads the array in place, as so many lines of four doubles."""
        fields = np.empty((len(starts), 4))
        fields[:, :2], fields[:, 2:] = starts.clip(-FAR, FAR), ends.clip(-FAR, FAR)
        if len(fields):
            first = cast(QLineF, wrapInstance(fields.ctypes.data, QLineF))
            self.painter.drawLines(first, len(fields))

    def rules(self, colour: Colour, lines: list[tuple[float, float, float, float]]) -> None:
        """Thin level or upright lines. On screen they keep to whole pixels, to be crisp."""
        whole_pixels = max(round(self.resolution), 1) / self.resolution
        self.stroke(colour, whole_pixels if self.on_screen else 1)
        with self.unsmoothed():
            self.painter.drawLines([QLineF(*line) for line in lines])

    @contextmanager
    def unsmoothed(self) -> Iterator[None]:
        """On screen, keep edges to whole pixels."""
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, not self.on_screen)
        yield
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @contextmanager
    def scaled(self, size: float, x: float, y: float) -> Iterator[None]:
        """Paint at another size, with this spot as the origin."""
        before = self.painter.transform()
        self.painter.setTransform(QTransform(size, 0, 0, size, x, y), combine=True)
        yield
        self.painter.setTransform(before)

    def picture(self, place: QRectF, image: QImage, smooth: bool) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.fill("ink")  # in a PDF, a picture takes on the opacity of the brush
        self.draw_image(place, image)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: Colour = "ink",
        align: float = 0,
        bold: bool = False,
    ) -> None:
        """One line, centred on `y`. `align` is 0 to start at `x`, 0.5 to centre and 1 to end."""
        self.painter.setPen(self.colour(colour))
        x, y = x - align * text_width(text, bold), y + 0.35 * EM
        if not isinstance(text, Marked):
            self.painter.setFont(self._fonts[bold])
            self.painter.drawText(QPointF(x, y), UNPRINTABLE.sub(" ", text))
            return
        for run in text.runs:
            self.painter.setFont(font := _font_for(run, bold))
            rise = {-1: -0.2, 0: 0, 1: 0.35}[run.level] * EM
            self.painter.drawText(QPointF(x, y - rise), UNPRINTABLE.sub(" ", run.text))
            x += _advance(run.text, font)

    def card(self, area: Area, edge: Colour, opacity: float) -> None:
        self.stroke(edge)
        self.painter.setBrush(self.colour("paper", opacity))
        self.painter.drawRoundedRect(rect_of(area), 6, 6)

    @contextmanager
    def in_palette(self, palette: str) -> Iterator[None]:
        plain, self.theme = self.theme, in_palette(self.theme, palette)
        yield
        self.theme = plain

    def upright_text(self, x: float, y: float, text: str) -> None:
        """Centred on the spot, and read from below."""
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(-90)
        self.text(0, 0, text, align=0.5)
        self.painter.restore()

    def paragraph(self, x: float, y: float, layout: QTextLayout, colour: Colour = "ink") -> None:
        self.painter.setPen(self.colour(colour))
        layout.draw(self.painter, QPointF(x, y))
