"""Starts Qt, or says what it lacks. Left to itself, Qt would abort."""

import ctypes
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from pcaviz.io.languages import spoken
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0"
    " libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)
LINUX = sys.platform.startswith("linux")


def start_without_window() -> None:
    """Start Qt for drawing into files, and fall back to English if the language has no font."""
    load_qt()
    from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        QGuiApplication(["pcaviz", "-platform", "offscreen"] if LINUX else ["pcaviz"])
    from pcaviz.drawing.fonts import set_language_if_drawable

    if problem := set_language_if_drawable(spoken()):
        print(tr("Note: {note}", note=problem), file=sys.stderr)


def check_display() -> None:
    """Raise InputError if Qt could not open a window here, and take over Qt's own messages."""
    load_qt()
    from PySide6.QtCore import QLibraryInfo, qInstallMessageHandler

    platform = os.environ.get("QT_QPA_PLATFORM")
    uses_x11 = platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))
    if LINUX and uses_x11:
        if not os.environ.get("DISPLAY"):
            raise InputError(
                tr("There is no display. The commands pca, palette and figure work without one.")
            )
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            raise _cannot_start(error) from error
    qInstallMessageHandler(_print_qt_message)


def load_qt() -> None:
    """Import Qt, or raise an `InputError` that says which library it lacks."""
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise _cannot_start(error) from error


def _cannot_start(error: Exception) -> InputError:
    """Return the error for a library that Qt lacks. On Linux it names the packages to install."""
    remedy = tr("On Debian or Ubuntu: sudo apt-get install {packages}", packages=DEBIAN_PACKAGES)
    problem = tr("Qt cannot start: {error}.", error=error)
    return InputError(f"{problem} {remedy}" if LINUX else problem)


def _print_qt_message(kind: Any, _context: object, message: str) -> None:
    """Print a message from Qt on one line. If it is fatal, exit before Qt aborts."""
    fatal = kind.name == "QtFatalMsg"
    if sys.stderr:
        print(
            tr("pcaviz: Qt cannot go on:") if fatal else "Qt:",
            *message.split(),
            file=sys.stderr,
            flush=True,
        )
    if fatal:
        os._exit(1)
