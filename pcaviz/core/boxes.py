"""Boxes and segments that meet. The last axis of each array is x and y, and the rest broadcast."""

from typing import NamedTuple

import numpy as np


class Boxes(NamedTuple):
    """Boxes for labels, each with a leader line from its spot to the nearest point of the box."""

    middles: np.ndarray
    halves: np.ndarray  # half of each box's width and height
    spots: np.ndarray
    ends: np.ndarray  # where each leader meets its box
    lows: np.ndarray  # the corners of the bounds around both the box and its spot
    highs: np.ndarray

    @classmethod
    def of(cls, middles: np.ndarray, halves: np.ndarray, spots: np.ndarray) -> "Boxes":
        """Build boxes from their middles, their half-sizes and the spots that they label."""
        low, high = middles - halves, middles + halves
        lows = np.asfortranarray(np.minimum(low, spots))
        highs = np.asfortranarray(np.maximum(high, spots))
        return cls(middles, halves, spots, np.clip(spots, low, high), lows, highs)

    def take(self, which: np.ndarray | int) -> "Boxes":
        return Boxes(*(part[which] for part in self))

    def may_meet(self, other: "Boxes") -> np.ndarray:
        """Return a mask of where the bounds around a box and its leader overlap the other's."""
        overlap = (self.lows <= other.highs) & (self.highs >= other.lows)
        return overlap[..., 0] & overlap[..., 1]


def gaps(middles: np.ndarray, halves: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Return the distances from boxes to points. A point inside a box has distance 0."""
    x, y = (
        np.maximum(np.abs(points[..., n] - middles[..., n]) - halves[..., n], 0) for n in (0, 1)
    )
    return np.sqrt(x * x + y * y)


def strikes(
    middles: np.ndarray, halves: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> np.ndarray:
    """Return a mask of where segments pass through boxes, by the separating axis test."""
    run, rise = ((ends[..., n] - starts[..., n]) / 2 for n in (0, 1))
    x, y = starts[..., 0] + run - middles[..., 0], starts[..., 1] + rise - middles[..., 1]
    wide, tall, across, up = halves[..., 0], halves[..., 1], np.abs(run), np.abs(rise)
    overlap = (np.abs(x) < wide + across) & (np.abs(y) < tall + up)
    return overlap & (np.abs(x * rise - y * run) < wide * up + tall * across)


def crosses(start: np.ndarray, end: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return a mask of where the segment from `start` to `end` crosses the other segments."""

    def side(a: np.ndarray, b: np.ndarray, point: np.ndarray) -> np.ndarray:
        """Return a number whose sign tells which side of the line from a to b the point is on."""
        along, to = b - a, point - a
        return along[..., 0] * to[..., 1] - along[..., 1] * to[..., 0]

    first = side(start, end, starts) * side(start, end, ends) < 0
    return first & (side(starts, ends, start) * side(starts, ends, end) < 0)
