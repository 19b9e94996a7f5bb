"""What a student has around a lesson: its name and contents, Back and Next, and the ways out."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from pcaviz.lessons.course import BUNDLED, sample_after
from pcaviz.text.wording import tr
from pcaviz.ui.controls.messages import Offers
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.widgets import button, label, layout_of, menu_item, row
from pcaviz.ui.documents.attempts import remember_attempt
from pcaviz.ui.documents.lessons import Lessons
from pcaviz.ui.window.clicker import Clicker
from pcaviz.ui.window.reading_foot import ReadingFoot
from pcaviz.ui.window.stage import Stage
from pcaviz.ui.window.status import FLASH_MS
from pcaviz.ui.window.summary import OUTCOMES, numbered
from pcaviz.workspace.attempt import Attempt
from pcaviz.workspace.snapshot import Snapshot

TURNING_KEYS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)
BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


@safe_overrides
class Reading(QObject):
    """Fills a bar above the stage and one below it while a lesson is read, and keeps the place."""

    def __init__(self, stage: Stage, lessons: Lessons, clicker: Clicker) -> None:
        super().__init__(stage)
        self._stage, self._lessons, self._files = stage, lessons, stage.files
        self._workspace = workspace = stage.updater.workspace
        self._last_read: Snapshot | None = None  # None unless the last change was in reading
        self._remembered: object = None
        self._tabbed_to: QObject | None = None
        self._contents = button(tr("Contents"), self._show_contents)
        self._title, self._news = label(kind="heading"), label(kind="quiet")
        self._title.setMinimumWidth(1)
        self._place = label(kind="quiet")
        self._news.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.head = row(
            self._contents,
            self._title,
            self._place,
            self._news,
            button(tr("Open your own data…"), self._files.ask_file, "link"),
            button(tr("Edit the lesson"), workspace.stop_reading, "link"),
            button(tr("Close the lesson"), lessons.close_lesson, "link"),
            spacing=14,
            kind="head",
        )
        layout_of(self.head).setStretch(3, 1)
        layout_of(self.head).setContentsMargins(16, 6, 12, 6)
        self.foot = ReadingFoot(clicker.press, stage.choose)
        layout_of(stage).insertWidget(0, self.head)
        layout_of(stage).addWidget(self.foot)
        self.head.hide()
        self.foot.hide()
        self._fade = QTimer(self, interval=FLASH_MS, singleShot=True)
        self._fade.timeout.connect(self._news.clear)
        self._files.messages.flashed.connect(self._flash)
        for queue in (self._files.opening, self._files.saver.queue):
            queue.changed.connect(self._tell_of_jobs)
        for part in (stage.canvas, stage.control.slider):
            part.installEventFilter(self)
        stage.updater.changed.connect(self._refresh)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let the figure or the slider keep the keys that turn pages, if Tab has led to it."""
        if isinstance(event, QFocusEvent) and event.gotFocus():
            self._tabbed_to = watched if event.reason() in BY_TAB else None
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            claims = self._workspace.reading and watched is self._tabbed_to
            if claims and event.key() in TURNING_KEYS:
                event.accept()
                return True
        return False

    def _refresh(self) -> None:
        """Bring the bars and the summary up to date, and store any progress."""
        now, updater = self._workspace.now, self._stage.updater
        before, reading = self._last_read, self._workspace.reading
        self._last_read = now if reading else None
        if before and not (reading and now.position == before.position):
            self._stage.control.stop()  # or Play would go on, in something else
        if reading != bool(before):
            self._move_slider(reading)
        if not (reading and now.attempt):
            if before:
                self._after_leaving(before)
            return
        self._title.setText(now.file.title or tr("Lesson"))
        place = tr("Scene {n} of {all}", n=now.attempt.position + 1, all=len(now.lesson))
        self._place.setText(tr("Summary") if now.at_summary else place)
        had_focus = self.foot.isAncestorOf(self._stage.window().focusWidget() or self.head)
        self.foot.follow(now, updater.current, updater.waiting)
        if now.at_summary and now is not before:
            self._stage.summary.fill(now, now.attempt, self._offers_at_end())
        if before is None or (had_focus and now.answered != before.answered):
            self.foot.next.setFocus()
        progress = now.file.digest, now.attempt, now.attempt.position, len(now.attempt.answers)
        if progress != self._remembered:
            self._remembered = progress
            remember_attempt(self._files.preferences, now)

    def _move_slider(self, reading: bool) -> None:
        """Put the slider between Back and Next, so that the slide keeps its size, or else back."""
        home = self.foot.middle if reading else self._stage.foot
        layout_of(home).insertWidget(0, self._stage.control, 1)
        self._stage.refresh()  # a widget is hidden when it moves

    def _after_leaving(self, last_read: Snapshot) -> None:
        """Give the figure the focus and, if the lesson has been closed, offer the way back."""
        now = self._workspace.now
        canvas = self._stage.canvas
        (canvas if canvas.isVisible() else self._stage).setFocus()
        if last_read.file.saved.for_reading and not (now.lesson or last_read.unsaved):
            go_back = partial(self._lessons.read_again, last_read)
            self._files.messages.offer(
                tr("You have left the lesson. Your place and your answers are kept."),
                {tr("Back to the lesson"): go_back, tr("Open a file…"): self._files.ask_file},
            )

    def _start_again(self) -> None:
        """Go to the first scene with no answers. Undo brings them back."""
        self._workspace.start_reading(Attempt())

    def _offers_at_end(self) -> Offers:
        """Return the summary's buttons: any next sample lesson, and starting again."""
        offers: Offers = {tr("Start again"): self._start_again}
        if key := sample_after(self._workspace.now.file.sample):
            text = tr("Next lesson: {title}", title=tr(BUNDLED[key]))
            return {text: partial(self._lessons.open_bundled, key), **offers}
        return offers

    def _show_contents(self) -> None:
        """Pop up the scenes, each with how its question went, and the summary."""
        now = self._workspace.now
        assert now.attempt
        outcomes = now.attempt.outcomes(now.lesson)
        menu = QMenu(self.head)
        menu.setObjectName("contents")
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        titles = [numbered(position, scene.title) for position, scene in enumerate(now.lesson)]
        for position, text in enumerate([*titles, tr("Summary")]):
            if outcomes.get(position, "open") != "open":
                text += f"\t{tr(OUTCOMES[outcomes[position]])}"
            item = menu_item(menu, text, partial(self._workspace.go_to, position))
            if position == now.attempt.position:
                font = menu.font()
                font.setBold(True)
                item.setFont(font)
                menu.setActiveAction(item)
        menu.addSeparator()
        menu_item(menu, tr("Start again"), self._start_again)
        menu.popup(self._contents.mapToGlobal(QPoint(0, self._contents.height() + 2)))

    def _flash(self, text: str) -> None:
        """Say for a moment what the status bar would, which is hidden."""
        self._news.setText(text)
        self._fade.start()

    def _tell_of_jobs(self) -> None:
        """Name any file that is being opened or saved."""
        if jobs := [*self._files.opening.jobs, *self._files.saver.queue.jobs]:
            self._fade.stop()
            self._news.setText(f"{jobs[0].text}…")
        elif not self._fade.isActive():
            self._news.clear()
