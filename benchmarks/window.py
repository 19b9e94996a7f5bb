"""Opens the real window, and waits on it in ways that do not compete with its work."""

import gc
import sys
import time
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from pcaviz.io.table import Picture
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS
from pcaviz.support.errors import InputError
from pcaviz.ui.window.app import SWITCH_SECONDS, application
from pcaviz.workspace.snapshot import Snapshot
from tests.ui.driver import Driver


@contextmanager
def window(folder):
    """Yield the Driver of a 1920x1080 window that keeps its settings in `folder`."""
    application()
    sys.setswitchinterval(SWITCH_SECONDS)
    app = Driver(folder, size=(1920, 1080))
    yield app
    app.close()


def state_with(content, view, mode=""):
    """Return a state that shows a copy of the content, for which nothing is cached yet."""
    if isinstance(content, Picture):
        state = shown(State(), replace(content), view)
    else:
        state = shown(State(), replace(content, table=replace(content.table)), view)
    return state.set(f"{VIEWS[view].settings}.mode", mode) if mode else state


def show(app, state):
    """Show a state and wait for it. No undo step is added, as that would keep inputs in memory."""
    app.workspace.revert_to(Snapshot(state))
    app.settle()
    gc.collect(1)


def idle_until(done):
    """Handle Qt's events, sleeping between them, until `done()` is true."""
    while not done():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def watch(app, action, done):
    """Return the seconds from an action until `done()`, and the window's longest stall.

    A stall is a gap between ticks of a 1 ms timer. Raise InputError if the window then shows a
    message or a problem.
    """
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    ticks = [time.perf_counter()]
    timer.start()
    action()
    idle_until(done)
    ticks.append(time.perf_counter())
    timer.stop()
    if problem := app.message or app.window.updater.problem:
        raise InputError(str(problem))
    return ticks[-1] - ticks[0], np.diff(ticks).max()
