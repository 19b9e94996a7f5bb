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
MOST_FRAMES = 19  # slider values that are spread over the range, in a web page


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

    They are spread over the range, and include the present value and the scene's stops. On a
    long, uneven slider they crowd towards the low end, where the figure changes most.
    """
    low, high = slider.low, slider.high
    spread = np.linspace(low, high, MOST_FRAMES)
    if not slider.even and high - low >= MOST_FRAMES:
        spread = np.geomspace(1, high - low + 1, MOST_FRAMES) + low - 1
    marked = (clamped(value, low, high) for value in (round(slider.value), *scene.stops))
    return sorted({*spread.round().astype(int).tolist(), *marked})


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
