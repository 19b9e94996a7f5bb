"""A whole figure: title, sentence, panes and caption. The screen and all files paint this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtGui import QTextLayout

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.handles import Editable, Handle
from pcaviz.drawing.legend import Key
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.drawing.prose import Passage, fitted_passage
from pcaviz.drawing.styling import PaneStyling
from pcaviz.drawing.surface import LINE, Surface, paragraph
from pcaviz.drawing.theme import EM, Colour
from pcaviz.lessons.question import SENTENCE
from pcaviz.lessons.scene_text import PageText, scene_prose
from pcaviz.model.results.base import ViewResult
from pcaviz.pages.aside import TextStack, numbers_width
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.markup import Printable
from pcaviz.text.prose import Prose
from pcaviz.text.wording import listed, ntr, tr

MARGIN = 0.9 * EM
BESIDE_FROM = 1.6  # the aspect from which a square plot has its caption beside it
MOST_CAPTION = 0.4  # the share of the height that a caption may take before its text shrinks


@dataclass(frozen=True)
class Paragraph:
    """A page's title, its sentence, or its line on how the data was prepared."""

    bounds: Area
    layout: QTextLayout
    text: Printable
    colour: Colour = "ink"
    editable: Editable | None = None

    def looks_like(self, other: "Paragraph") -> bool:
        return self.text == other.text

    def paint(self, surface: Surface) -> None:
        surface.paragraph(self.bounds.left + MARGIN, self.bounds.top, self.layout, self.colour)


@dataclass(frozen=True)
class Caption:
    """A scene's caption, where it runs under the panes."""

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
        """Lay out a result in `area`, which is within the margins.

        `only` names the one pane to show, or is empty for all. The `shared` keys are left out of
        the legends, since a page of several panels shows them once.
        """
        self.result, self.area, state = result, area, result.state
        width = area.width + 2 * MARGIN
        size = _text_size(width, titled=bool(wording.title))
        self.parts: list[Paragraph | Caption | TextStack | PlacedPane] = []
        self.sentence_lines = 0
        if title := state.figure_edits.text(wording.title):
            layout = paragraph(title, area.width, size + 0.25, bold=True)
            depth = layout.lineCount() * (size + 0.25) * LINE
            self._add_paragraph(layout, title, area.top, depth, editable=Editable.of(wording.title))
            area = area.inset(top=depth + 0.2 * EM)
        if wording.sentence:
            least = result.least_lines
            if wording.question and width < 56 * EM:
                least = max(least, 2)
            layout = paragraph(result.sentence, area.width, size, figures=True)
            self.sentence_lines = max(layout.lineCount(), wording.least_lines, least)
            depth = self.sentence_lines * size * LINE
            if not wording.hides(SENTENCE):
                self._add_paragraph(layout, result.sentence, area.top, depth)
            area = area.inset(top=depth + GAP / 2)
        caption = scene_prose(wording.caption, result, wording)
        has_numbers = wording.numbers and bool(result.readouts)
        aside = wording.aside and (wording.question is not None or has_numbers)
        # The number and kind of the panes decide the layout, so they are first made on trial.
        trial = panes_of(result, area) if aside or (caption and wording.aside) else []
        if caption and not (_is_square(trial) and area.aspect > BESIDE_FROM):
            passage = fitted_passage(caption, area.width, MOST_CAPTION * area.height, size)
            bounds = Area(area.left - MARGIN, area.bottom - passage.height, width, passage.height)
            self.parts.append(Caption(bounds, passage))
            area, caption = area.inset(bottom=passage.height + GAP / 2), ()
        steps = result.status.steps
        if steps and wording.steps:
            layout = paragraph(steps, area.width)
            depth = layout.lineCount() * LINE
            self._add_paragraph(layout, steps, area.bottom - depth, depth, "muted")
            area = area.inset(bottom=depth + GAP / 2)
        if aside or caption:
            area = self._put_aside(area, wording, size, trial, caption)
        zooms, self.panes = dict(state.zooms), dict[str, PlacedPane]()
        panes = _chosen_panes(panes_of(result, area), only, area)
        if wording.question:
            from pcaviz.pages.question_overlay import with_question

            panes = [with_question(pane, result, wording) for pane in panes]
        for pane in panes:
            if shared:
                pane = replace(pane, legend=[key for key in pane.legend if key not in shared])
            styling = replace(PaneStyling.of(state, pane), figure_edits=result.figure_edits)
            styling = styling.following(result.spot_of)
            self.panes[pane.name] = PlacedPane(pane, zooms.get(pane.zoom), styling)
        self.parts += self.panes.values()

    @classmethod
    def filling(
        cls, result: ViewResult, width: float, height: float, wording: PageText, only: str = ""
    ) -> "Page":
        """Lay out a result on a page of this size, with the usual margins."""
        return cls(result, within_margins(width, height), wording, only)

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
        return None

    def paint(self, surface: Surface, wanted: Callable[[Area], bool] = lambda bounds: True) -> None:
        """Paint the parts of the page whose bounds `wanted` accepts, which by default is all."""
        with surface.in_palette(self.result.state.style.palette):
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

    def _put_aside(
        self, area: Area, wording: PageText, size: float, panes: list[Pane], caption: Prose
    ) -> Area:
        """Put the question, numbers and caption beside or under the panes.

        Return the area that is left for the panes. A lone plot with equal scales is left about
        square.
        """
        if area.aspect < 1.15 or (len(panes) > 1 and area.width < 54 * EM):
            stack = TextStack.of(self.result, wording, area.width, area.height / 2, size, caption)
            area, under = area.with_footer(stack.height)
            self.parts.append(stack.put(under))
            return area
        spare = area.width - 1.15 * area.height if _is_square(panes) else 0
        table = numbers_width(self.result.readouts) + GAP / 2 if wording.numbers else 0
        width = min(max(spare, table, 0.33 * area.width, 15 * EM), 0.45 * area.width)
        area, beside = area.columns(area.width - width - GAP, width)
        beside = beside.inset(left=GAP / 2, top=min(1.7 * EM, 0.05 * area.height))
        size = max(size, min(beside.width / (17 * EM), 1.35))
        stack = TextStack.of(self.result, wording, beside.width, beside.height, size, caption)
        self.parts.append(stack.put(beside))
        return area

    def _add_paragraph(
        self,
        layout: QTextLayout,
        text: Printable,
        top: float,
        depth: float,
        colour: Colour = "ink",
        editable: Editable | None = None,
    ) -> None:
        """Add laid-out text to the page, in a full-width strip from `top` that is `depth` high."""
        bounds = Area(self.area.left - MARGIN, top, self.area.width + 2 * MARGIN, depth)
        self.parts.append(Paragraph(bounds, layout, text, colour, editable))


