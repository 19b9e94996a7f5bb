"""Brings a state up to date with a later version of a dataset that it holds."""

from collections.abc import Callable
from dataclasses import replace

from pcaviz.model.data.revision import Revision
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.settings.view_settings import ViewSettings
from pcaviz.model.state.state import State, with_path
from pcaviz.model.state.views import VIEWS


def revisions_between(before: State, after: State) -> list[Revision]:
    """Return a revision for each dataset of which the second state has a later version."""
    pairs = (
        (old.table, new.table) for old in before.setups.values() for new in after.setups.values()
    )
    return [revision for old, new in pairs if (revision := Revision.between(old, new))]


def revised(
    state: State, revision: Revision, carried: Callable[[TableSetup], TableSetup] | None = None
) -> State:
    """Return the state on a revision's new table, with its settings under the new column names.

    `carried` turns a setup of the old table into one of the new, if the revision's way will not do.
    """
    for slot, data in state.setups.items():
        if data.table is revision.old:
            data = (carried or revision.carried)(data)
        if data.table is revision.new:
            state = with_path(state, slot, revision.with_new_names(data))
            if revision.new_names:
                state = with_settings_changed(
                    state, slot, lambda settings: settings.with_columns_renamed(revision.name_now)
                )
    return state


def with_settings_changed(
    state: State, slot: str, change: Callable[[ViewSettings], ViewSettings]
) -> State:
    """Return the state with a change made to the settings of each view that shows this slot."""
    for name, view in VIEWS.items():
        if replace(state, view=name).slot == slot:
            state = with_path(state, view.settings, change(state.get(view.settings)))
    return state
