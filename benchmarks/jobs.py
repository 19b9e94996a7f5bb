"""Loads, fits and exports in the real window: their times, and its longest stall."""

import time
from functools import partial

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.measure import line, ms, table
from benchmarks.reading import make_files
from pcaviz.figures.documents import figure_in, handout
from pcaviz.io.samples import resource
from pcaviz.io.write import write_bytes
from pcaviz.model.lesson import Slide
from pcaviz.model.lesson_file import read_lesson, save_lesson
from pcaviz.model.paper import Paper
from pcaviz.model.results import result_of, save_result
from pcaviz.ui.app import application
from tests.ui.driver import Driver


def watch(app, name, action):
    """A timer ticks every millisecond, so the longest gap between ticks is the longest stall."""
    ticks, loop, shown = [time.perf_counter()], QEventLoop(), []

    def tick():
        ticks.append(time.perf_counter())
        if not shown and not app.window.director.waiting and not app.window.files.opening.jobs:
            shown.append(ticks[-1])
        if not app.busy and len(ticks) > 3 and not was_busy.pop():
            loop.quit()
        was_busy[:] = [app.busy]

    was_busy, timer = [True], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    assert not app.message, app.message
    line(name, ms(shown[0] - ticks[0]), ms(ticks[-1] - ticks[0]), ms(np.diff(ticks).max()))


def run(given):
    application()
    paths = {path.name: path for path in make_files(given.folder, given.large_photo)}
    app = Driver(given.folder, size=(1920, 1080))
    files = app.window.files

    def go(changes):
        watch(
            app,
            f"then {', '.join(map(str, changes.values()))}",
            lambda: app.workspace.commit(app.state.updated(changes)),
        )

    def save(name, work):
        watch(app, f"then save {name}", lambda: files.save(given.folder / name, work))

    def figure(form):
        scene = app.scene
        save(f"figure.{form}", lambda path: write_bytes(path, figure_in(scene, Paper(), form)))

    def load(name):
        watch(app, f"**Open {name}**", partial(files.open_path, paths[name]))

    table("Jobs", "Work", "First picture", "Done", "Longest stall")
    watch(app, "**Open the MNIST sample**", partial(files.open_sample, "mnist"))
    for form in ("png", "svg", "pdf", "gif"):
        figure(form)
    for changes in (
        {"view": "components"},
        {"view": "clusters", "clusters.k": 10},
        {"view": "routes", "routes.mode": "race"},
        {"view": "classify"},
    ):
        go(changes)
    for name in (
        "150 rows.csv",
        "20,000 rows.xlsx",
        "named rows.csv",
        "80 MB.mat",
        "80 MB.npy",
        "400 faces",
        "MNIST.csv",
        "150 MB.csv",
    ):
        load(name)
    for changes in ({"view": "plane"}, {"view": "components"}, {"view": "clusters"}):
        go(changes)
    figure("pdf")
    state = app.state
    save("scores.csv", lambda path: save_result(path, result_of(state, "scores", 2)))
    save("lesson.pcaviz", lambda path: save_lesson(path, (Slide.of(state, "Large"),)))
    load("large.jpg")
    figure("png")
    for mode in ("steps", "quality", "pca"):
        go({"palette.mode": mode})
    lesson = resource("lessons/digits.pcaviz")
    watch(app, "**Open a sample lesson**", partial(files.open_path, lesson))
    for _ in range(5):
        app.wait(lambda: not app.window.director.ahead.jobs)
        watch(app, "then the next scene", partial(app.workspace.turn, 1))
    save("handout.pdf", lambda path: write_bytes(path, handout(read_lesson(lesson), Paper())))
    app.close()
