"""The main window, which puts the parts together."""

from functools import partial

from PySide6.QtCore import QByteArray, QSize, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from pcaviz.io.bundled import resource
from pcaviz.lessons.course import BUNDLED, FOR_BEGINNERS
from pcaviz.text.wording import tr
from pcaviz.ui.controls.messages import Messages
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.style import apply_font
from pcaviz.ui.controls.widgets import button, column, layout_of, row
from pcaviz.ui.documents.exports import Exports
from pcaviz.ui.documents.files import Files
from pcaviz.ui.documents.lessons import Lessons
from pcaviz.ui.documents.pasting import can_open, open_mime
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.documents.recovery import Recovery
from pcaviz.ui.documents.scene_clipboard import CopyKey
from pcaviz.ui.documents.set_aside import announce_set_aside
from pcaviz.ui.documents.watching import FileWatch
from pcaviz.ui.window.commands import install_menus
from pcaviz.ui.window.lecture_tools import LectureTools
from pcaviz.ui.window.menus import copy_shown, declare_menus
from pcaviz.ui.window.navigation import Navigation
from pcaviz.ui.window.presenting import Appearance
from pcaviz.ui.window.reading import Reading
from pcaviz.ui.window.scene_editor import SceneEditor
from pcaviz.ui.window.scene_list import SceneList
from pcaviz.ui.window.stage import Stage
from pcaviz.ui.window.status import StatusBar
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.workspace import Workspace

SIDE_WIDTH = 296
EDITOR_WIDTH = 420  # at the least, so that a formula fits on a line
USUAL_SIZE = QSize(1440, 900)
TITLE_BAR = QSize(4, 32)


