import shutil

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QScrollBar,
)

from pcaviz.io.bundled import resource
from pcaviz.lessons.lesson_file import read_lesson
from pcaviz.model.state.views import VIEWS
from pcaviz.ui.controls.dialogs import show_exception
from tests.states import EVERY_MODE, small_state


def add_scene(app, title, caption=""):
    def fill(dialog):
        QTest.keyClicks(app.find("Title", within=dialog), title)
        QTest.keyClicks(app.find("Caption", within=dialog), caption)
        dialog.accept()

    app.expect(fill)
    app.click("Add scene…")


def titles(app):
    return [scene.title for scene in app.workspace.now.lesson]


def test_preparing_saving_reopening_and_presenting_a_lesson(start, tmp_path):
    app = start()
    app.poke("plane", (10, 2), double=True)
    add_scene(app, "One", "An extra point")
    app.click("Palette")
    app.slide(4)
    add_scene(app, "Two")
    app.click("Clusters")
    app.slide(app.result.last_step)  # so that Next goes straight on to another scene
    add_scene(app, "Three")
    app.keys("Ctrl+Up", "PgDown", "Ctrl+Del", "Ctrl+Z")
    assert titles(app) == ["One", "Three", "Two"]
    assert app.window.isWindowModified()
    app.expect(tmp_path / "talk")
    app.keys("Ctrl+S")
    assert not app.window.isWindowModified()

    app = start()
    app.drop(tmp_path / "talk.pcaviz")
    assert app.workspace.scene.title == "Two"
    app.keys("PgUp", "PgUp", "F5")
    assert (
        app.window.isFullScreen(),
        app.window.menuBar().isVisible(),
        len(app.result.dataset),
    ) == (True, False, 41)
    assert app.canvas.text_pixels >= 0.025 * app.window.screen().size().height()
    app.keys("PgDown", "PgDown")
    assert len(app.result.picture.palette) == 4
    app.slide(8)
    assert len(app.result.picture.palette) == 8
    app.keys("Esc")
    assert (app.window.isFullScreen(), app.window.menuBar().isVisible()) == (False, True)


def test_page_down_turns_the_scene_even_while_the_slider_has_the_focus(start):
    app = start()
    app.window.greet()
    app.click("PCA in a plane")
    app.keys(*["Ctrl+PgDown"] * 2)
    slider = app.window.stage.control.slider
    assert slider.isVisible()
    slider.setFocus()
    app.keys(*["PgDown"] * 5)  # the answer and three steps come first
    assert app.workspace.now.position == 3


def test_the_lessons_are_offered_on_the_first_start_only(start):
    first, second = start(), start()
    first.window.greet()
    second.window.greet()
    assert (first.message.startswith("Welcome"), second.message) == (True, "")


def test_closing_with_unsaved_work_asks_and_can_save_it(start, tmp_path):
    app = start()
    app.poke("plane", (10, 2), double=True)
    app.expect("Cancel")
    assert not app.window.close()
    app.expect("Save", tmp_path / "kept")
    app.window.close()
    app.wait(lambda: not app.window.isVisible())
    assert read_lesson(tmp_path / "kept.pcaviz").screen.data.subset.edits.added == 1


def test_work_is_offered_back_after_a_crash_but_not_while_its_owner_runs(start):
    crashing = start()
    crashing.poke("plane", (10, 2), double=True)
    recovery = crashing.window.recovery
    recovery.keep()
    crashing.wait(lambda: not recovery.queue.jobs)
    app = start()
    assert not app.window.recovery.offer()
    recovery._lock.unlock()  # as when its process dies
    assert app.window.recovery.offer()
    app.window.lessons.open_bundled("colours")
    app.settle()
    app.click("Restore it")
    assert app.workspace.now.file.path is None
    assert (len(app.result.dataset), app.window.isWindowModified()) == (41, True)


def test_save_never_writes_one_lesson_over_another(start, tmp_path):
    app = start()
    app.window.lessons.open_bundled("plane")
    app.settle()
    shutil.copy(resource("lessons/colours.pcaviz"), other := tmp_path / "other.pcaviz")
    app.drop(other)
    app.keys("Ctrl+Z")
    app.expect(tmp_path / "new")
    app.keys("Ctrl+S")
    assert [len(read_lesson(path).scenes) for path in (other, tmp_path / "new.pcaviz")] == [14, 14]


def test_the_spotlight_follows_the_pointer(start):
    app = start()
    app.keys("Ctrl+L")
    app.hover("plane", (3, 6.5))
    image = app.canvas.grab().toImage()
    lit, dim = (
        image.pixelColor(app.pixel("plane", spot)).lightness() for spot in ((3.2, 6.3), (9.5, 1.5))
    )
    assert lit > 2 * dim


def test_theme_and_text_size(start):
    app = start()
    before = app.canvas.text_pixels
    app.keys("Ctrl+T", "Ctrl+=")
    assert app.canvas.text_pixels == pytest.approx(1.1 * before)
    assert start().canvas.grab().toImage().pixelColor(1, 1).name() == "#151922"


def test_an_error_in_an_event_handler_is_reported_and_does_not_crash(start, qtbot):
    app = start()
    app.canvas.on_press = lambda *_: [][0]
    with qtbot.captureExceptions() as errors:
        app.poke("plane", (10, 2))
    assert [kind for kind, _, _ in errors] == [IndexError]


def test_an_unexpected_error_can_be_copied(start):
    app = start()
    show_exception(app.window, ZeroDivisionError("by surprise"))
    app.click("Copy details")
    assert "ZeroDivisionError: by surprise" in QApplication.clipboard().text()
    app.window.findChild(QDialog).close()


@pytest.mark.parametrize("size", [(1024, 700), (1280, 690)])
def test_every_control_has_a_name_and_room_for_its_text(start, size):
    app = start(size=size)
    controls = (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QAbstractItemView)
    for view, mode in EVERY_MODE:
        app.workspace.commit(small_state(view, mode))
        app.settle()
        app.unfold()
        app.click("Help")
        app.breathe()
        assert (app.window.width(), app.window.height()) == size, (view, mode)
        side = app.window.stage.controls
        assert side.widget().width() <= side.viewport().width(), (view, mode)
        for kind in (*controls, QLabel):
            for widget in app.window.centralWidget().findChildren(kind):
                inner = isinstance(widget, QScrollBar) or isinstance(
                    widget.parent(), QAbstractItemView
                )
                if widget.isVisible() and not inner:
                    assert kind is QLabel or widget.accessibleName(), (view, mode, widget)
                    if kind is QAbstractButton or (kind is QLabel and not widget.wordWrap()):
                        assert widget.width() >= widget.fontMetrics().horizontalAdvance(
                            widget.text()
                        ), (view, mode, widget.text())


def test_an_idle_window_runs_no_timer_and_hidden_views_are_not_built(start):
    from PySide6.QtCore import QTimer

    app = start()
    app.wait(
        lambda: not any(timer.isActive() for timer in app.window.findChildren(QTimer)), seconds=10
    )
    assert len(app.window.stage._panels) == 1 < len(VIEWS)


def test_the_window_fits_a_small_laptop_at_a_scale_of_125(start):
    app = start(size=(1092, 560))
    app.window.lessons.open_bundled("digits")
    app.settle()
    assert app.window.height() == 560
    app.click("Edit the lesson")
    app.keys("PgDown")
    scenes = app.window.scenes.list
    assert app.window.height() == 560 and scenes.height() >= scenes.sizeHintForRow(0)
