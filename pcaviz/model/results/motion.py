"""The animations. Play runs them in the window, and a GIF is the same frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

MOST_GIF_FRAMES = 150


@dataclass(frozen=True)
class Motion:
    """One setting, and the values that it takes one after another."""

    path: str
    values: Sequence[float]
    milliseconds: int
    rewinds: bool = False  # Play starts it from the beginning, and not from the present value

    def thinned(self) -> "Motion":
        """Return the motion with few enough frames for a GIF, lasting about as long."""
        count = min(len(self.values), MOST_GIF_FRAMES)
        values = [self.values[n] for n in np.linspace(0, len(self.values) - 1, count).astype(int)]
        return Motion(self.path, values, self.milliseconds * len(self.values) // count)


@lru_cache(maxsize=16)
def speeding_up(last: int) -> tuple[int, ...]:
    """Return counts from 0 to `last`: every early one, where most changes, and fewer late ones."""
    return tuple((np.unique(np.geomspace(1, last + 1, 70).round().astype(int)) - 1).tolist())
