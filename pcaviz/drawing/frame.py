"""Maps a pane's data onto the page."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.model.data.figure_edits import Box


@dataclass(frozen=True)
class Frame:
    """An area of the page, and the range of data that it shows."""

    area: Area
    box: Box  # the data at the area's left, right, bottom and top edges

    @cached_property
    def scale(self) -> np.ndarray:
        """Return the page units per data unit, along x and y. The second is negative if y is up."""
        left, right, bottom, top = self.box
        return np.array([self.area.width / (right - left), self.area.height / (bottom - top)])

    @cached_property
    def _corner(self) -> np.ndarray:
        """Return the top left corner, first in data units and then on the page."""
        return np.array([[self.box[0], self.box[3]], [self.area.left, self.area.top]])

    def to_page(self, data: np.ndarray | tuple[float, float]) -> np.ndarray:
        return (data - self._corner[0]) * self.scale + self._corner[1]

    def to_data(self, page: np.ndarray | tuple[float, float]) -> np.ndarray:
        return (page - self._corner[1]) / self.scale + self._corner[0]

    def holds(self, page: np.ndarray) -> bool:
        """Tell whether a position on the page is within the frame."""
        return self.area.holds(page)

    def rows_in_view(self, points: np.ndarray, margin: float = 0) -> np.ndarray:
        """Return the indices of the data points within the frame, or `margin` page units of it."""
        area, (x, y) = self.area.grown(margin), points.T
        corners = self.to_data(np.array([[area.left, area.top], [area.right, area.bottom]]))
        (left, bottom), (right, top) = np.sort(corners, axis=0)
        return np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))


def with_equal_scales(box: Box, aspect: float) -> Box:
    """Return the smallest box around `box` that has this ratio of width to height."""
    left, right, bottom, top = box
    half_width = max(abs(right - left), abs(top - bottom) * aspect) / 2
    half_height = np.copysign(half_width / aspect, top - bottom)
    x, y = (left + right) / 2, (bottom + top) / 2
    return x - half_width, x + half_width, y - half_height, y + half_height


def box_around(*points: np.ndarray, margin: float = 0.07) -> Box:
    """Return axis limits that hold all the points, with a share of their span to spare."""
    every = np.vstack(points)
    low, high = every.min(axis=0), every.max(axis=0)
    span = high - low
    room = margin * np.where(span > 0, span, span.max() or max(1, np.abs(high).max()))
    room = np.maximum(room, 1e-12 * np.abs(high))  # or the edges could round to one number
    return low[0] - room[0], high[0] + room[0], low[1] - room[1], high[1] + room[1]
