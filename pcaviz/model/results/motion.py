"""The animations. Play runs them in the window, and they can be saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

SHORTEST_MS = 100  # figures that follow one another sooner than this need nothing between them
LONGEST_MS = 2400  # the most that the way from one figure to the next takes


@dataclass(frozen=True)
class Motion:
    """One setting, and the values that it takes one after another."""

    path: str
    values: Sequence[float]
    milliseconds: int
    rewinds: bool = False  # Play starts it from the beginning, and not from the present value


@lru_cache(maxsize=16)
def speeding_up(last: int) -> tuple[int, ...]:
    """Return counts from 0 to `last`: every early one, where most changes, and fewer late ones."""
    return tuple((np.unique(np.geomspace(1, last + 1, 70).round().astype(int)) - 1).tolist())
