"""A drag that sets a student's guess, in place of whatever the mouse usually does."""

from dataclasses import replace

from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.work.updater import ResultUpdater


def guessing(updater: ResultUpdater, pointer: Pointer) -> Drag:
    """Put the student's guess at the pointer, and return a drag that goes on moving it.

    The whole drag is one step to undo.
    """
    workspace = updater.workspace
    result, guess_before, gesture = updater.current, workspace.now.guess, object()

    def move(at: Pointer) -> None:
        if not (result and result is updater.current and workspace.now.guessing):
            return  # the scene has moved on in the middle of the drag
        drawn_guess = result.state.tab.drawn_guess
        if drawn_guess and drawn_guess.with_spot:
            guess = drawn_guess.with_spot(result, guess_before, at.kept_in_view(at.spot))
            workspace.record(replace(workspace.now, guess=guess), gesture)

    move(pointer)
    return Drag(move)
