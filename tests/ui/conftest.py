"""Provides the fixture that opens the window."""

import gc
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tests.states import state_of
from tests.ui.driver import Driver


@pytest.fixture
def start(qtbot, tmp_path):
    """Give a function that opens a window on a view and a sample, and returns its Driver.

    Afterwards, close the windows and check that no thread, widget or unanswered dialog is left.
    """
    drivers = []

    def start(view=None, key=None, changes=None, **options):
        state = state_of(view, key, changes) if view else None
        drivers.append(Driver(tmp_path / "settings", state, **options))
        return drivers[-1]

    def look_for_a_dialog():
        """Reject and record a dialog left open for five seconds, so it cannot hang the run."""
        dialog = QApplication.activeModalWidget()
        waiting[:] = [*waiting, dialog] if dialog and dialog in waiting else [dialog]
        if len(waiting) > 5:
            unanswered.append(dialog.windowTitle())
            dialog.reject()

    waiting, unanswered, watchdog = [], [], QTimer(interval=1000)
    watchdog.timeout.connect(look_for_a_dialog)
    watchdog.start()
    yield start
    watchdog.stop()
    waiting.clear()
    for driver in drivers:
        driver.close()
    QApplication.clipboard().clear()
    gc.collect()
    gc.freeze()  # or each later collection would scan all that earlier tests have cached
    assert [thread for thread in threading.enumerate() if thread.name.startswith("pcaviz")] == []
    assert QApplication.allWidgets() == []
    assert unanswered == []


@pytest.fixture(autouse=True)
def quick_eyes(monkeypatch):
    """Let Next leave a scene at once, since tests press it sooner than a person could see."""
    monkeypatch.setattr("pcaviz.ui.window.clicker.LEAST_SEEN", 0)
