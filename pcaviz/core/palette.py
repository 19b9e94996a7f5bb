"""Colour quantisation by K-means, and what it costs in bits and in quality."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pcaviz.core.arguments import real_numbers, whole_number
from pcaviz.core.colours import Colours
from pcaviz.core.split_merge import find_centres
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

MOST_COLOURS = 256
COLOUR_BITS = 24
LUMA = np.array([0.299, 0.587, 0.114])


@dataclass(frozen=True, eq=False)
class Palette:
    """The colours that stand in for a picture's own."""

    colours: np.ndarray  # Kx3 bytes
    shares: np.ndarray  # of the visible pixels
    labels: np.ndarray  # the palette entry of each of the picture's distinct colours
    cost: float  # the mean squared distance of a pixel from its palette colour

    def __len__(self) -> int:
        return len(self.colours)

    @property
    def psnr(self) -> float:
        return psnr(self.cost / 3)


@dataclass(frozen=True)
class BitCount:
    """The size of a picture stored as plain RGB, and as a palette with an index for each pixel."""

    pixels: int
    colours: int

    @property
    def index_bits(self) -> int:
        """Return how many bits each pixel needs to name its palette entry."""
        return (self.colours - 1).bit_length()

    @property
    def original(self) -> int:
        """Return the bits that the picture takes as plain RGB."""
        return self.pixels * COLOUR_BITS

    @property
    def compressed(self) -> int:
        """Return the bits that the palette and the pixels' indices take."""
        return self.pixels * self.index_bits + self.colours * COLOUR_BITS


@dataclass(frozen=True, eq=False)
class Quantized:
    """A picture in few colours: `palette[indices]` is its HxWx3 form."""

    palette: np.ndarray
    indices: np.ndarray
    psnr: float


def psnr(mean_square_error: float) -> float:
    """Return the peak signal-to-noise ratio of bytes in decibels, infinite if nothing is lost."""
    return 10 * math.log10(255**2 / mean_square_error) if mean_square_error > 0 else math.inf


def quantize(rgb: ArrayLike, k: int) -> Quantized:
    """Reduce an HxWx3 picture of bytes to at most `k` colours."""
    picture, k = real_numbers(rgb), whole_number(k, "k")
    if picture.dtype != np.uint8 or picture.shape[2:] != (3,) or not picture.size:
        raise InputError(tr("The picture must be an HxWx3 array of bytes (uint8)."))
    colours = Colours(picture)
    palette = best_palette(colours, k)
    return Quantized(palette.colours, colours.paint(picture, palette.labels), palette.psnr)


def check_colour_count(k: int) -> None:
    """Raise an InputError unless a palette can have k colours."""
    if k not in range(1, MOST_COLOURS + 1):
        raise InputError(
            tr(
                "A palette has from 1 to {most_colours} colours, not {k}.",
                most_colours=MOST_COLOURS,
                k=k,
            )
        )


def best_palette(colours: Colours, k: int) -> Palette:
    """Find a palette of k colours, dark to light. It has fewer only if the picture has fewer."""
    check_colour_count(k)
    points = colours.points
    centres = rough_centres(colours, k)
    # One stretched Lloyd step on the true colours makes up for the coarseness of the cells.
    centres += 1.5 * (points.means(points.nearest(centres), centres) - centres)
    while True:
        palette = palette_of(colours, _dark_to_light(centres))
        centres = palette.colours[palette.shares > 0].astype(np.float64)
        if len(centres) == min(k, len(points)):
            return palette
        # Rounding left an entry unused: spend it on the colour that is served worst.
        losses = points.distances(palette.labels, palette.colours) * points.weights
        worst = np.argsort(-losses, kind="stable")[: k - len(centres)]
        centres = np.vstack([centres, points.values[worst]])


def rough_centres(colours: Colours, k: int) -> np.ndarray:
    """Find nearly the best k centres, dark to light, from a coarse summary of the colours."""
    if len(colours.points) <= k:
        return _dark_to_light(colours.points.values.astype(np.float64))
    return _dark_to_light(find_centres(colours.summary(at_least=600 + 10 * k), k))


def _dark_to_light(centres: np.ndarray) -> np.ndarray:
    return centres[np.argsort(centres @ LUMA, kind="stable")]


def palette_of(colours: Colours, centres: np.ndarray) -> Palette:
    """Round centres to bytes, and give each of the picture's colours the nearest."""
    points = colours.points
    centres = np.rint(centres).clip(0, 255)
    labels = points.nearest(centres)
    sizes = points.sizes(labels, len(centres))
    cost = points.cost(labels, centres)
    return Palette(centres.astype(np.uint8), sizes / sizes.sum(), labels.astype(np.uint8), cost)
