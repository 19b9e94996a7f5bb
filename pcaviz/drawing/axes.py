"""Axes: where the ticks go, and what they say. No tick ever needs a multiplier."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcaviz.text.phrase import AnyText
from pcaviz.text.wording import fixed, written

Tick = tuple[float, AnyText]  # a value and its label


@dataclass(frozen=True)
class Axis:
    """The title and ticks of one axis of a plot."""

    title: AnyText = ""
    ticks: Sequence[Tick] | None = None  # None chooses round numbers; the earlier ones win a clash
    unit: str = ""  # written after each tick's number
    whole: bool = False  # whether ticks fall only on whole numbers
    grid: bool = True
    component: int | None = None  # the principal component that it measures, if any
    named: bool = False  # whether its ticks are names: of features, or of the groups in `column`
    column: AnyText = ""
    widest: float = 0  # the width that those names are shortened to; 0 suits it to the pane
    # Titles for parts of the axis, each as (position, title, short title).
    sections: Sequence[tuple[float, AnyText, str]] = ()
    # Words for what lies at the low end and at the high end, each from its longest form down.
    ends: Sequence[Sequence[AnyText]] = ()
    veiled: bool = False  # whether its names and the words at its ends only keep their room

    def ticks_between(self, one: float, other: float, most: float) -> list[Tick]:
        """Return the ticks between two values: the fixed ones, or about `most` round numbers."""
        low, high = sorted((one, other))
        if self.ticks is not None:
            return [tick for tick in self.ticks if low <= tick[0] <= high]
        rough = max((high - low) / max(most, 3.2), self.whole)
        power = math.floor(math.log10(rough))
        steps = [n * 10.0**power for n in (10, 5, 2, 1, 0.5) if n >= 1 or power or not self.whole]
        # One tick alone gives no scale, so a short axis takes a finer step than it has room for.
        steps = [step for step in steps if math.floor(high / step) > math.ceil(low / step)] or steps
        step = min((step for step in steps if step >= rough * 0.999), default=steps[0])
        values = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
        return [(value, _tick_label(value, step) + self.unit) for value in values]


def _tick_label(value: float, step: float) -> str:
    """Write a tick's value, with just the digits that ticks `step` apart need."""
    last = math.floor(math.log10(step) + 1e-9)
    if value == 0:
        return "0"
    if last >= -6 and abs(value) < 1e10:
        return written(value, f",.{max(-last, 0)}f")  # `fixed` might round ticks to look alike
    digits = max(math.floor(math.log10(abs(value)) + 1e-9) - last, 0)
    return written(value, f".{digits}e")


def log_axis(title: AnyText, low: float, high: float) -> Axis:
    """Return an axis for values plotted as their log10. `low` and `high` are logs too."""
    powers = range(math.floor(low), math.ceil(high) + 1)
    if high - low > 5:
        every = math.ceil((high - low) / 4)
        names = {p: f"1e{fixed(p)}" if p else "1" for p in powers if p % every == 0}
        return Axis(title, list(names.items()))
    steps = (1,) if high - low > 2.2 else (1, 2, 5)
    ticks = [(p + math.log10(n), _tick_label(n * 10.0**p, 10.0**p)) for n in steps for p in powers]
    return Axis(title, ticks)


@dataclass(frozen=True)
class CountScale:
    """A scale of counts from 0 to `most`, which spreads out the small ones if there are many.

    Axes and sliders both use it.
    """

    most: int

    @property
    def stretched(self) -> bool:
        """Tell whether the scale is logarithmic."""
        return self.most > 30

    def place(self, count: np.ndarray | float) -> np.ndarray:
        """Convert counts to positions along the scale."""
        return np.log1p(np.divide(count, 2)) if self.stretched else np.asarray(count, float)

    def count_at(self, place: float) -> int:
        """Return the count that is nearest to a position along the scale."""
        count = 2 * math.expm1(min(place, 50)) if self.stretched else place
        return min(max(round(count), 0), self.most)

    def landmarks(self) -> list[int]:
        """Return the counts that are worth a label, the most important first."""
        if self.stretched:
            marks = [n * 10**p for n in (1, 5, 2) for p in range(7)]
        else:
            marks = list(range(self.most)) if self.most <= 15 else list(range(0, self.most, 5))
        return [0, self.most, *(n for n in marks if 0 < n < self.most)]

    def axis(self, title: AnyText, first: int = 0) -> Axis:
        """Return an axis with ticks at `first` and at the landmarks above it."""
        counts = [first, *(n for n in self.landmarks() if n > first)]
        return Axis(title, [(float(self.place(n)), fixed(n)) for n in counts])


def uncrowded(spans: Sequence[tuple[float, float]]) -> list[int]:
    """Return the indices of the (middle, size) spans that overlap no earlier one that is kept."""
    kept: list[int] = []
    for number, (middle, size) in enumerate(spans):
        if all(abs(middle - spans[other][0]) >= (size + spans[other][1]) / 2 for other in kept):
            kept.append(number)
    return kept
