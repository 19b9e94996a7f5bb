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
from pcaviz.drawing.handles import Editable
from pcaviz.drawing.marks import Arrow, InfiniteLine, Line, Mark, Point
from pcaviz.drawing.placing import NameRequests, Obstacles, Placer
from pcaviz.drawing.surface import Surface, fitted, rect_of, text_width
from pcaviz.drawing.theme import EM, Colour
from pcaviz.model.data.figure_edits import FigureEdits, Pair, Words
from pcaviz.text.markup import Printable
from pcaviz.text.phrase import AnyText

ZOOM_STEPS = 12  # how many times names are placed afresh as the zoom doubles
MOST_MOVED = 25  # the most names that look for another place in one repaint
MOST_OUTLINES = 12
PADDING = 2.5


@dataclass(frozen=True)
class Name:
    """A text to be placed near a point of the data."""

    at: Point
    text: AnyText
    colour: Colour = "ink"
    away: Point = (1, 0)  # the side that it would rather be on
    bold: bool = False
    pointing: bool = True  # whether it names the tip of a line, and so keeps to the far side of it
    centred: bool = False  # whether it sits on its point, and not beside it
    needed: bool = True  # it would rather cover a point than be left out
    editable: Editable | None = None  # what the user rewords, if that is not simply the text
    row: int | None = None
    covering: bool = False  # it stays near its point, over rows if no clear place is near

    @property
    def rewordable(self) -> Editable:
        """Return the text that the user rewords, with the key under which that is stored."""
        return self.editable or Editable.of(self.text)


@dataclass(frozen=True)
class PlacedName:
    """A name with its final text and its place on the page."""

    name: Name
    text: Printable
    spot: np.ndarray  # the position on the page of the point that it names
    area: Area
    leader: bool  # whether a line joins it to that point
    backed: bool  # whether a patch of paper is painted behind it


@dataclass(frozen=True)
class PlacedNames:
    """A mark that paints the names that found a place, with their leader lines."""

    names: Sequence[PlacedName] = ()
    left_out: int = 0  # how many names of visible points found no place
    radius: float = 0  # how far from a point its leader line starts
    size: float = 1

    def paint(self, surface: Surface, frame: Frame) -> None:
        names = [name for name in self.names if name.text]  # the user may have erased some
        leaders = np.array([(n.spot, n.area.nearest(n.spot)) for n in names if n.leader])
        if len(leaders):
            along = leaders[:, 1] - leaders[:, 0]
            lengths = np.maximum(np.hypot(*along.T), self.radius)[:, None]
            surface.stroke("muted", 0.9, opacity=0.85)
            surface.lines(leaders[:, 0] + along * (self.radius - 0.5) / lengths, leaders[:, 1])
        for placed in names:
            if placed.backed:
                surface.fill("paper", 0.85)
                surface.painter.drawRoundedRect(rect_of(placed.area), 3, 3)
            with surface.scaled(self.size, *placed.area.middle):
                surface.text(0, 0, placed.text, placed.name.colour, 0.5, placed.name.bold)


@dataclass(frozen=True)
class NameSurroundings:
    """Everything in a pane that affects where its names go."""

    home: Frame  # the pane's frame with no zoom
    marks: Sequence[Mark] = ()
    figure_edits: FigureEdits = FigureEdits()
    # Offsets of the names that were dragged.
    moved: Mapping[Words, Pair] = field(default_factory=dict)
    blocks: Sequence[Area] = ()  # areas to keep off, such as notes and the legend


