"""Says when unsaved work has been set aside, and offers it back."""

from functools import partial

from pcaviz.lessons.lesson import subject_of
from pcaviz.model.state.state import State
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.controls.messages import Messages, Offers
from pcaviz.workspace.snapshot import content_of
from pcaviz.workspace.workspace import Workspace


def announce_set_aside(workspace: Workspace, messages: Messages) -> None:
    """Watch the workspace, and offer work back whenever other data takes its place."""
    known: tuple[State, ...] = ()

    def update_notice() -> None:
        nonlocal known
        if not workspace.editing:  # in a lesson it can wait
            return
        old, known = known, workspace.now.set_aside
        if old and messages.text.text() == _notice(old[-1]) and old[-1] not in known:
            messages.hide()
        if known and known[-1] not in old:
            work = known[-1]
            offers: Offers = {
                tr("Bring it back"): partial(workspace.bring_back, work),
                tr("Discard it"): partial(workspace.discard_work, work),
            }
            messages.offer(_notice(work), offers)

    workspace.subscribe(update_notice)


def _notice(work: State) -> str:
    """Return the message that says that this work has been set aside."""
    name = shortened(subject_of(content_of(work)).name)
    return tr("Your unsaved work on “{name}” has been set aside.", name=name)
