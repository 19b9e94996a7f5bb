"""The steps of a scene: its answer, and then the values of its main slider."""

import math
from collections.abc import Iterator

import numpy as np

from pcaviz.lessons.lesson import Scene, TextSlide
from pcaviz.lessons.question import guess_path
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.model.results.slider import Slider
from pcaviz.support.settings import clamped
from pcaviz.text.prose import live_numbers_in, prose_of

WHOLE_RUN = 8  # a run of up to this many steps stops at every one
FIRST_FEW = 5  # a longer run stops at this many from its start, and then at its end
MOST_FRAMES = 20  # a web page spreads about so many slider values over the range
MOST_SLOW_FRAMES = 6


def has_stops(scene: Scene) -> bool:
    """Tell whether Next may step the scene's main slider. Only the result can tell how far."""
    return bool(scene.state and (scene.stops or scene.state.tab.steps_through_slider))


def uses_slider(scene: Scene, slider: Slider) -> bool:
    """Tell whether a scene steps its main slider, takes a guess with it, or quotes its value."""
    guesses = scene.question and scene.question.guess
    if guesses and scene.state and guess_path(scene.state) == slider.path:
        return True
    quoted = (name for text in scene.texts for name in live_numbers_in(prose_of(text)))
    return has_stops(scene) or "slider" in quoted


def stops_of(scene: Scene, slider: Slider | None) -> list[int]:
    """Return the slider values that Next goes through, starting with the scene's saved value.

    They are the stops that the author marked, or else the steps up to the slider's end.
    """
    if slider is None or not has_stops(scene):
        return []
    opening = scene.opening(answered=True)
    if opening is None:
        return []
    saved = opening.get(slider.path)
    start = clamped(slider.high if saved is None else math.ceil(saved), slider.low, slider.high)
    if scene.stops:
        marked = (clamped(stop, slider.low, slider.high) for stop in scene.stops)
        return list(dict.fromkeys([start, *marked]))
    run = list(range(start, slider.high + 1))
    return run if len(run) <= WHOLE_RUN else [*run[:FIRST_FEW], run[-1]]


def place_among(stops: list[int], value: float) -> float:
    """Return the index of the stop that has this value.

    A slider that was moved by hand may be at no stop. The index is then half a place before or
    after that of the nearest one, but never below 0.
    """
    if len(stops) < 2:
        return 0
    nearest = min(range(len(stops)), key=lambda place: abs(stops[place] - value))
    beyond = (value - stops[nearest]) * (stops[-1] - stops[0])  # the stops may rise or fall
    if beyond > 0:
        return nearest + 0.5
    if beyond < 0:
        return max(nearest - 0.5, 0)
    return nearest


def slider_values(scene: Scene, slider: Slider) -> list[int]:
    """Choose the slider values for which a web page holds a frame.

    They are spread over the range. They include the present value, the scene's stops, and each
    value that its texts tie a number to. A slow slider that the scene does not use gets none.
    """
    if slider.slow and not uses_slider(scene, slider):
        return []
    tied = (
        int(at)
        for text in scene.texts
        for quoted in live_numbers_in(prose_of(text))
        if (at := quoted.partition(" at ")[2])
    )
    marked = (round(slider.value), *scene.stops, *stops_of(scene, slider), *tied)
    low, high = slider.low, slider.high
    return sorted({clamped(value, low, high) for value in (*_spread(scene, slider), *marked)})


def _spread(scene: Scene, slider: Slider) -> list[int]:
    """Return values over a slider's range. On a long, uneven one they crowd at the low end."""
    low, high = slider.low, slider.high
    if high - low <= MOST_FRAMES:
        return list(range(low, high + 1))
    digits = (1, 3) if slider.slow else (1, 2, 5)
    rounded = [digit * 10**power for power in range(len(str(high)) + 1) for digit in digits]
    if slider.even:
        most = MOST_SLOW_FRAMES if slider.slow else MOST_FRAMES
        step = next(step for step in rounded if high - low <= step * most)
        return [*range(0, high, step), high]
    if slider.steps or (scene.question and scene.question.guess):
        # Among round numbers, the answer to a guess would stand out.
        return [round(value) + low - 1 for value in np.geomspace(1, high - low + 1, MOST_FRAMES)]
    return [low, *(slider.landmarks or rounded), high]


def figure_of(scene: Scene, answered: bool = True) -> ViewResult | TextSlide:
    """Return what the scene opens with: its result, or a text slide if it has no figure."""
    state = scene.opening(answered)
    return result_of(state) if state else TextSlide(scene.picture)


def every_step(scene: Scene) -> Iterator[ViewResult]:
    """Yield the scene's opening result and that of each later stop, with the answer shown."""
    opening = scene.opening(answered=True)
    if opening is None:
        return
    first = result_of(opening)
    yield first
    if slider := first.slider:
        for stop in stops_of(scene, slider)[1:]:
            yield result_of(opening.set(slider.path, stop))
