"""A scene as an animation: everything that Next goes through in it, with time to read."""

from dataclasses import replace

from pcaviz.lessons.lesson import Scene
from pcaviz.lessons.steps import stops_of
from pcaviz.model.results.base import result_of
from pcaviz.model.results.motion import LONGEST_MS
from pcaviz.model.results.slider import Slider
from pcaviz.reports.animation import END_PAUSE_MS, Beat, beats_of_play, check_length
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr
from pcaviz.workspace.snapshot import Snapshot
from pcaviz.workspace.stepping import stepped

READING_MS = 4000  # for a step that brings new words


def has_steps(scene: Scene | None, slider: Slider | None) -> bool:
    """Tell whether Next has anything to go through in a scene that has this main slider."""
    if scene is None:
        return False
    return bool(scene.question or scene.later_lines or len(stops_of(scene, slider)) > 1)


def beats_of_scene(scene: Scene) -> list[Beat]:
    """Return a scene's steps with its words or, if it has only one, what Play does in it."""
    if scene.state is None:
        raise InputError(tr("The scene “{title}” has no figure.", title=scene.title))
    now: Snapshot | None = Snapshot(scene.state, (scene,), 0).at_start()
    beats: list[Beat] = []
    while now:
        checkpoint()
        wording = replace(now.wording, guess=None)
        has_new_words = not beats or wording != beats[-1].wording
        beats.append(Beat(now.state, wording, READING_MS if has_new_words else LONGEST_MS))
        check_length(beats)
        result = result_of(now.state)
        now = stepped(now, result.slider, 1)
    if len(beats) == 1:
        return beats_of_play(result, wording)
    return [*beats, replace(beats[-1], milliseconds=END_PAUSE_MS)]
