"""A figure while its scene asks a question: with panes covered, and with the student's guess."""

import re
from dataclasses import replace

import numpy as np

from pcaviz.drawing.axes import Axis
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Bars, Mark, Segments
from pcaviz.drawing.names import Names
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import FIGURES
from pcaviz.drawing.words import Text
from pcaviz.lessons.question import LABELS
from pcaviz.lessons.scene_text import HIDDEN_NUMBER, PageText
from pcaviz.model.results.base import ViewResult
from pcaviz.text.markup import Live

MEASURE = re.compile(r"(?<![\w.])[\d,]+\.\d+")  # in a title, a whole number is a count


def with_question(pane: Pane, result: ViewResult, wording: PageText) -> Pane:
    """Return the pane without what the question still hides, and with any guess drawn in it."""
    if wording.hides(f"pane/{pane.name}"):
        cover = (
            Bars(np.array([[0, 1, 0, 1]]), ["panel"]),
            Text((0.5, 0.5), HIDDEN_NUMBER, "muted", size=3),
        )
        return Pane(pane.name, pane.area, (0, 1, 0, 1), cover)
    pane = _without_numbers(pane) if wording.hides(LABELS) else pane
    if not wording.answered:
        pane = replace(pane, hover=None)  # its tips would give the answer away
    drawn_guess = result.state.tab.drawn_guess
    if wording.question and wording.question.guess and drawn_guess and drawn_guess.drawn_in:
        return drawn_guess.drawn_in(pane, result, wording.guess or (), wording.answered)
    return pane


def _without_numbers(pane: Pane) -> Pane:
    """Its shares of variance and its captions. The scree's milestones are such numbers too."""
    marks = list(map(_untold_mark, pane.marks))
    if pane.name == "cumulative":
        marks = [
            m for m in marks if not isinstance(m, Segments) and not getattr(m, "hollow", False)
        ]
        pane = replace(pane, legend=[Key(HIDDEN_NUMBER, "ink", "ring")])
    x, y = (axis and _untold_axis(axis) for axis in (pane.x, pane.y))
    caption = [HIDDEN_NUMBER if FIGURES.search(line) else line for line in pane.caption]
    title = _untold(pane.title)
    if MEASURE.search(title):
        title = MEASURE.sub(HIDDEN_NUMBER, title)
    return replace(pane, marks=marks, x=x, y=y, title=title, caption=caption)


def _untold_mark(mark: Mark) -> Mark:
    if isinstance(mark, Names):
        return replace(mark, names=[replace(name, text=_untold(name.text)) for name in mark.names])
    if isinstance(mark, Text) and mark.text.endswith("%"):
        return replace(mark, text=FIGURES.sub(HIDDEN_NUMBER, mark.text))
    return mark


def _untold_axis(axis: Axis) -> Axis:
    sections = [(place, _untold(long), short) for place, long, short in axis.sections]
    return replace(axis, title=_untold(axis.title), sections=sections)


def _untold(text: str) -> str:
    return Live(text.name, HIDDEN_NUMBER) if isinstance(text, Live) else text
