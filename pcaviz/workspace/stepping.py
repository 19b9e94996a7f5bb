"""Takes the scene on show through its answer and its steps, as a clicker does."""

import math
from dataclasses import replace

from pcaviz.lessons.question import guess_path
from pcaviz.lessons.steps import place_among, stops_of
from pcaviz.model.results.slider import Slider
from pcaviz.model.settings.tab import Guess
from pcaviz.model.state.state import State
from pcaviz.workspace.attempt import Answer
from pcaviz.workspace.snapshot import Snapshot


def stepped(
    now: Snapshot, slider: Slider | None, by: int, reading: bool = False
) -> Snapshot | None:
    """Return the snapshot one step on (by > 0) or back, or None if that leaves the scene.

    The first steps bring the lines of a caption that builds, and the answer to any question.
    Later ones go through the slider's stops. In `reading`, a step back takes no answer back.
    """
    if not (scene := now.scene) or now.at_summary:
        return None
    if now.lines_held:
        return _with_line(now, by)
    if scene.question and not now.answered:
        return answered(now) if by > 0 else _with_line(now, by)
    stops = stops_of(scene, slider)
    place = place_among(stops, slider.value if slider else 0)
    wanted = math.floor(place) + 1 if by > 0 else math.ceil(place) - 1
    if slider and 0 <= wanted < len(stops):
        return now.showing(now.state.set(slider.path, stops[wanted]))
    if by > 0 or (reading and scene.question):
        return None
    return now.at_question(answered=False) if scene.question else _with_line(now, by)


def _with_line(now: Snapshot, by: int) -> Snapshot | None:
    """Return the snapshot with one more line of its caption (by = 1) or one fewer, if it can be."""
    if now.scene and now.lines_held is not None and now.lines_held - by <= now.scene.later_lines:
        return replace(now, lines_held=now.lines_held - by)
    return None


def at_end(now: Snapshot, slider: Slider | None, reading: bool = False) -> Snapshot:
    """Return the snapshot at the scene's last step: answered, and at the slider's last stop.

    In `reading`, it stops at a question that the student has yet to answer.
    """
    if reading and now.scene and now.scene.question and not now.answered:
        return _with_all_lines(now)
    now = _with_all_lines(now).at_question(answered=True)
    stops = stops_of(now.scene, slider) if now.scene else []
    if slider and len(stops) > 1:
        return now.showing(now.state.set(slider.path, stops[-1]))
    return now


def _with_all_lines(now: Snapshot) -> Snapshot:
    return replace(now, lines_held=0) if now.lines_held else now


def answered(now: Snapshot, chosen: int | None = None) -> Snapshot:
    """Return the snapshot with the answer shown, and the student's choice and guess kept."""
    shown = _with_all_lines(now).at_question(answered=True)
    return replace(shown, guess=guess_of(now), chosen=chosen)


def answered_as_before(now: Snapshot, answer: Answer) -> Snapshot:
    """Return the snapshot with the answer shown, beside an earlier choice and guess."""
    drawn = now.state.tab.drawn_guess
    if answer.guess and drawn and drawn.stored_in:
        now = now.showing(now.state.set(drawn.stored_in, answer.guess[0]))
    return replace(answered(now, answer.chosen), guess=answer.guess)


def guess_of(now: Snapshot) -> Guess:
    """Return what has been guessed so far in a scene that is not yet answered, or else ()."""
    scene = now.scene
    if scene and scene.question and scene.question.guess:
        return _guess_in_settings(now.state, scene.opening(answered=False)) or now.guess
    return now.guess


def _guess_in_settings(state: State, opening: State | None) -> Guess:
    """Return a guess that was made by changing a setting since the scene opened, or else ()."""
    path = guess_path(state)
    if path and opening and state.get(path) != opening.get(path):
        return (state.get(path),)
    return ()
