"""Converts strokes of the mouse into an image."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from pcaviz.io.table import ImageShape

Stroke = tuple[tuple[float, float], ...]
PEN_WIDTH = 0.05  # half the width of a stroke, as a share of the picture's
ERASER_WIDTH = 0.1  # likewise
SEVEN = (((0.27, 0.29), (0.7, 0.27), (0.46, 0.85)),)  # a figure 7, shown until the first stroke
BAND = (((0.0, 0.42), (1.0, 0.42)),)  # rubbed out until the first stroke of the eraser
PIECE = 8  # segments in each cached piece of a stroke, so only the last is redrawn as it grows


def rubbed_pixels(strokes: tuple[Stroke, ...], shape: ImageShape) -> np.ndarray:
    """Return a mask of the values in a row of an image set that an eraser's strokes cover."""
    return drawn_row(strokes, shape, ERASER_WIDTH) >= 0.5


def drawn_row(strokes: tuple[Stroke, ...], shape: ImageShape, pen: float = PEN_WIDTH) -> np.ndarray:
    """Return pen strokes as one row of an image set, from 0 for paper to 1 for ink."""
    ink = np.zeros((shape.height, shape.width))
    for stroke in strokes:
        for start in range(0, len(stroke), PIECE):
            window, patch = _ink_around(
                stroke[start : start + PIECE + 1], shape.width, shape.height, pen
            )
            np.maximum(ink[window], patch, out=ink[window])
    row = np.empty(shape.size)
    shape.fold(row)[0] = np.minimum(ink, 1)[..., None]
    return row


@lru_cache(maxsize=512)
def _ink_around(
    piece: Stroke, width: int, height: int, pen: float
) -> tuple[tuple[slice, slice], np.ndarray]:
    """Return the window of pixels around a piece of a stroke, and the ink in each.

    The ink is how far inside the pen's edge the pixel lies, so it can exceed 1.
    """
    points = np.array([*piece, piece[-1]]) * [width, height]
    reach = pen * width + 0.5
    corners = np.array([points.min(axis=0) - reach, points.max(axis=0) + reach + 1])
    (left, top), (right, bottom) = corners.clip(0, [width, height]).astype(int).tolist()
    rows, columns = np.ogrid[top:bottom, left:right]
    patch = np.zeros((bottom - top, right - left))
    for start, end in pairwise(points):
        x = columns + 0.5 - start[0]
        y = rows + 0.5 - start[1]
        run, rise = end - start
        along = ((x * run + y * rise) / max(run**2 + rise**2, 1e-9)).clip(0, 1)
        np.maximum(patch, reach - np.hypot(x - along * run, y - along * rise), out=patch)
    return np.s_[top:bottom, left:right], patch
