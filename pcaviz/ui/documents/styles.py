"""Saving a style, and using it again."""

from dataclasses import replace
from functools import partial

from pcaviz.lessons.lesson import on_show
from pcaviz.model.data.figure_edits import FigureEdits
from pcaviz.model.state.state import State
from pcaviz.reports.style_file import StyleFile, read_style, save_style
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr
from pcaviz.ui.documents.saver import Saver


def ask_save_style(saver: Saver) -> None:
    """Ask for a file name, and save the style of the figure on show."""
    path = saver.preferences.ask_save(
        saver.window, tr("Save style"), "style", {"json": tr("pcaviz style")}
    )
    saver.save(path, partial(save_style, state=saver.workspace.state))


def ask_style(saver: Saver) -> None:
    """Ask for a style file, and apply it to the figure on show."""
    kinds = tr("pcaviz style") + " (*.json)"
    if path := saver.preferences.ask_open(saver.window, tr("Use a style"), kinds):
        try:
            saver.workspace.commit(read_style(path).applied(saver.workspace.state))
        except InputError as problem:
            saver.messages.complain(problem)


def reset_style(saver: Saver) -> None:
    """Go back to the default style, with no figure edits and no flipped components."""
    state = saver.workspace.state.reset("style").with_figure_edits(FigureEdits())
    saver.workspace.commit(state if state.slot == "photo" else state.set("data.flip", frozenset()))


def style_all_scenes(saver: Saver) -> None:
    """Give every scene the style that is on show.

    Scenes of other data get the look, but none of the words or groups.
    """
    now, style_file = saver.workspace.now, StyleFile.of(saver.workspace.state)

    def styled(state: State) -> State:
        return on_show(
            (
                style_file if state.subject is now.state.subject else StyleFile(style_file.style)
            ).applied(state)
        )

    lesson = tuple(scene.mapped(styled) for scene in now.lesson)
    saver.workspace.record(replace(now, lesson=lesson))
    saver.messages.flash(tr("Every scene now has this style."))
