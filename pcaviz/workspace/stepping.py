"""Takes the scene on show through its answer and its steps, as a clicker does."""

import math
from dataclasses import replace

from pcaviz.lessons.question import count_of, guess_kind
from pcaviz.lessons.steps import (
    place_among,
    stops_of,
)
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.workspace.snapshot import Snapshot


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
