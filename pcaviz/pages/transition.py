"""How one page gives way to the next, in time. The window and saved animations both show this."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.model.results.motion import LONGEST_MS, SHORTEST_MS
from pcaviz.model.results.slider import Slider
from pcaviz.pages.gliding import PageGlide, is_light
from pcaviz.pages.page import Page

GLIDE_MS = 800
SWEEP_MS = 1400  # for a setting that passes through all the values between two
MS_A_VALUE = 200  # added to a glide for each count that it passes through
MOST_VALUES = 20  # the counts that it passes through, at most

LayOut = Callable[[ViewResult], Page]


@dataclass(frozen=True)
class Leg:
    """A stretch of a transition: its length in time, and its page at each share of the way."""

    milliseconds: int
    at: Callable[[float], Page]


@dataclass(frozen=True)
class Transition:
    """The legs from one page to another, each of which starts and ends gently."""

    legs: list[Leg]
    milliseconds: int

    def at(self, share: float) -> Page:
        """Return the page to paint when a share of the time has gone."""
        time = share * sum(leg.milliseconds for leg in self.legs)
        for leg in self.legs:
            if time <= leg.milliseconds or leg is self.legs[-1]:
                break
            time -= leg.milliseconds
        return leg.at(float(1 - np.cos(np.pi * time / leg.milliseconds)) / 2)


def transition(
    earlier: Page, page: Page, wording: PageText, most_ms: int, lay_out: LayOut | None
) -> Transition | None:
    """Return the way to a page that has this wording, or None where a cut is called for.

    It lasts at most `most_ms`. If only the main slider differs, and there is time, it passes
    through the values between, whose pages `lay_out` makes. On the way to an open question it
    passes through none, and paints no mark of the earlier page.
    """
    if most_ms < SHORTEST_MS or not (is_light(earlier) and is_light(page)):
        return None
    asking = wording.question is not None and not wording.answered
    may_sweep = most_ms >= LONGEST_MS and not asking
    legs = []
    if lay_out and may_sweep and (sweep := _through_slider(earlier.result, page, lay_out)):
        legs, page = [sweep], lay_out(earlier.result)  # what an answer uncovers comes first
    glide = PageGlide(earlier, page, lingering=not asking)
    if glide.moves:
        legs.insert(0, Leg(GLIDE_MS // 2 if legs else GLIDE_MS, glide.at))
    length = min(sum(leg.milliseconds for leg in legs), most_ms, LONGEST_MS)
    return Transition(legs, length) if legs else None


def _through_slider(earlier: ViewResult, page: Page, lay_out: LayOut) -> Leg | None:
    """Return a leg through the main slider's values between, if only that slider differs."""
    before, slider, state = earlier.slider, page.result.slider, page.result.state
    if not (before and slider and before.path == slider.path and before.value != slider.value):
        return None
    if earlier.state.subject is not state.subject:
        return None
    if earlier.state.set(slider.path, slider.value) != state.set(slider.path, slider.value):
        return None
    start = before.value

    @lru_cache(maxsize=2)
    def page_at(value: float) -> Page:
        if value == slider.value:
            return page
        return lay_out(earlier if value == start else result_of(state.set(slider.path, value)))

    if slider.continuous:
        change = slider.value - start
        digits = 3 if slider.glides else 1
        return Leg(SWEEP_MS, lambda share: page_at(round(start + share * change, digits)))
    values = _counts_from(round(start), slider)
    if len(values) < 3:
        return None

    @lru_cache(maxsize=1)
    def glide_from(number: int) -> PageGlide:
        return PageGlide(page_at(values[number]), page_at(values[number + 1]))

    def at(share: float) -> Page:
        place = share * (len(values) - 1)
        number = min(int(place), len(values) - 2)
        return glide_from(number).at(place - number)

    return Leg(GLIDE_MS + MS_A_VALUE * (len(values) - 2), at)


def _counts_from(start: int, slider: Slider) -> list[int]:
    """Return counts from `start` to the slider's value. Of many, the low ones are kept most."""
    end = round(slider.value)
    if abs(end - start) < MOST_VALUES:
        counts = np.linspace(start, end, abs(end - start) + 1)
    else:
        counts = np.geomspace(start + 1, end + 1, MOST_VALUES) - 1
    return list(dict.fromkeys(counts.round().astype(int).tolist()))
