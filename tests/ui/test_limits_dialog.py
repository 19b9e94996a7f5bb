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


@pytest.mark.parametrize(("typed", "limit"), [("1,500", 1500), ("1,5", 1.5), ("0,125", 0.125)])
def test_a_limit_is_read_as_the_ticks_are_written(start, typed, limit):
    app = start("plane", "cloud")

    def answer(dialog):
        app.find("Right", within=dialog).setText(typed)
        dialog.accept()

    app.expect(answer)
    assert ask_limits(app.window, (0, 1, 2, 3), (True, True)) == (True, (0, limit, 2, 3))
