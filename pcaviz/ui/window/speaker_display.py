"""The lecturer's own display: the notes, the next step and the time."""

import time
from dataclasses import replace

from PySide6.QtCore import Qt, QTime, QTimer
from PySide6.QtGui import QImage, QPixmap, QScreen
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QSizePolicy, QVBoxLayout, QWidget

from pcaviz.lessons.lesson import TextSlide
from pcaviz.model.results.base import results_of
from pcaviz.model.results.slider import Slider
from pcaviz.reports.paper import Paper
from pcaviz.text.wording import tr
from pcaviz.ui.controls.widgets import column, label, layout_of, row, with_properties
from pcaviz.ui.window.place_mark import Place
from pcaviz.ui.work.jobs import JobQueue
from pcaviz.workspace.snapshot import Snapshot
from pcaviz.workspace.stepping import stepped

REST_MS = 150  # the next step is drawn only once the hall's figure has been left alone


class SpeakerDisplay(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Window)
        with_properties(self, windowTitle=tr("Speaker’s notes"), objectName="lectern")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.queue, self.began = JobQueue(self), time.monotonic()
        self._next: Snapshot | None = None
        self.heading, self.clock = label(kind="heading", wrap=True), label(kind="heading")
        self.notes = with_properties(
            QPlainTextEdit(readOnly=True), focusPolicy=Qt.FocusPolicy.NoFocus
        )
        self.coming, self.picture = label(kind="quiet", wrap=True), QLabel()
        self.picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.picture.setAlignment(Qt.AlignmentFlag.AlignTop)
        top, ahead = row(self.heading, self.clock), column(self.coming, self.picture)
        body, layout = row(self.notes, ahead, spacing=24), QVBoxLayout(self)
        for box, stretches in ((top, (1, 0)), (ahead, (0, 1)), (body, (1, 1))):
            for number, stretch in enumerate(stretches):
                layout_of(box).setStretch(number, stretch)
        layout.setContentsMargins(24, 24, 24, 24)
        layout.addWidget(top)
        layout.addWidget(body, 1)
        self._ticks, self._rest = QTimer(self, interval=500), QTimer(self, singleShot=True)
        self._ticks.timeout.connect(self._tell_time)
        self._rest.timeout.connect(self._draw_next)

    def open_on(self, screen: QScreen) -> None:
        """Fill a screen with this display, and keep its clock up to date."""
        self.setStyleSheet(f"* {{ font-size: {round(screen.size().height() / 32)}px; }}")
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()
        self._ticks.start()
        self._tell_time()

    def put_away(self) -> None:
        """Hide the display, and stop its timers and its drawing."""
        self._ticks.stop()
        self._rest.stop()
        self.queue.cancel()
        self.hide()

    def follow(self, now: Snapshot, slider: Slider | None) -> None:
        """Show the scene's title and notes, say what comes next, and schedule its preview."""
        scene = now.scene
        self.heading.setText(f"{Place.of(now, slider).text}   {scene.title}" if scene else "")
        if (notes := scene.notes if scene else "") != self.notes.toPlainText():
            self.notes.setPlainText(notes)
        self._next, coming = stepped(now, slider, 1), tr("Next: another step")
        if self._next and self._next.answered != now.answered:
            coming = tr("Next: the answer")
        elif not self._next and now.position is not None and now.lesson[now.position + 1 :]:
            later = now.lesson[now.position + 1]
            self._next = Snapshot(later.opening(answered=False) or now.state, (later,), 0)
            coming = tr("Next: {title}", title=later.title)
        if not self._next:
            coming = tr("This is the end.") if scene else ""
        self.coming.setText(coming)
        self.queue.cancel()
        self._rest.start(REST_MS)

    def _draw_next(self) -> None:
        """Draw in the background what Next will show."""
        from pcaviz.export.figure_files import figure_image

        def draw() -> QImage:
            assert coming and coming.scene
            shown = (
                next(results_of(coming.state))
                if coming.scene.state
                else TextSlide(coming.scene.picture)
            )
            return figure_image(shown, replace(paper, wording=coming.wording))

        def show(image: QImage) -> None:
            image.setDevicePixelRatio(ratio)
            self.picture.setPixmap(QPixmap.fromImage(image))

        coming, ratio = self._next, self.devicePixelRatioF()
        paper = Paper((7.2, 4.5), max(round(self.picture.width() * ratio / 7.2), 30))
        self.picture.clear()
        if coming:
            self.queue.run("", draw, show, lambda problem: self.picture.clear())

    def _tell_time(self) -> None:
        """Show how long the lecture has run, and the time of day."""
        minutes, seconds = divmod(int(time.monotonic() - self.began), 60)
        now = self.locale().toString(QTime.currentTime(), self.locale().FormatType.ShortFormat)
        spent = f"{minutes}:{seconds:02}"
        self.clock.setText(tr("{spent} so far · {time}", spent=spent, time=now))
