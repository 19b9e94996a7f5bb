"""The widget that shows a scene of words or a picture alone."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pcaviz.drawing.surface import Surface
from pcaviz.drawing.theme import EM
from pcaviz.lessons.lesson import TextSlide
from pcaviz.lessons.scene_text import PageText
from pcaviz.pages.slide import choice_at
from pcaviz.pages.text_slide import TextSlidePage
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.canvas import Canvas
from pcaviz.ui.controls.overrides import safe_overrides


@safe_overrides
class TextSlideView(QWidget):
    chose = Signal(int)  # the index of a question's choice that was clicked

    def __init__(self, canvas: Canvas) -> None:
        """Make an empty slide that takes its theme and size of text from `canvas`."""
        super().__init__()
        self.setAccessibleName(tr("Scene"))
        self.setMouseTracking(True)
        self._canvas, self.text_slide, self.wording = canvas, TextSlide(), PageText()

    def show_slide(self, text_slide: TextSlide, wording: PageText) -> None:
        """Show a slide's picture and words, repainting only if they have changed."""
        if (text_slide, wording) != (self.text_slide, self.wording):
            self.text_slide, self.wording = text_slide, wording
            self.setAccessibleDescription(f"{wording.title}\n{wording.caption}")
            self.update()

    @property
    def zoom(self) -> float:
        """Return how many pixels make a unit of the page."""
        return self._canvas.text_pixels_in(self) / EM

    @property
    def page(self) -> TextSlidePage:
        """Return the slide, laid out to fill the widget."""
        width, height = self.width() / self.zoom, self.height() / self.zoom
        return TextSlidePage(self.text_slide, width, height, self.wording)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, zoom = self._canvas.theme, self.zoom
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.paper)
            painter.scale(zoom, zoom)
            resolution = zoom * self.devicePixelRatioF()
            self.page.paint(Surface(painter, theme, resolution, on_screen=True))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Take the choice that is clicked."""
        choice = self._choice_under(event)
        if choice is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chose.emit(choice)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Show that a choice can be clicked."""
        if self._choice_under(event) is None:
            self.unsetCursor()
        else:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def _choice_under(self, event: QMouseEvent) -> int | None:
        if not self.wording.question:
            return None
        return choice_at(self.page.stacks, np.array(event.position().toTuple()) / self.zoom)
