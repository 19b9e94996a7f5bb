"""A QPainter with the theme's colours and the program's font."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple, cast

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
from pcaviz.drawing.theme import EM, LEGIBLE_IF_LARGE, Colour, Theme, in_palette
from pcaviz.text.markup import Printable, RichText, Run
from pcaviz.text.shortening import shortened_apart

LINE = 1.3 * EM  # the height of a line of text
SMALLER = 0.75  # the relative size of a subscript or superscript
LEVELS = {
    -1: QTextCharFormat.VerticalAlignment.AlignSubScript,
    0: QTextCharFormat.VerticalAlignment.AlignNormal,
    1: QTextCharFormat.VerticalAlignment.AlignSuperScript,
}
FAR = 1e6  # Qt's painter overflows on coordinates much beyond the page
# Matches the numbers in a sentence, which are set in bold. Digits within a name are not.
FIGURES = re.compile(
    r"(?<![\w“])(?<!\w[.,-])−?\d++(?:[,\u202f]\d++)*+(?:\.\d++)?+(?:e[−+]\d+)?[%°]?(?![A-Za-z])"
)
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")  # they would break an SVG


@lru_cache(maxsize=16_384)
def text_width(text: Printable, bold: bool = False) -> float:
    """Return the width of one line of text at the usual size, in page units."""
    if isinstance(text, RichText):
        return sum(_advance(run.text, _font_for(run, bold)) for run in text.runs)
    return _advance(text, font_of(bold))


def _advance(text: str, font: QFont) -> float:
    """Return the width of plain text in a font."""
    return QFontMetricsF(font).horizontalAdvance(UNPRINTABLE.sub(" ", text))


def _font_for(run: Run, bold: bool) -> QFont:
    """Return the font for a run of marked-up text."""
    return font_of(bold, SMALLER if run.level else 1, run.italic)


@lru_cache(maxsize=256)
def fitted(texts: tuple[Printable, ...], width: float, bold: bool = False) -> list[Printable]:
    """Shorten the texts that are wider than `width`, so that they can still be told apart."""
    plain = list(map(str, texts))
    short = shortened_apart(plain, lambda text: text_width(text, bold) <= width)
    return [
        text if isinstance(text, RichText) and text_width(text, bold) <= width else shortened
        for text, shortened in zip(texts, short, strict=True)
    ]


def qt_length(text: str) -> int:
    """Return the length of a text as Qt counts it: in UTF-16 units, so an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def wrapped(text: str, width: float) -> list[str]:
    """Break a text into lines of at most this width."""
    if text_width(text) <= width:
        return [text]
    layout = paragraph(text, width)
    lines = map(layout.lineAt, range(layout.lineCount()))
    units = text.encode("utf-16-le", "replace")  # as Qt counts
    parts = (units[2 * line.textStart() :][: 2 * line.textLength()] for line in lines)
    return [part.decode("utf-16-le").strip() for part in parts]


def elided(text: Printable, width: float, bold: bool = False) -> Printable:
    """Cut the end off a text, with an ellipsis, if it is wider than `width`."""
    if text_width(text, bold) <= width:
        return text
    return QFontMetricsF(font_of(bold)).elidedText(str(text), Qt.TextElideMode.ElideRight, width)


def paragraph(
    text: Printable,
    width: float,
    size: float = 1,
    bold: bool = False,
    figures: bool = False,
    ranges: Sequence[QTextLayout.FormatRange] = (),
    leading: float = LINE,
) -> QTextLayout:
    """Lay out text, wrapped to a width, with its lines `leading` times its size apart.

    With `figures`, the numbers in it are bold. `ranges` gives parts of the text further formats.
    """
    runs = text.runs if isinstance(text, RichText) else ()
    text = UNPRINTABLE.sub(" ", str(text))
    text = re.sub(" ([=:]) ", "\u00a0\\1\u00a0", text)  # sums and ratios stay on one line
    layout, option = QTextLayout(text, font_of(bold, size)), QTextOption()
    option.setUseDesignMetrics(True)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    heavy, ranges = QTextCharFormat(), list(ranges)
    heavy.setFontWeight(QFont.Weight.Bold)
    if figures:
        for match in FIGURES.finditer(text):
            ranges.append(format_range(qt_length(text[: match.start()]), len(match[0]), heavy))
    start = 0
    for run in runs:
        form = QTextCharFormat()
        form.setFontItalic(run.italic)
        form.setVerticalAlignment(LEVELS[run.level])
        ranges.append(format_range(start, qt_length(run.text), form))
        start += qt_length(run.text)
    layout.setFormats(ranges)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, line.lineNumber() * size * leading))
    layout.endLayout()
    return layout


def format_range(start: int, length: int, form: QTextCharFormat) -> QTextLayout.FormatRange:
    """Return a format for part of a text layout. Positions are counted as by `qt_length`."""
    part = QTextLayout.FormatRange()
    part.start, part.length, part.format = start, length, form
    return part


class Tint(NamedTuple):
    """A stretch of laid-out text in the colour of a mark. It is counted as by `qt_length`."""

    start: int
    length: int
    colour: str


def rect_of(area: Area) -> QRectF:
    return QRectF(area.left, area.top, area.width, area.height)


