"""Saves an animation of what is on show."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pcaviz.export.animation_files import save_animation
from pcaviz.export.scene_beats import beats_of_scene
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import result_of
from pcaviz.reports.animation import Beat, beats_of_play, latex_line
from pcaviz.reports.paper import Paper
from pcaviz.text.wording import tr
from pcaviz.ui.controls.dialogs import choose
from pcaviz.ui.documents.figure_dialog import FORMAT_NAMES
from pcaviz.ui.documents.saver import Saver
from pcaviz.workspace.snapshot import Snapshot


def save_animation_on_show(saver: Saver, paper: Paper, form: str) -> None:
    """Ask where, and save it in the background. For frames, then show LaTeX's line for them."""
    now, notes = saver.workspace.now, list[str]()

    def write(path: Path) -> None:
        beats = _beats_on_show(now, paper.wording)
        save_animation(path, beats, paper, form)
        if line := latex_line(path, beats, form):
            notes.append(tr("In LaTeX, the animate package plays it: {line}", line=line))

    if form == "png-frames":
        path = _ask_folder(saver, now.state.view)
    else:
        kinds = {form.removesuffix("-frames"): tr(FORMAT_NAMES[form])}
        path = saver.ask_save(tr("Save figure"), f"{now.state.view}-animation", kinds)
    saver.save(path, write, partial(saver.tell, notes))


def _beats_on_show(now: Snapshot, wording: PageText) -> list[Beat]:
    """Return the steps of the scene on show, with any change made to it, or else what Play does.

    A scene takes its title, and whether it keeps its sentence, from `wording`.
    """
    if now.position is None:
        return beats_of_play(result_of(now.state), wording)
    scene = now.scenes[now.position]
    state = scene.changed or scene.state
    return beats_of_scene(
        replace(scene, state=state, changed=None, title=wording.title, sentence=wording.sentence)
    )


def _ask_folder(saver: Saver, suffix: str) -> Path | None:
    """Ask where to make a folder of frames, and before replacing one. Cancel gives None."""
    title = tr("Choose where to make the folder of frames")
    if (parent := saver.preferences.ask_open(saver.window, title, None)) is None:
        return None
    folder = parent / saver.suggested_name(f"{suffix}-frames")
    exists = tr("“{name}” already exists.", name=folder.name)
    if folder.exists() and not choose(saver.window, tr("Save figure"), exists, tr("Replace it")):
        return None
    return folder
