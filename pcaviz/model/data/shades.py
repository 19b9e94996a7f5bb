"""How the stored values of an image set are shown. One scale serves all its images."""

from dataclasses import dataclass, replace

import numpy as np

from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import blocks

SAMPLE_VALUES = 400_000
LEAST_BRIGHT = 0.6  # as a share of white


@dataclass(frozen=True)
class Shades:
    """The stored values that are shown as black and as white.

    Nothing is clipped. A few glints that would dim the rest share the top of the scale.
    """

    black: float = 0
    bright: float = 1  # all but the glints are below this
    white: float = 1

    def covering(self, other: "Shades") -> "Shades":
        """Return this scale, widened to take in the other's black and white."""
        return replace(self, black=min(self.black, other.black), white=max(self.white, other.white))

    def levels(self, values: np.ndarray) -> np.ndarray:
        """Convert stored values to bytes, from 0 for black to 255 for white."""
        if self.bright - self.black < LEAST_BRIGHT * (self.white - self.black):
            knots = (self.black, self.bright, self.white)
            levels = np.interp(values, knots, (0, 255 * LEAST_BRIGHT, 255))
        else:
            levels = np.subtract(values, self.black, dtype=np.float64)
            levels *= 255 / (self.white - self.black)
        levels += 0.5
        return levels.clip(0, 255, out=levels).astype(np.uint8)


@cached_with_owner(1)
def shades_of(dataset: Dataset) -> Shades:
    """Return the scale that spans all the values of an image set."""
    values = dataset.values
    parts = blocks(len(values), max(1, 2_000_000 // values.shape[1]))
    lows, highs = zip(*((values[rows].min(), values[rows].max()) for rows in parts), strict=True)
    black, white = float(min(lows)), float(max(highs))
    white = white if white > black else black + 1
    if values.dtype == np.uint8:
        return Shades(black, white, white)
    if values.size > SAMPLE_VALUES:  # at random, since every third image may be the bright one
        spots = np.random.default_rng(0).integers(values.shape, size=(SAMPLE_VALUES, 2))
        values = values[spots[:, 0], spots[:, 1]]
    bright = float(np.percentile(values, 99.8))
    return Shades(black, bright if bright > black else white, white)
