"""Says in words what a figure shows, for a reader who cannot see it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from pcaviz.drawing.dots import Dots
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.drawing.prose import FormulaMark
from pcaviz.drawing.words import Text
from pcaviz.lessons.scene_text import PageText, sentence_of
from pcaviz.pages.page import Page
from pcaviz.pages.slide_panes import SharedLegend
from pcaviz.text.wording import listed, ntr, rounded_to, tr

MOST_LISTED = 12


def description_of(page: Page, wording: PageText) -> str:
    """Describe a figure as it is drawn, and so without anything that a question hides."""
    with rounded_to(wording.digits):
        return " ".join(_sentences(page, wording)) or tr("The figure for this question.")


def formulas_in(page: Page) -> list[str]:
    """Return the Markdown of each line of formulas that is painted in a figure."""
    marks = (mark for placed in page.panes.values() for mark in placed.pane.marks)
    return [mark.text for mark in marks if isinstance(mark, FormulaMark)]


def _sentences(page: Page, wording: PageText) -> Iterator[str]:
    """Yield the sentences on each pane.

    The tab's own caption states findings, so it follows only once any answer is shown.
    """
    for part in page.parts:
        if isinstance(part, SharedLegend):
            yield _legend([entry.text for entry in part.legend.entries])
    panels = []
    for name, placed in page.panes.items():
        parts = list(_parts_of(placed))
        if wording.hides(f"pane/{name}"):
            parts.append(tr("What it shows is hidden until the answer."))
        if parts:
            panels.append(parts)
    for number, parts in enumerate(panels, 1):
        if len(panels) > 1:
            yield tr("Panel {n} of {all}.", n=number, all=len(panels))
        yield from parts
    if wording.answered and not page.result.asks_for_mouse:
        result = replace(page.result, sentence=sentence_of(page.result, wording.digits))
        names = list(page.panes) if wording.left_out else [""]
        captions = (result.state.tab.caption(result, name) for name in names)
        yield from dict.fromkeys(chain.from_iterable(captions))


def _legend(keys: Sequence[object]) -> str:
    return tr("Legend: {names}.", names=listed(keys, MOST_LISTED))


def _parts_of(placed: PlacedPane) -> Iterator[str]:
    """Yield a sentence for each of a pane's title, axes, points, legend and other words."""
    pane, edits = placed.pane, placed.styling.figure_edits
    if title := str(edits.text(pane.title, placed.title.words)) or pane.label:
        yield tr("Title: {title}.", title=title)
    if pane.x and (across := str(edits.text(pane.x.title))):
        yield tr("Horizontal axis: {title}.", title=across)
    if pane.y and (up := str(edits.text(pane.y.title))):
        yield tr("Vertical axis: {title}.", title=up)
    rows = (mark for mark in pane.marks if isinstance(mark, Dots) and mark.obstacle)
    if count := sum(len(mark.points) for mark in rows):
        yield ntr("It plots {n} point.", "It plots {n} points.", count)
    if keys := [edits.text(key.text, key.words) for key in pane.legend]:
        yield _legend(keys)
    if pane.bar and (shade := str(edits.text(pane.bar.title))):
        yield tr("Colour shows {name}.", name=shade)
    if under := " ".join(map(str, pane.caption)).strip(" ."):
        yield tr("Under it: {text}.", text=under)
    if texts := _other_words(placed):
        yield tr("Also written: {texts}.", texts=listed(texts, MOST_LISTED))


def _other_words(placed: PlacedPane) -> list[str]:
    """Return the names along a pane's axes, and its labels and notes, less any bare numbers."""
    pane, edits = placed.pane, placed.styling.figure_edits
    axes = (axis for axis in (pane.x, pane.y) if axis and axis.named and not axis.veiled)
    written = [
        *(edits.text(name) for axis in axes for _, name in axis.ticks or ()),
        *(mark.text for mark in pane.marks if isinstance(mark, Text)),
        *(note.text for note in placed.notes),
    ]
    return [text for text in dict.fromkeys(map(str, written)) if any(map(str.isalpha, text))]
