"""Rectangles on the page, and ways to share them out."""

from dataclasses import astuple, dataclass

import numpy as np

from pcaviz.drawing.theme import EM

GAP = EM


@dataclass(frozen=True)
class Area:
    """A rectangle in page units, with y running down."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def aspect(self) -> float:
        return self.width / self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, spot: np.ndarray) -> bool:
        """Tell whether a position is inside the area or on its edge."""
        return bool(self.left <= spot[0] <= self.right and self.top <= spot[1] <= self.bottom)

    def nearest(self, spot: np.ndarray) -> tuple[float, float]:
        """Return the point of the area that is nearest to a position."""
        return min(max(spot[0], self.left), self.right), min(max(spot[1], self.top), self.bottom)

    def put(self, middle: np.ndarray, room: "Area") -> "Area":
        """Return an area of this size, centred as near to `middle` as fits within `room`."""
        left = max(min(middle[0] - self.width / 2, room.right - self.width), room.left)
        top = max(min(middle[1] - self.height / 2, room.bottom - self.height), room.top)
        return Area(float(left), float(top), self.width, self.height)

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Area":
        """Return the area with each edge moved inwards. It stays at least 1 unit each way."""
        width, height = self.width - left - right, self.height - top - bottom
        return Area(self.left + left, self.top + top, max(width, 1), max(height, 1))

    def grown(self, by: float) -> "Area":
        """Return the area with every edge moved outwards, or inwards if `by` is negative."""
        return self.inset(-by, -by, -by, -by)

    def towards(self, other: "Area", share: float) -> "Area":
        """Return the area that is a share of the way from this one to another."""
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Area(*(start + share * (end - start) for start, end in pairs))

    def columns(self, *weights: float) -> list["Area"]:
        """Split the area into columns, with gaps between and widths in the given ratio."""
        return [area._transposed() for area in self._transposed().rows(*weights)]

    def rows(self, *weights: float) -> list["Area"]:
        """Split the area into rows, with gaps between and heights in the given ratio."""
        unit = max(self.height - GAP * (len(weights) - 1), 1) / sum(weights)
        tops = [self.top + unit * sum(weights[:n]) + GAP * n for n in range(len(weights))]
        return [
            Area(self.left, top, self.width, unit * w) for top, w in zip(tops, weights, strict=True)
        ]

    def grid(self, across: int, down: int) -> list["Area"]:
        """Split the area into equal cells, listed row by row."""
        return [cell for row in self.rows(*[1] * down) for cell in row.columns(*[1] * across)]

    def parts(self, *weights: float, beside_from: float = 1.15) -> list["Area"]:
        """Split the area into columns if its aspect is at least `beside_from`, or else rows."""
        return self.columns(*weights) if self.aspect >= beside_from else self.rows(*weights)

    def with_footer(self, height: float) -> list["Area"]:
        """Split the area into a main part and a strip of this height under it."""
        return self.rows(max(self.height - height - GAP, 1), height)

    def fitted(self, aspect: float) -> "Area":
        """Return the largest centred area that has this ratio of width to height."""
        width = min(self.width, self.height * aspect)
        spare_x = (self.width - width) / 2
        spare_y = (self.height - width / aspect) / 2
        return self.inset(spare_x, spare_y, spare_x, spare_y)

    def _transposed(self) -> "Area":
        return Area(self.top, self.left, self.height, self.width)
