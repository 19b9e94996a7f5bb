"""Takes the screenshots in docs/images. Run it from the project's root."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from pcaviz.export.figure_files import figure_file
from pcaviz.io.bundled import resource
from pcaviz.lessons.lesson import MultiPanelSetup, Scene
from pcaviz.model.state.opening import opening_state
from pcaviz.pages.page_height import page_of
from pcaviz.reports.paper import Paper
from pcaviz.ui.window.app import application
from tests.states import state_of
from tests.ui.driver import Driver

SHOTS = {
    "data": ("cloud", {"data_view.mode": "samples"}),
    "space": ("pancake", {}),
    "algebra": ("iris", {"algebra.mode": "shapes"}),
    "reconstruct": ("mnist", {}),
    "components": ("penguins", {"components.mode": "biplot"}),
    "outliers": ("wine", {}),
    "results": ("wine", {"results.mode": "features", "data.rotate": "varimax", "data.k": 3}),
    "routes": ("mnist", {}),
    "classify": ("mnist", {}),
    "palette": ("coffee", {}),
    "clusters": ("blobs", {}),
}
PANELS = {"scores": "data", "biplot": "none", "scree": "none", "loadings": "none"}

os.environ["QT_QPA_PLATFORM"] = "offscreen"
application()
with tempfile.TemporaryDirectory() as folder:
    app = Driver(Path(folder), opening_state())
    app.window.stage.control.reduced_motion = True  # or a figure could be caught on its way
    app.settle()
    app.window.grab().save("docs/images/plane.png")
    for view, (sample, changes) in SHOTS.items():
        app.workspace.commit(state_of(view, sample, changes))
        app.wait(lambda: not app.busy, seconds=600)  # Classify fits all of MNIST
        app.settle()
        app.window.grab().save(f"docs/images/{view}.png")
    app.workspace.commit(state_of("overview", "penguins"))
    app.settle()
    app.drag("map", (0.7, 2.5), (4.2, 2.5), (4.2, -2), (0.2, -2))
    app.window.grab().save("docs/images/overview.png")
    app.drop(resource("lessons/plane.pcaviz"))
    app.keys("Ctrl+T", "Shift+F5")
    app.window.showNormal()
    app.window.resize(1280, 720)
    app.drag("plane", (8, 7), (9, 5))
    app.keys("PgDown")
    app.settle()
    app.window.grab().save("docs/images/presenting.png")
    app.close()

panels = (
    state_of("components", "penguins", {"components.mode": mode, "style.outlines": outlines})
    for mode, outlines in PANELS.items()
)
multi_panel, size = page_of(
    tuple(replace(Scene.of(state, ""), panel="") for state in panels), MultiPanelSetup()
)
Path("docs/images/panels.png").write_bytes(figure_file(multi_panel, Paper(size, 150), "png"))
