"""Names beside points and arrows.

They are placed once for the whole plot at each zoom, so they pan with their points. Only those
that the edge cuts, or that something has been dragged onto, then look for another place.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.dots import MOST_SYMBOLS, Dots
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.marks import Arrow, Line, Mark, Point, Rule
from pcaviz.drawing.placing import Obstacles, Placer, Wishes
from pcaviz.drawing.surface import Surface, fitted, rect_of, text_width
from pcaviz.drawing.theme import EM, Colour
from pcaviz.model.data.figure_edits import FigureEdits, Pair, Words

ZOOM_STEPS = 12  # to a doubling
MOST_MOVED = 25  # in one frame
MOST_OUTLINES = 12
PADDING = 2.5


@dataclass(frozen=True)
class Name:
    at: Point
    text: str
    colour: Colour = "ink"
    away: Point = (1, 0)  # the side that it would rather be on
    bold: bool = False
    pointing: bool = True  # it names the tip of a line, and so keeps to the far side of it
    centred: bool = False  # it covers its spot
    needed: bool = True  # it would rather cover a point than be left out
    words: Words | None = None  # what it is reworded as, if not as ordinary text
    row: int | None = None


@dataclass(frozen=True)
class PlacedName:
    name: Name
    text: str
    spot: np.ndarray
    area: Area
    leader: bool
    backed: bool

    @property
    def words(self) -> Words:
        return self.name.words or Words.of(self.name.text)


@dataclass(frozen=True)
class PlacedNames:
    names: Sequence[PlacedName] = ()
    left_out: int = 0
    radius: float = 0

    def paint(self, surface: Surface, frame: Frame) -> None:
        leaders = np.array([(n.spot, n.area.nearest(n.spot)) for n in self.names if n.leader])
        if len(leaders):
            along = leaders[:, 1] - leaders[:, 0]
            lengths = np.maximum(np.hypot(*along.T), self.radius)[:, None]
            surface.stroke("muted", 0.9, opacity=0.85)
            surface.lines(leaders[:, 0] + along * (self.radius - 0.5) / lengths, leaders[:, 1])
        for placed in self.names:
            if placed.backed:
                surface.fill("paper", 0.85)
                surface.painter.drawRoundedRect(rect_of(placed.area), 3, 3)
            surface.text(
                *placed.area.middle, placed.text, placed.name.colour, 0.5, placed.name.bold
            )


@dataclass(frozen=True)
class Surroundings:
    """What a pane has besides the names."""

    home: Frame  # with no zoom
    marks: Sequence[Mark] = ()
    figure_edits: FigureEdits = FigureEdits()
    moved: Mapping[Words, Pair] = field(default_factory=dict)
    blocks: Sequence[Area] = ()


@dataclass(frozen=True)
class Names:
    """The earlier ones choose first. None overlaps another or is cut, but some may be left out."""

    names: Sequence[Name]
    avoiding: bool = False  # the pane's points; names that do so hop about if the points move
    rows: np.ndarray | None = None  # the points of all that are to be named, if not all are tried

    def paint(self, surface: Surface, frame: Frame) -> None:
        self.placed(frame, Surroundings(frame)).paint(surface, frame)

    def placed(self, frame: Frame, around: Surroundings) -> PlacedNames:
        if not self.names:
            return PlacedNames()
        words = [name.words or Words.of(name.text) for name in self.names]
        texts = self._texts(words, around.figure_edits, frame.area.width)
        placer = self._placer(texts, frame, around)
        spots, seen = placer.wishes.spots, placer.in_room
        offsets, tried = _offsets(_Plot(self._placer(texts, _steady(frame, around.home), around)))
        placer.middles[seen] = (spots + offsets)[seen]
        pinned = np.array([own in around.moved for own in words]) & seen
        for n in np.flatnonzero(pinned).tolist():
            half = placer.wishes.halves[n]
            placer.middles[n] = np.clip(
                spots[n] + around.moved[words[n]], *(placer.room + np.array([half, -half]))
            )
        placer.blocks = np.array(
            [(a.middle, (a.width / 2, a.height / 2)) for a in around.blocks]
        ).reshape(-1, 2, 2)
        loose = placer.placed[~pinned[placer.placed]]
        unsettled = seen & ~tried & ~pinned
        unsettled[loose[placer.clashes(loose)]] = True
        ousted = np.flatnonzero(unsettled)
        placer.middles[ousted] = np.nan
        placer.place(ousted[:MOST_MOVED].tolist())
        leaders, backed = placer.needs_leader(), placer.lies_on_something()
        found = [
            PlacedName(
                name := self.names[n],
                texts[n],
                spots[n],
                Area(
                    *(placer.middles[n] - placer.wishes.halves[n]).tolist(),
                    *(2 * placer.wishes.halves[n]).tolist(),
                ),
                bool(leaders[n]),
                bool(backed[n]) or name.pointing,
            )
            for n in placer.placed.tolist()
        ]
        wanted = int(seen.sum())
        if self.rows is not None:
            others = seen & [name.row is None for name in self.names]
            wanted = int(others.sum()) + len(frame.rows_in_view(self.rows, 1))
        return PlacedNames(found, wanted - len(found), placer.obstacles.radius)

    def _texts(self, words: list[Words], figure_edits: FigureEdits, width: float) -> list[str]:
        """Names of one kind are shortened together. The user's own words are left whole."""
        texts = [name.text for name in self.names]
        for kind in {own.kind for own in words}:
            same = [n for n, own in enumerate(words) if own.kind == kind]
            widest = min(max(round(width / 4 / EM), 9 if kind == "row" else 13), 16) * EM
            for n, text in zip(
                same, fitted(tuple(texts[n] for n in same), widest, kind != "row"), strict=True
            ):
                texts[n] = text
        reworded = dict(figure_edits.words)
        return [
            figure_edits.text(name.text, own) if own in reworded else text
            for name, own, text in zip(self.names, words, texts, strict=True)
        ]

    def _placer(self, texts: list[str], frame: Frame, around: Surroundings) -> Placer:
        names, area = self.names, frame.area
        widths = np.array([text_width(text, n.bold) for text, n in zip(texts, names, strict=True)])
        away = np.array([name.away for name in names]) * frame.scale
        wishes = Wishes(
            frame.to_page(np.array([name.at for name in names])),
            np.column_stack([widths / 2 + PADDING, np.full(len(names), EM / 2 + 0.5)]),
            np.arctan2(away[:, 1], away[:, 0]),
            np.array([2 if name.pointing else 0.25 for name in names]),
            np.array([name.needed for name in names]),
        )
        room = np.array([[area.left, area.top], [area.right, area.bottom]])
        placer = Placer(
            wishes, _obstacles(around.marks, frame, around.home.area, self.avoiding), room
        )
        centred = [name.centred for name in names]
        placer.middles[centred] = wishes.spots[centred]
        return placer


