"""Drags in the real window at 1920x1080: from each mouse move to the painted result."""

import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider

from benchmarks.inputs import crowd, faces, large_photo
from benchmarks.measure import line, ms, table
from benchmarks.peers import matplotlib_frame, pyqtgraph_frame
from pcaviz.io.table import Picture
from pcaviz.model.data import Data
from pcaviz.model.opening import open_sample, shown
from pcaviz.model.state import State
from pcaviz.ui.app import application
from tests.ui.driver import LEFT, Driver

MOVES = 40


def along_slider(app, slider=None):
    slider = slider or app.window.stage.control.slider
    return slider, [QPoint(round(x), 10) for x in np.linspace(25, slider.width() - 25, MOVES)]


def along(name, *opening):
    def path(app):
        app.click(*(fold for fold in opening if not app.find(fold).isChecked()))
        slider = app.find(name, QSlider)
        slider.setValue(slider.minimum())
        return slider, [
            QPoint(round(x), slider.height() // 2)
            for x in np.linspace(6, slider.width() - 6, MOVES)
        ]

    return path


def across(pane, start=None):
    """From a spot that the scene gives, or else from near the pane's corner."""

    def path(app):
        frame = app.canvas.page.panes[pane].frame
        spot = (
            start(app.scene)
            if start
            else frame.to_data((frame.area.left + 40, frame.area.top + 40))
        )
        return app.canvas.viewport(), [
            app.pixel(pane, spot) + QPoint(7 * n, 3 * n) for n in range(MOVES)
        ]

    return path


def idle_until(done):
    """Wait as the real program does: polling would compete with its worker."""
    while not done():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def time_drag(app, path):
    """For each move that changes the state: seconds to the first picture, and to the last."""
    widget, points = path(app)
    app.wait(lambda: not app.window.director.preparing)
    found = []
    QTest.mousePress(widget, LEFT, pos=points[0])
    app.settle()
    for point in points[1:]:
        before, start = app.state, time.perf_counter()
        QTest.mouseMove(widget, point)
        idle_until(lambda: not app.window.director.waiting)
        first = time.perf_counter() - start
        idle_until(lambda: not app.busy)
        if app.state is not before:
            found.append((first, time.perf_counter() - start))
    QTest.mouseRelease(widget, LEFT, pos=points[-1])
    return np.array(found).T


def run(given):
    application()
    contents = {
        key: open_sample(key)
        for key in ("cloud", "penguins", "wine", "blobs", "mnist", "coffee", "astronaut")
    }
    contents |= {"faces": Data.of(faces()), "a million rows": Data.of(crowd(1_000_000))}
    contents["12 MP"] = Picture("large", large_photo(given.large_photo, 12))
    point, centre = (
        across("plane", lambda s: s.points.values[0]),
        across("clusters", lambda s: s.sheet.shown(s.centres)[0]),
    )
    drags = [
        ("Plane, a point", "plane", "explore", point, ["cloud", "penguins"]),
        (
            "Plane, the correlation",
            "plane",
            "explore",
            along("Correlation", "Shape of the cloud"),
            ["cloud"],
        ),
        ("Plane, your line", "plane", "beat", along_slider, ["cloud", "penguins"]),
        ("Plane, panning", "plane", "explore", across("plane"), ["a million rows"]),
        ("Reconstruct, k", "reconstruct", "compare", along_slider, ["mnist", "faces"]),
        (
            "Reconstruct, noise",
            "reconstruct",
            "compare",
            along("Noise", "More"),
            ["mnist", "faces"],
        ),
        ("Eigen-images, k", "reconstruct", "eigen", along_slider, ["mnist", "faces"]),
        ("One image, a score", "reconstruct", "one", along("PC1 score"), ["mnist", "faces"]),
        ("Drawing", "reconstruct", "draw", across("originals"), ["mnist", "faces"]),
        (
            "Scores, panning",
            "components",
            "scores",
            across("scores"),
            ["penguins", "mnist", "faces", "a million rows"],
        ),
        ("Scree, k", "components", "scree", along_slider, ["mnist", "faces"]),
        ("3D, turning", "components", "cloud", across("cloud"), ["wine", "mnist", "faces"]),
        ("Two routes, N", "routes", "matrices", along_slider, ["mnist", "faces"]),
        ("Palette, K", "palette", "compare", along_slider, ["coffee", "astronaut", "12 MP"]),
        ("Palette, iterations", "palette", "steps", along_slider, ["coffee"]),
        ("Palette, turning", "palette", "steps", across("cloud"), ["coffee"]),
        ("Clusters, a centre", "clusters", "steps", centre, ["blobs"]),
        ("Clusters, steps", "clusters", "steps", along_slider, ["mnist"]),
    ]
    table("Drags", "Drag", "Data", "Median", "95th percentile", "All work done", "Peer", "Ratio")
    app = Driver(given.folder, size=(1920, 1080))
    for name, view, mode, path, keys in drags:
        for key in keys:
            app.workspace.commit(
                shown(State(), replace(contents[key]), view).set(f"{view}.mode", mode)
            )
            app.settle()
            first, last = time_drag(app, path)
            stock = key == "a million rows"
            peer, median = (
                (pyqtgraph_frame if stock else matplotlib_frame)(app.canvas),
                np.median(first),
            )
            line(
                name,
                key,
                ms(median),
                ms(np.percentile(first, 95)),
                ms(np.median(last)),
                ms(peer) + " (pyqtgraph)" * stock,
                f"{peer / median:.1f}×",
            )
    app.close()
