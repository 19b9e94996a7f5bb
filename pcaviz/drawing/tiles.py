"""Many small images as one pane."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from pcaviz.core.colours import signed_levels
from pcaviz.drawing.area import Area
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.raster import Raster, opaque, rgba_lookup
from pcaviz.drawing.surface import LINE, text_width
from pcaviz.drawing.theme import EM
from pcaviz.drawing.words import Text
from pcaviz.io.table import ImageShape
from pcaviz.model.data.shades import Shades
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.phrase import AnyText

DIVERGING = ["#0b3d7a", "#4a9ad0", "#f5f5f5", "#e8734d", "#8c0d25"]


@cache
def colour_map(name: str = "") -> np.ndarray:
    """Return 256 RGBA colours of a pyqtgraph map. With no name, they run blue, white, red."""
    import pyqtgraph as pg

    colours = pg.colormap.get(name) if name else pg.ColorMap(None, DIVERGING)
    return colours.getLookupTable(nPts=256, alpha=True)


@cached_with_owner(1)
def as_pictures(rows: np.ndarray, shape: ImageShape, shades: Shades) -> np.ndarray:
    """Convert rows of an image set to RGBA pictures."""
    pictures = shape.fold(shades.levels(rows))
    return opaque(pictures) if shape.channels == 3 else _as_greys(pictures)


def _as_greys(levels: np.ndarray) -> np.ndarray:
    """Convert grey levels, whose last axis has length 1, to opaque RGBA."""
    words = levels.astype("<u4", order="C")
    words *= 0x010101
    words |= 0xFF000000
    return words.view(np.uint8)


def as_signed(rows: np.ndarray, shape: ImageShape, limit: float | None = None) -> np.ndarray:
    """Convert rows to RGBA pictures in which negative values are blue and positive ones red.

    The strongest colour is for `limit`, or else for each picture's own greatest magnitude.
    """
    values = shape.fold(rows).mean(axis=3) if shape.channels > 1 else shape.fold(rows)[..., 0]
    reach = limit or np.abs(values).max(axis=(1, 2), keepdims=True) + 1e-300
    return rgba_lookup(colour_map(), signed_levels(values, reach))


def tile_pane(
    name: str,
    area: Area,
    pictures: np.ndarray,
    title: AnyText = "",
    labels: Sequence[Sequence[AnyText]] = (),
) -> Pane:
    """Return a pane that shows RGBA pictures in the grid that makes them largest.

    `labels` has, for each picture, the forms of its label from the longest to the shortest.
    """
    count, height, width = pictures.shape[:3]
    room = area.height - (1.7 * LINE if title else 0)
    under = LINE if labels else 0
    gap = max(1, round(width / 16)) if count > 1 else 0

    def zoom_with(columns: int) -> float:
        """Return the page units per pixel that a grid with this many columns allows."""
        rows = math.ceil(count / columns)
        return min(area.width / (columns * (width + gap)), (room / rows - under) / (height + gap))

    columns = max(range(1, count + 1), key=lambda n: zoom_with(n) * (1 if count % n == 0 else 0.88))
    rows, zoom = math.ceil(count / columns), max(zoom_with(columns), 0.05)
    step_x = width + gap
    step_y = height + max(gap, math.ceil(1.15 * under / zoom))
    cells = np.zeros((rows * columns, step_y, step_x), np.uint32)
    cells[:count, :height, :width] = np.ascontiguousarray(pictures).view(np.uint32)[..., 0]
    sheet = cells.reshape(rows, columns, step_y, step_x).swapaxes(1, 2).reshape(rows * step_y, -1)
    marks: list[Mark] = [Raster(sheet[..., None].view(np.uint8))]
    for number, label in enumerate(_labels_that_fit(labels, step_x * zoom)):
        row, column = divmod(number, columns)
        spot = (column * step_x + width / 2, row * step_y + height)
        marks.append(Text(spot, label, "muted", down=0.55 * LINE))

    def pick(spot: np.ndarray) -> int | None:
        """Return the index of the picture at a position, if there is one."""
        number = int(spot[1] // step_y) * columns + int(spot[0] // step_x)
        return number if 0 <= number < count else None

    box = (0, columns * step_x - gap, rows * step_y - (0 if labels else gap), 0)
    return Pane(name, area, box, marks, title, equal="shrink", pick=pick, clipped=False)


def _labels_that_fit(labels: Sequence[Sequence[AnyText]], width: float) -> Sequence[AnyText]:
    """Return the labels in the longest form in which all fit the width.

    If there is none, use the shortest form, and blank those that are still too wide.
    """
    form: Sequence[AnyText] = ()
    for form in zip(*labels, strict=True):
        if all(text_width(str(label)) + 0.6 * EM <= width for label in form):
            return form
    return [label if text_width(str(label)) <= width else "" for label in form]
