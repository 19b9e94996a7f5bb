"""Plain text on a page: a title, a sentence, or the line on how the data was prepared."""

from dataclasses import dataclass
from typing import Self

from PySide6.QtGui import QTextLayout

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.handles import Editable
from pcaviz.drawing.surface import LINE, Surface, paragraph
from pcaviz.drawing.theme import EM, Colour
from pcaviz.text.markup import Printable

TITLE_LEADING = 1.15 * EM  # large text looks loose at the usual distance


@dataclass(frozen=True)
class Paragraph:
    """Text that is wrapped to the width of its area."""

    area: Area
    layout: QTextLayout
    text: Printable
    colour: Colour = "ink"
    editable: Editable | None = None

    @classmethod
    def title(cls, text: Printable, original: str, room: Area, size: float) -> Self:
        """Set a title at the top of its room, at this size or as much smaller as fits."""
        while True:
            layout = paragraph(text, room.width, size, bold=True, leading=TITLE_LEADING)
            depth = size * (LINE + (layout.lineCount() - 1) * TITLE_LEADING)
            if depth <= room.height or size < 0.3:
                area = Area(room.left, room.top, room.width, depth)
                return cls(area, layout, text, editable=Editable.of(original))
            size *= 0.9

    @property
    def bounds(self) -> Area:
        """Return the area that painting may touch, since letters can overhang at the sides."""
        return self.area.inset(left=-GAP / 2, right=-GAP / 2)

    def looks_like(self, other: "Paragraph") -> bool:
        return self.text == other.text

    def paint(self, surface: Surface) -> None:
        surface.paragraph(self.area.left, self.area.top, self.layout, self.colour)
