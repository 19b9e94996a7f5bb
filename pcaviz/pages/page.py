"""A whole figure: its title, its words and its panes. The screen and all files paint this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.handles import Handle
from pcaviz.drawing.legend import Key, Legend
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.drawing.styling import PaneStyling
from pcaviz.drawing.surface import LINE, Surface, paragraph
from pcaviz.drawing.theme import EM
from pcaviz.lessons.question import SENTENCE
from pcaviz.lessons.scene_text import PageText, sentence_of
from pcaviz.model.results.base import ViewResult
from pcaviz.pages.paragraph import Paragraph
from pcaviz.pages.slide import Slide
from pcaviz.pages.slide_panes import (
    SharedLegend,
    alone,
    filling,
    repeated_keys,
    without,
    without_lone_key,
)
from pcaviz.pages.text_stack import TextStack
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import listed, ntr, rounded_to, tr

MARGIN = 0.9 * EM


@dataclass(frozen=True)
class Hit:
    """What is at a spot of a page."""

    page: "Page"
    placed: PlacedPane | None = None
    handle: Handle | None = None

    @property
    def pane(self) -> PlacedPane:
        """Return the pane that was hit, or else the page's first."""
        return self.placed or next(iter(self.page.panes.values()))


class Page:
    """One result laid out as a whole figure, ready to be painted and clicked on."""

    def __init__(
        self,
        result: ViewResult,
        area: Area,
        wording: PageText,
        only: str = "",
        shared: Sequence[Key] = (),
    ) -> None:
        """Lay out a result in `area`, which is within the margins unless the page is a slide.

        `only` names the one pane to show, or is empty for all. The `shared` keys are left out of
        the legends, since a page of several panels shows them once.
        """
        self.result, self.area, self._digits = result, area, wording.digits
        self.parts: list[Paragraph | TextStack | SharedLegend | PlacedPane] = []
        self.panes: dict[str, PlacedPane] = {}
        self.stacks: list[TextStack] = []
        self.sentence_lines = 0
        with rounded_to(wording.digits):
            area = self._put_slide(wording) if wording.staged else self._put_heading(wording)
            if wording.steps and (steps := result.status.steps):
                layout = paragraph(steps, area.width)
                foot = area.inset(top=area.height - layout.lineCount() * LINE)
                self.parts.append(Paragraph(foot, layout, steps, "muted"))
                area = area.inset(bottom=foot.height + GAP / 2)
            self._put_panes(area, wording, only, shared)

    @classmethod
    def filling(
        cls, result: ViewResult, width: float, height: float, wording: PageText, only: str = ""
    ) -> "Page":
        """Lay out a result on a page of this size, with the usual margins."""
        area = Area(0, 0, width, height) if wording.staged else within_margins(width, height)
        return cls(result, area, wording, only)

    @property
    def notes(self) -> list[str]:
        """Return warnings about what the figure leaves out or hides.

        They are for the author, and are never put in a file.
        """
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
        """Return sentences on what the user's axis limits cut off, which a caption should say."""
        panes = self.panes.values()
        notes = []
        if count := sum(pane.points_beyond_limits for pane in panes):
            notes.append(
                ntr("{n} point is beyond the limits.", "{n} points are beyond the limits.", count)
            )
        if any(pane.cuts_arrows_or_bars for pane in panes):
            notes.append(tr("Some arrows or bars reach beyond the limits."))
        return notes

    def handles(self) -> Iterator[Handle]:
        """Yield every part of the page that can be reworded or dragged."""
        for part in self.parts:
            if isinstance(part, PlacedPane):
                yield from part.handles()
            elif isinstance(part, Paragraph) and part.editable:
                yield Handle(part.bounds, part.editable)

    def hit(self, spot: np.ndarray) -> Hit | None:
        """Return the pane or the title at a position, with any handle there, or else None."""
        for part in self.parts:
            if isinstance(part, PlacedPane) and part.bounds.holds(spot):
                return Hit(self, part, handle_at(part.handles(), spot))
            if isinstance(part, Paragraph) and part.editable and part.bounds.holds(spot):
                return Hit(self, handle=Handle(part.bounds, part.editable))
            if isinstance(part, SharedLegend) and (key := handle_at(part.legend.handles(), spot)):
                return Hit(self, handle=replace(key, moves=""))
        return None

    def paint(self, surface: Surface, wanted: Callable[[Area], bool] = lambda bounds: True) -> None:
        """Paint the parts of the page whose bounds `wanted` accepts, which by default is all."""
        with surface.in_palette(self.result.state.style.palette), rounded_to(self._digits):
            for part in self.parts:
                checkpoint()
                if wanted(part.bounds):
                    part.paint(surface)

    def changes_from(self, earlier: "Page") -> list[Area] | None:
        """Return the areas that differ from an earlier page, or None if layout or style differ."""
        before, after = ([(type(p), p.bounds) for p in page.parts] for page in (earlier, self))
        if before != after or earlier.result.state.style != self.result.state.style:
            return None
        pairs = zip(self.parts, earlier.parts, strict=True)
        return [new.bounds for new, old in pairs if not new.looks_like(old)]  # type: ignore[arg-type]

    def _put_slide(self, wording: PageText) -> Area:
        """Put a scene's title and words on the page, and return the area left for the panes."""
        slide = Slide(self.result, self.area, wording)
        self.parts += slide.parts
        self.stacks = slide.stacks
        self.sentence_lines = sum(stack.finding_lines for stack in slide.stacks)
        return slide.figure

    def _put_heading(self, wording: PageText) -> Area:
        """Put any title and the sentence at the top, and return the area left for the panes."""
        result, area = self.result, self.area
        size = _text_size(area.width + 2 * MARGIN, titled=bool(wording.title))
        if text := result.state.figure_edits.text(wording.title):
            title = Paragraph.title(text, wording.title, area, size + 0.25)
            self.parts.append(title)
            area = area.inset(top=title.area.height + 0.2 * EM)
        if wording.sentence:
            sentence = sentence_of(result, wording.digits)
            layout = paragraph(sentence, area.width, size, figures=True)
            self.sentence_lines = max(layout.lineCount(), wording.least_lines, result.least_lines)
            depth = self.sentence_lines * size * LINE
            if not wording.hides(SENTENCE):
                self.parts.append(Paragraph(replace(area, height=depth), layout, sentence))
            area = area.inset(top=depth + GAP / 2)
        return area

    def _put_panes(self, area: Area, wording: PageText, only: str, shared: Sequence[Key]) -> None:
        """Lay out the panes that are wanted, as any question leaves them."""
        result = self.result
        if only:
            panes = _only(panes_of(result, area), only, area)
        else:
            panes = without(partial(panes_of, result), wording.left_out, area)
        if wording.on_web:
            panes = [replace(pane, title=pane.still_title or pane.title) for pane in panes]
        if wording.question:
            from pcaviz.pages.question_overlay import with_question

            panes = [with_question(pane, result, wording) for pane in panes]
        if (wording.staged or wording.on_web) and result.state.style.legend == "above":
            panes = list(map(without_lone_key, panes))
            shared = repeated_keys(panes)
            panes = self._under_one_legend(panes, shared, area) if shared else panes
        zooms = dict(result.state.zooms)
        for pane in panes:
            if shared:
                pane = replace(pane, legend=[key for key in pane.legend if key not in shared])
            self.panes[pane.name] = PlacedPane(pane, zooms.get(pane.zoom), self._styling(pane))
        self.parts += self.panes.values()

    def _under_one_legend(self, panes: list[Pane], keys: Sequence[Key], area: Area) -> list[Pane]:
        """Put a legend of these keys at the top of the area, and return the panes under it."""
        owner = next(pane for pane in panes if keys[-1] in pane.legend)
        styled = self._styling(owner).applied(replace(owner, legend=keys)).legend
        legend = Legend.in_rows(styled, area, self.result.figure_edits)
        depth = legend.area.height
        self.parts.append(SharedLegend(legend.centred_on(area.middle[0], area.top + depth / 2)))
        return filling(panes, area.inset(top=depth + GAP / 2))

    def _styling(self, pane: Pane) -> PaneStyling:
        """Return the user's style and edits for one of the result's panes."""
        result = self.result
        styling = replace(PaneStyling.of(result.state, pane), figure_edits=result.figure_edits)
        return styling.following(result.spot_of)


