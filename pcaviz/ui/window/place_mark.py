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
    scene: int = 0
    scenes: int = 0
    share: float = 0  # of the scene's steps that have been shown

    @classmethod
    def of(cls, now: Snapshot, slider: Slider | None) -> "Place":
        if now.position is None or not (scene := now.scene):
            return cls()
        stops, asks = stops_of(scene, slider), bool(scene.question)
        done = 1 + place_among(stops, slider.value if slider else 0) + asks
        steps = max(len(stops), 1) + asks
        return cls(
            now.position, len(now.lesson), min(done if now.answered >= asks else 1, steps) / steps
        )

    @property
    def text(self) -> str:
        if (self.scene + 1, self.share) == (self.scenes, 1):
            return tr("{n} / {all} · End", n=self.scene + 1, all=self.scenes)
        return f"{self.scene + 1} / {self.scenes}" * bool(self.scenes)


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
