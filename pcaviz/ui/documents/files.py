"""Opening files, samples and the clipboard, and saving what is not a figure or a lesson."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QColorSpace, QImage
from PySide6.QtWidgets import QWidget

from pcaviz.core.errors import InputError, about
from pcaviz.core.wording import counted, msg, shortened, tr
from pcaviz.io.pictures.photos import picture_of_array
from pcaviz.io.source import Source
from pcaviz.io.table import Picture
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.lessons.lesson import subject_of
from pcaviz.model.lessons.lesson_file import ENDING, is_lesson
from pcaviz.model.lessons.snapshot import content_of
from pcaviz.model.lessons.workspace import Workspace
from pcaviz.model.state import opening
from pcaviz.model.state.opening import Opened
from pcaviz.model.state.state import PendingFile, State
from pcaviz.model.state.views import VIEWS
from pcaviz.model.views.result import result_of
from pcaviz.ui.controls.messages import Messages, Offers
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.work.jobs import JobQueue

KINDS = {
    msg("All files"): "*",
    msg("Tables"): msg("*.csv *.tsv *.txt *.dat *.data *.tab *.xlsx *.xls *.ods *.gz"),
    msg("Arrays"): msg("*.mat *.npy *.npz *-ubyte *.gz"),
    msg("Photos"): msg("*.png *.jpg *.jpeg *.tif *.tiff *.webp *.bmp *.gif *.pgm *.ppm *.heic"),
    msg("Lessons"): f"*{ENDING}",
}
GRID_ENDINGS = ("", ".csv", ".tsv", ".txt", ".dat", ".data", ".tab", ".xlsx", ".xls", ".ods")


class Files(QObject):
    lesson_asked = Signal(object)

    def __init__(
        self, window: QWidget, workspace: Workspace, messages: Messages, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self.window, self.workspace = window, workspace
        self.messages, self.preferences = messages, preferences
        self.opening, self.saving = JobQueue(self), JobQueue(self)
        self._draft: PendingFile | None = None
        self._set_aside: tuple[State, ...] = ()
        workspace.subscribe(self._follow_draft)
        workspace.subscribe(self._follow_work)

    def ask_file(self) -> None:
        kinds = ";;".join(f"{tr(name)} ({endings})" for name, endings in KINDS.items())
        if path := self.preferences.ask_open(self.window, tr("Open"), kinds):
            self.open_path(path)

    def ask_folder(self) -> None:
        if path := self.preferences.ask_open(self.window, tr("Open a folder of pictures"), None):
            self.open_path(path)

    def open_path(self, path: Path, view: str | None = None) -> None:
        if is_lesson(path):
            self.lesson_asked.emit(path)
        else:
            self.open_source(Source(path), view)

    def open_source(self, source: Source, view: str | None = None, preview: bool = False) -> None:
        """With `preview`, the user stays in the import preview, whatever comes of it."""
        self._open(
            source.name, lambda: opening.open_source(source), "data" if preview else view, source
        )

    def open_sample(self, key: str, view: str | None = None) -> None:
        self._open(
            tr(SAMPLES[key].title), lambda: opening.open_sample(key), view or SAMPLES[key].view
        )

    def check_draft(self, draft: PendingFile) -> None:
        self._open(draft.source.name, lambda: opening.answered(draft, {}), "data", draft.source)

    def can_open(self, content: QMimeData) -> bool:
        return (
            any(url.isLocalFile() for url in content.urls())
            or content.hasText()
            or content.hasImage()
        )

    def open_mime(self, content: QMimeData | None) -> None:
        """Open what was dropped or pasted. Spreadsheets offer a picture of their cells as well."""
        content = content or QMimeData()
        paths = [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
        text = content.text()
        if paths:
            # Of MNIST's pair, it is the images that are opened; they bring their labels.
            self.open_path(min(paths, key=lambda path: "labels-idx" in path.name))
            if len(paths) > 1:
                self.messages.flash(
                    tr("Only one file is opened at a time. For many pictures, open their folder.")
                )
        elif content.hasImage() and "\n" not in text.strip():
            image = QImage(content.imageData())
            self._open(tr("the picture"), lambda: _picture_of(image), None)
        elif text.strip():
            self.open_source(Source.of_text(text))
        else:
            self.messages.complain(InputError(tr("The clipboard holds no cells, picture or file.")))

    def commit_replacing(self, state: State) -> None:
        """Commit a state with other data in it. The same paste, read again, displaces nothing."""
        old, new = self.workspace.state.table, state.table
        pastes = [data and data.table.source and data.table.source.pasted for data in (old, new)]
        if old and pastes[0] and pastes[0] is pastes[1] and not old.subset.edits:
            self.workspace.commit(state)
        else:
            self.workspace.commit_replacing(state)

    def reload(self, slot: str) -> None:
        def arrive(opened: Opened) -> None:
            if isinstance(opened, TableSetup) and opened.subset.roles is old.subset.roles:
                self.commit_replacing(self.workspace.state.set(slot, opened).reset("zooms"))
            else:
                self._arrive(opened, None, old.table.source)

        if (old := getattr(self.workspace.state, slot)) and old.table.source:
            self.opening.cancel()
            work = partial(opening.reloaded, old)
            name = shortened(old.table.name)
            self.opening.run(tr("Opening {name}", name=name), work, arrive, self.messages.complain)

    def save(
        self,
        path: Path | None,
        work: Callable[[Path], object],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        def saved(_: object) -> None:
            assert path
            size = counted(path.stat().st_size, "byte") if path.is_file() else tr("a folder")
            self.messages.flash(tr("Saved {name} ({size}).", name=name, size=size))
            then()

        if path is not None:
            name = shortened(path.name)
            self.saving.run(
                tr("Saving {name}", name=name), lambda: work(path), saved, self.messages.complain
            )

    def from_finished_result(
        self, work: Callable[[Any], object], then: Callable[[Any], object]
    ) -> None:
        """What is on show may be a preview, or not there yet. What leaves the program is not."""
        state = self.workspace.state
        self.saving.run(tr("Working"), lambda: work(result_of(state)), then, self.messages.complain)

    def ask_save(self, title: str, suffix: str, kinds: dict[str, str]) -> Path | None:
        """Offer a name made from that of the data on show."""
        subject = self.workspace.state.subject
        name = "pcaviz" if subject is None else subject.name
        return self.preferences.ask_save(self.window, title, f"{Path(name).stem}-{suffix}", kinds)

    def _open(
        self, name: str, work: Callable[[], Opened], view: str | None, source: Source | None = None
    ) -> None:
        self.opening.cancel()
        self.opening.run(
            tr("Opening {name}", name=shortened(name)),
            work,
            lambda opened: self._arrive(opened, view, source),
            self.messages.complain,
        )

    def _arrive(self, opened: Opened, view: str | None, source: Source | None) -> None:
        if isinstance(opened, PendingFile):
            self._ask_about(opened, view)
            return
        self.messages.hide()
        slot = opened.slot if isinstance(opened, TableSetup) else "photo"
        state = self.workspace.state
        old = getattr(state, slot)
        if view == "data" and isinstance(opened, TableSetup) and source and _is_from(old, source):
            opened = replace(opened, preparation=old.preparation)  # only read again
        try:
            state = opening.shown(state, opened, view)
        except InputError as mismatch:
            state = opening.shown(state, opened)
            if view != "data":
                self.messages.complain(mismatch)
        if source is None and slot in VIEWS[state.view].slots:  # a sample leaves the tab as it was
            state = replace(state, data_view=self.workspace.state.data_view)
        self.commit_replacing(state)
        if source and source.pasted is None:
            self.preferences.remember(source.path)

    def _ask_about(self, draft: PendingFile, view: str | None) -> None:
        def preview() -> None:
            changes = {"draft": draft, "view": "data", "data_view.mode": "table"}
            self.workspace.commit(self.workspace.state.updated(changes))

        path, state = draft.source.path, self.workspace.state
        is_text = path.is_file() and path.suffix.lower() in GRID_ENDINGS and path.stat().st_size
        previewable = draft.data or draft.source.pasted or is_text
        if previewable and state.view == "data" and (view == "data" or state.draft):
            preview()
        else:
            extra: Offers = {tr("Import preview"): preview} if previewable else {}
            self.messages.offer(str(draft.problem), self._answers(draft, view) | extra)

    def _answers(self, draft: PendingFile, view: str | None) -> Offers:
        source, answers = draft.source, draft.problem.answers
        return {
            text: partial(
                self._open, source.name, partial(opening.answered, draft, changes), view, source
            )
            for text, changes in answers.items()
        }

    def _follow_work(self) -> None:
        """Say when work has been set aside. In a lecture that can wait."""
        if self.workspace.presenting:
            return
        old, self._set_aside = self._set_aside, self.workspace.now.set_aside
        if old and self.messages.text.text() == _aside(old[-1]) and old[-1] not in self._set_aside:
            self.messages.hide()
        if self._set_aside and (work := self._set_aside[-1]) not in old:
            offers: Offers = {
                tr("Bring it back"): partial(self.workspace.bring_back, work),
                tr("Discard it"): partial(self.workspace.give_up, work),
            }
            self.messages.offer(_aside(work), offers)

    def _follow_draft(self) -> None:
        """A draft's question comes and goes with it, through Undo too."""
        old, draft = self._draft, self.workspace.state.draft
        self._draft = draft
        if draft and draft is not old:
            self.messages.offer(str(draft.problem), self._answers(draft, "data"))
        elif old and not draft and self.messages.text.text() == str(old.problem):
            self.messages.hide()


def _aside(work: State) -> str:
    name = shortened(subject_of(content_of(work)).name)
    return tr("What you pasted or edited in “{name}” has been set aside.", name=name)


def _is_from(data: TableSetup | None, source: Source) -> bool:
    return bool(data and data.table.source and data.table.source.path == source.path)


def _picture_of(image: QImage) -> Picture:
    with about(tr("The clipboard")):
        if image.isNull():
            raise InputError(tr("Its picture cannot be read."))
        if image.colorSpace().isValid():
            image = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
        image = image.convertToFormat(QImage.Format.Format_RGBA8888)
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(
            image.height(), image.width(), 4
        )
        return replace(picture_of_array(tr("Pasted picture"), pixels.copy()), pasted=True)
