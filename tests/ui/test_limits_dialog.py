import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from pcaviz.ui.controls.figure_dialogs import ask_limits


@pytest.mark.parametrize("free", [(True, False), (False, True)])
def test_the_fields_of_a_fixed_axis_do_not_outlive_the_dialog(start, free):
    """The `start` fixture fails if a widget is left over."""
    app = start("plane", "cloud")
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    assert ask_limits(app.window, (0, 1, 2, 3), free) == (True, (0, 1, 2, 3))
