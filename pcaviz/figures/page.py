"""A whole figure: title, sentence, panes and caption. The screen and all files paint this."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtGui import QTextLayout

from pcaviz.core.errors import InputError
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import tr
from pcaviz.figures.drawing.area import GAP, Area
from pcaviz.figures.drawing.pane import Pane, PlacedPane
from pcaviz.figures.drawing.surface import LINE, Surface, paragraph
from pcaviz.figures.drawing.theme import EM, Colour
from pcaviz.model.output.paper import Wording
from pcaviz.model.state.views import module_of
from pcaviz.model.views.result import ViewResult

MARGIN = 0.9 * EM


@dataclass(frozen=True)
class Paragraph:
    bounds: Area
    layout: QTextLayout
    colour: Colour = "ink"

    def looks_like(self, other: "Paragraph") -> bool:
        return self.layout.text() == other.layout.text()

    def paint(self, surface: Surface) -> None:
        surface.paragraph(MARGIN, self.bounds.top, self.layout, self.colour)


class Page:
    def __init__(
        self, result: ViewResult, width: float, height: float, wording: Wording, only: str = ""
    ) -> None:
        area = Area(0, 0, width, height).inset(MARGIN, 0.7 * MARGIN, MARGIN, 0.6 * MARGIN)
        size = 1.25 if width > 48 * EM and not wording.title else 1.125 if width > 40 * EM else 1
        self.parts: list[Paragraph | PlacedPane] = []
        self.sentence_lines = 0

        def write(layout: QTextLayout, top: float, depth: float, colour: Colour = "ink") -> None:
            self.parts.append(Paragraph(Area(0, top, width, depth), layout, colour))

        if wording.title:
            title = paragraph(wording.title, area.width, size + 0.25, bold=True)
            write(title, area.top, depth := title.lineCount() * (size + 0.25) * LINE)
            area = area.inset(top=depth + 0.2 * EM)
        if wording.sentence:
            sentence = paragraph(result.sentence, area.width, size, figures=True)
            self.sentence_lines = max(sentence.lineCount(), wording.least_lines, result.least_lines)
            write(sentence, area.top, depth := self.sentence_lines * size * LINE)
            area = area.inset(top=depth + GAP / 2)
        if wording.caption:
            caption = paragraph(wording.caption, area.width, size)
            depth = caption.lineCount() * size * LINE
            write(caption, area.bottom - depth, depth)
            area = area.inset(bottom=depth + GAP / 2)
        if result.status.steps:
            steps = paragraph(result.status.steps, area.width)
            depth = steps.lineCount() * LINE
            write(steps, area.bottom - depth, depth, "muted")
            area = area.inset(bottom=depth + GAP / 2)
        panes = panes_of(result, area)
        if only:
            chosen = [replace(pane, area=area) for pane in panes if pane.name == only]
            if not chosen:
                raise InputError(
                    tr(
                        "This figure has the panels {names}.",
                        names=", ".join(p.name for p in panes),
                    )
                )
            panes = chosen
        zooms = dict(result.state.zooms)
        self.panes = {pane.name: PlacedPane(pane, zooms.get(pane.zoom)) for pane in panes}
        self.parts += self.panes.values()

    def paint(self, surface: Surface, wanted: Callable[[Area], bool] = lambda bounds: True) -> None:
        for part in self.parts:
            checkpoint()
            if wanted(part.bounds):
                part.paint(surface)

    def changes_from(self, earlier: "Page") -> list[Area] | None:
        """The parts that look different, or None if the layout itself has changed."""
        before, after = ([(type(p), p.bounds) for p in page.parts] for page in (earlier, self))
        if before != after:
            return None
        pairs = zip(self.parts, earlier.parts, strict=True)
        return [new.bounds for new, old in pairs if not new.looks_like(old)]  # type: ignore[arg-type]


def panes_of(result: ViewResult, area: Area) -> list[Pane]:
    return module_of(result.state.view, "pcaviz.figures").panes(result, area)
