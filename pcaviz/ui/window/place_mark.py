"""A small mark at the foot of a presented scene, which shows the place in the lesson."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from pcaviz.lessons.steps import place_among, stops_of
from pcaviz.model.results.slider import Slider
from pcaviz.pages.slide import SLIDE_MARGIN
from pcaviz.text.wording import tr
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.workspace.snapshot import Snapshot


@dataclass(frozen=True)
class Place:
    """How far a lesson has got."""

    scene: int = 0  # the one on show, counted from 0
    scenes: int = 0  # in the lesson; 0 if no scene is on show
    share: float = 0  # of the scene's steps that have been shown

    @classmethod
    def of(cls, now: Snapshot, slider: Slider | None) -> "Place":
        """Return the place of the scene on show, given the position of its main slider."""
        if now.position is None or not (scene := now.scene):
            return cls()
        stops = stops_of(scene, slider)
        steps = max(len(stops), 1)
        done = 1 + place_among(stops, slider.value if slider else 0)
        if scene.question:  # asking it is a step before all the others
            steps += 1
            done = done + 1 if now.answered else 1
        if now.lines_held is not None:  # and so is each line that builds
            steps += scene.later_lines
            done += scene.later_lines - now.lines_held
        return cls(now.position, len(now.lesson), min(done, steps) / steps)

    @property
    def text(self) -> str:
        """Return the place in words, such as "3 / 12"."""
        if (self.scene + 1, self.share) == (self.scenes, 1):
            return tr("{n} / {all} · End", n=self.scene + 1, all=self.scenes)
        return f"{self.scene + 1} / {self.scenes}" if self.scenes else ""


@safe_overrides
class PlaceMark(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Place in the lesson"))
        self.place = Place()
        self.hide()

    def show_place(self, place: Place) -> None:
        if place != self.place:
            self.place = place
            self.setAccessibleDescription(place.text)
            self.setVisible(bool(place.scenes))
            self.update()

    def sizeHint(self) -> QSize:
        unit = self.fontMetrics().height()
        return QSize(round(11 * unit), round(1.7 * unit))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the place in words at the right, after a short line that fills as it goes on."""
        place, unit, roles = self.place, self.fontMetrics().height(), QPalette.ColorRole
        words = QRectF(self.rect()).adjusted(0, 0, -SLIDE_MARGIN * self.window().width(), 0)
        widest = self.fontMetrics().horizontalAdvance(place.text)
        line = QRectF(words.right() - widest - 4 * unit, 0, 3.5 * unit, 0.09 * unit)
        line.moveTop(words.center().y())
        with QPainter(self) as painter:
            painter.fillRect(line, self.palette().color(roles.Mid))
            line.setWidth(line.width() * (place.scene + place.share) / max(place.scenes, 1))
            painter.fillRect(line, self.palette().color(roles.PlaceholderText))
            painter.setPen(self.palette().color(roles.PlaceholderText))
            painter.drawText(
                words, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, place.text
            )
