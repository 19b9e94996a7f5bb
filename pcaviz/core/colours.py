"""A picture as its distinct colours and their counts, which is all that K-means needs of it."""

import numpy as np

from pcaviz.core.points import Points
from pcaviz.support.progress import blocks, checkpoint

BLOCK_PIXELS = 1 << 18


class Colours:
    """The distinct colours of the visible pixels."""

    def __init__(self, rgb: np.ndarray, visible: np.ndarray | None = None) -> None:
        pixels = rgb.reshape(-1, 3)
        codes = np.empty(len(pixels), "<u4")
        for rows in blocks(len(pixels), BLOCK_PIXELS):
            codes[rows] = _packed(pixels[rows])
        if visible is not None:
            codes = codes[visible.ravel()]
        codes.sort()
        firsts = np.flatnonzero(np.concatenate([[True], codes[1:] != codes[:-1]]))
        self.codes = codes[firsts]
        channels = self.codes.view(np.uint8).reshape(-1, 4)[:, :3]
        # Whole-number colours keep every distance under 2**24, so float32 compares them exactly.
        self.points = Points(channels, np.diff(firsts, append=len(codes)), np.float32)
        self._cells: dict[int, Points] = {}

    def summary(self, at_least: int) -> Points:
        """Return fewer points that stand for the colours: the means of the cells of a grid.

        It is the coarsest grid with `at_least` so many occupied cells, or else the colours
        themselves.
        """
        if len(self.points) <= at_least:
            return self.points
        for bits in range(4, 8):
            if bits not in self._cells:
                self._cells[bits] = self._merged_into_cells(bits)
            if len(self._cells[bits]) >= at_least:
                return self._cells[bits]
        return self.points

    def _merged_into_cells(self, bits: int) -> Points:
        """Merge the colours whose channels agree in their top `bits`, each at its weighted mean."""
        checkpoint()
        mask = (1 << bits) - 1
        red, green, blue = ((self.codes >> (end - bits)) & mask for end in (8, 16, 24))
        cells = (red | green << bits | blue << 2 * bits).astype(np.intp)
        sizes = np.bincount(cells, self.points.weights)
        occupied = np.flatnonzero(sizes > 0)
        sums = np.stack([np.bincount(cells, column)[occupied] for column in self.points.weighted])
        return Points((sums / sizes[occupied]).T, sizes[occupied], np.float32)

    def paint(self, rgb: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """Give each pixel of the picture the label of its colour."""
        lookup = np.zeros(1 << 24, labels.dtype)  # only the pages that are touched cost memory
        lookup[self.codes] = labels
        pixels = rgb.reshape(-1, 3)
        indices = np.empty(len(pixels), labels.dtype)
        for rows in blocks(len(pixels), BLOCK_PIXELS):
            indices[rows] = lookup.take(_packed(pixels[rows]))
        return indices.reshape(rgb.shape[:2])


def signed_levels(values: np.ndarray, limit: float | np.ndarray) -> np.ndarray:
    """Map values from -limit to limit onto bytes, with zero at 128."""
    return (values * (127.5 / limit) + 128).clip(0, 255).astype(np.uint8)


def _packed(pixels: np.ndarray) -> np.ndarray:
    """Pack each RGB pixel into one number.

    Four bytes are read at every third, and the fourth is dropped.
    """
    padded = np.append(pixels, np.uint8(0))
    return np.ndarray(len(pixels), "<u4", padded.data, strides=(3,)) & 0xFFFFFF
