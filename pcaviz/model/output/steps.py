"""The steps of a scene: its answer, and then the values of its main slider."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcaviz.core.settings import clamped
from pcaviz.model.lessons.lesson import Scene
from pcaviz.model.lessons.question import count_of, guess_kind
from pcaviz.model.lessons.snapshot import Snapshot
from pcaviz.model.output.plate import Board
from pcaviz.model.state.state import State
from pcaviz.model.views.result import ViewResult, result_of
from pcaviz.model.views.slider import Slider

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


def stepped(now: Snapshot, slider: Slider | None, by: int) -> Snapshot | None:
    """One step on or back; or None, if that leaves the scene."""
    if not (scene := now.scene):
        return None
    if scene.question and not now.answered:
        return answered(now) if by > 0 else None
    stops = stops_of(scene, slider)
    place = place_among(stops, slider.value if slider else 0)
    wanted = math.floor(place) + 1 if by > 0 else math.ceil(place) - 1
    if slider and 0 <= wanted < len(stops):
        return now.showing(now.state.set(slider.path, stops[wanted]))
    return now.at_question(answered=False) if by < 0 and scene.question else None


def at_end(now: Snapshot, slider: Slider | None) -> Snapshot:
    now = now.at_question(answered=True)
    stops = stops_of(now.scene, slider) if now.scene else []
    return now.showing(now.state.set(slider.path, stops[-1])) if slider and stops[1:] else now


def slider_values(scene: Scene, slider: Slider) -> list[int]:
    """For a web page, which has room for only so many. Early ones change the figure most."""
    low, high = slider.low, slider.high
    spread = np.linspace(low, high, MOST_FRAMES)
    if not slider.even and high - low >= MOST_FRAMES:
        spread = np.geomspace(1, high - low + 1, MOST_FRAMES) + low - 1
    marked = (clamped(value, low, high) for value in (round(slider.value), *scene.stops))
    return sorted({*spread.round().astype(int).tolist(), *marked})


def figure_of(scene: Scene, answered: bool = True) -> ViewResult | Board:
    return result_of(state) if (state := scene.opening(answered)) else Board(scene.picture)


def every_step(scene: Scene) -> Iterator[ViewResult]:
    """After the answer."""
    if opening := scene.opening(answered=True):
        yield (first := result_of(opening))
        for stop in stops_of(scene, slider := first.slider)[1:]:
            assert slider
            yield result_of(opening.set(slider.path, stop))


def answered(now: Snapshot) -> Snapshot:
    guess, scene = now.guess, now.scene
    if scene and scene.question and scene.question.guess:
        guess = _set_by_hand(now.state, scene.opening(answered=False)) or guess
    return replace(now.at_question(answered=True), guess=guess)


def _set_by_hand(state: State, opening: State | None) -> tuple[float, ...]:
    """A guess that was made by changing a setting."""
    if opening and (guess_kind(state) == "count" or state.mode == "beat"):
        path = "plane.angle" if state.mode == "beat" else count_of(state)[0]
        if state.get(path) != opening.get(path):
            return (state.get(path),)
    return ()
