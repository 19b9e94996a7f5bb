"""Themes, the size of text, and full screen for the lecture hall."""

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from pcaviz.drawing.theme import THEMES
from pcaviz.ui.controls.messages import Messages
from pcaviz.ui.controls.style import TEXT_PIXELS, apply_theme
from pcaviz.ui.controls.widgets import set_shown
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.window.stage import Stage

SMALLEST_TEXT = 0.027  # while presenting, as a share of the screen's height
GROWS_FROM = QSize(1440, 810)  # in a window larger than this, the slider's text grows
TEXT_SCALES = (0.6, 1.8)


class Appearance:
    """The theme, the size of text, and whether the window is presenting."""

    def __init__(
        self, window: QMainWindow, stage: Stage, chrome: list[QWidget], preferences: Preferences
    ) -> None:
        """Keep `chrome`, the parts of the window that only an author or an analyst needs."""
        self._window = window
        self._stage = stage
        self._chrome = chrome
        self.sized: list[QWidget] = [stage.control]  # their text grows with the figure's
        self.reading_bars: list[QWidget] = []
        self._preferences = preferences
        self.theme = preferences.get("theme") if preferences.get("theme") in THEMES else "light"
        self._text_scale, self._least_text = 1.0, 0.0
        self._usual_text = TEXT_PIXELS
        self._windowed = QByteArray()
        self.set_theme(self.theme)
        stage.updater.changed.connect(self._show_chrome)

    @property
    def geometry(self) -> QByteArray:
        """Return the window's size and place; while presenting, those from before it began."""
        return self._windowed if self._stage.presenting else self._window.saveGeometry()

    def set_theme(self, name: str) -> None:
        self.theme = name
        self._preferences.put("theme", name)
        self._window.setStyleSheet(apply_theme(THEMES[name]))
        self._resize_text()

    def next_theme(self) -> None:
        names = list(THEMES)
        self.set_theme(names[(names.index(self.theme) + 1) % len(names)])

    def fit_text_to_window(self, size: QSize) -> None:
        """Make the slider's text keep up with the figure's in a large window."""
        growth = min(size.width() / GROWS_FROM.width(), size.height() / GROWS_FROM.height())
        if (pixels := round(TEXT_PIXELS * max(growth, 1))) != self._usual_text:
            self._usual_text = pixels
            self._resize_text()

    def scale_text(self, factor: float | None) -> None:
        """Multiply the size of text by `factor`, within limits, or reset it for None."""
        if factor:
            smallest, largest = TEXT_SCALES
            self._text_scale = min(max(self._text_scale * factor, smallest), largest)
        else:
            self._text_scale = 1
        self._resize_text()

    def present(self, screen: QScreen | None, default: QScreen | None) -> QScreen:
        """Fill a display with the figure alone, and return that display.

        It is the first there is of `screen`, the one chosen last time, `default` and the window's
        own.
        """
        if screen:
            self._preferences.put("display", screen.name())
        chosen = (
            s for s in QApplication.screens() if s.name() == self._preferences.get("display", "?")
        )
        screen = screen or next(chosen, default or self._window.screen())
        self._windowed = self.geometry
        for bar in self._stage.findChildren(Messages):
            bar.hide()
        self._set_presenting(True, SMALLEST_TEXT * screen.size().height())
        if screen is not self._window.screen():
            self._window.showNormal()
            self._window.setScreen(screen)
            self._window.move(screen.geometry().topLeft())
        self._window.showFullScreen()
        slider = self._stage.control.slider
        (slider if slider.isVisible() else self._stage.canvas).setFocus()
        return screen

    def leave(self) -> None:
        """Switch off the spotlight, and go back from presenting to the ordinary window."""
        if self._stage.canvas.spotlight is not None:
            self._stage.canvas.toggle_spotlight()
        if self._stage.presenting:
            self._set_presenting(False, 0)
            self._window.showNormal()
            self._window.restoreGeometry(self._windowed)

    def _set_presenting(self, presenting: bool, least_text: float) -> None:
        """Start or stop presenting, and set the least size of the figure's text."""
        self._least_text = least_text
        if presenting != self._stage.presenting:
            self._stage.presenting = presenting
        self._resize_text()

    def _show_chrome(self) -> None:
        """Surround the stage with the parts for editing or for reading, or none in presenting."""
        workspace = self._stage.updater.workspace
        wanted = dict.fromkeys(self._chrome, workspace.editing)
        wanted |= dict.fromkeys(self.reading_bars, workspace.reading)
        wanted[self._window.menuBar()] = not workspace.presenting
        # Hiding comes first, or the window would grow to hold the parts of both.
        for part in sorted(wanted, key=wanted.__getitem__):
            set_shown(part, wanted[part])

    def _resize_text(self) -> None:
        """Apply the theme and text size to the figure, and that size to the `sized` widgets."""
        self._stage.canvas.set_look(THEMES[self.theme], self._least_text, self._text_scale)
        pixels = round(self._least_text * self._text_scale + 0.5) or self._usual_text
        for part in self.sized:
            part.setStyleSheet("" if pixels == TEXT_PIXELS else f"* {{ font-size: {pixels}px; }}")
        self._stage.text_slide.update()
        self._stage.summary.fit_text()
