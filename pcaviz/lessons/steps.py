"""The steps of a scene: its answer, and then the values of its main slider."""

import math
from collections.abc import Iterator

import numpy as np

from pcaviz.lessons.lesson import Scene, TextSlide
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.model.results.slider import Slider
from pcaviz.support.settings import clamped

WHOLE_RUN, FIRST_FEW = 8, 5  # a longer run has its first few steps, and its end
MOST_FRAMES = 19


def has_stops(scene: Scene) -> bool:
    """Whether it may have more than one, which only its result can tell."""
    return bool(scene.state and (scene.stops or scene.state.mode == "steps"))


def stops_of(scene: Scene, slider: Slider | None) -> list[int]:
    """From the value that the scene was kept at."""
    if not (slider and has_stops(scene) and (opening := scene.opening(answered=True))):
        return []
    kept = opening.get(slider.path)
    start = clamped(slider.high if kept is None else math.ceil(kept), slider.low, slider.high)
    if scene.stops:
        marked = (clamped(stop, slider.low, slider.high) for stop in scene.stops)
        return list(dict.fromkeys([start, *marked]))
    run = list(range(start, slider.high + 1))
    return run if len(run) <= WHOLE_RUN else [*run[:FIRST_FEW], run[-1]]


def place_among(stops: list[int], value: float) -> float:
    """It is between two places if the slider has been moved by hand."""
    if len(stops) < 2:
        return 0
    nearest = min(range(len(stops)), key=lambda place: abs(stops[place] - value))
    beyond = (value - stops[nearest]) * (stops[-1] - stops[0])
    return max(nearest + 0.5 * ((beyond > 0) - (beyond < 0)), 0)


def slider_values(scene: Scene, slider: Slider) -> list[int]:
    """For a web page, which has room for only so many. Early ones change the figure most."""
    low, high = slider.low, slider.high
    spread = np.linspace(low, high, MOST_FRAMES)
    if not slider.even and high - low >= MOST_FRAMES:
        spread = np.geomspace(1, high - low + 1, MOST_FRAMES) + low - 1
    marked = (clamped(value, low, high) for value in (round(slider.value), *scene.stops))
    return sorted({*spread.round().astype(int).tolist(), *marked})


def figure_of(scene: Scene, answered: bool = True) -> ViewResult | TextSlide:
    return result_of(state) if (state := scene.opening(answered)) else TextSlide(scene.picture)


def every_step(scene: Scene) -> Iterator[ViewResult]:
    """After the answer."""
    if opening := scene.opening(answered=True):
        yield (first := result_of(opening))
        for stop in stops_of(scene, slider := first.slider)[1:]:
            assert slider
            yield result_of(opening.set(slider.path, stop))
