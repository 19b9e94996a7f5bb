"""Blocks of a slide's words, one under another, at the largest size at which they all fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.prose import Passage
from pcaviz.drawing.surface import LINE, Surface, rect_of
from pcaviz.drawing.theme import EM, Colour
from pcaviz.lessons.scene_text import Rows
from pcaviz.pages.numbers_table import NumbersTable
from pcaviz.text.prose import Prose

Look = Literal["plain", "finding", "choice", "right", "wrong"]
# The room at the left of a block's text, at its right, and above and below it, in ems.
PADDING: dict[Look, tuple[float, float, float]] = {
    "plain": (0, 0, 0),
    "finding": (0.75, 0, 0),
    **dict.fromkeys(("choice", "right", "wrong"), (0.15, 1.3, 0.22)),
}
EDGES: dict[Look, Colour] = {"choice": "faint", "right": "pc2", "wrong": "pc1"}
LEAST_SIZE = 0.2


@dataclass(frozen=True)
class TextBlock:
    """One block of a slide's words, such as a line of its caption, a choice or its numbers."""

    prose: Prose = ()
    colour: Colour = "ink"
    space: float = 0.7  # the gap above it, in ems
    look: Look = "plain"
    choice: int | None = None  # the index of the question's choice that it is
    least_lines: int = 0  # the room that is kept for it, so that what follows stays put
    numbers: Rows | None = None  # read-outs, in place of prose
    shown: bool = True  # if not, only its room is kept


class _PlacedBlock:
    """A block laid out at a size of text. Its `area` is measured from the stack's corner."""

    def __init__(self, block: TextBlock, top: float, width: float, size: float) -> None:
        self.block, self._em = block, size * EM
        self._left, right, self._above = (side * self._em for side in PADDING[block.look])
        self._passage = Passage(block.prose, max(width - self._left - right, EM), size)
        self._table = NumbersTable(block.numbers or [], width, size)
        depth = max(self._passage.height, self._table.height, block.least_lines * LINE * size)
        self.area = Area(0, top, width, depth + 2 * self._above)
        self.lines = round(depth / (LINE * size))

    def paint(self, surface: Surface) -> None:
        area, look, em = self.area, self.block.look, self._em
        if look == "finding":
            surface.stroke("faint", 0.14 * em)
            surface.line((0.07 * em, area.top), (0.07 * em, area.top + self._passage.height))
        elif look in EDGES:
            self._paint_card(surface)
        self._passage.paint(surface, self._left, area.top + self._above, self.block.colour)
        self._table.paint(surface, 0, area.top)

    def _paint_card(self, surface: Surface) -> None:
        """Paint a choice's card, with a tick or a cross, so that colour is not the only sign."""
        look, em = self.block.look, self._em
        edge, marked = EDGES[look], look != "choice"
        surface.stroke(edge, 0.1 * em if marked else 0.05 * em)
        surface.painter.setBrush(surface.colour(edge, 0.1 if marked else 0))
        surface.painter.drawRoundedRect(rect_of(self.area), 0.35 * em, 0.35 * em)
        if not marked:
            return
        tick = [[(-1, 0), (-0.3, 0.8)], [(-0.3, 0.8), (1.1, -0.9)]]
        cross = [[(-0.8, -0.8), (0.8, 0.8)], [(-0.8, 0.8), (0.8, -0.8)]]
        middle = self.area.right - 0.75 * em, self.area.middle[1]
        strokes = middle + 0.28 * em * np.array(tick if look == "right" else cross)
        surface.stroke(edge, 0.13 * em, overlapping=True)
        surface.lines(strokes[:, 0], strokes[:, 1])


class TextStack:
    """Blocks of text in an area, from its top down. They may overflow it: see `fitted`."""

    def __init__(self, blocks: Sequence[TextBlock], area: Area, size: float) -> None:
        self.blocks, self.area, self.size = blocks, area, size
        self._placed, self.height = list[_PlacedBlock](), 0.0
        for block in blocks:
            top = self.height + block.space * EM * size if self._placed else 0
            self._placed.append(_PlacedBlock(block, top, area.width, size))
            self.height = self._placed[-1].area.bottom

    @classmethod
    def fitted(cls, blocks: Sequence[TextBlock], area: Area, size: float) -> Self:
        """Stack the blocks at this size, or as much smaller as it takes to fit the area."""
        stack = cls(blocks, area, size)
        while stack.height > area.height and size > LEAST_SIZE:
            size *= 0.96 if stack.height < 2 * area.height else 0.75  # fewer tries for a long text
            stack = cls(blocks, area, size)
        return stack

    @property
    def bounds(self) -> Area:
        return self.area.grown(GAP / 2)

    @property
    def finding_lines(self) -> int:
        """Return how many lines are kept for the view's own sentence, or 0 if it is not here."""
        return sum(placed.lines for placed in self._placed if placed.block.look == "finding")

    @property
    def choices(self) -> dict[int, Area]:
        """Return the place on the page of each choice that is shown, by its index."""
        left, top = self.area.left, self.area.top
        return {
            placed.block.choice: Area(
                left, top + placed.area.top, self.area.width, placed.area.height
            )
            for placed in self._placed
            if placed.block.choice is not None and placed.block.shown
        }

    def looks_like(self, other: Self) -> bool:
        """Tell whether another stack has the same content at the same size."""
        return (self.blocks, self.size) == (other.blocks, other.size)

    def paint(self, surface: Surface) -> None:
        with surface.scaled(1, self.area.left, self.area.top):
            for placed in self._placed:
                if placed.block.shown:
                    placed.paint(surface)
