"""The widget that shows a scene of words or a picture alone."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pcaviz.drawing.surface import Surface
from pcaviz.drawing.theme import EM
from pcaviz.lessons.lesson import TextSlide
from pcaviz.lessons.scene_text import PageText
from pcaviz.pages.text_slide import TextSlidePage
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.canvas import Canvas
from pcaviz.ui.controls.overrides import safe_overrides


@safe_overrides
class TextSlideView(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        """Make an empty slide that takes its theme and size of text from `canvas`."""
        super().__init__()
        self.setAccessibleName(tr("Scene"))
        self._canvas, self.text_slide, self.wording = canvas, TextSlide(), PageText()

    def show_slide(self, text_slide: TextSlide, wording: PageText) -> None:
        """Show a slide's picture and words, repainting only if they have changed."""
        if (text_slide, wording) != (self.text_slide, self.wording):
            self.text_slide, self.wording = text_slide, wording
            self.setAccessibleDescription(f"{wording.title}\n{wording.caption}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, zoom = self._canvas.theme, self._canvas.text_pixels_in(self) / EM
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.paper)
            painter.scale(zoom, zoom)
            page = TextSlidePage(
                self.text_slide, self.width() / zoom, self.height() / zoom, self.wording
            )
            page.paint(Surface(painter, theme, zoom * self.devicePixelRatioF(), on_screen=True))
