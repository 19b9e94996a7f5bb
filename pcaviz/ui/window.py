"""The main window, which puts the parts together."""

from functools import partial

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QButtonGroup, QMainWindow, QWidget

from pcaviz.io.samples import resource
from pcaviz.model.state import State
from pcaviz.model.views import VIEWS
from pcaviz.model.workspace import Workspace
from pcaviz.ui.director import Director
from pcaviz.ui.exports import Exports
from pcaviz.ui.files import Files
from pcaviz.ui.lessons import BUNDLED, Lessons
from pcaviz.ui.menus import install_menus
from pcaviz.ui.messages import Messages
from pcaviz.ui.overrides import safe_overrides
from pcaviz.ui.preferences import Preferences
from pcaviz.ui.presenting import Appearance
from pcaviz.ui.recovery import Recovery
from pcaviz.ui.scene_list import SceneList
from pcaviz.ui.stage import Stage
from pcaviz.ui.status import StatusBar
from pcaviz.ui.style import apply_font
from pcaviz.ui.watching import FileWatch
from pcaviz.ui.widgets import button, column, label, layout_of, row

NAVIGATION_WIDTH = 160
SIDE_WIDTH = 296
USUAL_SIZE = QSize(1440, 900)
TITLE_BAR = QSize(4, 32)


@safe_overrides
class Window(QMainWindow):
    def __init__(self, preferences: Preferences, state: State | None = None) -> None:
        apply_font()
        super().__init__()
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        self.setAcceptDrops(True)
        self.workspace, self.messages = Workspace(state), Messages()
        self.director = Director(self.workspace, self)
        self.files = Files(self, self.workspace, self.messages, preferences)
        self.exports = Exports(self.files, self.director)
        self.lessons = Lessons(self.files)
        self.scenes = SceneList(self.workspace)
        self.watch = FileWatch(self.files)
        self.recovery = Recovery(self.files, self.lessons)
        self.stage = Stage(self.director, self.files)
        layout_of(self.stage).insertWidget(0, self.recovery.bar)
        self.status = StatusBar(
            self.director,
            [self.files.opening, self.files.saving, self.director.lane],
            self.messages,
        )
        self.setStatusBar(self.status)
        navigation, side = self._navigation(), self._side()
        self.setCentralWidget(centre := row(navigation, self.stage, side, spacing=0))
        layout_of(centre).setStretch(1, 1)
        self.appearance = Appearance(
            self, self.stage, [navigation, side, self.menuBar(), self.status], preferences
        )
        install_menus(self)
        self._settled = self._asking = False
        self.director.changed.connect(self._refresh)
        if not self.restoreGeometry(preferences.get("geometry", QByteArray())):
            self.resize(USUAL_SIZE.boundedTo(self.screen().availableSize() - TITLE_BAR))
        self.director.refresh()
        self.stage.canvas.setFocus()

    def greet(self) -> None:
        """Offer back what a crash left or, on the first start, the sample lessons."""
        preferences = self.files.preferences
        if not self.recovery.offer() and not preferences.get("greeted", False):
            preferences.put("greeted", True)
            offers = {
                title: partial(self.lessons.open_bundled, key) for key, title in BUNDLED.items()
            }
            self.messages.offer(
                "Welcome. Start with a short lesson, and press Page Down for each next scene:",
                dict(offers),
            )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.files.can_open(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open_mime(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._settled:
            self._asking = True
            self.lessons.settle(self._settle)
            self._asking = False
        event.setAccepted(self._settled)
        if self._settled:
            self.files.preferences.put("geometry", self.appearance.geometry)
            self.stop_work()

    def stop_work(self) -> None:
        """Threads must end before their widgets do. A save that has begun is allowed to finish."""
        self.stage.control.stop()
        self.files.opening.cancel()
        self.director.stop()
        self.files.opening.join()
        self.files.saving.join()
        self.recovery.finish()

    def _settle(self) -> None:
        self._settled = True
        if not self._asking:  # the work has been saved in the meantime
            self.close()

    def _navigation(self) -> QWidget:
        self._views, parts, group = QButtonGroup(self), list[QWidget](), ""
        for number, (name, view) in enumerate(VIEWS.items()):
            if view.group != group:
                parts.append(label(group := view.group, "group"))
            parts.append(
                entry := button(view.title, partial(self.workspace.set, "view", name), "view")
            )
            entry.setCheckable(True)
            self._views.addButton(entry, number)
        navigation = column(*parts, self.scenes, margin=8, spacing=1, kind="navigation")
        navigation.setFixedWidth(NAVIGATION_WIDTH)
        return navigation

    def _side(self) -> QWidget:
        top = row(
            button("Save figure…", self.exports.save_figure),
            button("Copy", self.exports.copy_figure),
            button("Present", lambda: self.appearance.present(), "primary"),
        )
        top.setContentsMargins(12, 6, 12, 0)
        # The read-outs stay in sight, however many of the controls are unfolded.
        side = column(
            top, self.stage.controls, row(self.stage.readouts, margin=12), spacing=0, kind="side"
        )
        side.setFixedWidth(SIDE_WIDTH)
        return side

    def _refresh(self) -> None:
        self._views.button(list(VIEWS).index(self.workspace.state.view)).setChecked(True)
        title = f"{self.lessons.name}[*] – pcaviz" if self.lessons.name else "pcaviz[*]"
        # Each of these is a round trip to the window manager, too slow for every frame of a drag.
        if title != self.windowTitle():
            self.setWindowTitle(title)
        if (unsaved := self.workspace.now.unsaved) != self.isWindowModified():
            self.setWindowModified(unsaved)
