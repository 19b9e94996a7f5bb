"""A whole figure: title, sentence, panes and caption. The screen and all files paint this."""

from dataclasses import replace

from pcaviz.core.errors import InputError
from pcaviz.core.progress import checkpoint
from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.brush import LINE, Brush, paragraph
from pcaviz.figures.drawing.pane import Pane, PlacedPane
from pcaviz.figures.drawing.theme import EM
from pcaviz.model.paper import Wording
from pcaviz.model.scene import Scene
from pcaviz.model.views import module_of

MARGIN = 0.9 * EM


class Page:
    def __init__(
        self, scene: Scene, width: float, height: float, wording: Wording, only: str = ""
    ) -> None:
        area = Area(0, 0, width, height).inset(MARGIN, 0.7 * MARGIN, MARGIN, 0.6 * MARGIN)
        size = 1.25 if width > 48 * EM and not wording.title else 1.125 if width > 40 * EM else 1
        self._paragraphs = []
        self.sentence_lines = 0
        if wording.title:
            title = paragraph(wording.title, area.width, size + 0.25, bold=True)
            self._paragraphs.append((area.top, title))
            area = area.inset(top=title.lineCount() * (size + 0.25) * LINE + 0.2 * EM)
        if wording.sentence:
            sentence = paragraph(scene.sentence, area.width, size, figures=True)
            self.sentence_lines = max(sentence.lineCount(), wording.least_lines)
            self._paragraphs.append((area.top, sentence))
            area = area.inset(top=self.sentence_lines * size * LINE + 0.3 * EM)
        if wording.caption:
            caption = paragraph(wording.caption, area.width, size)
            area = area.inset(bottom=caption.lineCount() * size * LINE + 0.5 * EM)
            self._paragraphs.append((area.bottom + 0.5 * EM, caption))
        panes = panes_of(scene, area)
        if only:
            chosen = [replace(pane, area=area) for pane in panes if pane.name == only]
            if not chosen:
                raise InputError(f"This figure has the panels {', '.join(p.name for p in panes)}.")
            panes = chosen
        zooms = dict(scene.state.zooms)
        self.panes = {pane.name: PlacedPane(pane, zooms.get(pane.zoom)) for pane in panes}

    def paint(self, brush: Brush) -> None:
        for top, layout in self._paragraphs:
            brush.paragraph(MARGIN, top, layout)
        for pane in self.panes.values():
            checkpoint()
            pane.paint(brush)


def panes_of(scene: Scene, area: Area) -> list[Pane]:
    return module_of(scene.state.view, "pcaviz.figures").panes(scene, area)
