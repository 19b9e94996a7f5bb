"""Says when pasted or edited data has been set aside, and offers it back."""

from functools import partial

from pcaviz.lessons.lesson import subject_of
from pcaviz.model.state.state import State
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.controls.messages import Messages, Offers
from pcaviz.workspace.snapshot import content_of
from pcaviz.workspace.workspace import Workspace


def announce_set_aside(workspace: Workspace, messages: Messages) -> None:
    known: tuple[State, ...] = ()

    def follow() -> None:
        nonlocal known
        if workspace.presenting:  # in a lecture it can wait
            return
        old, known = known, workspace.now.set_aside
        if old and messages.text.text() == _notice(old[-1]) and old[-1] not in known:
            messages.hide()
        if known and (work := known[-1]) not in old:
            offers: Offers = {
                tr("Bring it back"): partial(workspace.bring_back, work),
                tr("Discard it"): partial(workspace.give_up, work),
            }
            messages.offer(_notice(work), offers)

    workspace.subscribe(follow)


def _notice(work: State) -> str:
    name = shortened(subject_of(content_of(work)).name)
    return tr("What you pasted or edited in “{name}” has been set aside.", name=name)
