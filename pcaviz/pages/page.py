"""A whole figure: title, sentence, panes and caption. The screen and all files paint this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtGui import QTextLayout

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.finish import Finish
from pcaviz.drawing.handles import Handle
from pcaviz.drawing.legend import Key
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.drawing.prose import Passage, fitting
from pcaviz.drawing.surface import LINE, Surface, paragraph
from pcaviz.drawing.theme import EM, Colour
from pcaviz.lessons.question import SENTENCE
from pcaviz.lessons.scene_text import PageText, told
from pcaviz.model.data.figure_edits import Words
from pcaviz.model.results.base import ViewResult
from pcaviz.pages.aside import Stack, numbers_width
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.prose import Prose
from pcaviz.text.wording import listed, ntr, tr

MARGIN = 0.9 * EM
BESIDE_FROM = 1.6  # the aspect from which a square plot has its caption beside it
MOST_CAPTION = 0.4  # of the height; a longer one gets smaller text


@dataclass(frozen=True)
class Paragraph:
    bounds: Area
    layout: QTextLayout
    text: str
    colour: Colour = "ink"
    words: Words | None = None

    def looks_like(self, other: "Paragraph") -> bool:
        return self.text == other.text

    def paint(self, surface: Surface) -> None:
        surface.paragraph(self.bounds.left + MARGIN, self.bounds.top, self.layout, self.colour)


@dataclass(frozen=True)
class Caption:
    bounds: Area
    passage: Passage

    def looks_like(self, other: "Caption") -> bool:
        return self.passage.prose == other.passage.prose

    def paint(self, surface: Surface) -> None:
        self.passage.paint(surface, self.bounds.left + MARGIN, self.bounds.top)


@dataclass(frozen=True)
class Hit:
    """What is at a spot of a page."""

    page: "Page"
    placed: PlacedPane | None = None
    handle: Handle | None = None

    @property
    def pane(self) -> PlacedPane:
        return self.placed or next(iter(self.page.panes.values()))


class Page:
    def __init__(
        self,
        result: ViewResult,
        area: Area,
        wording: PageText,
        only: str = "",
        shared: Sequence[Key] = (),
    ) -> None:
        """`area` is within the margins. The `shared` keys are in another's legend."""
        self.result, self.area, state = result, area, result.state
        width = area.width + 2 * MARGIN
        size = 1.25 if width > 48 * EM and not wording.title else 1.125 if width > 40 * EM else 1
        self.parts: list[Paragraph | Caption | Stack | PlacedPane] = []
        self.sentence_lines = 0
        if title := state.figure_edits.text(wording.title):
            layout = paragraph(title, area.width, size + 0.25, bold=True)
            depth = layout.lineCount() * (size + 0.25) * LINE
            self._write(layout, title, area.top, depth, words=Words.of(wording.title))
            area = area.inset(top=depth + 0.2 * EM)
        if wording.sentence:
            least = max(result.least_lines, 2 * bool(wording.question and width < 56 * EM))
            layout = paragraph(result.sentence, area.width, size, figures=True)
            self.sentence_lines = max(layout.lineCount(), wording.least_lines, least)
            depth = self.sentence_lines * size * LINE
            if not wording.hides(SENTENCE):
                self._write(layout, result.sentence, area.top, depth)
            area = area.inset(top=depth + GAP / 2)
        caption = told(wording.caption, result, wording)
        aside = wording.aside and (wording.question or (wording.numbers and result.readouts))
        # Their number and kind decide the layout, and so the room that the final ones get.
        trial = panes_of(result, area) if aside or (caption and wording.aside) else []
        if caption and not (_is_square(trial) and area.aspect > BESIDE_FROM):
            passage = fitting(caption, area.width, MOST_CAPTION * area.height, size)
            bounds = Area(area.left - MARGIN, area.bottom - passage.height, width, passage.height)
            self.parts.append(Caption(bounds, passage))
            area, caption = area.inset(bottom=passage.height + GAP / 2), ()
        if steps := result.status.steps * wording.steps:
            depth = (layout := paragraph(steps, area.width)).lineCount() * LINE
            self._write(layout, steps, area.bottom - depth, depth, "muted")
            area = area.inset(bottom=depth + GAP / 2)
        if aside or caption:
            area = self._put_aside(area, wording, size, trial, caption)
        zooms, self.panes = dict(state.zooms), dict[str, PlacedPane]()
        panes = _chosen(panes_of(result, area), only, area)
        if wording.question:
            from pcaviz.pages.question_overlay import with_question

            panes = [with_question(pane, result, wording) for pane in panes]
        for pane in panes:
            pane = (
                replace(pane, legend=[k for k in pane.legend if k not in shared])
                if shared
                else pane
            )
            finish = Finish.of(state, pane).following(result.spot_of)
            self.panes[pane.name] = PlacedPane(pane, zooms.get(pane.zoom), finish)
        self.parts += self.panes.values()

    @classmethod
    def filling(
        cls, result: ViewResult, width: float, height: float, wording: PageText, only: str = ""
    ) -> "Page":
        return cls(result, within_margins(width, height), wording, only)

    @property
    def notes(self) -> list[str]:
        """On what it leaves out. They are for the author, and are never in a file."""
        notes = []
        if count := sum(pane.names.left_out for pane in self.panes.values()):
            notes.append(ntr("{n} name does not fit.", "{n} names do not fit.", count))
        notes += self.cut_off
        if count := sum(pane.points_behind_legend for pane in self.panes.values()):
            notes.append(
                ntr("{n} point is behind the legend.", "{n} points are behind the legend.", count)
            )
        if hidden := self.result.hidden_groups:
            notes.append(tr("Hidden: {names}.", names=listed([name for _, name in hidden], 3)))
        return notes

    @property
    def cut_off(self) -> list[str]:
        """By axis limits. A caption should say so."""
        panes = self.panes.values()
        count = sum(pane.points_beyond_limits for pane in panes)
        points = ntr("{n} point is beyond the limits.", "{n} points are beyond the limits.", count)
        others = tr("Some arrows or bars reach beyond the limits.")
        return [points] * bool(count) + [others] * any(pane.cuts_arrows_or_bars for pane in panes)

    def handles(self) -> Iterator[Handle]:
        for part in self.parts:
            if isinstance(part, PlacedPane):
                yield from part.handles()
            elif isinstance(part, Paragraph) and part.words:
                yield Handle(part.bounds, part.words)

    def hit(self, spot: np.ndarray) -> Hit | None:
        for part in self.parts:
            if isinstance(part, PlacedPane) and part.bounds.holds(spot):
                return Hit(self, part, handle_at(part.handles(), spot))
            if isinstance(part, Paragraph) and part.words and part.bounds.holds(spot):
                return Hit(self, handle=Handle(part.bounds, part.words))
        return None

    def paint(self, surface: Surface, wanted: Callable[[Area], bool] = lambda bounds: True) -> None:
        with surface.in_palette(self.result.state.style.palette):
            for part in self.parts:
                checkpoint()
                if wanted(part.bounds):
                    part.paint(surface)

    def changes_from(self, earlier: "Page") -> list[Area] | None:
        """The parts that look different, or None if the layout itself has changed."""
        before, after = ([(type(p), p.bounds) for p in page.parts] for page in (earlier, self))
        if before != after or earlier.result.state.style != self.result.state.style:
            return None
        pairs = zip(self.parts, earlier.parts, strict=True)
        return [new.bounds for new, old in pairs if not new.looks_like(old)]  # type: ignore[arg-type]

    def _put_aside(
        self, area: Area, wording: PageText, size: float, panes: list[Pane], caption: Prose
    ) -> Area:
        """It gives the room that is left. A lone plot with equal scales is left about square."""
        if area.aspect < 1.15 or (len(panes) > 1 and area.width < 54 * EM):
            stack = Stack.of(self.result, wording, area.width, area.height / 2, size, caption)
            area, under = area.with_footer(stack.height)
            self.parts.append(stack.put(under))
            return area
        spare = area.width - 1.15 * area.height if _is_square(panes) else 0
        table = numbers_width(self.result.readouts) + GAP / 2 if wording.numbers else 0
        width = min(max(spare, table, 0.33 * area.width, 15 * EM), 0.45 * area.width)
        area, beside = area.columns(area.width - width - GAP, width)
        beside = beside.inset(left=GAP / 2, top=min(1.7 * EM, 0.05 * area.height))
        size = max(size, min(beside.width / (17 * EM), 1.35))
        stack = Stack.of(self.result, wording, beside.width, beside.height, size, caption)
        self.parts.append(stack.put(beside))
        return area

    def _write(
        self,
        layout: QTextLayout,
        text: str,
        top: float,
        depth: float,
        colour: Colour = "ink",
        words: Words | None = None,
    ) -> None:
        bounds = Area(self.area.left - MARGIN, top, self.area.width + 2 * MARGIN, depth)
        self.parts.append(Paragraph(bounds, layout, text, colour, words))


def within_margins(width: float, height: float) -> Area:
    return Area(0, 0, width, height).inset(MARGIN, 0.7 * MARGIN, MARGIN, 0.6 * MARGIN)


def handle_at(handles: Iterable[Handle], spot: np.ndarray) -> Handle | None:
    return next((handle for handle in handles if handle.area.holds(spot)), None)


def panes_of(result: ViewResult, area: Area) -> list[Pane]:
    return result.state.tab.panes(result, area)


def _is_square(panes: list[Pane]) -> bool:
    """A lone plot with equal scales gains nothing from width."""
    return len(panes) == 1 and bool(panes[0].equal and (panes[0].x or panes[0].equal == "widen"))


def _chosen(panes: list[Pane], only: str, area: Area) -> list[Pane]:
    chosen = [
        replace(pane, area=area, y=pane.y or pane.alone) for pane in panes if pane.name == only
    ]
    if only and not chosen:
        names = ", ".join(pane.name for pane in panes)
        raise InputError(tr("This figure has the panels {names}.", names=names))
    return chosen or panes
