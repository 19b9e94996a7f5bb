"""The scale of a measure's colours, beside the plot."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis, Tick
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.surface import LINE, Surface, elided, text_width
from pcaviz.drawing.theme import EM, Colour
from pcaviz.io.meaning.dates import date_at
from pcaviz.model.analysis.colouring import Calendar
from pcaviz.text.phrase import AnyText
from pcaviz.text.wording import number

GAP, THICKNESS, LONGEST = 0.7 * EM, 0.9 * EM, 16 * EM


@dataclass(frozen=True)
class ColourBar:
    title: AnyText
    low: float
    high: float
    colours: tuple[Colour, ...]
    calendar: Calendar | None = None  # set if the values are dates, counted in years

    @property
    def ticks(self) -> list[Tick]:
        """Return the labelled values along the bar, as dates, years or plain numbers."""
        if self.calendar == "days" and self.high - self.low < 3:
            days = {date_at(years): years for years in np.linspace(self.low, self.high, 4)}
            return [(years, day) for day, years in days.items()]
        if self.calendar:
            years = Axis(whole=True).ticks_between(self.low, self.high, 5)
            return [(year, f"{year:.0f}") for year, _ in years]
        if self.high - self.low <= 1e-12 * abs(self.high):
            return [(self.low, number(self.low))]
        return Axis().ticks_between(self.low, self.high, 5)

    @property
    def width(self) -> float:
        """Return the room that the bar needs beside the plot, with its labels and title."""
        widest = max((text_width(str(text)) for _, text in self.ticks), default=0)
        return GAP + THICKNESS + 0.6 * EM + widest + LINE

    def paint(self, surface: Surface, plot: Area) -> None:
        """Paint the bar and its ticks to the right of the plot. The pane paints its title."""
        length, left = min(plot.height - EM, LONGEST), plot.right + GAP
        bottom, step = plot.top + (plot.height + length) / 2, length / len(self.colours)
        for done, colour in enumerate(self.colours):  # each covers the last, so no seam shows
            surface.fill(colour)
            surface.painter.drawRect(QRectF(left, bottom - length, THICKNESS, length - done * step))
        ticks = self.ticks
        if len(ticks) * LINE > length:  # the labels would overlap
            ticks = ticks[::2]
        for value, text in ticks:
            y = bottom - length * (value - self.low) / (self.high - self.low or 1)
            surface.rules("muted", [(left + THICKNESS, y, left + THICKNESS + 0.2 * EM, y)])
            surface.text(left + THICKNESS + 0.35 * EM, y, str(text), "muted")


@dataclass(frozen=True)
class ShadeKey:
    """A mark that shows a colour bar on a small card, in the top left corner of a plot."""

    bar: ColourBar | None

    def paint(self, surface: Surface, frame: Frame) -> None:
        if self.bar is None:
            return
        low, high = number(self.bar.low, 3), number(self.bar.high, 3)
        title, length = elided(str(self.bar.title), 16 * EM, bold=True), 5 * EM
        width = max(text_width(title, True), text_width(low) + length + text_width(high) + EM)
        card = Area(frame.area.left + 4, frame.area.top + 4, width + EM, 2 * LINE + 0.6 * EM)
        surface.card(card, "muted", 0.96)
        left, y = card.left + EM / 2, card.top + 0.3 * EM + 1.5 * LINE
        surface.text(left, y - LINE, title, bold=True)
        surface.text(left, y, low, "muted")
        left += text_width(low) + EM / 2
        for done, colour in enumerate(self.bar.colours):  # each covers the last, so no seam shows
            start = length * done / len(self.bar.colours)
            surface.fill(colour)
            surface.painter.drawRect(QRectF(left + start, y - 0.3 * EM, length - start, 0.6 * EM))
        surface.text(left + length + EM / 2, y, high, "muted")
