"""Captions and questions, wrapped to a width, with their formulas typeset."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QTextCharFormat, QTextLayout
from PySide6.QtSvg import QSvgRenderer

from pcaviz.drawing.area import Area
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.lettering import outline_of
from pcaviz.drawing.marks import Point
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import (
    LINE,
    Surface,
    Tint,
    format_range,
    paragraph,
    qt_length,
    text_width,
)
from pcaviz.drawing.theme import EM, LEGIBLE_IF_LARGE, Colour
from pcaviz.text.formulas.formula import Formula, typeset
from pcaviz.text.prose import Line, Prose, Span, prose_of
from pcaviz.text.wording import tr

GROWN = 1.1  # formulas are enlarged by this, since their letters are smaller than the font's
BASELINE = 0.95 * EM
LEADING = 1.2 * LINE  # the distance from one line of the program's formulas to the next
INDENT = 1.5 * EM
UNBOUNDED = 10_000  # a width at which nothing wraps
SPACE = "\u00a0"  # one of these is stretched to hold a formula's place


@dataclass(frozen=True)
class _PlacedFormula:
    formula: Formula
    rect: QRectF
    colour: str  # as in its span


class Passage:
    """Prose that is wrapped to a width and ready to paint, with its formulas and list markers.

    It is laid out at the usual size of text, and scaled as a whole by `size`.
    """

    def __init__(self, prose: Prose, width: float, size: float = 1, centred: bool = False) -> None:
        self.prose, self.size, self._width, self._centred = prose, size, width / size, centred
        self._layouts: list[tuple[QTextLayout, list[Tint]]] = []
        self._formulas: list[_PlacedFormula] = []
        self._markers: list[tuple[float, float, str]] = []
        self._y = self._widest = 0.0
        for line in prose:
            if line.spans or line.marker:
                self._add_line(line)
            else:
                self._y += LINE / 2
        self.height, self.natural_width = self._y * size, self._widest * size

    def paint(self, surface: Surface, x: float, y: float, colour: Colour = "ink") -> None:
        """Paint the passage with its top left corner at this position on the page."""
        with surface.scaled(self.size, x, y):
            for layout, tints in self._layouts:
                surface.paragraph(0, 0, layout, colour, tints)
            for right, baseline, marker in self._markers:
                surface.text(right, baseline - 0.35 * EM, marker, colour, align=1)
            for placed in self._formulas:
                ink = surface.theme.hex(colour)
                if placed.colour:
                    ink = surface.theme.legible(placed.colour, LEGIBLE_IF_LARGE)
                outlines = QSvgRenderer(placed.formula.svg(ink))
                outlines.render(surface.painter, placed.rect)

    def _add_line(self, line: Line) -> None:
        """Wrap one line of the prose, and place it and its formulas under what is there already."""
        left = INDENT * (line.depth + 1) if line.marker else 0
        room, text = max(self._width - left, EM), ""
        ranges, formulas = list[QTextLayout.FormatRange](), dict[int, tuple[Formula, float]]()
        tints = list[Tint]()
        for span in line.spans:
            start, form, span_text = qt_length(text), _format_of(span), span.text
            formula = (
                typeset(span_text, line.displayed, outline_of) if span.kind == "formula" else None
            )
            if formula and formula.fault:
                span_text = f"${span_text}$"
            elif formula:
                span_text, em = SPACE, min(GROWN * EM, 0.98 * room / formula.width)
                formulas[start] = formula, em
                form.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                form.setFontLetterSpacing(em * formula.width - text_width(SPACE))
            ranges.append(format_range(start, qt_length(span_text), form))
            if span.colour:
                tints.append(Tint(start, qt_length(span_text), span.colour))
            text += span_text
        layout = paragraph(text, room, ranges=ranges)
        self._layouts.append((layout, tints))
        padding = 0.3 * EM if line.displayed else 0
        self._y += padding
        for row in map(layout.lineAt, range(layout.lineCount())):
            in_row = {
                at: formulas[at] for at in formulas if 0 <= at - row.textStart() < row.textLength()
            }
            rises = [em * (f.height - f.descent) + 2 for f, em in in_row.values()]
            falls = [em * f.descent + 2 for f, em in in_row.values()]
            baseline, width = self._y + max([BASELINE, *rises]), row.naturalTextWidth()
            shift = (room - width) / 2 if self._centred or line.displayed else 0
            row.setPosition(QPointF(left + shift, baseline - row.ascent()))
            for at, (formula, em) in in_row.items():
                x = min(row.cursorToX(at)[0], row.cursorToX(at + 1)[0])  # type: ignore[index]
                top = baseline - em * (formula.height - formula.descent)
                rect = QRectF(x, top, em * formula.width, em * formula.height)
                colour = next((tint.colour for tint in tints if tint.start == at), "")
                self._formulas.append(_PlacedFormula(formula, rect, colour))
            if line.marker and not row.lineNumber():
                self._markers.append((left - 0.45 * EM, baseline, line.marker))
            self._y = baseline + max([LINE - BASELINE, *falls])
            self._widest = max(self._widest, left + width)
        self._y += padding


@dataclass(frozen=True)
class FormulaMark:
    """A mark that draws one of the program's own formulas on one line, shrunk to fit its pane."""

    at: Point
    text: str
    size: float
    down: float = 0  # an offset below `at`, in page units

    def paint(self, surface: Surface, frame: Frame) -> None:
        prose, width = prose_of(self.text), frame.area.width
        natural = Passage(prose, UNBOUNDED).natural_width
        size = min(self.size, width / natural)
        (x, y), passage = frame.to_page(self.at), Passage(prose, UNBOUNDED, size)
        passage.paint(surface, x - passage.natural_width / 2, y + self.down - passage.height / 2)


def with_formula(area: Area, lines: Sequence[str], beside: bool = False) -> tuple[Area, list[Pane]]:
    """Make room for lines of formulas under the plots, or `beside` them.

    Return the area that is left for the plots, and a list with the pane of formulas, if any.
    """
    if not lines:
        return area, []
    count = len(lines)
    size = 1.4 if beside else min(max(area.height / (5 * count * LEADING), 1), 1.3)
    plots, note = area.with_footer(count * size * LEADING)
    if beside:
        plots, note = area.columns(1.1, 1)
        spare = (note.height - count * size * LEADING) / 2
        note = note.inset(EM, spare, 0, spare)
    size = min(
        size, note.width / max(Passage(prose_of(line), UNBOUNDED).natural_width for line in lines)
    )
    marks = [FormulaMark((0.5, n + 0.5), line, size) for n, line in enumerate(lines)]
    return plots, [
        Pane("formula", note, (0, 1, count, 0), marks, clipped=False, label=tr("Formula"))
    ]


def fitted_passage(
    prose: Prose, width: float, height: float, size: float, centred: bool = False
) -> Passage:
    """Lay prose out at this size, or as much smaller as it takes to fit the height."""
    passage = Passage(prose, width, size, centred)
    while passage.height > height and size > 0.2:
        size *= max(0.95 * (height / passage.height) ** 0.25, 0.5)
        passage = Passage(prose, width, size, centred)
    return passage


def _format_of(span: Span) -> QTextCharFormat:
    """Return Qt's format for a span's italics, bold and code font."""
    form = QTextCharFormat()
    form.setFontItalic(span.italic)
    form.setFontWeight(QFont.Weight.Bold if span.bold else QFont.Weight.Normal)
    if span.kind == "code":
        form.setFontFamilies(["Liberation Mono", "Consolas", "Menlo", "monospace"])
        form.setFontStyleHint(QFont.StyleHint.Monospace)
    return form