@safe_overrides
class Window(QMainWindow):
    language_asked, closed = Signal(str), Signal()

    def __init__(self, preferences: Preferences, workspace: Workspace) -> None:
        apply_font()
        super().__init__()
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        self.setAcceptDrops(True)
        self.workspace, self.messages = workspace, Messages()
        self.updater = ResultUpdater(self.workspace, self)
        self.files = Files(self, self.workspace, self.messages, preferences)
        announce_set_aside(self.workspace, self.messages)
        self.exports = Exports(self.files.saver, self.updater)
        self.lessons = Lessons(self.files)
        self.scenes = SceneList(self.updater)
        CopyKey(self.scenes.list, self.files)
        self.editor = SceneEditor(self.updater, self.files)
        self.scenes.editing_asked.connect(self._edit_scene)
        self.watch = FileWatch(self.files)
        self.recovery = Recovery(self.files, self.lessons)
        self.stage = Stage(self.updater, self.files)
        layout_of(self.stage).insertWidget(0, self.recovery.bar)
        self.status = StatusBar(
            self.updater,
            [self.files.opening, self.files.saver.queue, self.updater.queue],
            self.messages,
        )
        self.setStatusBar(self.status)
        self.navigation = navigation = Navigation(workspace, self.stage.go_to, self.scenes)
        side = self._build_side()
        centre = row(navigation, self.stage, side, spacing=0)
        self.setCentralWidget(centre)
        layout_of(centre).setStretch(1, 1)
        self.appearance = Appearance(self, self.stage, [navigation, side, self.status], preferences)
        self.lecture_tools = LectureTools(self, self.stage, self.appearance, preferences)
        self.reading = Reading(self.stage, self.lessons, self.lecture_tools.clicker)
        self.appearance.reading_bars = [self.reading.head, self.reading.foot]
        self.appearance.sized += self.appearance.reading_bars
        self.scenes.reading_asked.connect(self.lessons.read)
        menus = declare_menus(
            self,
            self.lessons,
            self.scenes,
            self.exports,
            self.stage,
            self.appearance,
            self.lecture_tools,
            self.language_asked.emit,
        )
        self.updater.changed.connect(install_menus(self, menus, self.scenes.list, self.workspace))
        self._may_close = self._asking = False
        self.updater.changed.connect(self._refresh)
        if not self.restoreGeometry(preferences.get("geometry", QByteArray())):
            self.resize(USUAL_SIZE.boundedTo(self.screen().availableSize() - TITLE_BAR))
        self.stage.canvas.setFocus()
        self.updater.refresh()

    def greet(self) -> None:
        """Offer back what a crash left or, on the first start, the sample lessons."""
        preferences = self.files.preferences
        if not (
            self.recovery.offer() or self.messages.isVisible() or preferences.get("greeted", False)
        ):
            preferences.put("greeted", True)
            offers = {
                tr(BUNDLED[key]): partial(self.lessons.open_bundled, key) for key in FOR_BEGINNERS
            }
            self.messages.offer(
                tr("Welcome. Take a short lesson, or open your own data:"),
                {**offers, tr("Open a file…"): self.files.ask_file},
                urging=True,
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Fit the size of the text to the window."""
        super().resizeEvent(event)
        self.appearance.fit_text_to_window(event.size())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Accept a drag of anything that can be opened."""
        if can_open(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """Open what was dropped."""
        open_mime(self.files, event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        """Close only once unsaved work has been saved or given up."""
        if not self._may_close:
            self._asking = True
            self.lessons.settle(self._allow_close)
            self._asking = False
        event.setAccepted(self._may_close)
        if self._may_close:
            self.hand_over()
            self.closed.emit()

    def hand_over(self) -> None:
        """Save the window's geometry, stop its work and unhook it from the workspace.

        A later window can then take its place.
        """
        self.files.preferences.put("geometry", self.appearance.geometry)
        self.stop_work()
        self.workspace.forget_listeners()

    def stop_work(self) -> None:
        """End the background threads, which must not outlive their widgets.

        A save that has begun is allowed to finish.
        """
        self.stage.control.stop()
        self.watch.stop()
        self.files.opening.cancel()
        self.updater.stop()
        self.files.opening.join()
        self.files.saver.queue.join()
        self.files.saver.queue.cancel()  # or a late result could open a dialog on a closed window
        self.recovery.finish()

    def _edit_scene(self) -> None:
        self.workspace.stop_reading()
        self.editor.open()

    def _allow_close(self) -> None:
        """Let the window close, and close it now if it was waiting for a save."""
        self._may_close = True
        if not self._asking:  # the work has been saved in the meantime
            self.close()

    def _build_side(self) -> QWidget:
        """Build the right column: three buttons over the view's controls or the scene editor."""
        save = button(tr("Save figure…"), self.exports.save_figure)
        copy = button(tr("Copy"), partial(copy_shown, self.stage, self.exports))
        top = row(
            save,
            copy,
            button(tr("Present"), lambda: self.lecture_tools.present(), "primary"),
        )
        top.setContentsMargins(12, 6, 12, 0)
        # The read-outs stay in sight, however many of the controls are unfolded.
        foot = column(self.stage.readouts, self.stage.switch.widget, margin=12, spacing=8)
        usual = column(self.stage.controls, foot, spacing=0)
        side = column(top, usual, self.editor, spacing=0, kind="side")
        self.editor.toggled.connect(lambda: usual.setVisible(self.editor.isHidden()))
        for entry in (save, copy):
            self.updater.changed.connect(
                lambda entry=entry: entry.setEnabled(not self.workspace.now.shows_text_slide)
            )

        widest = SIDE_WIDTH

        def make_room() -> None:
            """Fit the column to the editor, or to the widest controls that it has yet held."""
            nonlocal widest
            controls = self.stage.controls
            inner = controls.widget() or controls
            needed = inner.minimumSizeHint() + controls.verticalScrollBar().sizeHint()
            widest = max(widest, needed.width(), side.minimumSizeHint().width())
            for_editor = 0 if self.editor.isHidden() else max(self.width() // 3, EDITOR_WIDTH)
            side.setFixedWidth(max(widest, for_editor))

        side.setFixedWidth(widest)
        self.editor.toggled.connect(make_room)
        self.updater.changed.connect(make_room)
        self.stage.controls.horizontalScrollBar().rangeChanged.connect(make_room)
        return side

    def _refresh(self) -> None:
        """Update the list of views, and the title with its mark for unsaved work."""
        self.navigation.refresh()
        name = self.workspace.now.file.title
        title = f"{name}[*] – pcaviz" if name else "pcaviz[*]"
        # Each of these is a round trip to the window manager, too slow for every frame of a drag.
        if title != self.windowTitle():
            self.setWindowTitle(title)
        if (unsaved := self.workspace.now.unsaved) != self.isWindowModified():
            self.setWindowModified(unsaved)
