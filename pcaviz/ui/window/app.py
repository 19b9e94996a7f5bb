"""Starts the program's window."""

import signal
import sys
from pathlib import Path
from types import TracebackType

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QApplication

from pcaviz.model.state.state import State
from pcaviz.ui.controls.dialogs import show_exception
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.window.window import Window


def application() -> QCoreApplication:
    # A frame gives up and takes back Python's lock many times. Behind a busy thread,
    # each time costs one switch interval, and the usual 5 ms would make the window stutter.
    sys.setswitchinterval(0.0002)
    return QApplication.instance() or QApplication(["pcaviz"])


def run_window(file: Path | None, view: str | None) -> int:
    app = application()
    # Python collects garbage on whichever thread is running, and Qt objects must die on this one.
    collector = GarbageCollector(interval=2)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window(Preferences(), State(view=view) if view else None)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        show_exception(window, error)

    sys.excepthook = report
    window.show()
    if file:
        window.files.open_path(file, view)
    window.greet()
    status = app.exec()
    collector.timer.stop()
    return status
