"""Small pictures of the scenes, drawn one at a time while nothing else is being worked out."""

from dataclasses import replace

from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from pcaviz.drawing.theme import THEMES
from pcaviz.lessons.lesson import Scene, TextSlide
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import results_of
from pcaviz.reports.paper import Paper
from pcaviz.ui.work.jobs import JobQueue
from pcaviz.ui.work.updater import ResultUpdater

SIZE = QSize(60, 40)
PAPER = Paper((3.3, 2.2), 60, wording=PageText(sentence=False, steps=False))
REST_MS = 250


class Thumbnails(QObject):
    drawn = Signal()

    def __init__(self, updater: ResultUpdater) -> None:
        super().__init__(updater)
        self._updater, self.queue = updater, JobQueue(self)
        self._icons: list[tuple[Scene, QIcon]] = []
        empty = QPixmap(SIZE)
        empty.fill(Qt.GlobalColor.transparent)
        self._empty = QIcon(empty)
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._draw_one)
        updater.changed.connect(self._postpone)
        updater.stopping.connect(self._stop)

    def of(self, scene: Scene) -> QIcon:
        """Return a scene's thumbnail, or a blank icon if it is not drawn yet."""
        return next((icon for drawn, icon in self._icons if _look_alike(drawn, scene)), self._empty)

    def _postpone(self) -> None:
        """Stop drawing, and start again once the window has been at rest for a moment."""
        self.queue.cancel()
        if self._icons or self._updater.workspace.now.lesson:
            self._rest.start()

    def _draw_one(self) -> None:
        """Draw the first missing thumbnail in the background, and then go on to the next."""
        workspace = self._updater.workspace
        lesson = workspace.now.lesson
        self._icons = [pair for pair in self._icons if any(_look_alike(pair[0], s) for s in lesson)]
        scene = next((scene for scene in lesson if self.of(scene) is self._empty), None)
        if self._updater.queue.jobs:
            self._rest.start()
        elif scene and workspace.editing:

            def keep(icon: QIcon) -> None:
                self._icons.append((scene, icon))
                self.drawn.emit()
                self._draw_one()

            self.queue.run(
                "",
                lambda: _picture(scene),
                lambda image: keep(_icon(image)),
                lambda _: keep(QIcon()),
            )

    def _stop(self) -> None:
        """Stop drawing for good, and wait for the thread to end."""
        self._rest.blockSignals(True)
        self._rest.stop()
        self.queue.cancel()
        self.queue.join()


def _look_alike(one: Scene, other: Scene) -> bool:
    """Tell whether two scenes can share a thumbnail."""
    if one.state is not other.state or one.question != other.question:
        return False
    return bool(one.state) or replace(one, notes="") == replace(other, notes="")


def _picture(scene: Scene) -> QImage:
    """Draw a scene small, as it first opens, so that it gives no answer away."""
    from pcaviz.export.figure_files import figure_image

    asked = replace(PAPER.wording, question=scene.question, answered=False)
    if state := scene.opening(answered=False):
        return figure_image(next(results_of(state)), replace(PAPER, wording=asked))
    words = replace(asked, title=scene.title, caption=scene.caption)
    return figure_image(TextSlide(scene.picture), replace(PAPER, wording=words))


def _icon(image: QImage) -> QIcon:
    """Shrink an image to an icon with a thin border."""
    smooth = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    picture = QPixmap.fromImage(image.scaled(SIZE * 2, *smooth))
    with QPainter(picture) as painter:
        painter.setPen(THEMES["light"].hex("faint"))
        painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
    return icon
