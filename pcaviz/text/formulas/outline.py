"""What a formula borrows from another font."""

from collections.abc import Callable
from typing import NamedTuple

# In a PDF, Qt draws a line one unit wide round a path, so a unit must be small.
UNITS = 1000


class Outline(NamedTuple):
    """Some text as an SVG path, with its sizes. All are in `UNITS` to the em."""

    path: str
    width: float
    height: float
    depth: float


# Given some text and whether it is bold, it finds the outline in another font, if there is one.
OutlineFinder = Callable[[str, bool], Outline | None]
