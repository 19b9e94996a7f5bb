"""The options that change a figure as clicking on it would."""

import argparse
from dataclasses import replace

from pcaviz.cli.qt import start_without_window
from pcaviz.model.data.names import rows_named
from pcaviz.model.results.base import result_of
from pcaviz.model.state.state import State
from pcaviz.reports.paper import Paper
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import listed, tr


def with_edits_applied(state: State, given: argparse.Namespace, paper: Paper) -> State:
    if given.named and state.slot != "photo":
        with about(state.data.table.name):
            rows = rows_named(state.data, given.named).tolist()
        state = state.with_figure_edits(state.figure_edits.naming(rows, True))
    if not (given.reword or given.limits):
        return state
    start_without_window()
    from pcaviz.export.figure_files import laid_out
    from pcaviz.pages.page import Page

    page, figure_edits = laid_out(result_of(state), paper), state.figure_edits
    assert isinstance(page, Page)
    known = [handle.words for handle in page.handles() if handle.words]
    for change in given.reword:
        # A component goes by its name alone, and the longest name wins, since it may hold a "=".
        names = {words: words.key.removesuffix(" ({share})") for words in known}
        found = {words: name for words, name in names.items() if change.startswith(f"{name}=")}
        if not found:
            raise InputError(
                tr(
                    "The figure has no “{text}”. It has {names}.",
                    text=change.partition("=")[0],
                    names=listed(list(dict.fromkeys(names.values())), 20),
                )
            )
        longest = max(found.values(), key=len)
        for words in (words for words, name in found.items() if name == longest):
            figure_edits = figure_edits.rewording(words, change[len(longest) + 1 :])
    if given.limits:
        placed = next(iter(page.panes.values()))
        if not placed.has_limits:
            raise InputError(tr("This figure has no axes whose limits can be set."))
        figure_edits = figure_edits.with_pane(
            replace(placed.finish.own, limits=placed.stored_limits(given.limits))
        )
    return state.with_figure_edits(figure_edits)
