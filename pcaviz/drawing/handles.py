"""The parts of a figure that can be changed by clicking on them."""

from dataclasses import dataclass
from typing import Literal

from pcaviz.drawing.area import Area
from pcaviz.model.data.figure_edits import Words


@dataclass(frozen=True)
class Handle:
    area: Area
    words: Words | None = None
    moves: Literal["", "legend", "name", "note", "tip"] = ""
    point: tuple[float, float] = (0, 0)  # that a name belongs to
    number: int | None = None  # of a note, or of a name's row
    shows: tuple[str, ...] = ()  # what a legend's entry sets for its group
    order: tuple[str, ...] = ()  # of that group and its fellows
    symbol: bool = False
