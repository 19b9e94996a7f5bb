"""The wide slider under a figure. Its value is the count itself, but small counts get more room."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QSizePolicy, QSlider

from pcaviz.drawing.axes import CountScale, uncrowded
from pcaviz.text.wording import fixed
from pcaviz.ui.controls.overrides import safe_overrides


@safe_overrides
class WideSlider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.landmarks: dict[int, str] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.even = self.quiet = False

    def set_quiet(self, quiet: bool) -> None:
        """Make the slider slim, unlabelled and grey until the pointer comes to it, or as usual."""
        self.quiet = quiet
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(200, round((1.3 if self.quiet else 3) * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(80, self.sizeHint().height())

    def x_of(self, value: int) -> float:
        """Return the horizontal position of a value, in pixels."""
        return float(self._track.places[value - self.minimum()])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Begin a drag, with the handle jumping to the pointer."""
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            # Taking hold of the handle must not nudge it where a pixel is many counts.
            if abs(event.position().x() - self.x_of(self.value())) > 2:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """In a drag, take the value that is nearest to the pointer."""
        if self.isSliderDown():
            gaps = np.abs(self._track.places - event.position().x())
            self.setValue(self.minimum() + int(gaps.argmin()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, roles, unit = self.palette(), QPalette.ColorRole, self.fontMetrics().height()
        in_use = not self.quiet or self.underMouse() or self.isSliderDown()
        accent = colours.color(roles.Highlight if self.isEnabled() and in_use else roles.Mid)
        track, x = self._track, self.x_of(self.value())
        y, weight = (self.height() / 2, 0.45 * unit) if self.quiet else (0.95 * unit, unit)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            thickness = (0.4 if in_use else 0.2) * weight
            for end, colour in ((track.right, colours.color(roles.Mid)), (x, accent)):
                painter.setPen(QPen(colour, thickness, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(track.left, y), QPointF(end, y))
            painter.setPen(colours.color(roles.PlaceholderText))
            for middle, text in () if self.quiet else track.labels:
                room = QRectF(middle - 200, 1.8 * unit, 400, 1.2 * unit)
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)
            painter.setPen(QPen(accent, 0.2 * weight))
            painter.setBrush(accent if self.hasFocus() else colours.color(roles.Base))
            painter.drawEllipse(QPointF(x, y), 0.62 * weight, 0.62 * weight)

    @property
    def _track(self) -> "Track":
        """Return the cached Track for the present range, landmarks, width and font."""
        marks = () if self.quiet else tuple((self.landmarks or {}).items())
        font = self.font().toString()
        return _track_of(self.minimum(), self.maximum(), marks, self.even, self.width(), font)


class Track:
    """The pixel position of each value of a slider, and of each landmark's label that has room."""

    def __init__(
        self,
        low: int,
        high: int,
        marks: tuple[tuple[int, str], ...],
        even: bool,
        width: int,
        font: str,
    ) -> None:
        face = QFont()
        face.fromString(font)
        metrics, scale = QFontMetrics(face), CountScale(high)
        names = dict(marks) or {n: fixed(n) for n in [low, *scale.landmarks()]}
        names = {value: text for value, text in names.items() if low <= value <= high}
        widths = {value: metrics.horizontalAdvance(text) for value, text in names.items()}
        self.left = max(metrics.height(), widths.get(low, 0) / 2, widths.get(high, 0) / 2)
        self.right = width - self.left
        values = np.arange(low, high + 1)
        places = values - low if even else scale.place(values) - scale.place(low)
        self.places = self.left + (self.right - self.left) * places / (places[-1] or 1)
        spans = [
            (
                min(max(self.places[value - low], room / 2), width - room / 2),
                room + 0.4 * metrics.height(),
            )
            for value, room in widths.items()
        ]
        self.labels = [(spans[n][0], list(names.values())[n]) for n in uncrowded(spans)]


_track_of = lru_cache(maxsize=16)(Track)
