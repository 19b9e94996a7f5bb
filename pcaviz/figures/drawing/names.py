"""Names beside points and arrows, each in the best place that is still free."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from pcaviz.figures.drawing.brush import Brush, elided, rect_of, text_width
from pcaviz.figures.drawing.frame import Frame
from pcaviz.figures.drawing.marks import Point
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

    def paint(self, brush: Brush, frame: Frame) -> None:
        spots = [frame.to_page(name.at) for name in self.names]
        beside = (spot for name, spot in zip(self.names, spots, strict=True) if not name.centred)
        taken = [QRectF(x - 3, y - 3, 6, 6) for x, y in beside] + self._arrowheads(spots, frame)
        room = rect_of(frame.area)
        for name, spot in zip(self.names, spots, strict=True):
            if not frame.holds(spot, 1):
                continue
            text = elided(name.text, 14 * EM, name.bold)
            width, height = text_width(text, name.bold) + 6, EM + 2
            for x, y, *joint in self._places(name, spot, np.array([width, height]), frame):
                box = QRectF(x - width / 2, y - height / 2, width, height)
                if room.contains(box) and not any(map(box.intersects, taken)):
                    taken.append(box)
                    if math.dist(spot, joint) > NEAR + 1:
                        brush.stroke("muted", 1, opacity=0.7)
                        brush.line(spot, np.array(joint))
                    brush.fill("paper", 0.8 * name.pointing)
                    brush.painter.drawRoundedRect(box, 4, 4)
                    brush.text(x, y, text, name.colour, 0.5, name.bold)
                    break

    def _arrowheads(self, spots: list[np.ndarray], frame: Frame) -> list[QRectF]:
        if self.hub is None:
            return []
        hub = frame.to_page(self.hub)
        tips = (spot for name, spot in zip(self.names, spots, strict=True) if name.pointing)
        middles = (tip + 9 * (hub - tip) / (math.dist(hub, tip) or 1) for tip in tips)
        return [QRectF(x - 5, y - 5, 10, 10) for x, y in middles]

    def _places(
        self, name: Name, spot: np.ndarray, size: np.ndarray, frame: Frame
    ) -> list[list[float]]:
        """The middle of each place, best first, and the end of a line from the spot to it."""
        reaches, turns = (OUTWARD if name.pointing else AROUND).T
        angles = turns + np.arctan2(*(np.asarray(name.away) * frame.scale)[::-1])
        sides = np.column_stack([np.cos(angles), np.sin(angles)])
        joints = spot + reaches[:, None] * sides
        middles = joints + size / 2 * sides / np.abs(sides).max(axis=1, keepdims=True)
        places = np.hstack([middles, joints])
        if name.centred:
            return [[*spot, *spot], *places.tolist()]
        if name.pointing and self.hub is not None:
            costs = PER_UNIT_AWAY * reaches + PER_RADIAN * np.abs(turns)
            places = places[
                np.argsort(costs + self._harm(middles, size, spot, frame), kind="stable")
            ]
        return places.tolist()

    def _harm(
        self, middles: np.ndarray, size: np.ndarray, spot: np.ndarray, frame: Frame
    ) -> np.ndarray:
        def gaps(points: np.ndarray) -> np.ndarray:
            """How far each point lies outside each box, or inside it if negative."""
            (x, y), (across, down) = (
                points.T.astype(np.float32),
                middles.T.astype(np.float32)[..., None],
            )
            return np.maximum(
                np.abs(x - across) - float(size[0]) / 2, np.abs(y - down) - float(size[1]) / 2
            )

        assert self.hub is not None
        tips = frame.to_page(np.array([name.at for name in self.names if name.pointing]))
        hub = frame.to_page(self.hub)
        shafts = hub + np.multiply.outer(np.linspace(0.1, 0.95, 20), tips - hub).reshape(-1, 2)
        harm = PER_PIECE_OF_SHAFT * (gaps(shafts) < NEAR).sum(axis=1)
        harm += NEARER_ANOTHER_TIP * (gaps(tips).min(axis=1) < gaps(spot[None])[:, 0] - 1)
        return (
            harm
            if self.avoided is None
            else harm + (gaps(frame.to_page(self.avoided)) < 3).sum(axis=1)
        )
