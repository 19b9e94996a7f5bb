"""Themes, the size of text, and full screen for the lecture hall."""

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QWidget

from pcaviz.drawing.theme import THEMES
from pcaviz.ui.controls.messages import Messages
from pcaviz.ui.controls.style import TEXT_PIXELS, apply_theme
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.window.stage import Stage

SMALLEST_TEXT = 0.027  # of the screen's height
GROWS_FROM = QSize(1440, 810)  # of the window
TEXT_SCALES = (0.6, 1.8)


class Appearance:
    """The theme, the size of text, and whether the window is presenting."""

    def __init__(
        self, window: QWidget, stage: Stage, chrome: list[QWidget], preferences: Preferences
    ) -> None:
        self._window = window
        self._stage = stage
        self._chrome = chrome
        self.sized: list[QWidget] = [stage.control]  # their text grows with the figure's
        self._preferences = preferences
        self.theme = preferences.get("theme") if preferences.get("theme") in THEMES else "light"
        self._text_scale, self._least_text = 1.0, 0.0
        self._usual_text = TEXT_PIXELS
        self._windowed = QByteArray()
        self.set_theme(self.theme)

    @property
    def geometry(self) -> QByteArray:
        return self._windowed if self._stage.presenting else self._window.saveGeometry()

    def set_theme(self, name: str) -> None:
        self.theme = name
        self._preferences.put("theme", name)
        self._window.setStyleSheet(apply_theme(THEMES[name]))
        self._resize_text()

    def next_theme(self) -> None:
        names = list(THEMES)
        self.set_theme(names[(names.index(self.theme) + 1) % len(names)])

    def suit(self, size: QSize) -> None:
        """In a large window, the slider's text must keep up with the figure's."""
        growth = min(size.width() / GROWS_FROM.width(), size.height() / GROWS_FROM.height())
        if (pixels := round(TEXT_PIXELS * max(growth, 1))) != self._usual_text:
            self._usual_text = pixels
            self._resize_text()

    def scale_text(self, factor: float | None) -> None:
        self._text_scale = (
            min(max(self._text_scale * factor, TEXT_SCALES[0]), TEXT_SCALES[1]) if factor else 1
        )
        self._resize_text()

    def present(self, screen: QScreen | None, usual: QScreen | None) -> QScreen:
        """On the given display, the one chosen last time, the `usual` one or the window's own."""
        if screen:
            self._preferences.put("display", screen.name())
        chosen = (
            s for s in QApplication.screens() if s.name() == self._preferences.get("display", "?")
        )
        screen = screen or next(chosen, usual or self._window.screen())
        self._windowed = self.geometry
        for bar in self._stage.findChildren(Messages):
            bar.hide()
        self._switch(True, SMALLEST_TEXT * screen.size().height())
        if screen is not self._window.screen():
            self._window.showNormal()
            self._window.setScreen(screen)
            self._window.move(screen.geometry().topLeft())
        self._window.showFullScreen()
        slider = self._stage.control.slider
        (slider if slider.isVisible() else self._stage.canvas).setFocus()
        return screen

    def leave(self) -> None:
        if self._stage.canvas.spotlight is not None:
            self._stage.canvas.toggle_spotlight()
        if self._stage.presenting:
            self._switch(False, 0)
            self._window.showNormal()
            self._window.restoreGeometry(self._windowed)

    def _switch(self, presenting: bool, least_text: float) -> None:
        self._least_text = least_text
        if presenting != self._stage.presenting:
            self._stage.presenting = presenting
        for part in self._chrome:
            part.setVisible(not presenting)
        self._resize_text()

    def _resize_text(self) -> None:
        self._stage.canvas.set_look(THEMES[self.theme], self._least_text, self._text_scale)
        pixels = round(self._least_text * self._text_scale + 0.5) or self._usual_text
        for part in self.sized:
            part.setStyleSheet(f"* {{ font-size: {pixels}px; }}" * (pixels != TEXT_PIXELS))
        self._stage.text_slide.update()
