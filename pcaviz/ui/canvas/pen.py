"""A clear sheet over the figure, for the lecturer to draw on."""

from collections.abc import Hashable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from pcaviz.text.wording import tr
from pcaviz.ui.controls.overrides import safe_overrides

INK = QColor("#e8202a")
WIDTH = 1 / 170  # of a stroke, as a share of the sheet's height


@safe_overrides
class Pen(QWidget):
    def __init__(self, under: QWidget) -> None:
        super().__init__(under)
        self.setAccessibleName(tr("Pen"))
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.strokes: list[list[QPointF]] = []  # measured from the centre, in heights of the sheet
        self._sheets: dict[Hashable, list[list[QPointF]]] = {}  # the strokes on each scene
        self.in_hand = False
        under.installEventFilter(self)
        self._refresh()

    def toggle(self) -> None:
        """Pick up the pen or put it down.

        When it is down, its marks stay and the mouse works the figure.
        """
        self.in_hand = not self.in_hand
        self._refresh()

    def turn_to(self, scene: Hashable) -> None:
        """Show the marks that were made on the scene with this key, and add new ones to them."""
        strokes = self._sheets.setdefault(scene, [])
        if strokes is not self.strokes:
            self.strokes = strokes
            self._refresh()

    def wipe(self) -> None:
        """Wipe the marks on the scene on show."""
        self.strokes.clear()
        self._refresh()

    def wipe_all(self) -> None:
        self._sheets.clear()
        self.wipe()

    def put_away(self) -> None:
        """Put the pen down and hide its marks, which `turn_to` can bring back."""
        self.in_hand, self.strokes = False, []
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep the sheet the same size as the widget under it."""
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Begin a new stroke."""
        self.strokes.append([])
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Extend the latest stroke to the pointer."""
        if self.strokes:
            self.strokes[-1].append((event.position() - self.rect().center()) / self.height())
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pen = QPen(INK, WIDTH, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.rect().center())
            painter.scale(self.height(), self.height())
            painter.setPen(pen)
            for stroke in self.strokes:
                painter.drawPolyline(QPolygonF([stroke[0] + QPointF(1e-4, 0), *stroke]))

    def _refresh(self) -> None:
        """Take the mouse only while the pen is in hand. Hide the sheet if it is idle and empty."""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not self.in_hand)
        self.setVisible(self.in_hand or bool(self.strokes))
        self.raise_()
        self.update()