def within_margins(width: float, height: float) -> Area:
    """Return the area inside the margins of a page of this size."""
    return Area(0, 0, width, height).inset(MARGIN, 0.7 * MARGIN, MARGIN, 0.6 * MARGIN)


def handle_at(handles: Iterable[Handle], spot: np.ndarray) -> Handle | None:
    """Return the first handle that covers a position, or None."""
    return next((handle for handle in handles if handle.area.holds(spot)), None)


def panes_of(result: ViewResult, area: Area) -> list[Pane]:
    """Ask the result's tab for its panes, laid out in an area."""
    return result.state.tab.panes(result, area)


@cached_with_owner(size=1)
def pane_names(result: ViewResult) -> dict[str, str]:
    """Return what to call each of a result's panes in a list, by the pane's own name."""
    panes = enumerate(panes_of(result, Area(0, 0, 900, 500)), 1)
    return {pane.name: str(pane.label or pane.title or number) for number, pane in panes}


def _text_size(width: float, titled: bool) -> float:
    """Return the relative size of the sentence, which is larger on a wide page."""
    if width > 48 * EM and not titled:
        return 1.25
    return 1.125 if width > 40 * EM else 1


def _only(panes: list[Pane], name: str, area: Area) -> list[Pane]:
    """Return the pane of this name, enlarged to the whole area, or raise an `InputError`."""
    chosen = [alone(pane, area) for pane in panes if pane.name == name]
    if not chosen:
        names = ", ".join(pane.name for pane in panes)
        raise InputError(tr("This figure has the panels {names}.", names=names))
    return chosen
