"""Starts the program's window, and builds it anew around the same work for another language."""

import gc
import signal
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import ClassVar

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from pcaviz.io.languages import spoken
from pcaviz.model.state.opening import opening_state
from pcaviz.model.state.state import State
from pcaviz.text.formulas.formula import typeset
from pcaviz.ui.controls.dialogs import show_exception
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.window.interpreter import interpreter_suited_to_windows
from pcaviz.ui.window.language import preferred_language, use_language
from pcaviz.ui.window.window import Window
from pcaviz.workspace.workspace import Workspace

# A frame gives up and takes back Python's lock many times. Behind a busy thread,
# each time costs one switch interval, and the usual 5 ms would make the window stutter.
SWITCH_SECONDS = 0.0002
LOAD_AHEAD_MS = 1500  # by when the first figure is usually on show, and nobody has clicked


@safe_overrides
class Application(QApplication):
    def event(self, event: QEvent) -> bool:
        """Open a file that a Mac's Finder names, which comes as an event and not as an argument."""
        if isinstance(event, QFileOpenEvent) and event.file() and Program.running:
            Program.running[-1].window.files.open_path(Path(event.file()))
        return super().event(event)


class Program(QObject):
    """One workspace and its window. The window is rebuilt when the language changes."""

    changed, closed = Signal(), Signal()
    running: ClassVar[list["Program"]] = []
    _interpreter_settings: ClassVar[ExitStack] = ExitStack()

    def __init__(
        self, preferences: Preferences, state: State | None = None, language: str | None = None
    ) -> None:
        super().__init__()
        if not self.running:
            self._interpreter_settings.enter_context(
                interpreter_suited_to_windows(SWITCH_SECONDS, _show_error)
            )
        state = state and state.settings.after_arriving(state)
        self._preferences, self.workspace = preferences, Workspace(state)
        usual = spoken() if self.running else preferred_language(preferences)
        self.running.append(self)
        self._open_in_language(language or usual)

    def wait(self) -> None:
        """Run Qt's event loop until the window is closed."""
        loop = QEventLoop()
        self.closed.connect(loop.quit)
        loop.exec()

    def close(self) -> None:
        if self in self.running:
            self.window.close()

    def _open_in_language(self, code: str) -> None:
        """Build this program's window. If the language is new, rebuild every other window too."""
        old = [program.window for program in self.running if hasattr(program, "window")]
        if old and code == spoken():  # the other windows can stay
            self._build_window("")
            return
        for window in old:
            window.hand_over()
        problem = use_language(code)
        for program in self.running:
            program._build_window(problem)
        for window in old:
            window.hide()
            window.deleteLater()

    def _build_window(self, problem: str) -> None:
        """Make and show a window on the workspace, with any `problem` in its message bar."""
        self.workspace.retranslate()
        self.workspace.subscribe(self.changed.emit)
        window = Window(self._preferences, self.workspace)
        self.window = window
        window.language_asked.connect(self._change_language, Qt.ConnectionType.QueuedConnection)
        window.closed.connect(self._end, Qt.ConnectionType.QueuedConnection)
        window.show()
        window.recovery.keep()
        if problem:
            window.messages.offer(problem, {})

    def _change_language(self, code: str) -> None:
        """Switch to the language that the user chose, and remember it."""
        if code != spoken():
            self._preferences.put("language", code)
            self._open_in_language(code)

    def _end(self) -> None:
        """Delete the closed window. After the last one, give Python its own settings back."""
        if self not in self.running:
            return
        self.running.remove(self)
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(self.window, QEvent.Type.DeferredDelete)
        if not self.running:
            self._interpreter_settings.close()
        self.closed.emit()


def application() -> QCoreApplication:
    """Return the Qt application, making it if there is none."""
    return QApplication.instance() or Application(["pcaviz"])


def keep_the_kernel_awake() -> None:
    """Make ipykernel leave Qt's event loop twice a second, to look for cells to run.

    It can miss a cell that comes just as it enters that loop, and would then wait for ever.
    """
    if loop := getattr(application(), "qt_event_loop", None):
        timer = QTimer(loop, interval=500)
        timer.timeout.connect(loop.quit)
        timer.start()


def _load_ahead() -> None:
    """Load, beside the window, the slow libraries that painting or a drag may need at once."""

    def load() -> None:
        typeset("x")
        import_module("scipy.special")

    Thread(target=load).start()


def run_window(file: Path | None, view: str | None, language: str | None) -> None:
    """Open the window for the command line, on any file and view, and wait until it is closed."""
    application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.freeze()  # what the imports made lives for good, and scanning it would pause the window
    state = State() if file else opening_state()
    program = Program(Preferences(), state.set("view", view or state.view), language)
    if file:
        program.window.files.open_path(file, view)
    program.window.greet()
    QTimer.singleShot(LOAD_AHEAD_MS, program, _load_ahead)
    program.wait()


def _show_error(error: BaseException) -> None:
    """Show an uncaught error over the newest window."""
    show_exception(Program.running[-1].window, error)
