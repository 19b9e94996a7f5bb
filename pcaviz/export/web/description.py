"""Says in words what a figure shows, for a reader who cannot see it."""

from collections.abc import Iterator

from pcaviz.drawing.dots import Dots
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import ViewResult
from pcaviz.text.wording import listed, ntr, rounded_to, tr

MOST_KEYS = 12


def description_of(result: ViewResult, panes: list[PlacedPane], wording: PageText) -> str:
    """Describe the panes as they are drawn, and so without anything that a question hides.

    The tab's own caption states findings, so it is added only once any answer is shown.
    """
    sentences = []
    for number, placed in enumerate(panes, 1):
        if len(panes) > 1:
            sentences.append(tr("Panel {n} of {all}.", n=number, all=len(panes)))
        sentences += _parts_of(placed)
        if wording.hides(f"pane/{placed.pane.name}"):
            sentences.append(tr("What it shows is hidden until the answer."))
    if wording.answered:
        names = [placed.pane.name for placed in panes] if wording.left_out else [""]
        with rounded_to(wording.digits):
            captions = (line for name in names for line in result.state.tab.caption(result, name))
            sentences += dict.fromkeys(captions)
    return " ".join(sentences) or tr("The figure for this question.")


def _parts_of(placed: PlacedPane) -> Iterator[str]:
    """Yield a sentence for each of a pane's title, axes, points, legend and notes."""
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
        yield tr("Legend: {names}.", names=listed(keys, MOST_KEYS))
    if pane.bar and (shade := str(edits.text(pane.bar.title))):
        yield tr("Colour shows {name}.", name=shade)
    if notes := [*map(str, pane.caption), *(str(note.text) for note in placed.notes)]:
        yield tr("Also written: {texts}.", texts="; ".join(filter(None, notes)))
