import gc
import threading

import pytest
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

    yield start
    for driver in drivers:
        driver.close()
    QApplication.clipboard().clear()
    gc.collect()
    assert [thread for thread in threading.enumerate() if thread.name.startswith("pcaviz")] == []
    assert QApplication.allWidgets() == []
