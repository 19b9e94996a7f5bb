"""The lesson: its list of scenes, and opening and saving it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QMessageBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from pcaviz.core.wording import listed, shortened
from pcaviz.io.samples import resource
from pcaviz.model.lesson import Lesson, Slide, unkept_work, with_unkept_work
from pcaviz.model.lesson_file import ENDING, read_lesson, save_lesson
from pcaviz.model.views import VIEWS
from pcaviz.model.workspace import Moment
from pcaviz.ui.dialogs import ask
from pcaviz.ui.files import Files
from pcaviz.ui.overrides import safe_overrides
from pcaviz.ui.widgets import button, having, label

BUNDLED = {
    "plane": "PCA in two dimensions",
    "digits": "Compressing digits",
    "colours": "K-means and colours",
}
Answer = QMessageBox.StandardButton


@safe_overrides
class Lessons(QWidget):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self._files, self._workspace = files, files.workspace
        self.path: Path | None = None
        self._saved: Lesson = ()
        self._listed: Lesson = ()
        self._opening: object = None
        self.list = having(
            QListWidget(), objectName="scenes", accessibleName="Scenes", wordWrap=True
        )
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.currentRowChanged.connect(self._workspace.go_to)
        self.list.itemDoubleClicked.connect(self.edit_scene)
        self.list.model().rowsMoved.connect(self._dropped)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for part in (label("Lesson", "group"), self.list, button("Add scene…", self.add_scene)):
            layout.addWidget(part)
        self._workspace.subscribe(self._refresh)
        files.lesson_asked.connect(self.open)

    @property
    def whole(self) -> Lesson:
        """All the work that a save must keep."""
        return with_unkept_work(self._workspace.state, self._workspace.now.lesson)

    @property
    def unsaved(self) -> bool:
        return bool(whole := self.whole) and whole != self._saved

    def add_scene(self) -> None:
        now = self._workspace.now
        if now.state.content and (
            words := self._ask_words("Add scene", VIEWS[now.state.view].title, "")
        ):
            place = len(now.lesson) if now.position is None else now.position + 1
            slide = Slide.of(now.state, *words)
            self._change((*now.lesson[:place], slide, *now.lesson[place:]), place)

    def edit_scene(self) -> None:
        if (slide := self._workspace.slide) and (
            words := self._ask_words("Rename scene", slide.title, slide.caption)
        ):
            self._replace(replace(slide, title=words[0], caption=words[1]))

    def update_scene(self) -> None:
        if slide := self._workspace.slide:
            self._replace(Slide.of(self._workspace.state, slide.title, slide.caption))

    def delete_scene(self) -> None:
        now = self._workspace.now
        self._change(tuple(slide for n, slide in enumerate(now.lesson) if n != now.position), None)

    def move_scene(self, by: int) -> None:
        if (position := self._workspace.now.position) is not None:
            self._move(position, position + by)

    def open(self, path: Path, own: bool = True, then: Callable[[], object] | None = None) -> None:
        """Only the user's `own` file is saved back to. With `then`, the work counts as unsaved."""

        def opened(lesson: Lesson) -> None:
            self.path = path if own else None
            self._saved = () if then else lesson
            self._files.messages.hide()
            self._opening, state = object(), self._workspace.state
            state = lesson[0].restored(state) if lesson else state
            self._workspace.record(Moment(state, lesson, 0 if lesson else None, self._opening))
            if own:
                self._files.preferences.remember(path)
            if then:
                then()

        def read() -> None:
            self._files.opening.cancel()
            self._files.opening.run(
                "Opening the lesson",
                lambda: read_lesson(path),
                opened,
                self._files.messages.complain,
            )

        self._settle_scenes(read)

    def open_bundled(self, key: str) -> None:
        self.open(resource(f"lessons/{key}{ENDING}"), own=False)

    def close_lesson(self) -> None:
        def close() -> None:
            self.path, self._saved = None, ()
            self._workspace.record(Moment(self._workspace.state, opening=object()))

        self._settle_scenes(close)

    def save(self, rename: bool = False, then: Callable[[], object] | None = None) -> None:
        """Work that no scene holds is added only after asking, or if there are no scenes."""
        state = self._workspace.state
        if not self.whole and not state.content:
            return
        lesson = self.whole if then else self._workspace.now.lesson or self.whole
        lesson = lesson or (Slide.of(state, VIEWS[state.view].title),)
        # After an Undo back into another lesson, the file is no longer this lesson's.
        path = self.path if self._workspace.now.opening is self._opening else None
        if rename or path is None:
            name = path.stem if path else "lesson"
            path = self._files.preferences.ask_save(
                self, "Save lesson", name, {ENDING[1:]: "pcaviz lesson"}
            )
        if path is None:
            return
        self._change(lesson, self._workspace.now.position)
        opening = self._workspace.now.opening

        def saved() -> None:
            self.path, self._saved, self._opening = path, lesson, opening
            self._files.preferences.remember(path)
            self._workspace.amend(self._workspace.state)  # the title and the recovery copy follow
            if then:
                then()

        self._files.save(path, lambda path: save_lesson(path, lesson), saved)

    def settle(self, then: Callable[[], object]) -> None:
        """Go on only once unsaved work has been saved or given up."""
        answer = Answer.Discard
        if self.unsaved:
            now = self._workspace.now
            names = [
                f"“{shortened(data.table.name)}”" for data in unkept_work(now.state, now.lesson)
            ]
            text = "The lesson has changes that are not saved. Save it?"
            if names:
                text = (
                    f"What you edited or pasted in {listed(names)} is not saved. Save it as a"
                    " scene of a lesson?"
                )
            text = text.replace("<", "‹")  # the box would read a name as markup
            answer = QMessageBox.warning(
                self,
                "Unsaved work",
                text,
                Answer.Save | Answer.Discard | Answer.Cancel,
                Answer.Save,
            )
        if answer == Answer.Save:
            self.save(then=then)
        elif answer == Answer.Discard:
            then()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, lambda: self.list.scrollTo(self.list.currentIndex()))

    def _settle_scenes(self, then: Callable[[], object]) -> None:
        """Points moved during a lecture are no reason to stop it: Undo still has them."""
        if self._workspace.now.lesson == self._saved:
            then()
        else:
            self.settle(then)

    def _ask_words(self, heading: str, title: str, caption: str) -> tuple[str, str] | None:
        first = QLineEdit(title, maxLength=120)
        second = QPlainTextEdit(caption, tabChangesFocus=True)
        first.selectAll()
        second.setMinimumWidth(420)
        second.setMaximumHeight(110)
        if not ask(self, heading, {"Title": first, "Caption": second}, "OK"):
            return None
        return first.text().strip() or title, " ".join(second.toPlainText().split())

    def _replace(self, new: Slide) -> None:
        now = self._workspace.now
        self._change(
            tuple(new if n == now.position else slide for n, slide in enumerate(now.lesson)),
            now.position,
        )

    def _move(self, source: int, target: int) -> None:
        slides = list(self._workspace.now.lesson)
        if 0 <= target < len(slides):
            slides.insert(target, slides.pop(source))
            self._change(tuple(slides), target)

    def _dropped(self, _parent: object, source: int, _end: int, _to: object, before: int) -> None:
        # The list is rebuilt by the change, which must wait until Qt has finished the drop.
        QTimer.singleShot(0, self, lambda: self._move(source, before - (before > source)))

    def _change(self, lesson: Lesson, position: int | None) -> None:
        self._workspace.record(replace(self._workspace.now, lesson=lesson, position=position))

    def _refresh(self) -> None:
        now = self._workspace.now
        with QSignalBlocker(self.list):
            if now.lesson is not self._listed:
                self._listed = now.lesson
                self.list.clear()
                self.list.addItems(
                    [f"{n + 1}. {slide.title}" for n, slide in enumerate(now.lesson)]
                )
            self.list.setCurrentRow(-1 if now.position is None else now.position)
