"""Starts the program's window, and builds it anew around the same work for another language."""

import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import TracebackType
from typing import ClassVar

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from pcaviz.io.languages import spoken
from pcaviz.model.state.state import State
from pcaviz.ui.controls.dialogs import show_exception
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.window.language import preferred_language, use_language
from pcaviz.ui.window.window import Window
from pcaviz.workspace.workspace import Workspace

# A frame gives up and takes back Python's lock many times. Behind a busy thread,
# each time costs one switch interval, and the usual 5 ms would make the window stutter.
SWITCH_SECONDS = 0.0002


@safe_overrides
class Application(QApplication):
    def event(self, event: QEvent) -> bool:
        """A Mac's Finder names a file by an event, and not on the command line."""
        if isinstance(event, QFileOpenEvent) and event.file() and Program.running:
            Program.running[-1].window.files.open_path(Path(event.file()))
        return super().event(event)


class Program(QObject):
    """One piece of work, and its window."""

    changed, closed = Signal(), Signal()
    running: ClassVar[list["Program"]] = []
    _borrowed: ClassVar[ExitStack] = ExitStack()

    def __init__(
        self, preferences: Preferences, state: State | None = None, language: str | None = None
    ) -> None:
        super().__init__()
        if not self.running:
            self._borrowed.enter_context(_interpreter_suited_to_windows())
        self._preferences, self.workspace = preferences, Workspace(state)
        usual = spoken() if self.running else preferred_language(preferences)
        self.running.append(self)
        self._speak(language or usual)

    def wait(self) -> None:
        """Until the window is closed."""
        self.closed.connect((loop := QEventLoop()).quit)
        loop.exec()

    def close(self) -> None:
        if self in self.running:
            self.window.close()

    def _speak(self, code: str) -> None:
        old = [program.window for program in self.running if hasattr(program, "window")]
        if old and code == spoken():  # the other windows can stay
            self._build("")
            return
        for window in old:
            window.hand_over()
        problem = use_language(code)
        for program in self.running:
            program._build(problem)
        for window in old:
            window.hide()
            window.deleteLater()

    def _build(self, problem: str) -> None:
        self.workspace.retell()
        self.workspace.subscribe(self.changed.emit)
        self.window = window = Window(self._preferences, self.workspace)
        window.language_asked.connect(self._choose, Qt.ConnectionType.QueuedConnection)
        window.closed.connect(self._end, Qt.ConnectionType.QueuedConnection)
        window.show()
        window.recovery.keep()
        if problem:
            window.messages.offer(problem, {})

    def _choose(self, code: str) -> None:
        if code != spoken():
            self._preferences.put("language", code)
            self._speak(code)

    def _end(self) -> None:
        if self not in self.running:
            return
        self.running.remove(self)
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(self.window, QEvent.Type.DeferredDelete)
        if not self.running:
            self._borrowed.close()
        self.closed.emit()


def application() -> QCoreApplication:
    return QApplication.instance() or Application(["pcaviz"])


def keep_the_kernel_awake() -> None:
    """ipykernel can miss a cell that comes just as it enters Qt's loop, and then waits for ever.

    Whenever that loop ends, it looks for cells and enters the loop again.
    """
    if loop := getattr(application(), "qt_event_loop", None):
        (timer := QTimer(loop, interval=500)).timeout.connect(loop.quit)
        timer.start()


def run_window(file: Path | None, view: str | None, language: str | None) -> None:
    application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    program = Program(Preferences(), State(view=view) if view else None, language)
    if file:
        program.window.files.open_path(file, view)
    program.window.greet()
    program.wait()


@contextmanager
def _interpreter_suited_to_windows() -> Iterator[None]:
    """A script or a notebook gets its own settings back afterwards."""

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        hook(kind, error, trace)
        show_exception(Program.running[-1].window, error)

    hook, interval, collecting = sys.excepthook, sys.getswitchinterval(), gc.isenabled()
    # Python collects garbage on whichever thread is running, and Qt objects must die on this one.
    collector = GarbageCollector(interval=2)
    sys.excepthook = report
    sys.setswitchinterval(SWITCH_SECONDS)
    yield
    collector.timer.stop()
    sys.excepthook = hook if sys.excepthook is report else sys.excepthook
    sys.setswitchinterval(interval)
    if collecting:
        gc.collect()
        gc.enable()
