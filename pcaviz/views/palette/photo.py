"""What is worked out for a photo, and kept for as long as it is open."""

import math
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.colours import Colours
from pcaviz.core.kmeans import Iteration, lloyd, starting_centres
from pcaviz.core.palette import (
    MOST_COLOURS,
    Palette,
    best_palette,
    palette_of,
    rough_centres,
)
from pcaviz.core.patches import picture_psnr
from pcaviz.io.pictures.photos import encode_png
from pcaviz.io.table import Picture
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint

PREVIEW_PIXELS = 500_000  # a larger photo is first painted as a thumbnail of about this size
CLOUD_PIXELS = 2500  # how many are drawn in the RGB cube
PALETTES_KEPT = 24  # enough for the Quality curve


@dataclass(frozen=True, eq=False)
class Painted:
    """Holds a photo in a palette's colours. A preview has every `stride`-th row and column."""

    palette: Palette
    indices: np.ndarray  # each pixel's entry in the palette
    alpha: np.ndarray | None
    psnr: float
    stride: int = 1


@dataclass(frozen=True)
class Encoded:
    """Holds the bytes of a PNG file, and whether it could be written with a palette."""

    content: bytes
    indexed: bool


def visible_in(photo: Picture) -> np.ndarray | None:
    """Return a mask of the pixels that are not fully clear, or None if the photo has no alpha."""
    return None if photo.alpha is None else photo.alpha > 0


def most_colours(photo: Picture) -> int:
    """Return the largest K for this photo. With alpha, one entry is left for the clear pixels."""
    return MOST_COLOURS if photo.alpha is None else MOST_COLOURS - 1


@cached_with_owner(1)
def colours_of(photo: Picture) -> Colours:
    """Return the distinct colours of the visible pixels, with how many pixels have each."""
    checkpoint()
    return Colours(photo.rgb, visible_in(photo))


@cached_with_owner(PALETTES_KEPT)
def tuned_palette(photo: Picture, k: int) -> Palette:
    """Return the best palette found of at most k colours. It is the one shown by default."""
    checkpoint()
    return best_palette(colours_of(photo), min(k, most_colours(photo)))


@cached_with_owner(4)
def kmeans_run(photo: Picture, k: int, start: str | None, seed: int) -> tuple[Iteration, ...]:
    """Return Lloyd's iterations on all the pixels. With no `start`, begin at the tuned palette."""
    points = colours_of(photo).points
    k = min(k, most_colours(photo))
    centres = starting_centres(points, k, start, seed) if start else tuned_palette(photo, k).colours
    return tuple(lloyd(points, centres.astype(np.float64)))


@cached_with_owner(PALETTES_KEPT)
def palette_at(photo: Picture, iteration: Iteration) -> Palette:
    """Return the palette made of an iteration's centres."""
    checkpoint()
    return palette_of(colours_of(photo), iteration.centres)


@cached_with_owner(2)
def preview(photo: Picture, k: int, iteration: Iteration | None) -> Painted:
    """Paint the thumbnail in an iteration's colours, or else in nearly the tuned ones."""
    checkpoint()
    stride, small = _thumbnail(photo)
    k = min(k, most_colours(photo))
    centres = iteration.centres if iteration else rough_centres(colours_of(photo), k)
    return replace(painted(small, palette_of(colours_of(small), centres)), stride=stride)


def needs_preview(photo: Picture) -> bool:
    """Tell whether the photo is large enough for a preview, and its thumbnail shows anything."""
    if photo.pixels <= PREVIEW_PIXELS:
        return False
    alpha = _thumbnail(photo)[1].alpha
    return alpha is None or bool(alpha.any())  # thin lines may slip between a thumbnail's pixels


@cached_with_owner(1)
def _thumbnail(photo: Picture) -> tuple[int, Picture]:
    """Return a stride, and the photo with only every stride-th row and column."""
    checkpoint()
    stride = math.ceil(math.sqrt(photo.pixels / PREVIEW_PIXELS))
    alpha = None if photo.alpha is None else photo.alpha[::stride, ::stride].copy()
    return stride, Picture(photo.name, photo.rgb[::stride, ::stride].copy(), alpha)


@cached_with_owner(3)
def painted(photo: Picture, palette: Palette) -> Painted:
    """Give each pixel the nearest colour in the palette."""
    if photo.pixels <= 1.1 * PREVIEW_PIXELS:  # a thumbnail's sides are rounded up
        indices = palette.labels.take(_colour_numbers(photo))
    else:
        checkpoint()
        indices = colours_of(photo).paint(photo.rgb, palette.labels)
    return Painted(palette, indices, photo.alpha, palette.psnr)


@cached_with_owner(1)
def _colour_numbers(photo: Picture) -> np.ndarray:
    """Return which of the distinct colours each pixel has, so that painting is one look-up."""
    checkpoint()
    colours = colours_of(photo)
    return colours.paint(photo.rgb, np.arange(len(colours.points), dtype=np.int32)).astype(np.intp)


@cached_with_owner(3)
def dithered(photo: Picture, palette: Palette) -> Painted:
    """Paint the photo in the palette, spreading each pixel's error over its neighbours."""
    from PIL import Image

    checkpoint()
    rgb, alpha = photo.rgb, photo.alpha
    entries = Image.new("P", (1, 1))
    entries.putpalette(palette.colours.tobytes())
    # Clear pixels are given a palette colour, so that they spread no error to visible ones.
    source = rgb if alpha is None else np.where(alpha[..., None] > 0, rgb, palette.colours[0])
    indices = np.asarray(Image.fromarray(source).quantize(palette=entries))
    quality = picture_psnr(rgb, palette.colours[indices], visible_in(photo))
    return Painted(palette, indices, alpha, quality)


@cached_with_owner(1)
def encoded(picture: Painted) -> Encoded:
    """Encode the picture as a PNG file, which is indexed if its transparency allows."""
    checkpoint()
    return Encoded(*encode_png(picture.palette.colours, picture.indices, picture.alpha))


@cached_with_owner(1)
def pixel_sample(photo: Picture) -> np.ndarray:
    """Return the colours of a random sample of the visible pixels, to draw as a cloud."""
    points = colours_of(photo).points
    running = np.cumsum(points.weights)
    spots = np.random.default_rng(0).random(CLOUD_PIXELS) * running[-1]
    return points.values[np.searchsorted(running, spots, side="right")].astype(np.float64)
