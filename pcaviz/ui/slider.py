"""The wide slider under a figure. Its value is the count itself, but small counts get more room."""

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
        self.even = False

    def sizeHint(self) -> QSize:
        return QSize(200, round(3 * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(80, self.sizeHint().height())

    def x_of(self, value: int) -> float:
        counts, (left, right) = np.array([self.minimum(), self.maximum(), value]), self._ends()
        low, high, place = (
            counts if self.even else CountScale(self.maximum()).place(counts)
        ).tolist()
        return left + (right - left) * (place - low) / ((high - low) or 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            # Taking hold of the handle must not nudge it where a pixel is many counts.
            if abs(event.position().x() - self.x_of(self.value())) > 2:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            x = event.position().x()
            low, high = self.minimum(), self.maximum()
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if self.x_of(middle) <= x else (low, middle)
            self.setValue(min(low, high, key=lambda value: abs(self.x_of(value) - x)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, unit = self.palette(), self.fontMetrics().height()
        accent = colours.color(
            QPalette.ColorRole.Highlight if self.isEnabled() else QPalette.ColorRole.Mid
        )
        (left, right), y, x = self._ends(), 0.95 * unit, self.x_of(self.value())
        marks = self.landmarks or {
            n: f"{n:,}" for n in [self.minimum(), *CountScale(self.maximum()).landmarks()]
        }
        labels = [
            (self.x_of(n), text)
            for n, text in marks.items()
            if self.minimum() <= n <= self.maximum()
        ]
        widths = [self.fontMetrics().horizontalAdvance(text) for _, text in labels]
        middles = [
            min(max(at, w / 2), self.width() - w / 2)
            for (at, _), w in zip(labels, widths, strict=True)
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for end, colour in ((right, colours.color(QPalette.ColorRole.Mid)), (x, accent)):
                painter.setPen(QPen(colour, 0.4 * unit, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(left, y), QPointF(end, y))
            painter.setPen(colours.color(QPalette.ColorRole.PlaceholderText))
            for n in uncrowded(
                [(at, w + 0.4 * unit) for at, w in zip(middles, widths, strict=True)]
            ):
                painter.drawText(
                    QRectF(middles[n] - 200, 1.8 * unit, 400, 1.2 * unit),
                    Qt.AlignmentFlag.AlignCenter,
                    labels[n][1],
                )
            painter.setPen(QPen(accent, 0.2 * unit))
            painter.setBrush(accent if self.hasFocus() else colours.color(QPalette.ColorRole.Base))
            painter.drawEllipse(QPointF(x, y), 0.62 * unit, 0.62 * unit)

    def _ends(self) -> tuple[float, float]:
        ends = [(self.landmarks or {}).get(end, "") for end in (self.minimum(), self.maximum())]
        margin = max(
            self.fontMetrics().height(),
            *(self.fontMetrics().horizontalAdvance(end) / 2 for end in ends),
        )
        return margin, self.width() - margin
