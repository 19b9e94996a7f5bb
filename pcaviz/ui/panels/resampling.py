"""The switch that resamples the rows. It has one place in the window, whatever the view."""

from pcaviz.model.data.setup import TableSetup
from pcaviz.text.wording import tr
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.workspace.workspace import Workspace


def resampling_switch(workspace: Workspace) -> Form:
    """Return a form with the box that turns resampling on and off, in the tabs that heed it."""

    def switch(on: bool, _drag: object) -> None:
        workspace.set("data.bootstrap", workspace.state.data.usual_resamples if on else 0)

    def is_offered() -> bool:
        """Hide the switch for a matrix, which has no rows to resample, unless it is on."""
        state = workspace.state
        if not (isinstance(state.content, TableSetup) and state.tab.resamples):
            return False
        return bool(state.data.bootstrap) or not state.shows_matrix

    form = Form(workspace)
    with form.only(is_offered):
        is_on = Bound(lambda: bool(workspace.state.data.bootstrap), switch)
        form.check(tr("Would it come out again?"), is_on)
    return form
