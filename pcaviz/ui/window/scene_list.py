"""The list of a lesson's scenes, and the commands that change them."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from pcaviz.lessons.bounds import MOST_STORED_LETTERS
from pcaviz.lessons.lesson import Lesson, Scene, on_show, restored
from pcaviz.lessons.panels import panel_letters
from pcaviz.lessons.titles import title_for
from pcaviz.text.wording import tr
from pcaviz.ui.controls.dialogs import ask
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.widgets import (
    button,
    column,
    label,
    layout_of,
    row,
    set_shown,
    with_properties,
)
from pcaviz.ui.window.thumbnails import SIZE, Thumbnails
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.snapshot import with_scene


@safe_overrides
class SceneList(QWidget):
    editing_asked, reading_asked = Signal(), Signal()

    def __init__(self, updater: ResultUpdater) -> None:
        super().__init__()
        self._updater = updater
        self._workspace = workspace = updater.workspace
        self.thumbnails = Thumbnails(updater)
        self.thumbnails.drawn.connect(self._refresh)
        self._listed: list[str] = []
        self.list = with_properties(
            QListWidget(), objectName="scenes", accessibleName=tr("Scenes"), wordWrap=True
        )
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.currentRowChanged.connect(workspace.go_to)
        self.list.itemDoubleClicked.connect(self.editing_asked)
        self.list.setIconSize(SIZE)
        # It takes the height that the list of views leaves, and asks for none while it is empty.
        self.list.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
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
        self._edit = button(tr("Edit"), self.editing_asked.emit, "link")
        read = button(tr("Read it"), self.reading_asked.emit, "link")
        read.setToolTip(tr("Go through the lesson as a student does"))
        self._heading = heading = row(
            label(tr("Scenes"), "group"), None, read, self._edit, spacing=0
        )
        for link in (read, self._edit):
            layout_of(heading).setAlignment(link, Qt.AlignmentFlag.AlignBottom)
        heading.hide()
        for part in (heading, self.list, self._changed, add):
            layout.addWidget(part, stretch=1 if part is self.list else 0)
        self._changed.hide()
        workspace.subscribe(self._refresh)

    def add_scene(self) -> None:
        """Ask for a title and caption, and add what is on show as a scene.

        If a text slide is on show, add another text slide.
        """
        now = self._workspace.now
        if now.shows_text_slide:
            self.add_text_slide()
        elif now.state.content:
            title = title_for(now.state, (scene.title for scene in now.lesson))
            words = self._ask_title_and_caption(title)
            if words is None:
                return
            lesson = now.lesson
            if now.position is not None:  # its changes were made for the new scene
                lesson = with_scene(
                    lesson, now.position, replace(lesson[now.position], changed=None)
                )
            lesson, place = self._with_inserted(lesson, Scene.of(now.state, *words))
            self._workspace.record(
                replace(self._workspace.now, lesson=lesson, position=place, before_presenting=None)
            )

    def add_text_slide(self) -> None:
        """Add a scene with no figure, and open the editor on it."""
        self._insert(Scene(tr("Title"), "", None))
        self.editing_asked.emit()

    def duplicate_scene(self) -> None:
        if (now := self._workspace.now).position is not None:
            self._insert(replace(now.scenes[now.position], panel=None))

    def update_scene(self) -> None:
        """Store the figure that is on show in the present scene."""
        now = self._workspace.now
        if now.position is not None and (scene := now.scene) and scene.state:
            state = now.state if now.answered else scene.at_question(now.state, answered=True)
            slider = self._updater.current.slider if self._updater.current else None
            if slider and state.get(slider.path) in scene.stops:  # Next took it there
                state = state.set(slider.path, scene.state.get(slider.path))
            updated = replace(scene, state=on_show(state), changed=None)
            if scene.panel and state.mode != scene.state.mode:  # its pane was in another tab
                updated = replace(updated, panel="")
            after = replace(now, state=state, before_presenting=None)
            lesson = with_scene(now.lesson, now.position, updated)
            self._workspace.record(replace(after, lesson=lesson).at_question(now.answered))

    def put_back(self) -> None:
        """Discard the changes to the present scene, and show it as it was stored."""
        now = self._workspace.now
        if now.scene and now.scene.state:
            back = replace(now, state=restored(now.scene.state, now.state), before_presenting=None)
            self._workspace.record(back.at_question(now.answered))

    def delete_scene(self) -> None:
        now = self._workspace.now
        self._record_lesson(
            tuple(scene for n, scene in enumerate(now.lesson) if n != now.position), None
        )

    def move_scene(self, by: int) -> None:
        """Move the present scene up (-1) or down (1) in the lesson."""
        if (position := self._workspace.now.position) is not None:
            self._move(position, position + by)

    def showEvent(self, event: QShowEvent) -> None:
        """Scroll to the present scene, once the list has its size."""
        QTimer.singleShot(0, self, lambda: self.list.scrollTo(self.list.currentIndex()))

    def _ask_title_and_caption(self, title: str) -> tuple[str, str] | None:
        """Return a new scene's title and caption, or None for Cancel. `title` is the default."""
        title_field, caption_field = (
            QLineEdit(title, maxLength=120),
            QPlainTextEdit(tabChangesFocus=True),
        )
        title_field.selectAll()
        caption_field.setMinimumWidth(420)
        caption_field.setMaximumHeight(110)
        if not ask(
            self,
            tr("Add scene"),
            {tr("Title"): title_field, tr("Caption"): caption_field},
            tr("OK"),
        ):
            return None
        return title_field.text().strip() or title, caption_field.toPlainText().strip()[
            :MOST_STORED_LETTERS
        ]

    def _with_inserted(self, lesson: Lesson, scene: Scene) -> tuple[Lesson, int]:
        """Return the lesson with a scene after the one on show, or at the end, and its position."""
        position = self._workspace.now.position
        place = len(lesson) if position is None else position + 1
        return (*lesson[:place], scene, *lesson[place:]), place

    def _insert(self, scene: Scene) -> None:
        """Add a scene and go to it, as one step to undo."""
        workspace, gesture = self._workspace, object()
        lesson, place = self._with_inserted(workspace.now.lesson, scene)
        workspace.record(replace(workspace.now, lesson=lesson), gesture)
        workspace.go_to(place, gesture)

    def _move(self, source: int, target: int) -> None:
        """Move the scene at `source` to `target`. The scene on show stays on show."""
        now = self._workspace.now
        order = list(range(len(now.lesson)))
        if 0 <= target < len(order):
            order.insert(target, order.pop(source))
            position = None if now.position is None else order.index(now.position)
            self._record_lesson(tuple(now.lesson[n] for n in order), position)

    def _dropped(self, _parent: object, source: int, _end: int, _to: object, before: int) -> None:
        """Reorder the lesson after a scene has been dragged in the list."""
        # The list is rebuilt by the change, which must wait until Qt has finished the drop.
        self._listed = []
        target = before - 1 if before > source else before
        QTimer.singleShot(0, self, lambda: self._move(source, target))

    def _record_lesson(self, lesson: Lesson, position: int | None) -> None:
        """Replace the lesson's scenes and the position among them, as one step to undo."""
        self._workspace.record(replace(self._workspace.now, lesson=lesson, position=position))

    def _refresh(self) -> None:
        """Bring the titles, the thumbnails and the buttons up to date with the lesson."""
        now = self._workspace.now
        scenes = now.scenes
        texts = [f"{n + 1}. {s.title}{' •' if s.changed else ''}" for n, s in enumerate(scenes)]
        for position, letter in panel_letters(scenes).items():
            texts[position] += "\n" + tr("Panel {letter}", letter=letter)
        with QSignalBlocker(self.list):
            if len(texts) != len(self._listed):
                self.list.clear()
                self.list.addItems(texts)
            elif texts != self._listed:  # in place, so that the list does not scroll
                for number, text in enumerate(texts):
                    self.list.item(number).setText(text)
            self._listed = texts
            for number, scene in enumerate(scenes):
                icon, item = self.thumbnails.of(scene), self.list.item(number)
                if item.icon().cacheKey() != icon.cacheKey():
                    item.setIcon(icon)
            self.list.setCurrentRow(-1 if now.position is None else now.position)
        set_shown(self._heading, bool(scenes))
        set_shown(self._edit, now.position is not None)
        set_shown(self._changed, now.position is not None and bool(scenes[now.position].changed))
