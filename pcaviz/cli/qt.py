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
    _load_qt()
    from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        QGuiApplication(["pcaviz", "-platform", "offscreen"] if LINUX else ["pcaviz"])
    from pcaviz.drawing.fonts import speak_if_drawable

    if problem := speak_if_drawable(spoken()):
        print(tr("Note: {note}", note=problem), file=sys.stderr)


def check_display() -> None:
    _load_qt()
    from PySide6.QtCore import QLibraryInfo, qInstallMessageHandler

    platform = os.environ.get("QT_QPA_PLATFORM")
    if (
        LINUX
        and platform in (None, "", "xcb")
        and not (os.environ.get("WAYLAND_DISPLAY") and not platform)
    ):
        if not os.environ.get("DISPLAY"):
            raise InputError(
                tr("There is no display. The commands pca, palette and figure work without one.")
            )
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            raise _lacking(error) from error
    qInstallMessageHandler(_report)


def _load_qt() -> None:
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise _lacking(error) from error


def _lacking(error: Exception) -> InputError:
    remedy = tr("On Debian or Ubuntu: sudo apt-get install {packages}", packages=DEBIAN_PACKAGES)
    return InputError(" ".join([tr("Qt cannot start: {error}.", error=error), *[remedy] * LINUX]))


def _report(kind: Any, _context: object, message: str) -> None:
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
