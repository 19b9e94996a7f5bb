"""The widget that shows a scene of words or a picture alone."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pcaviz.core.wording import tr
from pcaviz.figures.board import BoardPage
from pcaviz.figures.drawing.surface import Surface
from pcaviz.figures.drawing.theme import EM
from pcaviz.model.output.paper import Wording
from pcaviz.model.output.plate import Board
from pcaviz.ui.canvas.canvas import Canvas
from pcaviz.ui.controls.overrides import safe_overrides


@safe_overrides
class BoardView(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        """It takes its look from the `canvas`."""
        super().__init__()
        self.setAccessibleName(tr("Scene"))
        self._canvas, self.board, self.wording = canvas, Board(), Wording()

    def show_board(self, board: Board, wording: Wording) -> None:
        if (board, wording) != (self.board, self.wording):
            self.board, self.wording = board, wording
            self.setAccessibleDescription(f"{wording.title}\n{wording.caption}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, zoom = self._canvas.theme, self._canvas.text_pixels_in(self) / EM
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.paper)
            painter.scale(zoom, zoom)
            page = BoardPage(self.board, self.width() / zoom, self.height() / zoom, self.wording)
            page.paint(Surface(painter, theme, zoom * self.devicePixelRatioF(), on_screen=True))