def _obstacles(marks: Sequence[Mark], frame: Frame, plot: Area, with_points: bool) -> Obstacles:
    dots = [m for m in marks if isinstance(m, Dots) and with_points and len(m.points)]
    points = [
        frame.to_page(m.points[:: 1 + len(m.points) // MOST_SYMBOLS]) for m in dots if m.obstacle
    ]
    segments, outlines = [], [np.zeros((0, 2))]
    for mark in marks:
        if isinstance(mark, Arrow):
            start, tip = frame.to_page(np.array([mark.start, mark.end]))
            along = 11 * (tip - start) / (math.dist(start, tip) or 1)
            across = 0.45 * along[::-1] * [-1, 1]
            segments += [
                np.array([start, tip]),
                np.array([tip - along - across, tip - along + across]),
            ]
        elif isinstance(mark, Line) and mark.fill and with_points:
            steps = np.linspace(0, len(mark.points) - 1, 120)
            traced = [np.interp(steps, np.arange(len(own)), own) for own in mark.points.T]
            outlines.append(frame.to_page(np.column_stack(traced)))
        elif isinstance(mark, Rule):
            along = np.asarray(mark.along) * frame.scale
            segments.append(
                frame.to_page(mark.through) + np.outer([-1e9, 1e9], along / np.hypot(*along))
            )
    radius = max((m.size_among(len(m.points), plot) / 2 for m in dots if m.obstacle), default=5)
    return Obstacles(
        np.vstack([np.zeros((0, 2)), *points]),
        max(radius, 3) + 1,
        np.reshape(segments, (-1, 2, 2)),
        np.vstack(outlines[:MOST_OUTLINES]),
        frame.to_page(np.reshape([m.end for m in marks if isinstance(m, Arrow)], (-1, 2))),
    )


def _steady(frame: Frame, home: Frame) -> Frame:
    """The whole plot at about this zoom, wherever the view has been panned to."""
    steps = math.floor(ZOOM_STEPS * math.log2(abs(frame.scale[0] / home.scale[0])) + 0.05)
    zoom, (left, right, bottom, top) = 2 ** (steps / ZOOM_STEPS), home.box
    if zoom < 1:  # there is room around it
        x, y = (1 / zoom - 1) / 2 * (right - left), (1 / zoom - 1) / 2 * (top - bottom)
        return Frame(home.area, (left - x, right + x, bottom - y, top + y))
    area = home.area
    return Frame(Area(area.left, area.top, zoom * area.width, zoom * area.height), home.box)


class _Plot:
    """A placing that is known by its numbers, since a new frame brings new arrays."""

    def __init__(self, placer: Placer) -> None:
        self.placer = placer
        parts = (*vars(placer.wishes).values(), *vars(placer.obstacles).values(), placer.room)
        self._key = b"".join(np.asarray(part).tobytes() for part in parts)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Plot) and other._key == self._key


@lru_cache(maxsize=24)
def _offsets(plot: _Plot) -> tuple[np.ndarray, np.ndarray]:
    """Of the names from their points, and a mask of those that were tried."""
    placer, spots, tried = plot.placer, plot.placer.wishes.spots, plot.placer.in_room
    placer.place(np.flatnonzero(tried & np.isnan(placer.middles[:, 0])).tolist(), thorough=True)
    return placer.middles - spots, tried
