"""The list of a lesson's scenes, and the commands that change them."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QVBoxLayout, QWidget

from pcaviz.core.wording import tr
from pcaviz.model.lessons.lesson import Lesson, Scene, restored
from pcaviz.model.lessons.snapshot import with_scene
from pcaviz.model.lessons.workspace import Workspace
from pcaviz.model.state.views import VIEWS
from pcaviz.ui.controls.dialogs import ask
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.widgets import button, column, having, label, row, set_shown


@safe_overrides
class SceneList(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._listed: list[str] = []
        self.list = having(
            QListWidget(), objectName="scenes", accessibleName=tr("Scenes"), wordWrap=True
        )
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.currentRowChanged.connect(workspace.go_to)
        self.list.itemDoubleClicked.connect(self.edit_scene)
        self.list.model().rowsMoved.connect(self._dropped)
        choices = (
            button(tr("Update"), self.update_scene, "link"),
            button(tr("Put back"), self.put_back, "link"),
        )
        self._changed = column(
            label(tr("• Scene changed"), "quiet", wrap=True), row(*choices, None), spacing=0
        )
        self._changed.setContentsMargins(4, 0, 0, 0)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        add = button(tr("Add scene…"), self.add_scene)
        for part in (label(tr("Lesson"), "group"), self.list, self._changed, add):
            layout.addWidget(part)
        self._changed.hide()
        workspace.subscribe(self._refresh)

    def add_scene(self) -> None:
        now = self._workspace.now
        if now.state.content and (
            words := self._ask_words(tr("Add scene"), tr(VIEWS[now.state.view].title), "")
        ):
            lesson, place = now.lesson, len(now.lesson)
            if now.position is not None:  # its changes were made for the new scene
                kept = replace(lesson[now.position], changed=None)
                lesson, place = with_scene(lesson, now.position, kept), now.position + 1
            self._adopt((*lesson[:place], Scene.of(now.state, *words), *lesson[place:]), place)

    def edit_scene(self) -> None:
        now = self._workspace.now
        if now.position is not None:
            scene = now.lesson[now.position]
            if words := self._ask_words(tr("Rename scene"), scene.title, scene.caption):
                renamed = replace(scene, title=words[0], caption=words[1])
                self._change(with_scene(now.lesson, now.position, renamed), now.position)

    def update_scene(self) -> None:
        now = self._workspace.now
        if now.position is not None:
            scene = now.lesson[now.position]
            updated = replace(Scene.of(now.state, scene.title, scene.caption), panel=scene.panel)
            self._adopt(with_scene(now.lesson, now.position, updated), now.position)

    def put_back(self) -> None:
        now = self._workspace.now
        if scene := self._workspace.scene:
            state = restored(scene.state, now.state)
            self._workspace.record(replace(now, state=state, before_presenting=None))

    def delete_scene(self) -> None:
        now = self._workspace.now
        self._change(tuple(scene for n, scene in enumerate(now.lesson) if n != now.position), None)

    def move_scene(self, by: int) -> None:
        if (position := self._workspace.now.position) is not None:
            self._move(position, position + by)

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, lambda: self.list.scrollTo(self.list.currentIndex()))

    def _ask_words(self, heading: str, title: str, caption: str) -> tuple[str, str] | None:
        first = QLineEdit(title, maxLength=120)
        second = QPlainTextEdit(caption, tabChangesFocus=True)
        first.selectAll()
        second.setMinimumWidth(420)
        second.setMaximumHeight(110)
        if not ask(self, heading, {tr("Title"): first, tr("Caption"): second}, "OK"):
            return None
        return first.text().strip() or title, " ".join(second.toPlainText().split())

    def _move(self, source: int, target: int) -> None:
        now = self._workspace.now
        order = list(range(len(now.lesson)))
        if 0 <= target < len(order):
            order.insert(target, order.pop(source))
            position = None if now.position is None else order.index(now.position)
            self._change(tuple(now.lesson[n] for n in order), position)

    def _dropped(self, _parent: object, source: int, _end: int, _to: object, before: int) -> None:
        # The list is rebuilt by the change, which must wait until Qt has finished the drop.
        self._listed = []
        QTimer.singleShot(0, self, lambda: self._move(source, before - (before > source)))

    def _change(self, lesson: Lesson, position: int | None) -> None:
        self._workspace.record(replace(self._workspace.now, lesson=lesson, position=position))

    def _adopt(self, lesson: Lesson, position: int) -> None:
        """The scene at this position is now what is on the screen."""
        now = self._workspace.now
        self._workspace.record(
            replace(now, lesson=lesson, position=position, before_presenting=None)
        )

    def _refresh(self) -> None:
        now = self._workspace.now
        scenes = now.scenes
        texts = [f"{n + 1}. {s.title}{' •' * bool(s.changed)}" for n, s in enumerate(scenes)]
        with QSignalBlocker(self.list):
            if len(texts) != len(self._listed):
                self.list.clear()
                self.list.addItems(texts)
            elif texts != self._listed:  # in place, so that the list does not scroll
                for number, text in enumerate(texts):
                    self.list.item(number).setText(text)
            self._listed = texts
            self.list.setCurrentRow(-1 if now.position is None else now.position)
        set_shown(self._changed, now.position is not None and bool(scenes[now.position].changed))