class Surface:
    """Paints shapes and text in page units, on the screen or into a file."""

    def __init__(self, painter: QPainter, theme: Theme, resolution: float, on_screen: bool) -> None:
        """Wrap a painter. `resolution` is the pixels per page unit at which pictures are made."""
        self.painter, self.theme = painter, theme
        self.resolution, self.on_screen = resolution, on_screen
        # The SVG writer replaces this, to compress pictures itself.
        self.draw_image: Callable[[QRectF, QImage], None] = painter.drawImage
        self._fonts = {bold: font_of(bold) for bold in (False, True)}
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )

    def colour(self, colour: Colour, opacity: float = 1) -> QColor:
        """Look a colour up in the theme, and return it as a QColor with this opacity."""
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
        """Set the pen for the outlines that follow, with no fill.

        `overlapping` extends the ends of lines, so that separate segments meet without a gap.
        """
        pen = QPen(self.colour(colour, opacity), width)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap if overlapping else Qt.PenCapStyle.FlatCap)
        if dashed:
            pen.setDashPattern([3.5, 2.5])
        self.painter.setPen(pen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def fill(self, colour: Colour, opacity: float = 1) -> None:
        """Set the brush for the shapes that follow, with no outline."""
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(self.colour(colour, opacity))

    def line(
        self, start: tuple[float, float] | np.ndarray, end: tuple[float, float] | np.ndarray
    ) -> None:
        """Draw one straight line between two positions on the page, with the present pen."""
        self.painter.drawLine(QPointF(*start), QPointF(*end))

    def lines(self, starts: np.ndarray, ends: np.ndarray) -> None:
        """Draw a line from each start to its end, with the present pen."""
        fields = np.empty((len(starts), 4))  # Qt reads this in place, as an array of QLineF
        fields[:, :2], fields[:, 2:] = starts.clip(-FAR, FAR), ends.clip(-FAR, FAR)
        if len(fields):
            first = cast(QLineF, wrapInstance(fields.ctypes.data, QLineF))
            self.painter.drawLines(first, len(fields))

    def rules(self, colour: Colour, lines: list[tuple[float, float, float, float]]) -> None:
        """Draw thin horizontal or vertical lines. On screen they keep to whole pixels."""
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
        """Draw an image into a rectangle, with its pixels blended if `smooth`."""
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.fill("ink")  # in a PDF, a picture takes on the opacity of the brush
        self.draw_image(place, image)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def text(
        self,
        x: float,
        y: float,
        text: Printable,
        colour: Colour = "ink",
        align: float = 0,
        bold: bool = False,
    ) -> None:
        """Draw one line of text, vertically centred on `y`.

        `align` is 0 to start at `x`, 0.5 to be centred on it and 1 to end there.
        """
        self.painter.setPen(self.colour(colour))
        x, y = x - align * text_width(text, bold), y + 0.35 * EM
        if not isinstance(text, RichText):
            self.painter.setFont(self._fonts[bold])
            self.painter.drawText(QPointF(x, y), UNPRINTABLE.sub(" ", text))
            return
        for run in text.runs:
            font = _font_for(run, bold)
            self.painter.setFont(font)
            rise = {-1: -0.2, 0: 0, 1: 0.35}[run.level] * EM
            self.painter.drawText(QPointF(x, y - rise), UNPRINTABLE.sub(" ", run.text))
            x += _advance(run.text, font)

    def card(self, area: Area, edge: Colour, opacity: float) -> None:
        """Draw a rounded rectangle with a coloured edge, filled with paper of this opacity."""
        self.stroke(edge)
        self.painter.setBrush(self.colour("paper", opacity))
        self.painter.drawRoundedRect(rect_of(area), 6, 6)

    @contextmanager
    def in_palette(self, palette: str) -> Iterator[None]:
        """Paint in another palette for the length of a `with` block."""
        plain, self.theme = self.theme, in_palette(self.theme, palette)
        yield
        self.theme = plain

    def upright_text(self, x: float, y: float, text: Printable) -> None:
        """Draw a line of text that reads upwards, centred on a position."""
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(-90)
        self.text(0, 0, text, align=0.5)
        self.painter.restore()

    def paragraph(
        self,
        x: float,
        y: float,
        layout: QTextLayout,
        colour: Colour = "ink",
        tints: Sequence[Tint] = (),
    ) -> None:
        """Draw laid-out text with its top left corner at a position."""
        tinted = []
        for tint in tints:
            form = QTextCharFormat()
            form.setForeground(QColor(self.theme.legible(tint.colour, LEGIBLE_IF_LARGE)))
            tinted.append(format_range(tint.start, tint.length, form))
        plain = layout.formats()
        if tinted:  # colours are known only now, and do not change where the letters go
            layout = _recoloured(layout, [*plain, *tinted])
        self.painter.setPen(self.colour(colour))
        layout.draw(self.painter, QPointF(x, y))


def _recoloured(layout: QTextLayout, formats: list[QTextLayout.FormatRange]) -> QTextLayout:
    """Return a copy of laid-out text with other formats, and with each line where it was."""
    copy = QTextLayout(layout.text(), layout.font())
    copy.setTextOption(layout.textOption())
    copy.setFormats(formats)
    copy.beginLayout()
    for old in map(layout.lineAt, range(layout.lineCount())):
        line = copy.createLine()
        line.setNumColumns(old.textLength())
        line.setPosition(old.position())
    copy.endLayout()
    return copy
