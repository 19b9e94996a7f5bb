"""Times drags in the real window, from each mouse move to the painted result."""

import time

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QSlider

from benchmarks.inputs import SIZES, content, faces
from benchmarks.measure import line, ms, table, times
from benchmarks.peers import matplotlib_frame, pyqtgraph_frame
from benchmarks.window import idle_until, show, state_with, window
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.opening import samples_for
from pcaviz.model.state.views import VIEWS
from tests.states import sample
from tests.ui.driver import LEFT

MOVES = 30
ROUNDS = 2


def along_slider(app):
    """Return the view's main slider, and the points of a drag from its left to its right."""
    slider = app.window.stage.control.slider
    return slider, [QPoint(round(x), 10) for x in np.linspace(25, slider.width() - 25, MOVES)]


def along(name):
    """Return a function that gives the named slider, and the points of a drag along it."""

    def path(app):
        for fold in app.window.stage.controls.findChildren(QAbstractButton, "fold"):
            fold.setChecked(True)
        app.window.stage.refresh()
        app.settle()
        slider = app.find(name, QSlider)
        slider.setValue(slider.minimum())
        places = np.linspace(6, slider.width() - 6, MOVES)
        return slider, [QPoint(round(x), slider.height() // 2) for x in places]

    return path


def across(pane, start=None):
    """Return a function that gives the canvas, and the points of a diagonal drag in a pane.

    The drag begins at the spot that `start` finds in the result, or else near the pane's corner.
    """

    def path(app):
        frame = app.canvas.page.panes[pane].frame
        corner = frame.to_data((frame.area.left + 30, frame.area.top + 30))
        first = app.pixel(pane, start(app.result) if start else corner)
        return app.canvas.viewport(), [first + QPoint(7 * n, 3 * n) for n in range(MOVES)]

    return path


def zoomed(path):
    """Return a function like `path` that first zooms in on the pane called "result"."""

    def zoom_first(app):
        app.canvas.zoom_at(app.canvas.position_of("result", (100, 100)), 0.3)
        app.settle()
        return path(app)

    return zoom_first


POINT = across("plane", lambda result: result.points.values[0])
CENTRE = across("clusters", lambda result: result.projection.shown(result.centres)[0])
SOLID = ["penguins", "iris", "wine", "mnist"]
# For each drag: its view, mode and path; then any changes to the state, and any limit on samples.
DRAGS = {
    "Plane, a point": ("plane", "explore", POINT),
    "Plane, panning": ("plane", "explore", across("plane")),
    "Plane, the cloud's size": ("plane", "explore", along("Points"), {}, ["cloud"]),
    "Plane, its correlation": ("plane", "explore", along("Correlation"), {}, ["cloud"]),
    "Plane, your line": ("plane", "beat", along_slider),
    "Not regression, a point": ("plane", "regression", across("pca", lambda s: s.points.values[0])),
    "Space, turning": ("space", "flatten", across("space"), {}, ["pancake", "sheet", "iris"]),
    "Reconstruct, k": ("reconstruct", "compare", along_slider),
    "Reconstruct, noise": ("reconstruct", "compare", along("Noise")),
    "Eigen-images, k": ("reconstruct", "eigen", along_slider),
    "One image, a score": ("reconstruct", "one", along("PC1 score")),
    "Drawing": ("reconstruct", "draw", across("originals")),
    "Scores, panning": ("components", "scores", across("scores")),
    "Row names, panning": ("components", "scores", across("scores"), {"components.names": True}),
    "Biplot, panning": ("components", "biplot", across("scores")),
    "Scree, k": ("components", "scree", along_slider),
    "3D, turning": ("components", "cloud", across("cloud"), {}, SOLID),
    "Outliers, k": ("outliers", "distances", along_slider),
    "Algebra, k": ("algebra", "projection", along_slider, {}, ["iris", "mnist"]),
    "Two routes, n": ("routes", "matrices", along_slider),
    "SVD, k": ("routes", "svd", along_slider, {}, ["wine", "mnist"]),
    "Eigenvectors, n": ("routes", "vectors", along_slider),
    "Palette, K": ("palette", "compare", along_slider),
    "Palette, the wipe": ("palette", "compare", across("result"), {"palette.show": "wipe"}),
    "Palette, panning": ("palette", "compare", zoomed(across("result"))),
    "Palette, iterations": ("palette", "steps", along_slider),
    "Palette, turning": ("palette", "steps", across("cloud")),
    "Quality, K": ("palette", "quality", along_slider),
    "Against PCA, K": ("palette", "pca", along_slider),
    "Clusters, a centre": ("clusters", "steps", CENTRE),
    "Clusters, steps": ("clusters", "steps", along_slider),
}


def time_drag(app, path, seconds=8):
    """Drag, and return the seconds to repaint after each move that changes state or overlay.

    The drag is cut short once it has taken `seconds`.
    """
    widget, points = path(app)
    updater, found = app.window.updater, []
    QTest.mousePress(widget, LEFT, pos=points[0])
    app.settle()
    deadline = time.perf_counter() + seconds
    for point in points[1:]:
        before, sketch, start = app.state, app.canvas.overlay, time.perf_counter()
        QTest.mouseMove(widget, point)
        idle_until(lambda: not updater.waiting)
        if app.state is not before or (app.canvas.overlay and app.canvas.overlay is not sketch):
            found.append(time.perf_counter() - start)
        if start > deadline:
            break
    QTest.mouseRelease(widget, LEFT, pos=point)
    app.settle()
    return np.array(found)


def time_refit(app):
    """Drag a point in the plane, and return the seconds from its release to the new fit.

    In a large table only a ring follows the pointer, and the fit waits for the release.
    """
    widget, points = POINT(app)
    QTest.mousePress(widget, LEFT, pos=points[0])
    QTest.mouseMove(widget, points[5])
    start = time.perf_counter()
    QTest.mouseRelease(widget, LEFT, pos=points[5])
    idle_until(lambda: not app.window.updater.waiting)
    return time.perf_counter() - start


def run(given):
    """Print the times of each drag on the samples, against matplotlib, and then on larger data."""

    def start_of(name, data):
        """Return the state in which the named drag begins."""
        view, mode, _, changes, *_ = (*DRAGS[name], {})
        return state_with(data, view, mode).updated(changes)

    def drag(name, state):
        show(app, state)
        return time_drag(app, DRAGS[name][2])

    def fresh_drag(name, data):
        return drag(name, start_of(name, data))

    def spread(frames):
        """Format the median of the frame times, with their 95th percentile in brackets."""
        return f"{ms(np.median(frames))} ({ms(np.percentile(frames, 95))})"

    names = list(filter(given.only.search, DRAGS))
    with window(given.folder) as app:
        columns = ("Samples", "Median, ms", "Worst 95th percentile", "Ratio", "Least ratio")
        table("Drags on the samples", "Drag", *columns)
        for name in names:
            view, limit = DRAGS[name][0], DRAGS[name][4:]
            frames, ratios = [], {}
            for key in limit[0] if limit else samples_for(view):
                state = start_of(name, sample(key))
                rounds = [(drag(name, state), matplotlib_frame(app.canvas)) for _ in range(ROUNDS)]
                frames.append(min((ours for ours, _ in rounds), key=np.median))
                ratios[key] = min(peer for _, peer in rounds) / np.median(frames[-1])
            worst = min(ratios, key=ratios.get)
            line(
                name,
                len(frames),
                ms(np.median([np.median(each) for each in frames])),
                ms(max(np.percentile(each, 95) for each in frames)),
                times(np.median(list(ratios.values()))),
                f"{times(ratios[worst])} ({SAMPLES[worst].title})",
            )
        sizes = (f"{size.capitalize()}, ms" for size in SIZES[1:])
        table("Drags on other data", "Drag", *sizes, "Otherwise")
        for name in (name for name in names if DRAGS[name][4:] != (["cloud"],)):
            view = VIEWS[DRAGS[name][0]]
            frames = [
                fresh_drag(name, content(view.slots[0], size, given.large_photo))
                for size in SIZES[1:]
            ]
            more = ""
            if name in ("Plane, panning", "Scores, panning"):
                more = f"{times(pyqtgraph_frame(app.canvas) / np.median(frames[-1]))} pyqtgraph"
            elif name == "Plane, a point":
                more = f"the new fit: {ms(time_refit(app))}"
            elif view.slots == ("images",):
                more = f"faces: {spread(fresh_drag(name, TableSetup.of(faces())))}"
            line(name, *map(spread, frames), more)
