"""Three features, flattened onto a line or a plane."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint

from pcaviz.core.geometry import part_of_turn, tilted, turned
from pcaviz.drawing.dots import Dots
from pcaviz.model.results.base import result_of
from tests.states import state_of

ANGLES = st.sampled_from([0, 90, -90]) | st.floats(-90, 90)


def drawn(app):
    marks = app.canvas.page.panes["space"].pane.marks
    points = np.vstack([m.points for m in marks if isinstance(m, Dots) and m.colours == ("data",)])
    return points[np.argsort(points[:, 0])]


@given(ANGLES, ANGLES, ANGLES, ANGLES, st.floats(0, 1))
def test_a_turn_is_rigid_all_the_way_and_ends_facing_the_plane(yaw, pitch, bearing, slope, share):
    start, end = turned(2 * yaw, pitch), tilted(bearing, slope).T
    between = part_of_turn(start, end, share)
    assert_allclose(between @ between.T, np.eye(3), atol=1e-9)
    assert_allclose(part_of_turn(start, end, 0), start, atol=1e-9)
    assert_allclose(part_of_turn(start, end, 1)[:, :2], end[:, :2], atol=1e-6)


@given(ANGLES, ANGLES)
def test_no_plane_beats_the_best(bearing, slope):
    changes = {"mode": "tilt", "bearing": bearing, "slope": slope, "revealed": True}
    result = result_of(state_of("space", "iris", {f"space.{k}": v for k, v in changes.items()}))
    kept, lost, best = (float(result.readouts[key][1][:-1]) for key in ("kept", "lost", "best"))
    along = ((result.points @ result.users_plane[:2].T) ** 2).sum() / (result.points**2).sum()
    assert kept <= best and (kept, kept + lost) == pytest.approx((100 * along, 100), abs=0.0101)


@pytest.mark.parametrize(("keep", "k"), [("A plane", 2), ("A line", 1)])
def test_the_cloud_becomes_the_score_plot(start, keep, k):
    app = start()
    app.click("Space", keep)
    before = drawn(app)
    app.drag("space", (0, 0), (2, 1))
    assert not np.allclose(drawn(app), before)
    app.slide(100)
    scores = app.result.pca.transform(app.result.dataset.values, 2) * [1, k - 1]
    assert_allclose(drawn(app), scores[np.argsort(scores[:, 0])], atol=1e-9)


def test_the_legend_names_the_errors_only_while_there_are_some(start):
    app = start("space", "pancake", {"space.layers": frozenset({"fit", "projections"})})

    def named():
        return [str(key.text) for key in app.canvas.page.panes["space"].pane.legend]

    assert named() == ["data", "best plane", "projection", "error"]
    app.slide(100)
    assert named() == ["data", "best plane"]


def test_a_drag_tilts_your_plane_towards_the_best(start):
    app = start("space", "pancake", {"space.mode": "tilt"})
    level, middle = float(app.readout("Variance kept")[:-1]), app.canvas.rect().center()
    step = app.canvas.text_pixels / 4
    app.drag_over(
        app.canvas.viewport(), [middle, middle + QPoint(round(-15 * step), -round(28 * step))]
    )
    app.click("Reveal the best plane")
    kept, best = (float(app.readout(name)[:-1]) for name in ("Variance kept", "The best plane"))
    assert level + 10 < kept <= best < kept + 1
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert (app.state.space.slope, app.state.space.bearing) == (0, 0)


def test_flat_data_has_a_plane_and_two_features_get_a_message(start, write):
    app = start()
    app.drop(write("a,b,c\n1,2,3\n2,4,6\n4,8,12"))
    app.click("Space")
    assert app.readout("Variance lost") == "0.00%"
    app.choose("Data", "Ring")
    assert "needs three features" in str(app.window.updater.problem)