@dataclass(frozen=True)
class Names:
    """A mark that places names near their points, with the earlier ones choosing first.

    None overlaps another or is cut by the edge, but some may be left out.
    """

    names: Sequence[Name]
    # Whether names keep off the pane's points, which makes them hop about if those move.
    avoiding: bool = False
    # The points of all the rows that should be named, if `names` has only some of them.
    rows: np.ndarray | None = None
    size: float = 1  # of the letters, relative to the usual

    def paint(self, surface: Surface, frame: Frame) -> None:
        self.placed(frame, NameSurroundings(frame)).paint(surface, frame)

    def placed(self, frame: Frame, around: NameSurroundings) -> PlacedNames:
        """Find a place for each name in this frame.

        Names that were dragged stay where they were put.
        """
        if not self.names:
            return PlacedNames()
        words = [name.rewordable.words for name in self.names]
        texts = self._texts(words, around.figure_edits, frame.area.width)
        placer = self._placer(texts, frame, around)
        spots, visible = placer.wishes.spots, placer.in_room
        whole_plot = self._placer(texts, _whole_plot_frame(frame, around.home), around)
        offsets, tried = _offsets(_HashablePlacer(whole_plot))
        placer.middles[visible] = (spots + offsets)[visible]
        pinned = np.array([key in around.moved for key in words]) & visible
        for n in np.flatnonzero(pinned).tolist():
            half = placer.wishes.halves[n]
            placer.middles[n] = np.clip(
                spots[n] + around.moved[words[n]], *(placer.room + np.array([half, -half]))
            )
        placer.blocks = np.array(
            [(a.middle, (a.width / 2, a.height / 2)) for a in around.blocks]
        ).reshape(-1, 2, 2)
        movable = placer.placed[~pinned[placer.placed]]
        unsettled = visible & ~tried & ~pinned
        unsettled[movable[placer.clashes(movable)]] = True
        ousted = np.flatnonzero(unsettled)
        placer.middles[ousted] = np.nan
        placer.place(ousted[:MOST_MOVED].tolist())
        leaders, backed = placer.needs_leader(), placer.lies_on_something()
        found = []
        for n in placer.placed.tolist():
            name, half = self.names[n], placer.wishes.halves[n]
            area = Area(*(placer.middles[n] - half).tolist(), *(2 * half).tolist())
            needs_backing = bool(backed[n]) or name.pointing or name.covering
            found.append(
                PlacedName(name, texts[n], spots[n], area, bool(leaders[n]), needs_backing)
            )
        wanted = int(visible.sum())
        if self.rows is not None:
            others = visible & [name.row is None for name in self.names]
            wanted = int(others.sum()) + len(frame.rows_in_view(self.rows, 1))
        return PlacedNames(found, wanted - len(found), placer.obstacles.radius, self.size)

    def _texts(
        self, words: list[Words], figure_edits: FigureEdits, width: float
    ) -> list[Printable]:
        """Return the text to paint for each name, in a plot of this width.

        Names of one kind are shortened together. The user's own words are left whole.
        """
        texts: list[Printable] = [str(name.text) for name in self.names]
        for kind in {key.kind for key in words}:
            of_kind = [n for n, key in enumerate(words) if key.kind == kind]
            widest = min(max(round(width / 4 / EM), 9 if kind == "row" else 13), 16) * EM
            for n, text in zip(
                of_kind,
                fitted(tuple(texts[n] for n in of_kind), widest, kind != "row"),
                strict=True,
            ):
                texts[n] = text
        reworded = dict(figure_edits.words)
        return [
            figure_edits.text(name.text, key) if key in reworded else text
            for name, key, text in zip(self.names, words, texts, strict=True)
        ]

    def _placer(self, texts: list[Printable], frame: Frame, around: NameSurroundings) -> Placer:
        """Set up a placer for these texts in a frame. Only the centred names have a place yet."""
        names, area = self.names, frame.area
        widths = np.array([text_width(text, n.bold) for text, n in zip(texts, names, strict=True)])
        away = np.array([name.away for name in names]) * frame.scale
        wishes = NameRequests(
            frame.to_page(np.array([name.at for name in names])),
            self.size * np.column_stack([widths / 2 + PADDING, np.full(len(names), EM / 2 + 0.5)]),
            np.arctan2(away[:, 1], away[:, 0]),
            np.array([2 if name.pointing else 0.25 for name in names]),
            np.array([name.needed for name in names]),
            np.array([name.covering for name in names]),
        )
        room = np.array([[area.left, area.top], [area.right, area.bottom]])
        placer = Placer(
            wishes, _obstacles(around.marks, frame, around.home.area, self.avoiding), room
        )
        centred = [name.centred for name in names]
        placer.middles[centred] = wishes.spots[centred]
        return placer


def _obstacles(marks: Sequence[Mark], frame: Frame, plot: Area, with_points: bool) -> Obstacles:
    """Collect the points, lines, outlines and arrow tips that names should avoid, on the page."""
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
            traced = [
                np.interp(steps, np.arange(len(coordinates)), coordinates)
                for coordinates in mark.points.T
            ]
            outlines.append(frame.to_page(np.column_stack(traced)))
        elif isinstance(mark, InfiniteLine):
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


def _whole_plot_frame(frame: Frame, home: Frame) -> Frame:
    """Return a frame of the whole plot at about this zoom, which panning does not change."""
    steps = math.floor(ZOOM_STEPS * math.log2(abs(frame.scale[0] / home.scale[0])) + 0.05)
    zoom, (left, right, bottom, top) = 2 ** (steps / ZOOM_STEPS), home.box
    if zoom < 1:  # there is room around it
        x, y = (1 / zoom - 1) / 2 * (right - left), (1 / zoom - 1) / 2 * (top - bottom)
        return Frame(home.area, (left - x, right + x, bottom - y, top + y))
    area = home.area
    return Frame(Area(area.left, area.top, zoom * area.width, zoom * area.height), home.box)


class _HashablePlacer:
    """Wraps a placer so that it can be a cache key, compared by the contents of its arrays."""

    def __init__(self, placer: Placer) -> None:
        self.placer = placer
        parts = (*vars(placer.wishes).values(), *vars(placer.obstacles).values(), placer.room)
        self._key = b"".join(np.asarray(part).tobytes() for part in parts)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _HashablePlacer) and other._key == self._key


@lru_cache(maxsize=24)
def _offsets(problem: _HashablePlacer) -> tuple[np.ndarray, np.ndarray]:
    """Place the names. Return their offsets from their points, and a mask of those tried."""
    placer, spots, tried = problem.placer, problem.placer.wishes.spots, problem.placer.in_room
    placer.place(np.flatnonzero(tried & np.isnan(placer.middles[:, 0])).tolist(), thorough=True)
    return placer.middles - spots, tried
