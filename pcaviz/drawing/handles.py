"""The parts of a figure that can be changed by clicking on them."""

from dataclasses import dataclass
from typing import Literal

from pcaviz.drawing.area import Area
from pcaviz.model.data.figure_edits import Words


@dataclass(frozen=True)
class Handle:
    """A part of a figure that can be reworded or dragged."""

    area: Area
    words: Words | None = None  # the key under which new words for it are stored
    moves: Literal["", "legend", "name", "note", "tip"] = ""  # what a drag moves
    point: tuple[float, float] = (0, 0)  # the position on the page that a name or a note points to
    number: int | None = None  # the index of a note, or the row that a name belongs to
    # For a legend's entry: which of "colour" and "shape" mark its group.
    shows: tuple[str, ...] = ()
    order: tuple[str, ...] = ()  # for a legend's entry: the groups of the same column, in order
    symbol: bool = False  # whether it is the symbol of a legend's entry, and not its text
