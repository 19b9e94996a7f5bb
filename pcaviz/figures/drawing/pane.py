"""A pane: one plot or picture with its title, legend and axes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from pcaviz.figures.drawing.area import GAP, Area
from pcaviz.figures.drawing.axes import Axis, Tick, uncrowded
from pcaviz.figures.drawing.colour_bar import ColourBar
from pcaviz.figures.drawing.frame import Frame, with_equal_scales
from pcaviz.figures.drawing.legend import Key, legend_rows, paint_legend
from pcaviz.figures.drawing.likeness import alike
from pcaviz.figures.drawing.marks import Mark
from pcaviz.figures.drawing.surface import LINE, Surface, elided, rect_of, text_width
from pcaviz.figures.drawing.theme import EM
from pcaviz.figures.drawing.words import Tip
from pcaviz.model.state.state import Box

# From the pointer's position and its reach along each axis, to the marks to add to each pane.
Hover = Callable[[np.ndarray, np.ndarray], dict[str, list[Mark]]]


@dataclass(frozen=True)
class Pane:
    name: str
    area: Area
    box: Box
    marks: Sequence[Mark]
    title: str = ""
    caption: Sequence[str] = ()
    x: Axis | None = None
    y: Axis | None = None
    # Equal scales come from showing more data ("widen"), or from using less room ("shrink").
    equal: Literal["widen", "shrink"] | None = None
    legend: Sequence[Key] = ()
    bar: ColourBar | None = None
    zoom: str = ""  # panes that share a name here pan and zoom together
    hover: Hover | None = field(default=None, compare=False)
    pick: Callable[[np.ndarray], int | None] | None = field(default=None, compare=False)
    label: str = ""  # what Save figure calls it, if it has no title
    clipped: bool = True  # to the plot, and not just to the pane


class PlacedPane:
    """A pane with its margins worked out."""

    def __init__(self, pane: Pane, zoomed: Box | None) -> None:
        self.pane = pane
        self._legend = legend_rows(pane.legend, pane.area.width - 2 * EM)
        self._above = LINE * (bool(pane.title) + len(self._legend))
        self._below = LINE * (1 + pane.x.titled) + 4 if pane.x else 0
        top = self._above + (0.4 * EM if self._above or pane.y else 0)
        bottom = self._below + LINE * len(pane.caption) + (4 if pane.caption else 0)
        room = pane.area.inset(0, top, pane.bar.width if pane.bar else EM * bool(pane.x), bottom)
        self._gutter = 0.0
        for _ in range(2):  # the tick labels depend on the frame, and it on their width
            self.frame = self._framed(room.inset(self._gutter), zoomed)
            self._y_ticks = self._ticks(pane.y, 1, room.width * 0.45)
            widest = max([1.7 * EM, *(text_width(text) for _, text in self._y_ticks)])
            self._gutter = widest + 0.5 * EM + LINE * pane.y.titled if pane.y else 0
        self.frame = self._framed(room.inset(self._gutter), zoomed)
        self._y_ticks = self._ticks(pane.y, 1, widest)
        self._x_ticks = self._ticks(pane.x, 0, 12 * EM)

    @property
    def bounds(self) -> Area:
        """Labels may reach halfway to the next pane."""
        return self.pane.area.grown(GAP / 2)

    def looks_like(self, other: "PlacedPane") -> bool:
        return self.frame == other.frame and alike(self.pane, other.pane)

    def paint(self, surface: Surface) -> None:
        if surface.on_screen:  # in a cramped window, labels could stray where no repaint reaches
            surface.painter.setClipRect(rect_of(self.bounds))
        self._paint_axes(surface)
        self._paint_words(surface)
        surface.painter.setClipping(False)
        self.paint_marks(surface, self.pane.marks)

    def paint_marks(self, surface: Surface, marks: Sequence[Mark]) -> None:
        clip = rect_of(self.bounds)
        if self.pane.clipped:
            clip = clip.intersected(rect_of(self.frame.area))
        for mark in marks:
            if not isinstance(mark, Tip) and (self.pane.clipped or surface.on_screen):
                surface.painter.setClipRect(clip)
            mark.paint(surface, self.frame)
            surface.painter.setClipping(False)

    def _framed(self, area: Area, zoomed: Box | None) -> Frame:
        left, right, bottom, top = self.pane.box
        if self.pane.equal == "shrink":
            area = area.fitted(abs((right - left) / (top - bottom)))
        box = zoomed or self.pane.box
        return Frame(area, with_equal_scales(box, area.aspect) if self.pane.equal else box)

    def _ticks(self, axis: Axis | None, which: int, widest: float) -> list[Tick]:
        """Ticks at their places on the page, less any whose labels would touch."""
        if axis is None:
            return []
        length = (self.frame.area.width, self.frame.area.height)[which]
        spacing = 4 * EM if which == 0 or self.pane.equal else 2.4 * EM
        low, high = self.frame.box[2 * which : 2 * which + 2]
        start = float(self.frame.to_page((low, low))[which])
        scale = float(self.frame.scale[which])
        ticks = [
            (start + (value - low) * scale, elided(text, widest + 1))
            for value, text in axis.ticks_between(low, high, length / spacing)
        ]
        spans = [(place, EM + 1 if which else text_width(text) + 0.6 * EM) for place, text in ticks]
        return [ticks[number] for number in uncrowded(spans)]

    def _paint_axes(self, surface: Surface) -> None:
        area, pane = self.frame.area, self.pane
        if pane.x and pane.x.grid:
            surface.rules("grid", [(x, area.top, x, area.bottom) for x, _ in self._x_ticks])
        if pane.y and pane.y.grid:
            surface.rules("grid", [(area.left, y, area.right, y) for y, _ in self._y_ticks])
        if pane.x:
            surface.rules("muted", [(area.left, area.bottom, area.right, area.bottom)])
            for x, text in self._x_ticks:
                half = text_width(text) / 2
                if pane.area.left - 0.5 * EM <= x - half and x + half <= pane.area.right + 0.5 * EM:
                    surface.text(x, area.bottom + 0.85 * EM, text, "muted", 0.5)
            self._centred(surface, y := area.bottom + 0.85 * EM + LINE, pane.x.title)
            for x, title in self._sections(pane.x, 0):
                surface.text(x, y, title, align=0.5)
        if pane.y:
            surface.rules("muted", [(area.left, area.top, area.left, area.bottom)])
            for y, text in self._y_ticks:
                surface.text(area.left - 0.4 * EM, y, text, "muted", 1)
            whole = (area.top + area.height / 2, elided(pane.y.title, area.height + 2 * EM))
            for y, title in self._sections(pane.y, 1) or [whole]:
                surface.upright_text(area.left - self._gutter + 0.5 * EM, y, title)
        if pane.bar:
            pane.bar.paint(surface, area)

    def _sections(self, axis: Axis, which: int) -> list[Tick]:
        room = (self.frame.area.width, self.frame.area.height)[which] / max(len(axis.sections), 1)
        long = all(text_width(title) + EM / 2 < room for _, title, _ in axis.sections)
        return [
            (float(self.frame.to_page((place, place))[which]), title if long else short)
            for place, title, short in axis.sections
        ]

    def _paint_words(self, surface: Surface) -> None:
        area, pane = self.frame.area, self.pane
        top = area.top - 0.4 * EM - self._above
        self._centred(surface, top + LINE / 2, pane.title, bold=True)
        paint_legend(surface, self._legend, top + LINE * bool(pane.title), self._middle)
        for number, line in enumerate(pane.caption):
            self._centred(surface, area.bottom + self._below + 4 + (number + 0.5) * LINE, line)

    def _middle(self, width: float) -> float:
        """Centre on the plot, as far as the pane's edges allow."""
        area, room = self.frame.area, self.pane.area
        return min(max(area.left + area.width / 2, room.left + width / 2), room.right - width / 2)

    def _centred(self, surface: Surface, y: float, text: str, bold: bool = False) -> None:
        if text := elided(text, self.pane.area.width, bold):
            surface.text(self._middle(text_width(text, bold)), y, text, align=0.5, bold=bold)
