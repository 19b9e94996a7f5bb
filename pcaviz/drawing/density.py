"""A crowd of points as a picture of its density.

The points are counted on a grid that is fixed to the data, not to the pane. Panning then moves
the same picture, with no new count and no shimmer.
"""

import math
from dataclasses import dataclass

import numpy as np

from pcaviz.drawing.frame import Frame
from pcaviz.drawing.raster import Raster
from pcaviz.support.cache import cached_with_owner

CELL = 2.5  # about the side of a cell, on the page
SIZES_PER_DOUBLING = 8
MARGIN = 512  # cells are counted beyond the view, out to a multiple of this
BLOCK_POINTS = 1 << 15  # a block this size stays in the processor's cache
Rgb = tuple[int, int, int]


@dataclass(frozen=True)
class Grid:
    """The cells that points are counted in, in data units. Rows run from the top down."""

    left: float
    top: float
    cell: tuple[float, float]
    shape: tuple[int, int]

    def frame_in_cells(self, frame: Frame) -> Frame:
        """Return the same frame with its limits measured in columns and rows of the grid."""
        left, right, bottom, top = frame.box
        across = ((x - self.left) / self.cell[0] for x in (left, right))
        down = ((self.top - y) / self.cell[1] for y in (bottom, top))
        return Frame(frame.area, (*across, *down))  # type: ignore[arg-type]


class Density:
    """The points' counts, over the frame and some way around it."""

    def __init__(self, points: np.ndarray, frame: Frame) -> None:
        self._points, self._grid = points, _grid_for(points, frame)
        self.frame = self._grid.frame_in_cells(frame)

    def count_in_view(self) -> int:
        left, right, bottom, top = (max(round(edge), 0) for edge in self.frame.box)
        counts = _counted(self._points, self._grid)[1].reshape(self._grid.shape)
        return int(counts[top:bottom, left:right].sum())

    def picture(self, colours: tuple[Rgb, ...], codes: np.ndarray | None, opacity: float) -> Raster:
        """Return the counts as a picture, to be painted in `self.frame`.

        `codes` gives each point's index into `colours`. With None, all take the first.
        """
        return Raster(_pixels(self._points, self._grid, colours, codes, opacity))


def _grid_for(points: np.ndarray, frame: Frame) -> Grid:
    """Choose a grid that covers the points in and around the view, with cells to suit the zoom."""
    (left, bottom), (right, top) = _extent(points)
    steps = np.rint(SIZES_PER_DOUBLING * np.log2(CELL / np.abs(frame.scale)))
    width, height = (2 ** (steps / SIZES_PER_DOUBLING)).tolist()

    def span(start: float, end: float, whole: float) -> tuple[int, int]:
        """Return the first cell and the number of cells along one axis."""
        first = max(math.floor(start / MARGIN) * MARGIN, 0)
        return first, max(min(math.ceil(end / MARGIN) * MARGIN, int(whole) + 1) - first, 1)

    x0, x1, y0, y1 = frame.box
    column, columns = span((x0 - left) / width, (x1 - left) / width, (right - left) / width)
    row, rows = span((top - y1) / height, (top - y0) / height, (top - bottom) / height)
    return Grid(left + column * width, top - row * height, (width, height), (rows, columns))


@cached_with_owner(1)
def _extent(points: np.ndarray) -> list[list[float]]:
    """Return the points' lowest x and y, and their highest."""
    return [[float(end(column)) for column in points.T] for end in (np.min, np.max)]


@cached_with_owner(2)
def _counted(points: np.ndarray, grid: Grid) -> tuple[np.ndarray, np.ndarray]:
    """Return each point's cell and each cell's count.

    A point that is off the grid gets the index after the last cell.
    """
    (rows, columns), cells = grid.shape, np.empty(len(points), np.intp)
    for start in range(0, len(points), BLOCK_POINTS):
        part = slice(start, start + BLOCK_POINTS)
        x = (points[part, 0] - grid.left) * (1 / grid.cell[0])
        y = (grid.top - points[part, 1]) * (1 / grid.cell[1])
        outside = (x < 0) | (x >= columns) | (y < 0) | (y >= rows)
        np.floor(y, out=y)
        y *= columns
        y += np.floor(x, out=x)
        y[outside] = rows * columns
        cells[part] = y
    return cells, np.bincount(cells, minlength=rows * columns + 1)[:-1]


@cached_with_owner(2)
def _pixels(
    points: np.ndarray,
    grid: Grid,
    colours: tuple[Rgb, ...],
    codes: np.ndarray | None,
    opacity: float,
) -> np.ndarray:
    """Return the grid as RGBA pixels, which are more opaque where there are more points.

    Each cell takes the mean colour of its points, so that no class hides another.
    """
    cells, counts = _counted(points, grid)
    palette = np.array(colours, np.int64)
    occupied = np.flatnonzero(counts > 0)
    sizes = counts[occupied]
    rgba = np.empty((len(occupied), 4), np.uint8)
    if codes is None:
        rgba[:, :3] = palette[0]
    else:
        # To save two passes, the three channels are summed at once, in 21 bits each.
        sums = np.zeros(len(counts) + 1, np.int64)
        np.add.at(sums, cells, ((palette >> 3) @ [1, 1 << 21, 1 << 42]).take(codes))
        sums = sums[occupied]
        for channel in range(3):
            rgba[:, channel] = (sums >> 21 * channel & (1 << 21) - 1) * (8 / sizes) + 4
        for place in np.flatnonzero(sizes >= 1 << 16):  # the sums overflow
            rgba[place, :3] = palette[codes[cells == occupied[place]]].mean(axis=0)
    crowding = np.log(sizes, dtype=np.float32) / math.log(sizes.max(initial=2))
    rgba[:, 3] = 255 * min(opacity / 0.9, 1) * np.minimum(0.5 + 0.7 * crowding, 1)
    pixels = np.zeros(len(counts), np.uint32)
    pixels[occupied] = rgba.view(np.uint32)[:, 0]
    return pixels.view(np.uint8).reshape(*grid.shape, 4)