def within_margins(width: float, height: float) -> Area:
    """Return the area inside the margins of a page of this size."""
    return Area(0, 0, width, height).inset(MARGIN, 0.7 * MARGIN, MARGIN, 0.6 * MARGIN)


def handle_at(handles: Iterable[Handle], spot: np.ndarray) -> Handle | None:
    """Return the first handle that covers a position, or None."""
    return next((handle for handle in handles if handle.area.holds(spot)), None)


def panes_of(result: ViewResult, area: Area) -> list[Pane]:
    """Ask the result's tab for its panes, laid out in an area."""
    return result.state.tab.panes(result, area)


def _text_size(width: float, titled: bool) -> float:
    """Return the relative size of the sentence and caption, which is larger on a wide page."""
    if width > 48 * EM and not titled:
        return 1.25
    return 1.125 if width > 40 * EM else 1


def _is_square(panes: list[Pane]) -> bool:
    """Tell whether the panes are one plot with equal scales, which gains nothing from width."""
    return len(panes) == 1 and bool(panes[0].equal and (panes[0].x or panes[0].equal == "widen"))


def _chosen_panes(panes: list[Pane], only: str, area: Area) -> list[Pane]:
    """Return the pane named `only`, enlarged to the whole area, or all of them if it is empty.

    Raise an `InputError` if no pane has that name.
    """
    chosen = [
        replace(pane, area=area, y=pane.y or pane.alone) for pane in panes if pane.name == only
    ]
    if only and not chosen:
        names = ", ".join(pane.name for pane in panes)
        raise InputError(tr("This figure has the panels {names}.", names=names))
    return chosen or panes
