"""Beside a scene's figure: its question and answer, its numbers, and perhaps its caption."""

import math
from dataclasses import dataclass, replace
from typing import Self

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.prose import Passage
from pcaviz.drawing.surface import LINE, Surface, rect_of, text_width
from pcaviz.drawing.theme import EM, Colour
from pcaviz.drawing.words import Label
from pcaviz.lessons.scene_text import (
    PageText,
    Rows,
    choices_as_prose,
    in_bold,
    rows_of,
    scene_prose,
    visible_readouts,
)
from pcaviz.model.results.base import Readouts, ViewResult
from pcaviz.text.prose import Prose, plain

RIGHT: Colour = "pc2"  # the colour of the frame round the right answer
# The least width of a column of numbers, so that the columns stay put as the numbers change.
CELL = 4.6 * EM


@dataclass(frozen=True)
class TextBlock:
    """One block of text beside a figure, such as a question, a choice or an explanation."""

    prose: Prose
    colour: Colour = "ink"
    space: float = 0.7  # the gap above it, in ems
    framed: bool = False


def question_blocks(result: ViewResult | None, wording: PageText) -> list[TextBlock]:
    """Return the blocks of a scene's question: its text, its choices, and any explanation.

    If it asks for a guess, the prompt or the verdict comes last.
    """
    if not (question := wording.question):
        return []
    found = [TextBlock(in_bold(scene_prose(question.text, result, wording)), space=1.1)]
    for number, choice in enumerate(choices_as_prose(result, wording)):
        marked = wording.answered and question.right is not None
        right = marked and number == question.right
        colour = "muted" if marked and not right else "ink"
        found.append(TextBlock(choice, colour, 0.3 if number else 0.7, right))
    if wording.answered:
        found.append(TextBlock(scene_prose(question.explanation, result, wording)))
    if question.guess and result and wording.guess is not None:
        from pcaviz.lessons.guesses import prompt, verdict

        about_guess = verdict(result, wording.guess) if wording.answered else prompt(result)
        found.append(TextBlock(plain(about_guess), "other"))
    return [text_block for text_block in found if text_block.prose]


class TextStack:
    """Blocks of text and then a table of numbers, one under another, shrunk until they fit."""

    def __init__(
        self,
        text_blocks: list[TextBlock],
        numbers: Readouts,
        width: float,
        height: float,
        size: float,
    ) -> None:
        self._content, self._width, self.bounds = (text_blocks, numbers), width, Area(0, 0, 1, 1)
        rows = rows_of(numbers)
        while True:
            self._passages, y = list[tuple[float, Passage, TextBlock]](), 0.0
            for text_block in text_blocks:
                if y:
                    y += text_block.space * EM * size
                passage = Passage(text_block.prose, width, size)
                self._passages.append((y, passage, text_block))
                y += passage.height
            self._table_top = y + 1.2 * EM * size if y and rows else y
            self._table_size = min(size, width / max(_table_width(rows), 1))
            self._table, depth = _table(
                rows, min(width / self._table_size, 1.3 * _table_width(rows))
            )
            self.height = self._table_top + depth * self._table_size
            if self.height <= height or size < 0.2:
                break
            size *= 0.95 if self.height < 2 * height else 0.95**6  # fewer tries for a long text
        self.size = size

    @classmethod
    def of(
        cls,
        result: ViewResult,
        wording: PageText,
        width: float,
        height: float,
        size: float,
        caption: Prose,
    ) -> Self:
        """Stack a scene's caption, question and numbers.

        It leaves room for the answer, so that nothing moves when that is shown.
        """
        numbers = visible_readouts(result, wording) if wording.numbers else {}
        first = [TextBlock(caption)] if caption else []
        whole = cls(
            first + question_blocks(result, replace(wording, answered=True)),
            numbers,
            width,
            height,
            size,
        )
        if wording.answered:
            return whole
        stack = cls(first + question_blocks(result, wording), numbers, width, height, whole.size)
        stack.height = max(stack.height, whole.height)
        return stack

    def put(self, area: Area) -> Self:
        """Move the stack to an area of the page, and return it."""
        self.bounds = area.grown(GAP / 2)
        return self

    def looks_like(self, other: Self) -> bool:
        """Tell whether another stack has the same content at the same size."""
        return (self._content, self.size) == (other._content, other.size)

    def paint(self, surface: Surface) -> None:
        area = self.bounds.grown(-GAP / 2)
        for y, passage, text_block in self._passages:
            if text_block.framed:
                frame = Area(area.left, area.top + y, self._width, passage.height).grown(0.12 * EM)
                surface.stroke(RIGHT, 2)
                surface.painter.setBrush(surface.colour(RIGHT, 0.14))
                surface.painter.drawRoundedRect(rect_of(frame), 5, 5)
            passage.paint(surface, area.left, area.top + y, text_block.colour)
        with surface.scaled(self._table_size, area.left, area.top + self._table_top):
            for label in self._table:
                label.paint(surface)


def numbers_width(numbers: Readouts) -> float:
    """Return the width of a table of read-outs, rounded up so that it seldom changes with them."""
    return math.ceil(_table_width(rows_of(numbers)) / (2 * EM)) * 2 * EM


def _cell_width(rows: Rows) -> float:
    """Return the width of each column of numbers, in a table of read-outs."""
    texts = (text for _, cells in rows if len(cells) > 1 for text in cells)
    return max([CELL, *(text_width(text, True) for text in texts)]) + 0.6 * EM


def _table_width(rows: Rows) -> float:
    """Return the width that the widest row of read-outs needs."""
    cell = _cell_width(rows)
    widths = (
        text_width(name) + max(cell * len(cells), text_width(cells[0], True) + EM)
        for name, cells in rows
    )
    return max(widths, default=0)


def _table(rows: Rows, width: float) -> tuple[list[Label], float]:
    """Lay out read-outs with names at the left and numbers at the right.

    Return the labels and their total height.
    """
    labels, y, cell = list[Label](), 0.0, _cell_width(rows)
    for name, cells in rows:
        if name and y:  # a gap before each read-out but the first
            y += 0.35 * EM
        labels.append(Label(0, y + LINE / 2, name, colour="muted", align=0))
        for number, text in enumerate(reversed(cells)):
            labels.append(Label(width - number * cell, y + LINE / 2, text, align=1, bold=True))
        y += LINE
    return labels, y
