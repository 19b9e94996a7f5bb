"""Opening, saving and closing the lesson."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject

from pcaviz.io.bundled import resource
from pcaviz.io.source import digest_of, stamp_of
from pcaviz.lessons.course import BUNDLED, phrases_of, reworded
from pcaviz.lessons.lesson import Document, restored, without_work
from pcaviz.lessons.lesson_file import ENDING, read_lesson, save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.lessons.usage import Usage, usages_in
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.controls.dialogs import choose
from pcaviz.ui.documents.attempts import recalled_attempt
from pcaviz.ui.documents.files import Files
from pcaviz.ui.documents.save_questions import names_of, path_for, with_consent, with_loose_data
from pcaviz.workspace.snapshot import LessonFile, Snapshot

Then = Callable[[], object]


class Lessons(QObject):
    """The commands that open, save and close a lesson."""

    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._files, self._workspace = files, files.workspace
        files.lesson_asked.connect(self.open)

    def open(self, path: Path, users_file: bool = True, recovered: Then | None = None) -> None:
        """Open a lesson in the background, once any unsaved work is saved or given up.

        Only a `users_file` is saved back to and listed as recent. If `recovered` is given, the
        lesson counts as unsaved, and that function is called when it is open. A sample lesson or a
        student's copy opens for reading, and Save asks for a new name for it.
        """

        def read() -> LessonFile:
            stamp, document = stamp_of(path), read_lesson(path)
            file = LessonFile(None, stamp, document, bool(recovered))
            if path.parent == resource("lessons") and path.stem in BUNDLED:
                file.sample, file.phrases = path.stem, phrases_of(document.scenes)
                scenes = reworded(document.scenes, tr)
                file.saved = replace(document, scenes=scenes, for_reading=True)
            # A save would lose unknown fields.
            if users_file and not (document.unknown or file.saved.for_reading):
                file.path = path
            if not recovered:
                file.opened_from = path
                file.digest = digest_of(path, stamp) if document.scenes else ""
            return file

        def opened(file: LessonFile) -> None:
            """Put the lesson that was read into the workspace, and show its notes."""
            document, present = file.saved, self._workspace.now.edited
            if recovered:
                file.saved = Document()
            present = without_work(present)  # it has just been saved or given up
            state = restored(document.screen, present) if document.screen else present
            self._files.messages.hide()
            now = Snapshot(
                state, document.scenes, document.position, file, multi_panel=document.multi_panel
            )
            if document.for_reading and document.scenes:
                self._read(now)
            else:
                self._workspace.record(now.at_question(answered=False))
            for note in document.notes:
                self._files.messages.offer(note, {})
            if users_file:
                self._files.preferences.remember(path)
            if recovered:
                recovered()

        def start() -> None:
            self._files.opening.cancel()
            self._files.opening.run(
                tr("Opening the document"), read, opened, self._files.messages.complain
            )

        self.settle(start)

    def open_bundled(self, key: str) -> None:
        """Open one of the sample lessons."""
        self.open(resource(f"lessons/{key}{ENDING}"), users_file=False)

    def read(self) -> None:
        """Show the open lesson for reading, from the scene on show if there is one."""
        self._read(self._workspace.now, self._workspace.now.position)

    def read_again(self, left: Snapshot) -> None:
        """Go back to reading the lesson of an earlier snapshot, once work is saved or given up."""
        self.settle(lambda: self._workspace.record(left))

    def close_lesson(self) -> None:
        """Drop the scenes and keep the view on show, once unsaved work is saved or given up."""

        def close() -> None:
            self._workspace.leave_reading()
            if self._workspace.now.lesson:
                self._workspace.record(Snapshot(self._workspace.state))

        self.settle(close)

    def settle(self, then: Then) -> None:
        """Offer to save any unsaved work, and call `then` once it is saved or given up."""
        now = self._workspace.now
        if not now.unsaved:
            then()
            return
        text = tr("There are changes that are not saved. Save them?")
        if work := now.unsaved_work:
            text = tr("Your work on {names} is not saved. Save it?", names=names_of(work))
        save, discard = tr("Save"), tr("Discard")
        answer = choose(self._files.window, tr("Unsaved work"), text, save, discard)
        if answer == save:
            self.save(then=then)
        elif answer == discard:
            then()

    def save(self, rename: bool = False, then: Then | None = None) -> None:
        """Save the lesson, after asking whatever is needed. `rename` asks for a new file name.

        `then` is called after the save. It means that the lesson is about to be closed, so data
        that is in no scene is added as scenes without asking.
        """
        now, window = self._workspace.now, self._files.window
        file = now.file
        snapshot = now if then or now.attempt else now.as_shown()
        carried = snapshot.document.contents()
        if rename:  # a copy may be meant for other eyes, so it takes nothing over unasked
            snapshot = replace(snapshot, file=LessonFile())
        loose = snapshot.left_out_of_save(carried)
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

    def _read(self, now: Snapshot, position: int | None = None) -> None:
        """Start reading a lesson with any earlier answers, at `position` or where that stopped."""
        attempt = recalled_attempt(self._files.preferences, now)
        resumed = position is None and attempt.position > 0
        if position is not None:
            attempt.position = position
        self._workspace.start_reading(attempt, now)
        if resumed:
            self._files.messages.flash(tr("This is where you stopped."))

    def _write(self, path: Path, file: LessonFile, document: Document, then: Then | None) -> None:
        """Write the lesson in the background, mark it as saved, and call `then`."""
        digest = ""

        def write(path: Path) -> None:
            nonlocal digest
            save_lesson(path, document if document.unused_kept else without_unused(document))
            file.stamp = stamp_of(path)
            digest = digest_of(path, file.stamp) if document.scenes else ""

        def saved() -> None:
            file.path, file.saved, file.digest = path, document, digest
            self._files.preferences.remember(path)
            self._workspace.amend(self._workspace.state)  # the title and the recovery copy follow
            if then:
                then()

        self._files.saver.save(path, write, saved)
