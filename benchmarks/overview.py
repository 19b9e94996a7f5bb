"""Times Overview against the plain scores, and replacing data against opening it."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.inputs import correlated
from benchmarks.measure import best, line, ms, race, race_line, race_table, table
from benchmarks.views import unfitted
from benchmarks.window import idle_until, show, watch, window
from pcaviz.io.source import Source
from pcaviz.io.table import matrix_table
from pcaviz.model.data.replacement import read_like
from pcaviz.model.results.base import result_of
from pcaviz.model.state.data_update import DataUpdate
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.reports.differences import differences
from pcaviz.workspace.snapshot import Snapshot

FIRST_PICTURES = ((50, 4), (500, 12), (10_000, 50), (100, 20_000))
LASSOS = ((10_000, 50), (1_000_000, 50), (100, 60_000))


def size_name(shape):
    return "{:,} × {:,}".format(*shape)


def paint_afresh(app, content, view):
    """Show an unfitted table in a view, and wait until it is painted."""
    app.workspace.revert_to(Snapshot(unfitted(content, view, "standardize")))
    idle_until(lambda: not app.window.updater.waiting)
    app.canvas.viewport().repaint()


def lassoed(result, random):
    """Return the state after a lasso round a random wedge of the map."""
    angles = random.uniform(0, 6.3) + np.array([0, 1, 2])
    corners = 1e4 * np.column_stack([np.cos(angles), np.sin(angles)])
    return result.lassoed(np.vstack([[0, 0], corners]))


def time_lasso(app, shape):
    """Print the times from an outline to its ranking, and to that painted in the window."""
    show(app, unfitted(matrix_table("", correlated(*shape)), "overview", "standardize"))
    result, random = app.result, np.random.default_rng(0)
    ranking = best(lambda: result_of(lassoed(result, random)))
    costs = [
        watch(
            app,
            lambda: app.workspace.amend(lassoed(result, random)),
            lambda: not app.window.updater.waiting,
        )
        for _ in range(9)
    ]
    painted, stall = np.median(costs, axis=0)
    line(size_name(shape), ms(ranking), ms(painted), ms(stall))


def replace_data(state, path):
    """Read a new file for the data on show, list what differs, and fit it."""
    table = state.data.table
    update = DataUpdate([state], table, read_like(table, Source(path)))
    return differences(update), update.applied(state)


def time_replacing(folder, named):
    """Print the time to replace a million rows by a shuffled copy, against opening that."""
    frame = pd.DataFrame(correlated(1_000_000, 10).round(4), columns=list("abcdefghij"))
    if named:
        frame.insert(0, "name", "s" + frame.index.astype(str))
    old, new = folder / "old.csv", folder / "new.csv"
    frame.to_csv(old, index=False)
    frame.sample(frac=0.999, random_state=0).to_csv(new, index=False)
    pairs = []
    for _ in range(3):  # the old table is read afresh, so that nothing about it is cached
        state = shown(State(), open_source(Source(old)), "overview")
        works = partial(replace_data, state, new), partial(open_source, Source(new))
        pairs.append([best(work, 1) for work in works])
    line("With names" if named else "Without", *map(ms, np.min(pairs, axis=0)))


def run(given):
    """Print the tables for the first picture, the lasso, and replacing data."""
    with window(given.folder) as app:
        race_table("The first picture of Overview", "Scores")
        for shape in FIRST_PICTURES:
            paint = partial(paint_afresh, app, matrix_table("", correlated(*shape)))
            cost = race(partial(paint, "overview"), partial(paint, "components"))
            race_line(size_name(shape), cost)
        table("A lasso in Overview", "Table", "Ranked, ms", "Painted, ms", "Longest stall, ms")
        for shape in LASSOS:
            time_lasso(app, shape)
    table("Replacing a million rows", "Table", "Replacing, ms", "Opening, ms")
    for named in (True, False):
        time_replacing(given.folder, named)
