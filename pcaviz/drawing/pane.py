"""A pane: one plot or picture with its title, legend and axes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.colour_bar import ColourBar
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Mark
from pcaviz.model.data.figure_edits import Box
from pcaviz.text.markup import RichText
from pcaviz.text.phrase import AnyText

# From the pointer's position and its reach along each axis, to the marks to add to each pane.
Hover = Callable[[np.ndarray, np.ndarray], dict[str, list[Mark]]]


@dataclass(frozen=True)
class Pane:
    name: str
    area: Area
    box: Box  # the limits of the data: left, right, bottom and top
    marks: Sequence[Mark]
    title: AnyText | RichText = ""
    caption: Sequence[AnyText] = ()
    x: Axis | None = None
    y: Axis | None = None
    # Equal scales come from showing more data ("widen"), or from using less room ("shrink").
    equal: Literal["widen", "shrink"] | None = None
    legend: Sequence[Key] = ()
    bar: ColourBar | None = None
    zoom: str = ""  # panes that share a name here pan and zoom together
    hover: Hover | None = field(default=None, compare=False)
    # Maps a position in the data to the number of the item there, such as a tile.
    pick: Callable[[np.ndarray], int | None] | None = field(default=None, compare=False)
    label: str = ""  # what Save figure calls it, if it has no title
    still_title: AnyText = ""  # replaces a title that asks for the mouse, where that does nothing
    clipped: bool = True  # whether marks are cut at the plot's edge, and not just at the pane's
    alone: Axis | None = None  # the y axis to show when this pane is saved without its neighbours
    # The marks and keys that a question leaves out when it hides numbers. For text, use `giveaway`.
    giveaways: Sequence[Mark | Key] = ()

    @property
    def components(self) -> tuple[int | None, int | None]:
        """Return the component that each axis measures, or None for an axis that measures none."""
        x, y = (axis.component if axis else None for axis in (self.x, self.y))
        return x, y
