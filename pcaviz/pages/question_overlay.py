"""A figure while its scene asks a question: with panes left empty, and with the student's guess."""

from dataclasses import dataclass, replace

from pcaviz.drawing.axes import Axis
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.names import Names
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import Surface, rect_of
from pcaviz.drawing.words import Text
from pcaviz.lessons.question import LABELS
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import ViewResult
from pcaviz.text.markup import RichText
from pcaviz.text.phrase import HIDDEN_NUMBER, concealed


@dataclass(frozen=True)
class Unknown:
    """A mark that shows where an answer will be drawn."""

    outlined: bool  # for a pane with no axes to show its place

    def paint(self, surface: Surface, frame: Frame) -> None:
        if self.outlined:
            surface.stroke("faint", dashed=True)
            surface.painter.drawRoundedRect(rect_of(frame.area.grown(-1)), 6, 6)
        with surface.scaled(1.8, *frame.area.middle):
            surface.text(0, 0, HIDDEN_NUMBER, "faint", 0.5)


def with_question(pane: Pane, result: ViewResult, wording: PageText) -> Pane:
    """Return the pane without what the question still hides, and with any guess drawn in it."""
    if wording.hides(f"pane/{pane.name}"):
        return _emptied(pane)
    pane = _without_giveaways(pane) if wording.hides(LABELS) else pane
    if not wording.answered:
        pane = replace(pane, hover=None)  # its tips would give the answer away
    drawn_guess = result.state.tab.drawn_guess
    if wording.question and wording.question.guess and drawn_guess and drawn_guess.drawn_in:
        return drawn_guess.drawn_in(pane, result, wording.guess or (), wording.answered)
    return pane


def _emptied(pane: Pane) -> Pane:
    """Return a pane with its title and axes in place, but nothing plotted.

    The names along an axis go too, and the words at its ends, since they may be the answer.
    """
    pane = _without_giveaways(pane)
    x, y = (axis and replace(axis, veiled=True) for axis in (pane.x, pane.y))
    marks, caption = [Unknown(outlined=not (x or y))], [" " for _ in pane.caption]
    return replace(pane, marks=marks, x=x, y=y, caption=caption, hover=None, pick=None)


def _without_giveaways(pane: Pane) -> Pane:
    """Return the pane without the marks, keys and pieces of text that it marks as giveaways."""
    hidden = {id(part) for part in pane.giveaways}  # marks hold arrays, so `in` cannot compare them
    legend = [key for key in pane.legend if id(key) not in hidden]
    if hidden_keys := [key for key in pane.legend if id(key) in hidden]:
        legend.append(replace(hidden_keys[0], text=HIDDEN_NUMBER))
    return replace(
        pane,
        marks=[_concealed_mark(mark) for mark in pane.marks if id(mark) not in hidden],
        legend=legend,
        x=_concealed_axis(pane.x),
        y=_concealed_axis(pane.y),
        title=pane.title if isinstance(pane.title, RichText) else concealed(pane.title),
        caption=[concealed(line) for line in pane.caption],
    )


def _concealed_mark(mark: Mark) -> Mark:
    """Return a mark with any giveaways in its text hidden."""
    if isinstance(mark, Names):
        names = [replace(name, text=concealed(name.text)) for name in mark.names]
        return replace(mark, names=names)
    if isinstance(mark, Text):
        return replace(mark, text=concealed(mark.text))
    return mark


def _concealed_axis(axis: Axis | None) -> Axis | None:
    """Return an axis with any giveaways in its titles hidden."""
    if axis is None:
        return None
    sections = [(place, concealed(long), short) for place, long, short in axis.sections]
    return replace(axis, title=concealed(axis.title), sections=sections)
