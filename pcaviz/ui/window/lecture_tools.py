"""What a lecture has besides the figure: a clicker, a blank screen and the lecturer's display."""

import time

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QWidget

from pcaviz.text.wording import tr
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.widgets import layout_of, with_properties
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.window.clicker import Clicker
from pcaviz.ui.window.place_mark import Place, PlaceMark
from pcaviz.ui.window.presenting import Appearance
from pcaviz.ui.window.speaker_display import SpeakerDisplay
from pcaviz.ui.window.stage import Stage


@safe_overrides
class LectureTools(QObject):
    def __init__(
        self, window: QWidget, stage: Stage, appearance: Appearance, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._stage, self._appearance, self._preferences = (
            window,
            stage,
            appearance,
            preferences,
        )
        self._workspace, self.clicker = stage.updater.workspace, Clicker(stage)
        self.mark = PlaceMark()
        layout_of(stage.foot).addWidget(self.mark, 1)
        appearance.sized.append(self.mark)
        self.blank = with_properties(
            QWidget(window), accessibleName=tr("Blank screen"), visible=False
        )
        self.blank.setStyleSheet("background: black")
        self.blank.setCursor(Qt.CursorShape.BlankCursor)
        self.speaker_display: SpeakerDisplay | None = None
        stage.control.reduced_motion = preferences.get("reduced_motion", False)
        for watched in (window, self.blank):
            watched.installEventFilter(self)
        stage.updater.changed.connect(self._show_progress)
        stage.updater.stopping.connect(self._stop)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        for changed in (application.screenRemoved, application.screenAdded):
            changed.connect(self._displays_changed, Qt.ConnectionType.QueuedConnection)

    def present(self, screen: QScreen | None = None, from_start: bool = False) -> None:
        """Start presenting, on `screen` if it is given. A lesson's notes open on another display.

        The main display is taken to be the lecturer's, so that notes do not open in front of a
        class. A talk that resumes straight after a stop keeps the pen's marks.
        """
        starting, main = not self._stage.presenting, QApplication.primaryScreen()
        others = [other for other in QApplication.screens() if other is not main]
        usual = others[0] if others and self._workspace.now.lesson else None
        if starting and (from_start or not self._workspace.interrupted):
            self._stage.pen.wipe_all()
        shown_on = self._appearance.present(screen, usual)
        if starting and from_start:  # a clicker's stray F5 does not restart a talk
            self._workspace.go_to(0)
        self.blank.hide()
        speaker_screen = next((other for other in (main, *others) if other is not shown_on), None)
        if speaker_screen and self._workspace.now.lesson:
            self._open_speaker_display(speaker_screen, starting)
        elif self.speaker_display:
            self.speaker_display.put_away()

    def leave(self) -> None:
        """Stop presenting, and put away the pen, the blank screen and the speaker's display."""
        self.blank.hide()
        self._stage.pen.put_away()
        if self.speaker_display:
            self.speaker_display.put_away()
        self._appearance.leave()

    def step(self, by: int) -> None:
        """Go one step forward (1) or back (-1). On a blank screen, only bring the figure back."""
        if self.blank.isVisible():
            self.blank.hide()
        else:
            self.clicker.press(by)

    def toggle_blank(self) -> None:
        self.blank.setGeometry(self._window.rect())
        self.blank.setVisible(not self.blank.isVisible())
        self.blank.raise_()

    def toggle_motion(self) -> None:
        """Switch reduced motion on or off, and remember it."""
        control = self._stage.control
        control.reduced_motion = not control.reduced_motion
        self._preferences.put("reduced_motion", control.reduced_motion)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep the blank screen the size of the window, and hide it at a click."""
        if event.type() == QEvent.Type.Resize and watched is self._window:
            self.blank.setGeometry(self._window.rect())
        elif event.type() == QEvent.Type.MouseButtonPress and watched is self.blank:
            self.blank.hide()
        return False

    def _open_speaker_display(self, screen: QScreen, starting: bool) -> None:
        """Show the notes on `screen`. Starting at the first scene also resets their clock."""
        if self.speaker_display is None:
            self.speaker_display = SpeakerDisplay(self._window)
            # With the window's actions, the keys work on either display.
            self.speaker_display.addActions(self._window.actions())
        if starting and not self._workspace.now.position:  # later on, the lecture is being resumed
            self.speaker_display.began = time.monotonic()
        self.speaker_display.open_on(screen)
        self._show_progress()

    def _displays_changed(self) -> None:
        """Choose the displays again, if one is plugged in or removed during a lecture."""
        if self._stage.presenting:
            blank = self.blank.isVisible()
            self.present()
            self.blank.setVisible(blank)

    def _show_progress(self) -> None:
        """Update the mark of the place in the lesson, and the speaker's display."""
        now, slider = self._workspace.now, self.clicker.slider
        if not (self._stage.updater.waiting and now.position == self.mark.place.scene):
            self.mark.show_place(Place.of(now, slider) if self._stage.presenting else Place())
        if self.speaker_display and self.speaker_display.isVisible():
            self.speaker_display.follow(now, slider)

    def _stop(self) -> None:
        """Close the speaker's display, and wait for its thread to end."""
        if self.speaker_display:
            self.speaker_display.put_away()
            self.speaker_display.queue.join()
