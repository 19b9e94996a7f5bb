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
from pcaviz.drawing.surface import LINE, Surface, paragraph, qt_length, text_width
from pcaviz.drawing.theme import EM, Colour
from pcaviz.text.formulas.formula import Formula, typeset
from pcaviz.text.prose import Line, Prose, Span, prose_of
from pcaviz.text.wording import tr

GROWN = 1.1  # a formula's letters are smaller than the font's
BASELINE = 0.95 * EM
LEADING = 1.2 * LINE  # from one of the program's formulas to the next
INDENT = 1.5 * EM
UNBOUNDED = 10_000
SPACE = "\u00a0"  # one of these is stretched to hold a formula's place


@dataclass(frozen=True)
class _Placed:
    formula: Formula
    rect: QRectF


class Passage:
    """It is laid out at the usual size of text, and scaled as a whole."""

    def __init__(self, prose: Prose, width: float, size: float = 1, centred: bool = False) -> None:
        self.prose, self.size, self._width, self._centred = prose, size, width / size, centred
        self._layouts: list[QTextLayout] = []
        self._formulas: list[_Placed] = []
        self._markers: list[tuple[float, float, str]] = []
        self._y = self._widest = 0.0
        for line in prose:
            if line.spans or line.marker:
                self._add(line)
            else:
                self._y += LINE / 2
        self.height, self.natural_width = self._y * size, self._widest * size

    def paint(self, surface: Surface, x: float, y: float, colour: Colour = "ink") -> None:
        with surface.scaled(self.size, x, y):
            for layout in self._layouts:
                surface.paragraph(0, 0, layout, colour)
            for right, baseline, marker in self._markers:
                surface.text(right, baseline - 0.35 * EM, marker, colour, align=1)
            for placed in self._formulas:
                outlines = QSvgRenderer(placed.formula.svg(surface.theme.hex(colour)))
                outlines.render(surface.painter, placed.rect)

    def _add(self, line: Line) -> None:
        left = INDENT * (line.depth + 1) if line.marker else 0
        room, text = max(self._width - left, EM), ""
        ranges, held = list[QTextLayout.FormatRange](), dict[int, tuple[Formula, float]]()
        for span in line.spans:
            start, form, own = qt_length(text), _format_of(span), span.text
            formula = typeset(own, line.displayed, outline_of) if span.kind == "formula" else None
            if formula and formula.fault:
                own = f"${own}$"
            elif formula:
                own, em = SPACE, min(GROWN * EM, 0.98 * room / formula.width)
                held[start] = formula, em
                form.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                form.setFontLetterSpacing(em * formula.width - text_width(SPACE))
            ranges.append(run := QTextLayout.FormatRange())
            run.start, run.length, run.format = start, qt_length(own), form
            text += own
        self._layouts.append(layout := paragraph(text, room, ranges=ranges))
        self._y += (apart := 0.3 * EM * line.displayed)
        for row in map(layout.lineAt, range(layout.lineCount())):
            own_ones = {at: held[at] for at in held if 0 <= at - row.textStart() < row.textLength()}
            rises = [em * (f.height - f.descent) + 2 for f, em in own_ones.values()]
            falls = [em * f.descent + 2 for f, em in own_ones.values()]
            baseline, width = self._y + max([BASELINE, *rises]), row.naturalTextWidth()
            shift = (room - width) / 2 if self._centred or line.displayed else 0
            row.setPosition(QPointF(left + shift, baseline - row.ascent()))
            for at, (formula, em) in own_ones.items():
                x = min(row.cursorToX(at)[0], row.cursorToX(at + 1)[0])  # type: ignore[index]
                top = baseline - em * (formula.height - formula.descent)
                rect = QRectF(x, top, em * formula.width, em * formula.height)
                self._formulas.append(_Placed(formula, rect))
            if line.marker and not row.lineNumber():
                self._markers.append((left - 0.45 * EM, baseline, line.marker))
            self._y = baseline + max([LINE - BASELINE, *falls])
            self._widest = max(self._widest, left + width)
        self._y += apart + 0.15 * EM * bool(line.marker)


@dataclass(frozen=True)
class Working:
    """A mark: one of the program's own formulas, on one line. It shrinks to fit its pane."""

    at: Point
    text: str
    size: float
    down: float = 0  # units of the page

    def paint(self, surface: Surface, frame: Frame) -> None:
        prose, width = prose_of(self.text), frame.area.width
        natural = Passage(prose, UNBOUNDED).natural_width
        size = min(self.size, width / natural)
        (x, y), passage = frame.to_page(self.at), Passage(prose, UNBOUNDED, size)
        passage.paint(surface, x - passage.natural_width / 2, y + self.down - passage.height / 2)


def with_formula(area: Area, lines: Sequence[str], beside: bool = False) -> tuple[Area, list[Pane]]:
    """What is left for the plots, and a pane of formulas under them or beside them."""
    if not lines:
        return area, []
    count = len(lines)
    size = 1.4 if beside else min(max(area.height / (5 * count * LEADING), 1), 1.3)
    plots, note = area.with_footer(count * size * LEADING)
    if beside:
        plots, note = area.columns(1.1, 1)
        note = note.inset(EM, spare := (note.height - count * size * LEADING) / 2, 0, spare)
    size = min(
        size, note.width / max(Passage(prose_of(own), UNBOUNDED).natural_width for own in lines)
    )
    marks = [Working((0.5, n + 0.5), line, size) for n, line in enumerate(lines)]
    return plots, [
        Pane("formula", note, (0, 1, count, 0), marks, clipped=False, label=tr("Formula"))
    ]


def fitting(
    prose: Prose, width: float, height: float, size: float, centred: bool = False
) -> Passage:
    """At that size, or as much smaller as the height calls for."""
    while (passage := Passage(prose, width, size, centred)).height > height and size > 0.2:
        size *= max(0.95 * (height / passage.height) ** 0.25, 0.5)
    return passage


def _format_of(span: Span) -> QTextCharFormat:
    (form := QTextCharFormat()).setFontItalic(span.italic)
    form.setFontWeight(QFont.Weight.Bold if span.bold else QFont.Weight.Normal)
    if span.kind == "code":
        form.setFontFamilies(["Liberation Mono", "Consolas", "Menlo", "monospace"])
        form.setFontStyleHint(QFont.StyleHint.Monospace)
    return form
