"""Opening and saving the lesson, with the questions that keep work from being lost or leaked."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject

from pcaviz.core.wording import listed, msg, ntr, shortened, tr
from pcaviz.io.bundled import resource
from pcaviz.io.source import stamp_of
from pcaviz.io.table import Picture
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.lessons.lesson import (
    Document,
    contents_of,
    is_work,
    on_show,
    restored,
    subject_of,
)
from pcaviz.model.lessons.lesson_file import ENDING, read_lesson, save_lesson
from pcaviz.model.lessons.snapshot import LessonFile, Snapshot, content_of
from pcaviz.model.lessons.unused import Usage, partly_used, without_unused
from pcaviz.ui.controls.dialogs import choose
from pcaviz.ui.documents.files import Files

BUNDLED = {
    "plane": msg("PCA in two dimensions"),
    "digits": msg("Compressing digits"),
    "colours": msg("K-means and colours"),
}
Then = Callable[[], object]


class Lessons(QObject):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._files, self._workspace = files, files.workspace
        files.lesson_asked.connect(self.open)

    @property
    def name(self) -> str:
        path = self._workspace.now.file.path
        return path.name.removesuffix(ENDING) if path else ""

    def open(self, path: Path, own: bool = True, recovered: Then | None = None) -> None:
        """Only the user's `own` file is saved back to. What is `recovered` counts as unsaved."""

        def read() -> LessonFile:
            stamp, document = stamp_of(path), read_lesson(path)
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
            self._workspace.record(Snapshot(state, document.scenes, document.position, file))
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
                "What you pasted or edited in {names} is not saved. Save it?", names=_names(work)
            )
        save, discard = tr("Save"), tr("Discard")
        answer = choose(self._files.window, tr("Unsaved work"), text, save, discard)
        if answer == save:
            self.save(then=then)
        elif answer == discard:
            then()

    def save(self, rename: bool = False, then: Then | None = None) -> None:
        """With `then`, all the work is to be kept, since it is about to be closed."""
        now = self._workspace.now
        scene = self._workspace.scene
        if not then and not (scene and on_show(now.state) == scene.state):
            now = replace(now, before_presenting=None)  # it is the screen that is being saved
        if not (snapshot := self._with_loose_work(now, asking=not then)):
            return
        document = snapshot.document
        if not document.pages or not (path := self._path_for(snapshot.file, rename)):
            return
        if path != snapshot.file.path:  # a copy may be meant for other eyes
            document = replace(document, unused_kept=None)
        self._workspace.record(snapshot)

        def write(usages: list[Usage]) -> None:
            if agreed := self._with_consent(document, usages):
                self._write(path, snapshot.file, agreed, then)

        saving, complain = self._files.saving, self._files.messages.complain
        saving.run(
            tr("Saving {name}", name=shortened(path.name)),
            lambda: partly_used(document),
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

        self._files.save(path, write, saved)

    def _with_loose_work(self, now: Snapshot, asking: bool) -> Snapshot | None:
        if not (work := list(map(content_of, now.loose_work))):
            return now
        keep, drop = tr("Add it as a scene"), tr("Leave it out")
        text = tr(
            "What you pasted or edited in {names} is in no scene, and not on the screen.",
            names=_names(work),
        )
        answer = choose(self._files.window, tr("Save lesson"), text, keep, drop) if asking else keep
        return {keep: now.with_loose_work_as_scenes(), drop: replace(now, set_aside=())}.get(answer)

    def _path_for(self, file: LessonFile, rename: bool) -> Path | None:
        if file.path and not rename:
            if stamp_of(file.path) in (file.stamp, None):
                return file.path
            text = tr(
                "“{name}” has been changed by another window or program since you opened or saved"
                " it.",
                name=shortened(file.path.name),
            )
            anew = tr("Save as…")
            if (
                answer := choose(
                    self._files.window, tr("Save lesson"), text, anew, tr("Replace it")
                )
            ) != anew:
                return file.path if answer else None
        kinds = {ENDING[1:]: tr("pcaviz lesson")}
        return self._files.preferences.ask_save(
            self._files.window, tr("Save lesson"), self.name or "lesson", kinds
        )

    def _with_consent(self, document: Document, usages: list[Usage]) -> Document | None:
        """A no holds for good, but a yes only for what was named."""
        names, kept = frozenset().union(*(usage.names for usage in usages)), document.unused_kept
        if not names or kept == frozenset() or (kept and names <= kept):
            return document
        keep, drop = tr("Save them too"), tr("Leave them out")
        text = "\n\n".join(
            [
                tr("These parts of your data are not in use:"),
                *map(_described, usages),
                tr("If you save them too, whoever gets the lesson can read them."),
            ]
        )
        answer = choose(self._files.window, tr("Save lesson"), text, drop, keep)
        kept = names | (kept or frozenset()) if answer == keep else frozenset()
        return replace(document, unused_kept=kept) if answer else None


def _names(work: list[TableSetup | Picture]) -> str:
    return listed(list(dict.fromkeys(f"“{shortened(subject_of(c).name, 36)}”" for c in work)))


def _described(usage: Usage) -> str:
    lines = [shortened(usage.table.name)]
    if columns := usage.unused_columns:
        lines.append(
            ntr(
                "• {n} column: {names}",
                "• {n} columns: {names}",
                len(columns),
                names=listed(columns, 40),
            )
        )
    if usage.unused_rows:
        lines.append(
            ntr(
                "• {n} row, deleted or left out",
                "• {n} rows, deleted or left out",
                usage.unused_rows,
            )
        )
    return "\n".join(lines)
