"""A drag that sets a student's guess, in place of whatever the mouse usually does."""

from dataclasses import replace

from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.work.updater import ResultUpdater


def guessing(updater: ResultUpdater, pointer: Pointer) -> Drag:
    from pcaviz.lessons.guesses import with_spot

    space = updater.workspace
    result, before, gesture = updater.current, space.now.guess, object()

    def move(at: Pointer) -> None:
        if result and result is updater.current and space.now.guessing:
            guess = with_spot(result, before, at.kept_in_view(at.spot))
            space.record(replace(space.now, guess=guess), gesture)

    move(pointer)
    return Drag(move)
