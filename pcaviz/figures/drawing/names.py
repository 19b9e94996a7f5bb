"""Names beside points and arrows, each in the best place that is still free."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from pcaviz.figures.drawing.frame import Frame
from pcaviz.figures.drawing.marks import Point
from pcaviz.figures.drawing.surface import Surface, elided, rect_of, text_width
from pcaviz.figures.drawing.theme import EM, Colour

NEAR = 7
# The places that a name tries, as a distance from its point and a turn from the side it prefers.
AROUND = np.array([(NEAR, turn * np.pi / 4) for turn in (0, 1, -1, 2, -2, 3, -3, 4)])
FANNED = [
    (reach, turn * np.pi / 8)
    for reach in (NEAR, 24, 44, 68, 96)
    for turn in (0, 1, -1, 2, -2, 3, -3, 4, -4)
]
OUTWARD = np.vstack([FANNED, AROUND])
# What counts against a place, in points that it covers.
PER_UNIT_AWAY, PER_RADIAN, PER_PIECE_OF_SHAFT, NEARER_ANOTHER_TIP = 0.25, 2, 4, 14


@dataclass(frozen=True)
class Name:
    at: Point
    text: str
    colour: Colour = "ink"
    away: Point = (1, 0)  # the side that it would rather be on
    bold: bool = False
    pointing: bool = True  # it names the tip of a line, and so keeps to the far side of it
    centred: bool = False  # it would rather cover its spot than stand beside it


@dataclass(frozen=True)
class Names:
    """Labels beside points. Each takes a free side, or is left out: none overlaps or is cut."""

    names: Sequence[Name]
    hub: np.ndarray | None = None  # where the arrows start, if the pointing names are of arrows
    avoided: np.ndarray | None = None  # points that those names would rather not cover

    def paint(self, surface: Surface, frame: Frame) -> None:
        if not self.names:
            return
        spots = frame.to_page(np.array([name.at for name in self.names]))
        beside = spots[[not name.centred for name in self.names]]
        taken = [QRectF(x - 3, y - 3, 6, 6) for x, y in beside.tolist()]
        room, arrows = rect_of(frame.area), None
        if self.hub is not None:
            tips = spots[[name.pointing for name in self.names]]
            avoided = np.zeros((0, 2)) if self.avoided is None else frame.to_page(self.avoided)
            arrows = _Arrows(frame.to_page(self.hub), tips, avoided)
            taken += arrows.heads
        for name, spot in zip(self.names, spots, strict=True):
            if not frame.holds(spot, 1):
                continue
            text = elided(name.text, 14 * EM, name.bold)
            width, height = text_width(text, name.bold) + 6, EM + 2
            for x, y, *joint in _places(name, spot, np.array([width, height]), frame, arrows):
                box = QRectF(x - width / 2, y - height / 2, width, height)
                if room.contains(box) and not any(map(box.intersects, taken)):
                    taken.append(box)
                    if math.dist(spot, joint) > NEAR + 1:
                        surface.stroke("muted", 1, opacity=0.7)
                        surface.line(spot, np.array(joint))
                    surface.fill("paper", 0.8 * name.pointing)
                    surface.painter.drawRoundedRect(box, 4, 4)
                    surface.text(x, y, text, name.colour, 0.5, name.bold)
                    break


class _Arrows:
    """What the names of arrows should keep clear of, on the page."""

    def __init__(self, hub: np.ndarray, tips: np.ndarray, points: np.ndarray) -> None:
        heads = (tip + 9 * (hub - tip) / (math.dist(hub, tip) or 1) for tip in tips)
        self.heads = [QRectF(x - 5, y - 5, 10, 10) for x, y in heads]
        shafts = hub + np.multiply.outer(np.linspace(0.1, 0.95, 20), tips - hub).reshape(-1, 2)
        self._tips = tips
        self._x, self._y = np.array(np.vstack([tips, shafts, points]).T, np.float32, order="C")
        counts = [len(tips), len(shafts), len(points)]
        self._clearances = np.repeat(np.array([0, NEAR, 3], np.float32), counts)
        self._weights = np.repeat(np.array([0, PER_PIECE_OF_SHAFT, 1], np.float32), counts)

    def harm(self, middles: np.ndarray, size: np.ndarray, tip: np.ndarray) -> np.ndarray:
        """Of a box at each of these middles, for the name of this tip."""
        (x, y), (wide, tall) = middles.T.astype(np.float32)[..., None], (size / 2).tolist()
        gaps = np.maximum(np.abs(self._x - x) - wide, np.abs(self._y - y) - tall)
        own = (np.abs(middles - tip) - size / 2).max(axis=1)
        misleading = gaps[:, : len(self._tips)].min(axis=1) < own - 1
        return (gaps < self._clearances) @ self._weights + NEARER_ANOTHER_TIP * misleading


def _places(
    name: Name, spot: np.ndarray, size: np.ndarray, frame: Frame, arrows: _Arrows | None
) -> Iterator[list[float]]:
    """The middle of each place, best first, and the end of a line from the spot to it."""
    if name.centred:
        yield [*spot, *spot]
    reaches, turns = (OUTWARD if name.pointing else AROUND).T
    angles = turns + np.arctan2(*(np.asarray(name.away) * frame.scale)[::-1])
    sides = np.array([np.cos(angles), np.sin(angles)])
    joints = spot + (reaches * sides).T
    middles = joints + size / 2 * (sides / np.abs(sides).max(axis=0)).T
    places = np.hstack([middles, joints])
    if arrows and name.pointing:
        costs = PER_UNIT_AWAY * reaches + PER_RADIAN * np.abs(turns)
        places = places[np.argsort(costs + arrows.harm(middles, size, spot), kind="stable")]
    yield from map(np.ndarray.tolist, places)
