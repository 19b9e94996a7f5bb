"""A pane with its margins worked out, and a place for each of its words."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.axes import Axis, uncrowded
from pcaviz.drawing.axis_ends import end_lines, title_lines
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import Frame, with_equal_scales
from pcaviz.drawing.handles import Editable, Handle
from pcaviz.drawing.legend import Legend
from pcaviz.drawing.likeness import alike
from pcaviz.drawing.marks import Arrow, Bars, Mark
from pcaviz.drawing.names import Names, NameSurroundings, PlacedNames
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.styling import PaneStyling
from pcaviz.drawing.surface import (
    LINE,
    Surface,
    elided,
    fitted,
    rect_of,
    text_width,
    wrapped,
)
from pcaviz.drawing.theme import EM
from pcaviz.drawing.words import Label, PlacedNote, Tooltip
from pcaviz.model.data.figure_edits import Box
from pcaviz.text.markup import Printable, marked
from pcaviz.text.phrase import AnyText

WIDE_GUTTER = 6 * EM  # stands for the y axis's labels and title, before their width is known
# A position on the page, its label, and its original if it can be reworded.
Tick = tuple[float, Printable, Editable | None]


class PlacedPane:
    """A pane that is laid out on the page, ready to be painted and clicked on."""

    def __init__(self, pane: Pane, zoomed: Box | None, styling: PaneStyling) -> None:
        self.pane = pane = styling.applied(pane)
        self.styling, figure_edits = styling, styling.figure_edits
        self.title = Editable.of(pane.title) if pane.title else Editable(styling.title, "")
        self._title = figure_edits.text(pane.title, self.title.words)
        self._caption = [
            line for text in pane.caption for line in wrapped(str(text), pane.area.width)
        ]
        place = "dragged" if styling.pane_edits.legend else styling.style.legend
        lay_out = Legend.in_rows if place == "above" else Legend.in_columns
        legend = lay_out(pane.legend, pane.area, figure_edits)
        self._above = LINE if self._title else 0.0
        if place == "above":
            self._above += legend.area.height
        beside = EM if pane.x else 0.0
        if pane.bar:
            beside = pane.bar.width
        right = beside + legend.area.width if place == "right" else beside
        self._x_lines = title_lines(pane.x, pane.area.width - right - WIDE_GUTTER, figure_edits)
        self._below = (1 + self._x_lines) * LINE + 4 if pane.x else 0.0
        top = self._above + (0.4 * EM if self._above or pane.y else 0)
        bottom = self._below + LINE * len(self._caption) + (4 if self._caption else 0)
        room = pane.area.inset(0, top, right, bottom)
        self._y_lines = title_lines(pane.y, room.height, figure_edits)
        self._gutter = 0.0  # the width of the y axis's labels and title
        self._widest_tick = room.width * 0.45
        for _ in range(2):  # the tick labels depend on the frame, and it on their width
            self.frame = self._frame_in(room.inset(self._gutter), zoomed)
            self._y_ticks = self._ticks(pane.y, 1, self._widest_tick)
            widest = max([1.7 * EM, *(text_width(text) for _, text, _ in self._y_ticks)])
            if pane.y:
                self._gutter = widest + 0.5 * EM + self._y_lines * LINE
        self.room = room.inset(self._gutter)  # a plot with equal scales may use less of it
        self.frame = self._frame_in(self.room, zoomed)
        self._y_ticks = self._ticks(pane.y, 1, self._widest_tick)
        self._x_ticks = self._ticks(pane.x, 0, 12 * EM)
        self.legend = self._positioned_legend(legend, place, beside)

    @property
    def bounds(self) -> Area:
        """Return the area that painting may touch, which reaches halfway to the next pane."""
        return self.pane.area.grown(GAP / 2)

    def looks_like(self, other: "PlacedPane") -> bool:
        """Tell whether another pane would be painted just the same."""
        same = (self.frame, self.styling) == (other.frame, other.styling)
        return same and alike(self.pane, other.pane)

    @cached_property
    def notes(self) -> list[PlacedNote]:
        """Return the user's notes, each with its place on the page."""
        found = []
        for note in self.styling.pane_edits.notes:
            tip, text = self.frame.to_page(self.styling.mirrored(note.tip)), marked(note.text)
            text = elided(text, self.frame.area.width - EM)
            size = Area(0, 0, text_width(text) + 0.4 * EM, LINE)
            found.append(
                PlacedNote(
                    text, size.put(tip + self.styling.mirrored(note.offset), self.frame.area), tip
                )
            )
        return found

    @cached_property
    def names(self) -> PlacedNames:
        """Return the pane's names, placed clear of the notes and the legend."""
        marks, styling = self.pane.marks, self.styling
        names = next((mark for mark in marks if isinstance(mark, Names)), None)
        if names is None:
            return PlacedNames()
        blocks = [note.area for note in self.notes if self.frame.holds(note.tip)]
        if self.legend.framed:
            blocks.append(self.legend.area.grown(0.3 * EM))
        moved = {words: styling.mirrored(offset) for words, offset in styling.pane_edits.moved}
        return names.placed(
            self.frame,
            NameSurroundings(
                self._frame_in(self.room, None), marks, styling.figure_edits, moved, blocks
            ),
        )

    @property
    def painted_marks(self) -> list[Mark]:
        """Return the pane's marks, with its names in the places that they were given."""
        return [self.names if isinstance(mark, Names) else mark for mark in self.pane.marks]

    def moved(self, area: Area, frame: Frame, marks: Sequence[Mark]) -> "PlacedPane":
        """Return a copy for painting, with other marks, and its axes around another frame."""
        moved = copy(self)
        moved.pane = replace(self.pane, area=area, marks=marks)
        if frame != self.frame:
            moved.frame = frame
            moved._y_ticks = moved._ticks(self.pane.y, 1, self._widest_tick)
            moved._x_ticks = moved._ticks(self.pane.x, 0, 12 * EM)
            shift = np.subtract(frame.area.middle, self.frame.area.middle) * (1, 0)
            moved.legend = self.legend.centred_on(*(self.legend.area.middle + shift))
            for cached in ("_labels", "notes"):
                vars(moved).pop(cached, None)
        return moved

    @property
    def points_beyond_limits(self) -> int:
        """Count the rows of the data that the user's axis limits cut off."""
        dots = [
            m
            for m in self.pane.marks
            if isinstance(m, Dots) and m.obstacle and self.styling.pane_edits.limits
        ]
        home = self._frame_in(self.room, None)
        return sum(len(mark.points) - len(home.rows_in_view(mark.points)) for mark in dots)

    @property
    def cuts_arrows_or_bars(self) -> bool:
        """Tell whether the user's axis limits cut off part of an arrow or a bar."""
        marks = self.pane.marks if self.styling.pane_edits.limits else ()
        tips = [np.array([mark.end]) for mark in marks if isinstance(mark, Arrow)]
        tips += [
            m.boxes[:, pair] for m in marks if isinstance(m, Bars) for pair in ([0, 2], [1, 3])
        ]
        home = self._frame_in(self.room, None)
        return any(len(home.rows_in_view(points, 1)) < len(points) for points in tips)

    @property
    def points_behind_legend(self) -> int:
        """Count the rows of the data that are covered by a legend on the plot."""
        if not self.legend.framed:
            return 0
        area = self.legend.area
        (left, top), (right, bottom) = self.frame.to_data(
            np.array([[area.left, area.top], [area.right, area.bottom]])
        )
        behind = Frame(area, (left, right, bottom, top))
        dots = (m for m in self.pane.marks if isinstance(m, Dots) and m.obstacle)
        return sum(len(behind.rows_in_view(mark.points)) for mark in dots)

    @property
    def free_axes(self) -> tuple[bool, bool]:
        """Tell, for x and for y, whether it is a plain scale whose limits can be set."""
        x, y = (bool(axis and axis.ticks is None) for axis in (self.pane.x, self.pane.y))
        return x, y

    @property
    def can_set_limits(self) -> bool:
        """Tell whether the limits of either axis can be set."""
        return any(self.free_axes)

    def stored_limits(self, box: Box) -> Box:
        """Convert limits on show to the form that is stored, undoing any flip.

        An axis whose limits cannot be set keeps the pane's own.
        """
        x_is_free, y_is_free = self.free_axes
        left, right = map(float, box[:2] if x_is_free else self.pane.box[:2])
        bottom, top = map(float, box[2:] if y_is_free else self.pane.box[2:])
        return self.styling.mirrored_box((left, right, bottom, top))

    def handles(self) -> Iterator[Handle]:
        """Yield the parts that can be clicked, the topmost first."""
        for number, note in enumerate(self.notes):
            if self.frame.holds(note.tip):
                yield Handle(note.area, moves="note", point=tuple(note.tip), number=number)
                yield Handle(
                    Area(note.tip[0], note.tip[1], 0, 0).grown(0.4 * EM), moves="tip", number=number
                )
        yield from self.legend.handles()
        for name in self.names.names:
            yield Handle(name.area, name.name.rewordable, "name", tuple(name.spot), name.name.row)
        yield from (Handle(label.area, label.editable) for label in self._labels if label.editable)

    def paint(self, surface: Surface) -> None:
        """Paint the axes, the labels, the marks, the notes and the legend, in that order."""
        if surface.on_screen:  # in a cramped window, labels could stray where no repaint reaches
            surface.painter.setClipRect(rect_of(self.bounds))
        self._paint_axes(surface)
        for label in self._labels:
            label.paint(surface)
        surface.painter.setClipping(False)
        self.paint_marks(surface, [*self.painted_marks, *self.notes])
        if surface.on_screen:
            surface.painter.setClipRect(rect_of(self.bounds))
        self.legend.paint(surface)
        surface.painter.setClipping(False)

    def paint_marks(self, surface: Surface, marks: Sequence[Mark]) -> None:
        """Paint marks in this pane's frame, clipped to it. Tooltips are never clipped."""
        clip = rect_of(self.bounds)
        if self.pane.clipped:
            clip = clip.intersected(rect_of(self.frame.area))
        for mark in marks:
            if not isinstance(mark, Tooltip) and (self.pane.clipped or surface.on_screen):
                surface.painter.setClipRect(clip)
            mark.paint(surface, self.frame)
            surface.painter.setClipping(False)

    def _frame_in(self, area: Area, zoomed: Box | None) -> Frame:
        """Return the frame that shows the zoom, or else the pane's own limits, within an area."""
        left, right, bottom, top = self.pane.box
        if self.pane.equal == "shrink":
            area = area.fitted(abs((right - left) / (top - bottom)))
        box = zoomed or self.pane.box
        return Frame(area, with_equal_scales(box, area.aspect) if self.pane.equal else box)

    def _positioned_legend(self, legend: Legend, place: str, beside: float) -> Legend:
        """Move the legend to where it was dragged, or else above or to the right of the plot."""
        plot, size = self.frame.area, legend.area
        if shares := self.styling.pane_edits.legend:
            spot = np.array(
                [plot.left + shares[0] * plot.width, plot.top + shares[1] * plot.height]
            )
            return replace(legend, framed=True).centred_on(
                *size.put(spot, plot.grown(-0.5 * EM)).middle
            )
        if place == "right":
            return legend.centred_on(plot.right + beside + size.width / 2, plot.middle[1])
        return legend.centred_on(self._centre_x(size.width), plot.top - 0.4 * EM - size.height / 2)

    def _ticks(self, axis: Axis | None, which: int, widest: float) -> list[Tick]:
        """Return the ticks of the x axis (`which` is 0) or the y axis (1), placed on the page.

        Names are shortened to `widest`, and a tick is dropped if its label would touch another.
        """
        if axis is None:
            return []
        length = (self.frame.area.width, self.frame.area.height)[which]
        spacing = 4 * EM if which == 0 or self.pane.equal else 2.4 * EM
        low, high = self.frame.box[2 * which : 2 * which + 2]
        start = float(self.frame.to_page((low, low))[which])
        scale = float(self.frame.scale[which])
        found = axis.ticks_between(low, high, length / spacing)
        texts: list[Printable] = [str(text) for _, text in found]
        editables: Sequence[Editable | None] = [None] * len(found)
        if axis.named:
            kind: Literal["group", "text"] = "group" if axis.column else "text"
            names = [Editable.of(text, kind, axis.column) for _, text in found]
            if axis.widest:
                widest = axis.widest
            elif which == 0:
                widest = min(max(abs(scale) - 0.6 * EM, 4 * EM), widest)
            reworded = tuple(
                self.styling.figure_edits.text(name.text, name.words) for name in names
            )
            texts = fitted(reworded, widest // EM * EM)
            editables = names
        ticks = [
            (start + (value - low) * scale, text, editable)
            for (value, _), text, editable in zip(found, texts, editables, strict=True)
        ]
        spans = [
            (place, EM + 1 if which else text_width(text) + 0.6 * EM) for place, text, _ in ticks
        ]
        return [ticks[number] for number in uncrowded(spans)]

    def _paint_axes(self, surface: Surface) -> None:
        """Paint the grid, the lines of the axes and any colour bar."""
        area, pane = self.frame.area, self.pane
        across, up = [x for x, _, _ in self._x_ticks], [y for y, _, _ in self._y_ticks]
        if pane.x and pane.x.grid:
            surface.rules("grid", [(x, area.top, x, area.bottom) for x in across])
        if pane.y and pane.y.grid:
            surface.rules("grid", [(area.left, y, area.right, y) for y in up])
        tick = (
            0 if self.styling.style.grid else 0.25 * EM
        )  # with no grid, only these give the scale
        if pane.x:
            ticks = [(x, area.bottom, x, area.bottom + tick) for x in across if tick]
            surface.rules("muted", [(area.left, area.bottom, area.right, area.bottom), *ticks])
        if pane.y:
            ticks = [(area.left - tick, y, area.left, y) for y in up if tick]
            surface.rules("muted", [(area.left, area.top, area.left, area.bottom), *ticks])
        if pane.bar:
            pane.bar.paint(surface, area)

    @cached_property
    def _labels(self) -> list[Label]:
        """Return the texts round the plot: tick labels, axis titles, the title and the caption."""
        area, pane, figure_edits = self.frame.area, self.pane, self.styling.figure_edits
        text_of = figure_edits.text
        labels: list[Label] = []
        x_ticks, y_ticks = (
            [] if axis and axis.veiled and axis.named else ticks
            for axis, ticks in ((pane.x, self._x_ticks), (pane.y, self._y_ticks))
        )

        def centred(
            y: float, text: Printable, editable: Editable | None, bold: bool = False
        ) -> None:
            """Add a line of text at this y, centred on the plot and cut to the pane's width."""
            text = elided(text, pane.area.width, bold)
            labels.append(
                Label(self._centre_x(text_width(text, bold)), y, text, editable, bold=bold)
            )

        def upright(x: float, title: AnyText) -> None:
            """Add a title that reads upwards at this x, in the user's wording."""
            text = elided(text_of(title), area.height + 2 * EM)
            labels.append(Label(x, area.middle[1], text, Editable.of(title), upright=True))

        if pane.x:
            line, room = area.bottom + 0.85 * EM, pane.area.grown(0.5 * EM)
            ticks = (Label(x, line, text, editable, "muted") for x, text, editable in x_ticks)
            labels += (t for t in ticks if room.left <= t.area.left and t.area.right <= room.right)
            centred(line + LINE, text_of(pane.x.title), Editable.of(pane.x.title))
            labels += (
                Label(x, line + LINE, text, editable)
                for x, text, editable in self._section_titles(pane.x, 0)
            )
            ends = end_lines(pane.x, area.width, self._x_lines, figure_edits)
            labels += (
                Label(area.left + along, line + (1 + number) * LINE, text, editable)
                for along, number, text, editable in ends
                if not pane.x.veiled
            )
        if pane.y:
            labels += (
                Label(area.left - 0.4 * EM, y, text, editable, "muted", 1)
                for y, text, editable in y_ticks
            )
            edge = area.left - self._gutter + 0.5 * EM
            upright(edge, pane.y.title)
            ends = end_lines(pane.y, area.height, self._y_lines, figure_edits)
            labels += (
                Label(edge + number * LINE, area.bottom - along, text, editable, upright=True)
                for along, number, text, editable in ends
                if not pane.y.veiled
            )
            labels += (
                Label(edge, y, text, editable, upright=True)
                for y, text, editable in self._section_titles(pane.y, 1)
            )
        if pane.bar:
            upright(area.right + pane.bar.width - LINE / 2, pane.bar.title)
        title_y = area.top - 0.4 * EM - self._above + LINE / 2
        centred(title_y, self._title, self.title, bold=True)
        for number, text in enumerate(self._caption):
            centred(area.bottom + self._below + 4 + (number + 0.5) * LINE, text, None)
        return [label for label in labels if label.text]

    def _section_titles(self, axis: Axis, which: int) -> list[Tick]:
        """Place the titles of an axis's sections, in their short forms unless all the long fit."""
        room = (self.frame.area.width, self.frame.area.height)[which] / max(len(axis.sections), 1)
        texts = [self.styling.figure_edits.text(title) for _, title, _ in axis.sections]
        long = all(text_width(text) + EM / 2 < room for text in texts)
        return [
            (
                float(self.frame.to_page((place, place))[which]),
                text if long else short,
                Editable.of(title),
            )
            for (place, title, short), text in zip(axis.sections, texts, strict=True)
        ]

    def _centre_x(self, width: float) -> float:
        """Return the x that centres something this wide on the plot, as far as the pane allows."""
        room = self.pane.area
        return min(max(self.frame.area.middle[0], room.left + width / 2), room.right - width / 2)
