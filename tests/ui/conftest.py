import gc
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tests.states import state_of
from tests.ui.driver import Driver


@pytest.fixture
def start(qtbot, tmp_path):
    """Opens a window on a view and a sample, and checks that closing it leaves nothing behind."""
    drivers = []

    def start(view=None, key=None, changes=None, **options):
        drivers.append(
            Driver(tmp_path / "settings", view and state_of(view, key, changes), **options)
        )
        return drivers[-1]

    def look_for_a_dialog():
        """One that no test answers would otherwise hang the run."""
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
    assert [thread for thread in threading.enumerate() if thread.name.startswith("pcaviz")] == []
    assert QApplication.allWidgets() == []
    assert unanswered == []
