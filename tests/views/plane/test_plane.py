"""Plane, in the window."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from tests.ui.driver import RIGHT


def test_everything_follows_a_dragged_point_and_one_undo_takes_it_back(start):
    app, seen = start(), []
    before, point = app.readout("Eigenvalues"), app.result.points.values[0]
    app.drag(
        "plane", point, (5, 6), (3, 6.5), during=lambda: seen.append(app.readout("Eigenvalues"))
    )
    assert len({before, *seen}) == 3
    assert not app.canvas.overlay
    assert_allclose(app.result.points.values[0], (3, 6.5), atol=0.03)
    assert float(seen[-1].split()[0]) == pytest.approx(
        np.linalg.eigvalsh(np.cov(app.result.dataset.values.T, ddof=0))[-1], abs=1e-5
    )
    app.keys("Ctrl+Z")
    assert app.readout("Eigenvalues") == before


def test_adding_deleting_and_restoring_points(start):
    app = start()
    app.poke("plane", (10, 2), double=True)
    assert app.window.status.line.text().startswith("Tilted cloud · 41 rows")
    app.poke("plane", app.result.points.values[0], RIGHT)
    assert "40 of 41 rows" in app.window.status.line.text()
    app.click("Put the points back")
    assert not app.state.data.subset.edits


def test_the_figure_works_from_the_keyboard(start):
    app = start()
    app.keys("Return")
    assert len(app.result.dataset) == 40
    app.keys("Down", "Down", "Down", "Down", "Down", "Down", "Down", "Down", "Return")
    added = app.result.points.values[40]
    app.keys("Space", "Right", "Right", "Space")
    assert app.result.points.values[40, 0] > added[0]
    app.keys("Del")
    assert len(app.result.dataset) == 40


def test_the_plane_has_equal_scales_pans_and_resets(start):
    app = start()
    frame = app.canvas.page.panes["plane"].frame
    assert frame.scale[0] == pytest.approx(-frame.scale[1])
    app.drag("plane", (10, 2), (9.5, 2), (9, 2))
    assert app.canvas.page.panes["plane"].frame.box[0] == pytest.approx(frame.box[0] + 1, abs=0.05)
    app.click("Reset view")
    assert app.canvas.page.panes["plane"].frame.box == frame.box


def test_layers_features_and_signs(start):
    app = start("plane", "iris")
    app.choose("First axis", "petal length (cm)")
    marks = len(app.canvas.page.panes["plane"].pane.marks)
    app.click("Layers", "Covariance ellipse", "More")
    assert len(app.canvas.page.panes["plane"].pane.marks) == marks + 1
    assert app.readout("PC1") == "0.707107 −0.707107"
    app.click("Flip PC1")
    assert app.readout("PC1") == "−0.707107 0.707107"


def test_the_courses_numbers_by_mouse(start, outside):
    app = start()
    app.drop(outside / "course/ex7data1.mat")
    assert (app.readout("PC1"), app.readout("Eigenvalues")) == (
        "0.707107 0.707107",
        "1.73553 0.264470",
    )
    assert app.hover("plane", app.result.points.values[0])[2:] == [
        "score on PC1 −1.481274",
        "rebuilt (−1.047419, −1.047419)",
    ]
    app.click("More", "Flip PC1")
    app.choose("Divisor", "n")
    tips = [app.hover("plane", app.result.points.values[row]) for row in range(3)]
    assert [tip[2].split()[-1] for tip in tips] == ["1.496313", "−0.9221807", "1.224392"]
    assert tips[0][3] == "rebuilt (−1.058053, −1.058053)"


def test_steps_glide_forward_and_back(start):
    app = start()
    app.tab("Steps")
    app.click("Next")
    app.wait(lambda: 0 < app.state.plane.step < 1)
    app.wait(lambda: app.state.plane.step == 1)
    assert app.result.formula[0] == r"mean $\mu$ = (6.000, 4.000)"
    app.click("Back")
    app.wait(lambda: app.state.plane.step == 0)


def test_turning_your_own_line(start):
    app = start()
    app.tab("Beat PCA")
    total = app.readout("Sum")
    app.drag("plane", (8, 4), (8, 6))
    assert (app.state.plane.angle, app.readout("Sum")) == (pytest.approx(45, abs=0.5), total)
    app.click("Reveal PC1")
    assert "No line beats PC1" in app.result.sentence


def test_the_cloud_takes_the_correlation_that_is_asked_for(start):
    app = start()
    app.click("Shape of the cloud")
    QTest.keyClick(app.find("Correlation", QSlider), Qt.Key.Key_Home)
    assert app.readout("Variance kept") == "100%"
    QTest.keyClick(app.find("Correlation", QSlider), Qt.Key.Key_PageUp)
    assert np.corrcoef(app.result.dataset.values.T)[0, 1] == pytest.approx(-0.9)


def test_a_drag_ends_quietly_if_other_data_arrives(start, write):
    app = start()
    app.drag(
        "plane",
        app.result.points.values[30],
        (5, 5),
        (4, 4),
        during=lambda: app.drop(write("a,b\n1,2\n3,5\n4,4")),
    )
    assert (len(app.result.dataset), bool(app.state.data.subset.edits)) == (3, False)


def test_a_point_that_is_dragged_off_the_plot_stays_in_sight(start):
    app = start("plane", "cloud")
    app.drag("plane", app.result.points.values[0], (8, 5), (40, 5))
    _, right, *_ = app.canvas.page.panes["plane"].frame.box
    assert right - 0.3 < app.result.points.values[0, 0] < right


def test_moving_k_does_not_take_the_other_views_samples_away(start):
    app = start()
    app.click("Components")
    app.tab("Scree")
    app.slide(3)
    app.click("Plane")
    assert app.state.data.table.sample == "cloud"


def test_plus_zooms_in_and_minus_zooms_out(start):
    app, widths = start(), []
    for keys in ((), ("+",), ("-", "-")):
        app.keys(*keys)
        left, right, *_ = app.canvas.page.panes["plane"].frame.box
        widths.append(right - left)
    assert_allclose(np.divide(widths, widths[0]), [1, 0.8, 1.25], rtol=1e-3)
