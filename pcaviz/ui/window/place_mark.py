"""A thin line under a presented scene, which shows the place in the lesson."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from pcaviz.lessons.steps import place_among, stops_of
from pcaviz.model.results.slider import Slider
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
        return QSize(200, round(1.25 * self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw a bar for each scene, filled as far as it has been shown, and the place in words."""
        place, unit, roles = self.place, self.fontMetrics().height(), QPalette.ColorRole
        widest = self.fontMetrics().horizontalAdvance(Place(place.scenes - 1, place.scenes, 1).text)
        each = (self.width() - widest - 2.4 * unit) / max(place.scenes, 1)
        with QPainter(self) as painter:
            for number in range(place.scenes):
                bar = QRectF(
                    0.8 * unit + number * each,
                    0.5 * unit,
                    each - min(0.25 * unit, each / 4),
                    0.16 * unit,
                )
                painter.fillRect(bar, self.palette().color(roles.Mid))
                bar.setWidth(bar.width() * min(max(place.scene + place.share - number, 0), 1))
                painter.fillRect(bar, self.palette().color(roles.Highlight))
            painter.setPen(self.palette().color(roles.PlaceholderText))
            words = QRectF(0, 0, self.width() - 0.8 * unit, self.height() - 0.1 * unit)
            painter.drawText(
                words, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, place.text
            )
