"""The options that are a view's settings."""

import argparse
from typing import Any

from pcaviz.cli.options import flag_of, value_of
from pcaviz.model.results.base import ViewResult, results_of
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.model.state.state import State, all_settings, settings_in
from pcaviz.model.state.views import VIEWS
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import tr


def options_of(view: str) -> dict[str, str]:
    """Return the path of the setting behind each option. A name that is taken gets a prefix."""
    own, settings = VIEWS[view], all_settings()
    kept = [] if own.slots == ("photo",) else ["data.k"]
    # Only a setting's own view can say what the names that it offers stand for.
    borrowed = [path for path in own.borrows if not settings[path].offered]
    paths = [*settings_in(own.settings), *kept, *borrowed, *settings_in("style")]
    options: dict[str, str] = {}
    for path in (path for path in paths if settings[path].option):
        taken = flag_of(path) in options
        options[f"--{path.replace('.', '-')}" if taken else flag_of(path)] = path
    return options


def options_of_any_view() -> set[str]:
    return {flag for view in VIEWS for flag in options_of(view)}


def with_settings(state: State, typed: dict[str, Any]) -> State:
    """Return the state with its view's settings changed as the typed options say."""
    options, settings = options_of(state.view), all_settings()
    for flag in typed.keys() & options_of_any_view():
        if flag not in options:
            raise InputError(
                tr("{option} is not a setting of {view}.", option=flag, view=state.view)
            )
    values, by_name = {}, {}
    for flag, path in options.items():
        if flag in typed and settings[path].offered:
            by_name[path] = typed[flag]
        elif flag in typed:
            values[path] = value_of(flag, settings[path], typed[flag])
    for path, text in by_name.items():  # only the view can say what a name stands for
        result = next(results_of(state.updated(values)))
        with about(state.data.table.name):
            values[path] = result.position_named(text, settings[path].offered(result))  # type: ignore[misc]
    # In the order of their declaration, so that none resets another.
    return state.updated({path: values[path] for path in options.values() if path in values})


def typed_options(given: argparse.Namespace) -> set[str]:
    """Return the options that were typed, apart from any that only repeat their default."""
    return {
        name if name[0] == "-" else flag_of(name)
        for name, value in vars(given).items()
        if value != given.default_of(name)
    }


def unheeded(given: argparse.Namespace, result: ViewResult) -> list[str]:
    """Warn of each typed option that changes nothing in the tab."""
    state = result.state
    tabs = {flag: all_settings()[path].tabs for flag, path in options_of(state.view).items()}
    idle = {flag for flag, names in tabs.items() if names and state.mode not in names.split()}
    if not (isinstance(result, ScatterResult) and result.ROW_PANE and result.CAN_NAME_ROWS):
        idle.add("--named")
    if not (state.tab.columns_drawn and given.select):  # no selection is being compared
        idle.add("--against")
    return [
        tr("{option} has no effect in this tab.", option=option)
        for option in sorted(idle & typed_options(given))
    ]
