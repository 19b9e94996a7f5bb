"""Outlines of text in the system's fonts, for the characters that the font of formulas lacks."""

from PySide6.QtGui import QFontMetricsF, QPainterPath

from pcaviz.drawing.fonts import font_of
from pcaviz.drawing.surface import paragraph
from pcaviz.drawing.theme import EM
from pcaviz.text.formulas.outline import UNITS, Outline

SIZE = 10  # times the usual, so that no outline is rounded to pixels
SMALLER = 0.9  # a formula is set larger than the text around it
STEPS = {
    QPainterPath.ElementType.MoveToElement: "M",
    QPainterPath.ElementType.LineToElement: "L",
    QPainterPath.ElementType.CurveToElement: "C",
    QPainterPath.ElementType.CurveToDataElement: " ",
}


def outline_of(text: str, bold: bool) -> Outline | None:
    """Trace some text, or return None if a character of it has no outline in any font."""
    font, path = font_of(bold, SIZE), QPainterPath()
    path.addText(0, 0, font, text)
    runs = paragraph(text, 10**6).glyphRuns()
    if path.isEmpty() or any(0 in run.glyphIndexes() for run in runs):  # 0 is the empty box
        return None
    scale, box = SMALLER * UNITS / (SIZE * EM), path.boundingRect()
    points = map(path.elementAt, range(path.elementCount()))
    steps = "".join(f"{STEPS[p.type]}{p.x * scale:.1f} {p.y * scale:.1f}" for p in points)
    width = QFontMetricsF(font).horizontalAdvance(text)
    return Outline(steps, width * scale, -box.top() * scale, box.bottom() * scale)
