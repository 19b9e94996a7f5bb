"""Several scenes on one page, as panels A, B, C with their plots lined up."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.legend import Key, Legend
from pcaviz.drawing.surface import LINE, Surface, elided, paragraph
from pcaviz.drawing.theme import EM
from pcaviz.lessons.panels import LETTERS
from pcaviz.lessons.scene_text import PageText
from pcaviz.pages.page import Hit, Page, handle_at, within_margins
from pcaviz.reports.multi_panel import MultiPanel, Panel
from pcaviz.text.wording import tr

LETTER_SIZE = 1.3


class MultiPanelPage:
    """Lays out and paints lettered panels in a grid, with any legend that they share."""

    def __init__(
        self, multi_panel: MultiPanel, width: float, height: float, wording: PageText
    ) -> None:
        self._multi_panel, area = multi_panel, within_margins(width, height)
        self._whole, panels = area, multi_panel.panels
        self._title = paragraph(wording.title, area.width, 1.25, bold=True)
        title_height = (self._title.lineCount() * 1.25 + 0.3) * LINE if wording.title else 0
        area = area.inset(top=title_height)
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
        self._legend_page_index, shared = _shared_keys(rough)
        legend = Legend.in_rows(shared, area, rough[self._legend_page_index].result.figure_edits)
        self._legend = legend.centred_on(area.middle[0], area.top + legend.area.height / 2)
        gap = 0.2 * EM if shared else 0
        self._cells = self._grid(area.inset(top=legend.area.height + gap))
        rooms = [cell.inset(top=LINE * LETTER_SIZE) for cell in self._cells]
        for _ in range(3):  # a narrower plot may have other ticks, and so another margin
            self.pages = [self._page(*pair, shared) for pair in zip(panels, rooms, strict=True)]
            rooms = [
                room.inset(*more) for room, more in zip(rooms, self._shortfalls(), strict=True)
            ]

    @property
    def notes(self) -> list[str]:
        """Return each panel's warnings for the author, behind its letter."""
        return self._lettered([page.notes for page in self.pages])

    @property
    def cut_off(self) -> list[str]:
        """Return sentences on what axis limits cut off, each behind its panel's letter."""
        return self._lettered([page.cut_off for page in self.pages])

    def _lettered(self, notes: list[list[str]]) -> list[str]:
        """Join the panels' lists of notes, with the panel's letter before each note."""
        return [
            tr("{letter}: {note}", letter=letter, note=note)
            for letter, panel_notes in zip(LETTERS, notes, strict=False)
            for note in panel_notes
        ]

    def hit(self, spot: np.ndarray) -> Hit | None:
        """Return what is at a position: the shared legend or a part of a panel, or else None."""
        if handle := handle_at(self._legend.handles(), spot):
            return Hit(self.pages[self._legend_page_index], handle=replace(handle, moves=""))
        return next(filter(None, (page.hit(spot) for page in self.pages)), None)

    def paint(self, surface: Surface) -> None:
        surface.paragraph(self._whole.left, self._whole.top, self._title)
        if self._steps:
            surface.paragraph(self._whole.left, self._steps_top, self._steps, "muted")
        with surface.in_palette(self.pages[self._legend_page_index].result.state.style.palette):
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
        """Lay out one panel in an area, without the keys that are in the shared legend."""
        return Page(panel.result, area, self._wording, panel.only, shared)

    def _grid(self, area: Area) -> list[Area]:
        """Split an area into one cell for each panel."""
        return area.grid(*self._multi_panel.shape)[: len(self._multi_panel.panels)]

    def _shortfalls(self) -> list[list[float]]:
        """Return the left, top, right and bottom insets that line each panel's plot up.

        Each margin grows to the widest in its column or its row.
        """
        margins = np.full((len(self.pages), 4), np.nan)
        for page_margins, cell, page in zip(margins, self._cells, self.pages, strict=True):
            if plots := [pane.room for pane in page.panes.values() if pane.pane.x]:
                edges = np.array([(p.left, p.top, -p.right, -p.bottom) for p in plots]).min(axis=0)
                page_margins[:] = edges - (cell.left, cell.top, -cell.right, -cell.bottom)
        rows, columns = np.divmod(np.arange(len(margins)), self._multi_panel.shape[0])
        lines = np.column_stack([columns, rows] * 2)
        widest = np.fmax.reduce(np.where(lines[:, None] == lines, margins, np.nan), axis=1)
        return np.nan_to_num(widest - margins).tolist()


def _shared_keys(pages: list[Page]) -> tuple[int, list[Key]]:
    """Return the index of a page that has the common legend of groups, and the keys to share.

    No keys are shared unless two or more pages have groups, and all draw them alike.
    """
    legends = [[key for pane in page.panes.values() for key in pane.pane.legend] for page in pages]
    point_styles = [
        (
            page.result.state.style.palette,
            *((key, page.result.figure_edits.source(key.words)) for key in keys if key.group),
        )
        for page, keys in zip(pages, legends, strict=True)
    ]
    grouped = Counter(look for look in point_styles if len(look) > 1)
    if len(grouped) != 1 or grouped.total() < 2:  # one legend for all would mislead about another
        return 0, []
    alike_legends = [
        keys for keys, look in zip(legends, point_styles, strict=True) if look in grouped
    ]
    return legends.index(alike_legends[0]), [
        key for key in dict.fromkeys(alike_legends[0]) if all(key in keys for keys in alike_legends)
    ]
