"""Each way of saving work must leave the picture right, and really save the work."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest

from pcaviz.drawing import density
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.io.table import matrix_table
from pcaviz.lessons.lesson import Scene
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.opening import shown
from pcaviz.workspace.snapshot import Snapshot
from tests.states import EVERY_MODE, small_state
from tests.ui.driver import LEFT, PLAIN


def calls_of(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: (calls.append(given), real(*given))[1])
    return calls


# Data has no drags, and the other two plot timings, which differ from run to run.
DRAGGED = [pair for pair in EVERY_MODE if not {"data", "classify", "race"} & set(pair)]


@pytest.mark.parametrize(("view", "mode"), DRAGGED)
def test_repainting_only_what_changed_leaves_nothing_stale(start, view, mode):
    app = start(size=(1237, 711))
    app.workspace.commit(small_state(view, mode))
    app.settle()
    slider = app.window.stage.control.slider
    for value in (slider.maximum() // 3, slider.minimum() + 1) if slider.isVisible() else ():
        app.slide(value)
        app.window.stage.control.stop()
        assert not app.stale_pixels().any()
    for name in list(app.canvas.page.panes)[:2]:
        if name in app.canvas.page.panes:
            left, right, bottom, top = app.canvas.page.panes[name].frame.box
            at = app.pixel(name, ((left + right) / 2, (bottom + top) / 2))
            app.drag_over(app.canvas.viewport(), [at, at + QPoint(20, 9), at + QPoint(45, 20)])
            assert not app.stale_pixels().any()


def test_the_check_for_stale_pixels_can_fail(start, monkeypatch):
    app = start("palette", "cat")
    monkeypatch.setattr(PlacedPane, "looks_like", lambda *_: True)
    app.slide(2)
    assert app.stale_pixels().sum() > 10_000


def test_a_slider_step_repaints_the_result_but_not_the_original(start, monkeypatch):
    app = start("palette", "cat")
    app.slide(8)
    painted = calls_of(monkeypatch, PlacedPane, "paint")
    app.slide(4)
    assert {placed.pane.name for placed, _ in painted} == {"result", "swatches"}


@pytest.mark.parametrize(("view", "key", "value"), [("palette", "cat", 45), ("routes", "wine", 37)])
def test_a_drag_reaches_any_value_and_an_idle_window_works_nothing_out(start, view, key, value):
    app = start(view, key)
    assert not app.window.updater.ahead.jobs
    app.slide(value)
    assert app.window.stage.control.slider.value() == value


def test_panning_a_crowd_counts_it_once(start, monkeypatch):
    app = start()
    crowd = matrix_table("crowd", np.random.default_rng(0).normal(size=(50_000, 2)))
    grids = calls_of(monkeypatch, density, "_counted")
    app.workspace.commit(shown(app.state, TableSetup.of(crowd), "components"))
    app.settle()
    app.drag("scores", (0, 0), (0.5, 0.2), (1, -0.4))
    assert app.state.zooms
    assert len(grids) > 3
    assert len({grid for _, grid in grids}) == 1


def test_a_drag_over_slow_data_shows_frames_on_the_way_and_ends_under_the_pointer(start):
    app = start("clusters", "mnist", {"data.subset.count": 20_000})
    updater, view = app.window.updater, app.canvas.viewport()
    QTest.mousePress(
        view,
        LEFT,
        pos=(at := app.pixel("clusters", app.result.projection.shown(app.result.centres)[0])),
    )
    states = []
    app.workspace.subscribe(lambda: states.append(app.state))
    for step in range(1, 20):
        app.canvas.mouseMoveEvent(move_to(at + QPoint(3 * step, 0)))
    assert len(states) == 1  # the others wait for its figure, and only the last of them counts
    app.wait(lambda: len(states) == 2)
    QTest.mouseRelease(view, LEFT, pos=at + QPoint(57, 0))
    app.settle()
    assert updater.current.last_step > 1
    assert app.pixel("clusters", app.result.projection.shown(app.result.centres)[0]) == at + QPoint(
        57, 0
    )


def move_to(pixel):
    return QMouseEvent(QEvent.Type.MouseMove, pixel, pixel, Qt.MouseButton.NoButton, LEFT, PLAIN)


# Each has its own move, or the second could find its figure in a cache and have nothing held back.
@pytest.mark.parametrize(("interruption", "first"), [("undo", 7), ("cancel", 11)])
def test_a_move_that_was_held_back_does_not_override_an_interruption(start, interruption, first):
    app = start("clusters", "mnist", {"data.subset.count": 20_000})
    before, view = app.state, app.canvas.viewport()
    at = app.pixel("clusters", app.result.projection.shown(app.result.centres)[0])
    QTest.mousePress(view, LEFT, pos=at)
    for step in (first, 18):
        app.canvas.mouseMoveEvent(move_to(at + QPoint(step, 0)))
    assert app.window.updater.waiting
    {"undo": app.workspace.undo, "cancel": app.window.status.cancel}[interruption]()
    app.settle()
    QTest.mouseRelease(view, LEFT, pos=at)
    assert app.state is before


def test_zooms_add_up_while_a_figure_is_on_its_way(start):
    app = start("clusters", "mnist", {"data.subset.count": 5000})
    left, right, *_ = app.canvas.page.panes["clusters"].frame.box
    app.workspace.set("clusters.seed", 1)
    for _ in range(3):
        app.canvas.zoom_at(app.canvas.position_of("clusters", (0, 0)), 0.5)
    ((_, box),) = app.state.zooms
    assert box[1] - box[0] == pytest.approx((right - left) / 8)


def test_a_lessons_next_scene_is_ready_when_its_turn_comes(start):
    app = start()
    states = [small_state("palette", "compare").set("palette.k", k) for k in (201, 202)]
    app.workspace.record(Snapshot(states[0], tuple(Scene.of(state, "t") for state in states), 0))
    app.wait(lambda: not app.busy and not app.window.updater.ahead.jobs)
    app.workspace.move_by_scenes(1)
    assert not app.window.updater.waiting


def test_the_keys_pointer_leaves_the_screen_with_the_focus(start):
    app = start("plane", "cloud")
    app.keys("Left", "Tab")
    assert not app.canvas.hasFocus()
    assert not app.stale_pixels().any()
    app.canvas.setFocus()
    app.keys("Return")  # with no pointer on show, this adds no point
    assert len(app.result.dataset) == 40


def test_huge_text_in_a_tiny_window_leaves_nothing_stale(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 60}, size=(815, 480))
    app.keys(*["Ctrl+="] * 7)
    for k in (3, 9, 30, 5):
        app.slide(k)
        assert not app.stale_pixels().any()


def test_in_a_crowd_a_ring_follows_the_pointer_and_the_fit_follows_when_it_rests(start):
    app = start()
    crowd = matrix_table("crowd", np.random.default_rng(0).normal(size=(210_000, 2)))
    app.workspace.commit(shown(app.state, TableSetup.of(crowd), "plane"))
    app.settle()
    row, view = app.result.points.values[:, 0].argmax(), app.canvas.viewport()
    before, at = app.state, app.pixel("plane", app.result.points.values[row])
    QTest.mousePress(view, LEFT, pos=at)
    for step in range(1, 9):
        app.canvas.mouseMoveEvent(move_to(at + QPoint(0, 5 * step)))
    (ring,) = app.canvas.overlay["plane"]
    assert app.state is before and app.pixel("plane", ring.points[0]) == at + QPoint(0, 40)
    app.wait(lambda: app.state is not before and app.window.updater.current)
    assert app.result.points.values[row] == pytest.approx(ring.points[0])
    app.canvas.mouseMoveEvent(move_to(at + QPoint(0, 90)))
    QTest.mouseRelease(view, LEFT, pos=at + QPoint(0, 90))
    app.settle()
    assert app.pixel("plane", app.result.points.values[row]) == at + QPoint(0, 90)
    app.keys("Ctrl+Z")
    assert not app.state.data.subset.edits
