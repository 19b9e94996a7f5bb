"""The layouts of a scene. Its title and words always begin at the top left.

The figure stands beside them at the page's full height, or else under them at its full width.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.theme import EM
from pcaviz.lessons.question import SENTENCE
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import ViewResult
from pcaviz.pages.paragraph import Paragraph
from pcaviz.pages.slide_words import at_its_fullest, caption_blocks, question_blocks, result_blocks
from pcaviz.pages.text_stack import TextBlock, TextStack

# Words stand beside a figure only on a page of at least this aspect and this width.
LEAST_ASPECT, LEAST_WIDTH = 1.15, 42 * EM
WORDS_ACROSS = 0.31  # the share of the page's width that those words take
SLIDE_MARGIN = 0.038  # and that the left margin takes
# The share of the height that a title and words may take above a figure: of a slide, and of a
# narrow page, where they need more lines.
WORDS_DOWN, WORDS_DOWN_IF_NARROW = 0.36, 0.58
LEAST_ABOVE = 0.85  # words that would be smaller than this above a figure stand beside it
TWO_COLUMNS_FROM = 44 * EM  # the least width for a question to stand beside the caption
LINE_SPACE = 0.45  # between the lines of a caption, in ems

Blocks = Callable[[PageText], list[TextBlock]]


class TypeScale(NamedTuple):
    """The sizes of a slide's text, as multiples of that in its figure."""

    title: float
    body: float

    @classmethod
    def across(cls, width: float) -> "TypeScale":
        """Return the sizes for a page of this width. They grow from a journal's to a hall's."""
        widths = 36 * EM, 49 * EM, 66 * EM
        title, body = (1.25, 1.55, 1.85), (1, 1.05, 1.2)
        return cls(float(np.interp(width, widths, title)), float(np.interp(width, widths, body)))


def slide_room(page: Area) -> Area:
    """Return the area inside a slide's margins. The foot is slim, as axes bring their own."""
    side = min(SLIDE_MARGIN * page.width, 0.07 * page.height)
    return page.inset(side, 0.8 * side, 0.8 * side, 0.4 * side)


class Slide:
    """A scene's title and words, laid out on a page, with the area that is left for its figure."""

    def __init__(self, result: ViewResult | None, page: Area, wording: PageText) -> None:
        self._result, self._wording = result, wording
        self._type, room = TypeScale.across(page.width), slide_room(page)
        self.title: Paragraph | None = None
        self.stacks: list[TextStack] = []
        has_words = wording.caption or wording.question or wording.numbers
        roomy = page.aspect >= LEAST_ASPECT and page.width >= LEAST_WIDTH
        fits_beside = has_words and roomy
        if fits_beside and not wording.wide:
            self.figure = self._put_beside(room, WORDS_ACROSS * page.width)
            return
        self.figure = self._put_above(room, WORDS_DOWN if roomy else WORDS_DOWN_IF_NARROW)
        if fits_beside and any(stack.size < LEAST_ABOVE for stack in self.stacks):
            self.stacks = []
            self.figure = self._put_beside(room, WORDS_ACROSS * page.width)

    @property
    def parts(self) -> list[Paragraph | TextStack]:
        return [*filter(None, [self.title]), *self.stacks]

    def _put_beside(self, room: Area, width: float) -> Area:
        """Put the title and the words in a column at the left, and return the rest of the room."""
        column = self._under_title(room.inset(right=room.width - width))
        has_slider = bool(self._result and self._result.slider)
        self._add_stack(column, *self._in_order(self._finding(3 if has_slider else 1)))
        return room.inset(left=width + 0.03 * room.width)

    def _put_above(self, room: Area, share: float) -> Area:
        """Put the title and the words in at most a share of the height, and return the rest."""
        rest = self._under_title(room)
        band = rest.inset(bottom=(1 - share) * room.height)
        finding = self._finding(1)
        if self._wording.caption and self._wording.question and band.width >= TWO_COLUMNS_FROM:
            left, right = band.columns(1, 1)
            depth = max(
                self._add_stack(left.inset(right=EM), self._caption, finding),
                self._add_stack(right, self._question),
            )
        else:
            depth = self._add_stack(band, *self._in_order(finding))
        return rest.inset(top=depth + 0.9 * EM) if depth else rest

    def _under_title(self, room: Area) -> Area:
        """Put any title at the top of an area, and return the rest."""
        original = self._wording.title
        text = self._result.state.figure_edits.text(original) if self._result else original
        if not text:
            return room
        size = self._type.title
        self.title = Paragraph.title(text, original, room.inset(bottom=0.75 * room.height), size)
        return room.inset(top=self.title.area.height + 0.35 * size * EM)

    def _add_stack(self, area: Area, *sources: Blocks) -> float:
        """Stack the blocks of these sources in an area, and return the height that they need."""
        stack, height = steady_stack(
            lambda wording: [block for source in sources for block in source(wording)],
            self._wording,
            area,
            self._type.body,
        )
        self.stacks.append(stack)
        return height

    def _in_order(self, finding: Blocks) -> list[Blocks]:
        """List the sources of one column's words. What comes with the answer is last."""
        question = self._wording.question
        if question and question.hides(SENTENCE) and not self._wording.numbers:
            return [self._caption, self._question, finding]
        return [self._caption, finding, self._question]

    def _caption(self, wording: PageText) -> list[TextBlock]:
        return caption_blocks(self._result, wording, LINE_SPACE)

    def _question(self, wording: PageText) -> list[TextBlock]:
        return question_blocks(self._result, wording)

    def _finding(self, lines: int) -> Blocks:
        return lambda wording: result_blocks(self._result, wording, lines)


def steady_stack(
    blocks_of: Blocks, wording: PageText, area: Area, size: float
) -> tuple[TextStack, float]:
    """Return a stack of words, and the height that it needs once any answer is shown.

    Its size allows for the answer from the start, so that nothing moves when that comes.
    """
    blocks, all_blocks = blocks_of(wording), blocks_of(at_its_fullest(wording))
    fullest = TextStack.fitted(all_blocks, area, size)
    stack = fullest if blocks == all_blocks else TextStack.fitted(blocks, area, fullest.size)
    return stack, max(stack.height, fullest.height)


def choice_at(stacks: list[TextStack], spot: np.ndarray) -> int | None:
    """Return the index of the question's choice that is at a position on the page, if any is."""
    places = (place for stack in stacks for place in stack.choices.items())
    return next((choice for choice, area in places if area.holds(spot)), None)
