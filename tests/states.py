"""Builds the states that tests start from."""

from copy import copy
from functools import cache

from pcaviz.model.settings.tab import tabs_of
from pcaviz.model.state.opening import open_sample, shown
from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS

sample = cache(open_sample)


def state_of(view, key, changes=None):
    """Return a state that shows the sample `key` in a view, with `changes` applied by path."""
    return shown(State(), sample(key), view).updated(changes or {})


def small_state(view, mode, key=None, fresh=False):
    """Return a state for a view and mode, on data that is quick to compute.

    With `fresh`, the views that show timings get a copy of the table, so that they do not reuse
    cached timings.
    """
    key = key or {"reconstruct": "mnist", "palette": "cat"}.get(view, "iris")
    changes = {f"{VIEWS[view].settings}.mode": mode} if mode else {}
    state = state_of(view, key, changes | ({"data.subset.count": 60} if key == "mnist" else {}))
    timed = fresh and view in ("routes", "classify")
    return state.set("data.table", copy(state.data.table)) if timed else state


EVERY_MODE = [(view, mode) for view in VIEWS for mode in tabs_of(view)]
