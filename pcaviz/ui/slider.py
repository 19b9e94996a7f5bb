"""The wide slider under a figure. Its value is the count itself, but small counts get more room."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QSizePolicy, QSlider

from pcaviz.figures.drawing.axes import CountScale, uncrowded
from pcaviz.ui.overrides import safe_overrides


@safe_overrides
class WideSlider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.landmarks: dict[int, str] | None = None
        self.stops: Sequence[int] = ()
        self.even = False

    def sizeHint(self) -> QSize:
        return QSize(200, round(3 * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(80, self.sizeHint().height())

    def x_of(self, value: int) -> float:
        return float(self._places([value])[0])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            # Taking hold of the handle must not nudge it where a pixel is many counts.
            if abs(event.position().x() - self.x_of(self.value())) > 2:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            values = self.stops or np.arange(self.minimum(), self.maximum() + 1)
            self.setValue(int(values[np.abs(self._places(values) - event.position().x()).argmin()]))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, unit = self.palette(), self.fontMetrics().height()
        accent = colours.color(
            QPalette.ColorRole.Highlight if self.isEnabled() else QPalette.ColorRole.Mid
        )
        left, right = self._ends()
        y = 0.95 * unit
        x = self.x_of(self.value())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for end, colour in ((right, colours.color(QPalette.ColorRole.Mid)), (x, accent)):
                painter.setPen(QPen(colour, 0.4 * unit, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(left, y), QPointF(end, y))
            painter.setPen(colours.color(QPalette.ColorRole.PlaceholderText))
            for middle, text in self._labels():
                room = QRectF(middle - 200, 1.8 * unit, 400, 1.2 * unit)
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)
            painter.setPen(QPen(accent, 0.2 * unit))
            painter.setBrush(accent if self.hasFocus() else colours.color(QPalette.ColorRole.Base))
            painter.drawEllipse(QPointF(x, y), 0.62 * unit, 0.62 * unit)

    def _labels(self) -> list[tuple[float, str]]:
        """The landmarks that have room, each with its middle."""
        low, high, metrics = self.minimum(), self.maximum(), self.fontMetrics()
        marks = self.landmarks or {n: f"{n:,}" for n in [low, *CountScale(high).landmarks()]}
        marks = {value: text for value, text in marks.items() if low <= value <= high}
        texts = list(marks.values())
        widths = np.array([metrics.horizontalAdvance(text) for text in texts])
        middles = self._places(list(marks)).clip(widths / 2, self.width() - widths / 2).tolist()
        spans = list(zip(middles, (widths + 0.4 * metrics.height()).tolist(), strict=True))
        return [(middles[n], texts[n]) for n in uncrowded(spans)]

    def _places(self, values: Sequence[int] | np.ndarray) -> np.ndarray:
        counts = np.append([self.minimum(), self.maximum()], values)
        left, right = self._ends()
        places = counts if self.even else CountScale(self.maximum()).place(counts)
        return left + (right - left) * (places[2:] - places[0]) / (places[1] - places[0] or 1)

    def _ends(self) -> tuple[float, float]:
        metrics, marks = self.fontMetrics(), self.landmarks or {}
        ends = (marks.get(end, "") for end in (self.minimum(), self.maximum()))
        margin = max(metrics.height(), *(metrics.horizontalAdvance(end) / 2 for end in ends))
        return margin, self.width() - margin
