"""A pane with its margins worked out, and a place for each of its words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.axes import Axis, uncrowded
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.finish import Finish
from pcaviz.drawing.frame import Frame, with_equal_scales
from pcaviz.drawing.handles import Handle
from pcaviz.drawing.legend import Legend
from pcaviz.drawing.likeness import alike
from pcaviz.drawing.marks import Arrow, Bars, Mark
from pcaviz.drawing.names import Names, PlacedNames, Surroundings
from pcaviz.drawing.pane import Pane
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
from pcaviz.drawing.words import Label, PlacedNote, Tip
from pcaviz.model.data.figure_edits import Box, Words
from pcaviz.text.markup import marked

Tick = tuple[float, str, Words | None]  # on the page


class PlacedPane:
    def __init__(self, pane: Pane, zoomed: Box | None, finish: Finish) -> None:
        self.pane = pane = finish.applied(pane)
        self.finish, figure_edits = finish, finish.figure_edits
        self.title_words = Words.of(pane.title) if pane.title else finish.title
        self._title = figure_edits.text(pane.title, self.title_words)
        self._caption = [line for text in pane.caption for line in wrapped(text, pane.area.width)]
        place = "dragged" if finish.own.legend else finish.style.legend
        legend = (Legend.in_rows if place == "above" else Legend.in_columns)(
            pane.legend, pane.area, figure_edits
        )
        self._above = LINE * bool(self._title) + legend.area.height * (place == "above")
        self._below = LINE * (1 + pane.x.titled) + 4 if pane.x else 0
        top = self._above + (0.4 * EM if self._above or pane.y else 0)
        bottom = self._below + LINE * len(self._caption) + (4 if self._caption else 0)
        beside = pane.bar.width if pane.bar else EM * bool(pane.x)
        room = pane.area.inset(0, top, beside + legend.area.width * (place == "right"), bottom)
        self._gutter = 0.0
        for _ in range(2):  # the tick labels depend on the frame, and it on their width
            self.frame = self._framed(room.inset(self._gutter), zoomed)
            self._y_ticks = self._ticks(pane.y, 1, room.width * 0.45)
            widest = max([1.7 * EM, *(text_width(text) for _, text, _ in self._y_ticks)])
            self._gutter = widest + 0.5 * EM + LINE * pane.y.titled if pane.y else 0
        self.room = room.inset(self._gutter)  # a plot with equal scales may use less of it
        self.frame = self._framed(self.room, zoomed)
        self._y_ticks = self._ticks(pane.y, 1, room.width * 0.45)
        self._x_ticks = self._ticks(pane.x, 0, 12 * EM)
        self.legend = self._put(legend, place, beside)

    @property
    def bounds(self) -> Area:
        """Labels may reach halfway to the next pane."""
        return self.pane.area.grown(GAP / 2)

    def looks_like(self, other: "PlacedPane") -> bool:
        same = (self.frame, self.finish) == (other.frame, other.finish)
        return same and alike(self.pane, other.pane)

    @cached_property
    def notes(self) -> list[PlacedNote]:
        found = []
        for note in self.finish.own.notes:
            tip, text = self.frame.to_page(self.finish.mirrored(note.tip)), marked(note.text)
            text = elided(text, self.frame.area.width - EM)
            size = Area(0, 0, text_width(text) + 0.4 * EM, LINE)
            found.append(
                PlacedNote(
                    text, size.put(tip + self.finish.mirrored(note.offset), self.frame.area), tip
                )
            )
        return found

    @cached_property
    def names(self) -> PlacedNames:
        marks, finish = self.pane.marks, self.finish
        names = next((mark for mark in marks if isinstance(mark, Names)), None)
        if names is None:
            return PlacedNames()
        blocks = [note.area for note in self.notes if self.frame.holds(note.tip)] + [
            self.legend.area.grown(0.3 * EM)
        ] * self.legend.framed
        moved = {words: finish.mirrored(offset) for words, offset in finish.own.moved}
        return names.placed(
            self.frame,
            Surroundings(self._framed(self.room, None), marks, finish.figure_edits, moved, blocks),
        )

    @property
    def points_beyond_limits(self) -> int:
        dots = [
            m
            for m in self.pane.marks
            if isinstance(m, Dots) and m.obstacle and self.finish.own.limits
        ]
        home = self._framed(self.room, None)
        return sum(len(mark.points) - len(home.rows_in_view(mark.points)) for mark in dots)

    @property
    def cuts_arrows_or_bars(self) -> bool:
        marks = self.pane.marks if self.finish.own.limits else ()
        tips = [np.array([mark.end]) for mark in marks if isinstance(mark, Arrow)]
        tips += [
            m.boxes[:, pair] for m in marks if isinstance(m, Bars) for pair in ([0, 2], [1, 3])
        ]
        home = self._framed(self.room, None)
        return any(len(home.rows_in_view(own, 1)) < len(own) for own in tips)

    @property
    def points_behind_legend(self) -> int:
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
        """Those that are plain scales of numbers, and so can have their limits set."""
        x, y = (bool(axis and axis.ticks is None) for axis in (self.pane.x, self.pane.y))
        return x, y

    @property
    def has_limits(self) -> bool:
        return any(self.free_axes)

    def stored_limits(self, box: Box) -> Box:
        own, (x, y) = self.pane.box, self.free_axes
        left, right, bottom, top = map(float, (*(box if x else own)[:2], *(box if y else own)[2:]))
        return self.finish.mirrored_box((left, right, bottom, top))

    def handles(self) -> Iterator[Handle]:
        """The topmost first."""
        for number, note in enumerate(self.notes):
            if self.frame.holds(note.tip):
                yield Handle(note.area, moves="note", point=tuple(note.tip), number=number)
                yield Handle(
                    Area(note.tip[0], note.tip[1], 0, 0).grown(0.4 * EM), moves="tip", number=number
                )
        yield from self.legend.handles()
        for name in self.names.names:
            yield Handle(name.area, name.words, "name", tuple(name.spot), name.name.row)
        yield from (Handle(label.area, label.words) for label in self._labels if label.words)

    def paint(self, surface: Surface) -> None:
        if surface.on_screen:  # in a cramped window, labels could stray where no repaint reaches
            surface.painter.setClipRect(rect_of(self.bounds))
        self._paint_axes(surface)
        for label in self._labels:
            label.paint(surface)
        surface.painter.setClipping(False)
        marks = [self.names if isinstance(mark, Names) else mark for mark in self.pane.marks]
        self.paint_marks(surface, [*marks, *self.notes])
        if surface.on_screen:
            surface.painter.setClipRect(rect_of(self.bounds))
        self.legend.paint(surface)
        surface.painter.setClipping(False)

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

    def _put(self, legend: Legend, place: str, beside: float) -> Legend:
        plot, size = self.frame.area, legend.area
        if shares := self.finish.own.legend:
            spot = np.array(
                [plot.left + shares[0] * plot.width, plot.top + shares[1] * plot.height]
            )
            return replace(legend, framed=True).centred_on(
                *size.put(spot, plot.grown(-0.5 * EM)).middle
            )
        if place == "right":
            return legend.centred_on(plot.right + beside + size.width / 2, plot.middle[1])
        return legend.centred_on(self._middle(size.width), plot.top - 0.4 * EM - size.height / 2)

    def _ticks(self, axis: Axis | None, which: int, widest: float) -> list[Tick]:
        """Less any whose labels would touch."""
        if axis is None:
            return []
        length = (self.frame.area.width, self.frame.area.height)[which]
        spacing = 4 * EM if which == 0 or self.pane.equal else 2.4 * EM
        low, high = self.frame.box[2 * which : 2 * which + 2]
        start = float(self.frame.to_page((low, low))[which])
        scale = float(self.frame.scale[which])
        found = axis.ticks_between(low, high, length / spacing)
        texts, words = [text for _, text in found], [None] * len(found)
        if axis.named:
            own = [
                Words.of(text, "group" if axis.column else "text", axis.column) for text in texts
            ]
            widest = widest if which else min(max(abs(scale) - 0.6 * EM, 4 * EM), widest)
            widest = axis.widest or widest
            texts = fitted(tuple(map(self.finish.figure_edits.text, texts, own)), widest // EM * EM)
        ticks = [
            (start + (value - low) * scale, text, word)
            for (value, _), text, word in zip(
                found, texts, own if axis.named else words, strict=True
            )
        ]
        spans = [
            (place, EM + 1 if which else text_width(text) + 0.6 * EM) for place, text, _ in ticks
        ]
        return [ticks[number] for number in uncrowded(spans)]

    def _paint_axes(self, surface: Surface) -> None:
        area, pane = self.frame.area, self.pane
        across, up = [x for x, _, _ in self._x_ticks], [y for y, _, _ in self._y_ticks]
        if pane.x and pane.x.grid:
            surface.rules("grid", [(x, area.top, x, area.bottom) for x in across])
        if pane.y and pane.y.grid:
            surface.rules("grid", [(area.left, y, area.right, y) for y in up])
        tick = 0 if self.finish.style.grid else 0.25 * EM  # with no grid, only these give the scale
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
        area, pane, text_of = self.frame.area, self.pane, self.finish.figure_edits.text
        labels: list[Label] = []

        def centred(y: float, text: str, words: Words | None, bold: bool = False) -> None:
            text = elided(text, pane.area.width, bold)
            labels.append(Label(self._middle(text_width(text, bold)), y, text, words, bold=bold))

        def upright(x: float, title: str) -> None:
            text = elided(text_of(title), area.height + 2 * EM)
            labels.append(Label(x, area.middle[1], text, Words.of(title), upright=True))

        if pane.x:
            line, room = area.bottom + 0.85 * EM, pane.area.grown(0.5 * EM)
            ticks = (Label(x, line, text, words, "muted") for x, text, words in self._x_ticks)
            labels += (t for t in ticks if room.left <= t.area.left and t.area.right <= room.right)
            centred(line + LINE, text_of(pane.x.title), Words.of(pane.x.title))
            labels += (Label(x, line + LINE, *rest) for x, *rest in self._sections(pane.x, 0))  # type: ignore[arg-type]
        if pane.y:
            labels += (
                Label(area.left - 0.4 * EM, y, text, words, "muted", 1)
                for y, text, words in self._y_ticks
            )
            upright(edge := area.left - self._gutter + 0.5 * EM, pane.y.title)
            labels += (
                Label(edge, y, text, words, upright=True)
                for y, text, words in self._sections(pane.y, 1)
            )
        if pane.bar:
            upright(area.right + pane.bar.width - LINE / 2, pane.bar.title)
        centred(area.top - 0.4 * EM - self._above + LINE / 2, self._title, self.title_words, True)
        for number, text in enumerate(self._caption):
            centred(area.bottom + self._below + 4 + (number + 0.5) * LINE, text, None)
        return [label for label in labels if label.text]

    def _sections(self, axis: Axis, which: int) -> list[Tick]:
        room = (self.frame.area.width, self.frame.area.height)[which] / max(len(axis.sections), 1)
        texts = [self.finish.figure_edits.text(title) for _, title, _ in axis.sections]
        long = all(text_width(text) + EM / 2 < room for text in texts)
        return [
            (
                float(self.frame.to_page((place, place))[which]),
                text if long else short,
                Words.of(title),
            )
            for (place, title, short), text in zip(axis.sections, texts, strict=True)
        ]

    def _middle(self, width: float) -> float:
        """Centre on the plot, as far as the pane's edges allow."""
        room = self.pane.area
        return min(max(self.frame.area.middle[0], room.left + width / 2), room.right - width / 2)
