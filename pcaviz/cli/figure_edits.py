"""The options that change a figure as clicking on it would."""

import argparse
from dataclasses import replace

from pcaviz.cli.qt import start_without_window
from pcaviz.model.data.figure_edits import Words
from pcaviz.model.data.names import rows_named
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.model.state.state import State
from pcaviz.reports.paper import Paper
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import listed, tr


def with_edits_applied(state: State, given: argparse.Namespace, paper: Paper) -> State:
    """Return the state with the figure edits that --named, --reword and --limits ask for."""
    if given.named and state.slot != "photo":
        with about(state.data.table.name):
            rows = rows_named(state.data, given.named).tolist()
        state = state.with_figure_edits(state.figure_edits.naming(rows, True))
    if not (given.reword or given.limits):
        return state
    start_without_window()
    from pcaviz.export.figure_files import laid_out
    from pcaviz.pages.page import Page

    result = result_of(state)
    page = laid_out(result, paper)
    assert isinstance(page, Page)
    on_page = [handle.words for handle in page.handles() if handle.words]
    for change in given.reword:
        state = _reworded(result, state, on_page, change)
    figure_edits = state.figure_edits
    if given.limits:
        placed = next(iter(page.panes.values()))
        if not placed.can_set_limits:
            raise InputError(tr("This figure has no axes whose limits can be set."))
        figure_edits = figure_edits.with_pane(
            replace(placed.styling.pane_edits, limits=placed.stored_limits(given.limits))
        )
    return state.with_figure_edits(figure_edits)


def _reworded(result: ViewResult, state: State, on_page: list[Words], change: str) -> State:
    """Apply one OLD=NEW to all the words on the page that are called OLD."""
    names = {words: words.name for words in on_page}
    found = {words: name for words, name in names.items() if change.startswith(f"{name}=")}
    if not found:
        raise InputError(
            tr(
                "The figure has no “{text}”. It has {names}.",
                text=change.partition("=")[0],
                names=listed(list(dict.fromkeys(names.values())), 20),
            )
        )
    longest = max(found.values(), key=len)  # since a name may itself hold a "="
    for words, name in found.items():
        if name == longest:
            state = result.reworded(state, words, change[len(longest) + 1 :])
    return state
