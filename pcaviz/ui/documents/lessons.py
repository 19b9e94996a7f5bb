"""Opening, saving and closing the lesson."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject

from pcaviz.io.bundled import resource
from pcaviz.io.source import stamp_of
from pcaviz.lessons.course import reworded
from pcaviz.lessons.lesson import (
    Document,
    contents_of,
    is_work,
    restored,
)
from pcaviz.lessons.lesson_file import ENDING, read_lesson, save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.lessons.usage import Usage, usages_in
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.controls.dialogs import choose
from pcaviz.ui.documents.files import Files
from pcaviz.ui.documents.save_questions import names_of, path_for, with_consent, with_loose_data
from pcaviz.workspace.snapshot import LessonFile, Snapshot

Then = Callable[[], object]


class Lessons(QObject):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._files, self._workspace = files, files.workspace
        files.lesson_asked.connect(self.open)

    def open(self, path: Path, own: bool = True, recovered: Then | None = None) -> None:
        """Only the user's `own` file is saved back to. What is `recovered` counts as unsaved."""

        def read() -> LessonFile:
            stamp, document = stamp_of(path), read_lesson(path)
            if path.parent == resource("lessons"):
                document = replace(document, scenes=reworded(document.scenes, tr))
            writable = own and not document.unknown  # saving over it would lose those
            return LessonFile(path if writable else None, stamp, document, bool(recovered))

        def opened(file: LessonFile) -> None:
            document, present = file.saved, self._workspace.state
            if recovered:
                file.saved = Document()
            # Any work that is open has just been saved or given up.
            present = present.reset(*(n for n, c in contents_of(present).items() if is_work(c)))
            state = restored(document.screen, present) if document.screen else present
            self._files.messages.hide()
            now = Snapshot(
                state, document.scenes, document.position, file, multi_panel=document.multi_panel
            )
            self._workspace.record(now.at_question(answered=False))
            for note in document.notes:
                self._files.messages.offer(note, {})
            if own:
                self._files.preferences.remember(path)
            if recovered:
                recovered()

        def start() -> None:
            self._files.opening.cancel()
            self._files.opening.run(
                tr("Opening the lesson"), read, opened, self._files.messages.complain
            )

        self.settle(start)

    def open_bundled(self, key: str) -> None:
        self.open(resource(f"lessons/{key}{ENDING}"), own=False)

    def close_lesson(self) -> None:
        self.settle(lambda: self._workspace.record(Snapshot(self._workspace.state)))

    def settle(self, then: Then) -> None:
        """Go on only once unsaved work has been saved or given up."""
        now = self._workspace.now
        if not now.unsaved:
            then()
            return
        text = tr("There are changes that are not saved. Save them?")
        if work := now.unsaved_work:
            text = tr(
                "What you pasted or edited in {names} is not saved. Save it?", names=names_of(work)
            )
        save, discard = tr("Save"), tr("Discard")
        answer = choose(self._files.window, tr("Unsaved work"), text, save, discard)
        if answer == save:
            self.save(then=then)
        elif answer == discard:
            then()

    def save(self, rename: bool = False, then: Then | None = None) -> None:
        """With `then`, all the work is to be kept, since it is about to be closed."""
        now, window = self._workspace.now, self._files.window
        file, snapshot = now.file, now if then else now.as_shown()
        carried = snapshot.document.contents()
        if rename:  # a copy may be meant for other eyes, so it takes nothing over unasked
            snapshot = replace(snapshot, file=LessonFile())
        loose = snapshot.loose(carried)
        settled = (
            snapshot.with_scenes_of(loose) if then else with_loose_data(window, snapshot, loose)
        )
        if not settled or not settled.document.pages:
            return
        if not (path := path_for(self._files.saver, file, rename)):
            return
        document = replace(
            settled.document, unused_kept=file.saved.unused_kept if path == file.path else None
        )
        self._workspace.record(replace(settled, file=file))

        def write(usages: list[Usage]) -> None:
            if agreed := with_consent(window, document, usages, file.saved):
                self._write(path, file, agreed, then)

        saving, complain = self._files.saver.queue, self._files.messages.complain
        saving.run(
            tr("Saving {name}", name=shortened(path.name)),
            lambda: usages_in(document),
            write,
            complain,
        )

    def _write(self, path: Path, file: LessonFile, document: Document, then: Then | None) -> None:
        def write(path: Path) -> None:
            save_lesson(path, document if document.unused_kept else without_unused(document))
            file.stamp = stamp_of(path)

        def saved() -> None:
            file.path, file.saved = path, document
            self._files.preferences.remember(path)
            self._workspace.amend(self._workspace.state)  # the title and the recovery copy follow
            if then:
                then()

        self._files.saver.save(path, write, saved)
