"""Several scenes on one page, as panels A, B, C with their plots lined up."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.legend import Key, Legend
from pcaviz.drawing.surface import LINE, Surface, elided, paragraph
from pcaviz.drawing.theme import EM
from pcaviz.lessons.scene_text import PageText
from pcaviz.pages.page import Hit, Page, handle_at, within_margins
from pcaviz.reports.multi_panel import LETTERS, MultiPanel, Panel
from pcaviz.text.wording import tr

LETTER_SIZE = 1.3


class MultiPanelPage:
    def __init__(
        self, multi_panel: MultiPanel, width: float, height: float, wording: PageText
    ) -> None:
        self._multi_panel, area = multi_panel, within_margins(width, height)
        self._whole, panels = area, multi_panel.panels
        self._title = paragraph(wording.title, area.width, 1.25, bold=True)
        area = area.inset(top=(self._title.lineCount() * 1.25 + 0.3) * LINE * bool(wording.title))
        steps = {panel.result.status.steps for panel in panels}
        self._wording = PageText(sentence=False, steps=len(steps) > 1)
        common = "" if len(steps) > 1 else min(steps)
        self._steps = paragraph(common, area.width) if common else None
        if self._steps:
            area = area.inset(bottom=self._steps.lineCount() * LINE + GAP / 2)
        self._steps_top = area.bottom + GAP / 2
        rough = [
            self._page(panel, cell, [])
            for panel, cell in zip(panels, self._grid(area), strict=True)
        ]
        self._owner, shared = _shared_keys(rough)
        legend = Legend.in_rows(shared, area, rough[self._owner].result.state.figure_edits)
        self._legend = legend.centred_on(area.middle[0], area.top + legend.area.height / 2)
        self._cells = self._grid(area.inset(top=legend.area.height + 0.2 * EM * bool(shared)))
        rooms = [cell.inset(top=LINE * LETTER_SIZE) for cell in self._cells]
        for _ in range(3):  # a narrower plot may have other ticks, and so another margin
            self.pages = [self._page(*pair, shared) for pair in zip(panels, rooms, strict=True)]
            rooms = [
                room.inset(*more) for room, more in zip(rooms, self._shortfalls(), strict=True)
            ]

    @property
    def notes(self) -> list[str]:
        signs = {
            (state.subject, state.data.flip)
            for state in (page.result.state for page in self.pages)
            if state.view == "components"
        }
        mixed = len(signs) > len({subject for subject, _ in signs})
        note = tr("Panels of the same data have a component flipped differently.")
        return self._lettered([page.notes for page in self.pages]) + [note] * mixed

    @property
    def cut_off(self) -> list[str]:
        return self._lettered([page.cut_off for page in self.pages])

    def _lettered(self, notes: list[list[str]]) -> list[str]:
        return [
            tr("{letter}: {note}", letter=letter, note=note)
            for letter, own in zip(LETTERS, notes, strict=False)
            for note in own
        ]

    def hit(self, spot: np.ndarray) -> Hit | None:
        if handle := handle_at(self._legend.handles(), spot):
            return Hit(self.pages[self._owner], handle=replace(handle, moves=""))
        return next(filter(None, (page.hit(spot) for page in self.pages)), None)

    def paint(self, surface: Surface) -> None:
        surface.paragraph(self._whole.left, self._whole.top, self._title)
        if self._steps:
            surface.paragraph(self._whole.left, self._steps_top, self._steps, "muted")
        with surface.in_palette(self.pages[self._owner].result.state.style.palette):
            self._legend.paint(surface)
        for letter, panel, cell, page in zip(
            LETTERS, self._multi_panel.panels, self._cells, self.pages, strict=False
        ):
            y = cell.top + LINE * LETTER_SIZE / 2
            with surface.scaled(LETTER_SIZE, cell.left, y):
                surface.text(0, 0, letter, bold=True)
            if self._multi_panel.titles:
                surface.text(
                    cell.left + 1.6 * EM, y + 0.1 * EM, elided(panel.title, cell.width - 1.6 * EM)
                )
            page.paint(surface)

    def _page(self, panel: Panel, area: Area, shared: list[Key]) -> Page:
        return Page(panel.result, area, self._wording, panel.only, shared)

    def _grid(self, area: Area) -> list[Area]:
        return area.grid(*self._multi_panel.shape)[: len(self._multi_panel.panels)]

    def _shortfalls(self) -> list[list[float]]:
        """What each panel lacks of the widest margins in its column and its row."""
        margins = np.full((len(self.pages), 4), np.nan)
        for own, cell, page in zip(margins, self._cells, self.pages, strict=True):
            if plots := [pane.room for pane in page.panes.values() if pane.pane.x]:
                edges = np.array([(p.left, p.top, -p.right, -p.bottom) for p in plots]).min(axis=0)
                own[:] = edges - (cell.left, cell.top, -cell.right, -cell.bottom)
        rows, columns = np.divmod(np.arange(len(margins)), self._multi_panel.shape[0])
        lines = np.column_stack([columns, rows] * 2)
        widest = np.fmax.reduce(np.where(lines[:, None] == lines, margins, np.nan), axis=1)
        return np.nan_to_num(widest - margins).tolist()


def _shared_keys(pages: list[Page]) -> tuple[int, list[Key]]:
    """Of the commonest legend of groups: a page that has it, and the keys that its pages share."""
    legends = [[key for pane in page.panes.values() for key in pane.pane.legend] for page in pages]
    point_styles = [
        (
            page.result.state.style.palette,
            *((key, page.result.state.figure_edits.source(key.words)) for key in keys if key.group),
        )
        for page, keys in zip(pages, legends, strict=True)
    ]
    grouped = Counter(look for look in point_styles if len(look) > 1)
    if len(grouped) != 1 or grouped.total() < 2:  # one legend for all would mislead about another
        return 0, []
    having = [keys for keys, look in zip(legends, point_styles, strict=True) if look in grouped]
    return legends.index(having[0]), [
        key for key in dict.fromkeys(having[0]) if all(key in keys for keys in having)
    ]
