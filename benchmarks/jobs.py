"""Measures time, memory and the longest stall of each reader, view and export in the window."""

from functools import partial

from benchmarks.files import KINDS, file_for
from benchmarks.inputs import SIZES, content
from benchmarks.measure import Cost, growth_line, growth_table, traced
from benchmarks.window import show, state_with, watch, window
from pcaviz.export.animation_files import save_animation
from pcaviz.export.figure_files import figure_file
from pcaviz.export.handout import handout
from pcaviz.export.web.page import web_page
from pcaviz.io.results import save_result
from pcaviz.io.write import write_bytes
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import save_lesson
from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS
from pcaviz.reports import tables as results
from pcaviz.reports.animation import beats_of_play
from pcaviz.reports.paper import ANIMATIONS, FORMATS, Paper, usual_dpi
from pcaviz.workspace.snapshot import Snapshot
from tests.states import EVERY_MODE


def figure(path, result):
    """Save the result's figure, in the format that the path's ending names."""
    form = path.suffix[1:]
    if form in ANIMATIONS:
        paper = Paper(dpi=usual_dpi(form, Paper.size))
        save_animation(path, beats_of_play(result, paper.wording), paper, form)
    else:
        write_bytes(path, figure_file(result, Paper(), form))


def result(path, result):
    """Save the table of numbers that the path's stem names, for two components."""
    save_result(path, results.table_of(result, path.stem, 2))


def lesson(path, result):
    """Save a lesson whose only scene shows the result."""
    save_lesson(path, Document((Scene.of(result.state, "One"),)))


def pages(path, result):
    """Save a handout with five copies of the result's scene."""
    write_bytes(path, handout((Scene.of(result.state, "One"),) * 5, Paper()))


def web(path, result):
    """Save a web page of the scree plot of the result's data."""
    write_bytes(
        path, web_page((Scene.of(result.state.set("components.mode", "scree"), "One"),), "")
    )


# For each file's name: the view that it is saved from, and how.
EXPORTS = {
    **{f"{view}.{form}": (view, figure) for view in ("components", "palette") for form in FORMATS},
    "reconstruct.gif": ("reconstruct", figure),
    **{f"{kind}.csv": ("components", result) for kind in results.KINDS},
    "scores.npz": ("components", result),
    "lesson.pcaviz": ("components", lesson),
    "handout.pdf": ("components", pages),
    "scree.html": ("components", web),
}


def run(given):
    """Print the tables for opening each kind of file, showing each tab and saving each export."""

    def job(name, prepare):
        """Measure one job at each size, and print its row.

        `prepare` sets the window up for a size, and returns the action to time.
        """
        if not given.only.search(name):
            return
        costs = []
        for size in SIZES:
            took, stall = watch(app, prepare(size), lambda: not app.busy)
            action = prepare(size)  # tracing slows it, so memory has a run of its own
            cost = Cost(took, stall=stall)
            with traced(cost):
                watch(app, action, lambda: not app.busy)
            costs.append(cost)
        growth_line(name, costs)

    def opening(name, size):
        """Empty the window, and return an action that opens the named input file."""
        app.workspace.record(Snapshot(State()))
        show(app, State())
        return partial(app.window.files.open_path, file_for(name, size, given))

    def viewing(view, mode, size):
        """Empty the window, and return an action that shows a tab on data not yet fitted."""
        show(app, State())
        data = content(VIEWS[view].slots[0], size, given.large_photo)
        return partial(app.workspace.revert_to, Snapshot(state_with(data, view, mode)))

    def saving(name, size):
        """Show the view that an export needs, and return an action that saves the export."""
        view, write = EXPORTS[name]
        viewing(view, "", size)()
        app.wait(lambda: not app.busy)
        return partial(
            app.window.files.saver.save, given.folder / name, partial(write, result=app.result)
        )

    with window(given.folder) as app:
        growth_table("Opening a file, to its finished figure", "Stall, ms")
        for name in KINDS:
            job(name, partial(opening, name))
        growth_table("A view of data that is not fitted yet", "Stall, ms")
        for view, mode in EVERY_MODE:
            job(f"{view} {mode}".strip(), partial(viewing, view, mode))
        growth_table("Saving", "Stall, ms")
        for name in EXPORTS:
            job(name, partial(saving, name))
