"""Photos, their palette versions and their swatches, as marks and panes."""

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.marks import Bars, Mark
from pcaviz.drawing.pane import Hover, Pane
from pcaviz.drawing.raster import Raster, Window, opaque, rgba_lookup
from pcaviz.drawing.surface import LINE, text_width
from pcaviz.drawing.tiles import colour_map
from pcaviz.drawing.words import Text, Tooltip
from pcaviz.io.palettes import hex_of
from pcaviz.text.phrase import AnyText, giveaway
from pcaviz.text.wording import percent, tr
from pcaviz.views.palette.result import PaletteResult

WORST_ERROR = 60  # the distance in RGB at which the error map is brightest
LOWEST_SWATCH = 0.15  # as a share of the tallest


def photo_pane(
    result: PaletteResult, name: str, area: Area, marks: list[Mark], title: AnyText, *caption: str
) -> Pane:
    """Return a zoomable pane of the photo's size, in which hovering names a pixel's colour.

    The lines of its caption are numbers, which a question may hide.
    """
    height, width = result.photo.rgb.shape[:2]
    box = (0, width, height, 0)
    return Pane(
        name,
        area,
        box,
        marks,
        title,
        [giveaway(line) if line else "" for line in caption],
        equal="shrink",
        zoom="photo",
        hover=_pixel_hover(result, name),
    )


def original(result: PaletteResult) -> Raster:
    """Return the mark that draws the photo as it was opened."""
    return Raster(result.photo.rgb, alpha=result.photo.alpha)


def recoloured(result: PaletteResult, table: np.ndarray | None = None, left: float = 0) -> Raster:
    """Draw the picture from x = `left`, in the palette's colours or those of an RGBA `table`."""
    picture = result.picture
    entries = opaque(picture.palette.colours) if table is None else table
    alpha = picture.alpha if table is None else None
    return Raster(picture.indices, picture.stride, entries, alpha=alpha, left=left)


def error_map(result: PaletteResult) -> Raster:
    """Draw each pixel's distance in RGB from its original colour, as a heat map."""
    picture = result.picture
    source = result.photo.rgb[:: picture.stride, :: picture.stride]
    entries = opaque(picture.palette.colours)

    def levels(part: Window) -> np.ndarray:
        given, shown = source[part], rgba_lookup(entries, picture.indices[part])
        squares = np.zeros(given.shape[:2], np.float32)
        for channel in range(3):
            gaps = np.subtract(given[..., channel], shown[..., channel], dtype=np.float32)
            squares += np.square(gaps, out=gaps)
        return np.minimum(np.sqrt(squares) * (255 / WORST_ERROR), 255).astype(np.uint8)

    return Raster(picture.indices, picture.stride, colour_map("inferno"), levels, picture.alpha)


def swatches(result: PaletteResult, area: Area) -> Pane:
    """Draw each colour as a bar as tall as its share, but never too low to be seen."""
    palette = result.picture.palette
    count, x = len(palette), np.arange(len(palette))
    labelled = text_width("00%") + 3 <= area.width / count
    heights = np.maximum(palette.shares / palette.shares.max(), LOWEST_SWATCH)
    gap = 0.05 if count <= 64 else 0
    boxes = np.column_stack([x + gap, x + 1 - gap, np.zeros(count), heights])
    colours = list(map(tuple, palette.colours.tolist()))
    marks: list[Mark] = [Bars(boxes, colours, outline="grid" if gap else None)]
    if labelled:
        digits = 1 if text_width("00.0%") + 3 <= area.width / count else 0
        marks += [
            Text((n + 0.5, 0), giveaway(percent(share, digits)), "muted", down=0.6 * LINE)
            for n, share in enumerate(palette.shares)
        ]

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        entry = min(int(spot[0]), count - 1)
        # The photo is darkened except for this colour, which is shown white if it is dark itself.
        veil = np.tile(np.array([20, 24, 32, 235], np.uint8), (count, 1))
        veil[entry] = (
            [*palette.colours[entry], 255] if palette.colours[entry].max() > 110 else [255] * 4
        )
        return {
            "result": [recoloured(result, veil)],
            "swatches": [
                _swatch_outline(entry),
                Tooltip((entry + 0.5, 1), _colour_tip(result, entry)),
            ],
        }

    box = (0, count, -LINE / max(area.height - LINE, 1) if labelled else 0, 1)
    return Pane(
        "swatches",
        area,
        box,
        marks,
        hover=hover,
        clipped=False,
        label=tr("Swatches"),
        caption=[tr("each colour’s share of the pixels")],
    )


def _pixel_hover(result: PaletteResult, name: str) -> Hover:
    """Return a hover function that names the palette colour at a pixel and outlines its swatch."""
    picture = result.picture

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        column, row = (spot // picture.stride).astype(int)
        inside = 0 <= row < picture.indices.shape[0] and 0 <= column < picture.indices.shape[1]
        if not inside or (picture.alpha is not None and not picture.alpha[row, column]):
            return {}
        entry = int(picture.indices[row, column])
        return {
            "swatches": [_swatch_outline(entry)],
            name: [Tooltip(spot, _colour_tip(result, entry))],
        }

    return hover


def _swatch_outline(entry: int) -> Mark:
    return Bars(np.array([[entry, entry + 1, 0, 1]]), ["ink"], 0.12, outline="ink")


def _colour_tip(result: PaletteResult, entry: int) -> list[str]:
    """Return the lines of a colour's tooltip: its number, its hex code and its share."""
    palette = result.picture.palette
    return [
        tr("Colour {number}: {code}", number=entry + 1, code=hex_of(palette.colours[entry])),
        tr("{shares} of the pixels", shares=percent(palette.shares[entry])),
    ]
