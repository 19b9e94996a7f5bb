"""Opening and saving the lesson, with the questions that keep work from being lost or leaked."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject

from pcaviz.core.wording import counted, listed, shortened
from pcaviz.io.samples import resource
from pcaviz.io.source import stamp_of
from pcaviz.io.table import Picture
from pcaviz.model.data import Data
from pcaviz.model.lesson import Document, contents_of, is_work, on_show, restored, subject_of
from pcaviz.model.lesson_file import ENDING, read_lesson, save_lesson
from pcaviz.model.moment import LessonFile, Moment, content_of
from pcaviz.model.unused import Usage, partly_used, without_unused
from pcaviz.ui.dialogs import choose
from pcaviz.ui.files import Files

BUNDLED = {
    "plane": "PCA in two dimensions",
    "digits": "Compressing digits",
    "colours": "K-means and colours",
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
            stamp = stamp_of(path)
            return LessonFile(path if own else None, stamp, read_lesson(path), bool(recovered))

        def opened(file: LessonFile) -> None:
            document, present = file.saved, self._workspace.state
            if recovered:
                file.saved = Document()
            # Any work that is open has just been saved or given up.
            present = present.reset(*(n for n, c in contents_of(present).items() if is_work(c)))
            state = restored(document.screen, present) if document.screen else present
            self._files.messages.hide()
            self._workspace.record(Moment(state, document.scenes, document.position, file))
            if own:
                self._files.preferences.remember(path)
            if recovered:
                recovered()

        def start() -> None:
            self._files.opening.cancel()
            self._files.opening.run(
                "Opening the lesson", read, opened, self._files.messages.complain
            )

        self.settle(start)

    def open_bundled(self, key: str) -> None:
        self.open(resource(f"lessons/{key}{ENDING}"), own=False)

    def close_lesson(self) -> None:
        self.settle(lambda: self._workspace.record(Moment(self._workspace.state)))

    def settle(self, then: Then) -> None:
        """Go on only once unsaved work has been saved or given up."""
        now = self._workspace.now
        if not now.unsaved:
            then()
            return
        text = "There are changes that are not saved. Save them?"
        if work := now.unsaved_work:
            text = f"What you pasted or edited in {_names(work)} is not saved. Save it?"
        answer = choose(self._files.window, "Unsaved work", text, "Save", "Discard")
        if answer == "Save":
            self.save(then=then)
        elif answer == "Discard":
            then()

    def save(self, rename: bool = False, then: Then | None = None) -> None:
        """With `then`, all the work is to be kept, since it is about to be closed."""
        now = self._workspace.now
        slide = self._workspace.slide
        if not then and not (slide and on_show(now.state) == slide.state):
            now = replace(now, before_presenting=None)  # it is the screen that is being saved
        if not (moment := self._with_loose_work(now, asking=not then)):
            return
        document = moment.document
        if not document.pages or not (path := self._path_for(moment.file, rename)):
            return
        if path != moment.file.path:  # a copy may be meant for other eyes
            document = replace(document, unused_kept=None)
        self._workspace.record(moment)

        def write(usages: list[Usage]) -> None:
            if agreed := self._with_consent(document, usages):
                self._write(path, moment.file, agreed, then)

        saving, complain = self._files.saving, self._files.messages.complain
        saving.run(f"Saving {shortened(path.name)}", lambda: partly_used(document), write, complain)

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

    def _with_loose_work(self, now: Moment, asking: bool) -> Moment | None:
        if not (work := list(map(content_of, now.loose_work))):
            return now
        keep, drop = "Add it as a scene", "Leave it out"
        text = f"What you pasted or edited in {_names(work)} is in no scene, and not on the screen."
        answer = choose(self._files.window, "Save lesson", text, keep, drop) if asking else keep
        return {keep: now.with_loose_work_as_scenes(), drop: replace(now, set_aside=())}.get(answer)

    def _path_for(self, file: LessonFile, rename: bool) -> Path | None:
        if file.path and not rename:
            if stamp_of(file.path) in (file.stamp, None):
                return file.path
            text = (
                f"“{shortened(file.path.name)}” has been changed by another window or program"
                " since you opened or saved it."
            )
            answer = choose(self._files.window, "Save lesson", text, "Save as…", "Replace it")
            if answer != "Save as…":
                return file.path if answer else None
        kinds = {ENDING[1:]: "pcaviz lesson"}
        return self._files.preferences.ask_save(
            self._files.window, "Save lesson", self.name or "lesson", kinds
        )

    def _with_consent(self, document: Document, usages: list[Usage]) -> Document | None:
        """A no holds for good, but a yes only for what was named."""
        names, kept = frozenset().union(*(usage.names for usage in usages)), document.unused_kept
        if not names or kept == frozenset() or (kept and names <= kept):
            return document
        keep, drop = "Save them too", "Leave them out"
        text = "\n\n".join(
            [
                "These parts of your data are not in use:",
                *map(_described, usages),
                "If you save them too, whoever gets the lesson can read them.",
            ]
        )
        answer = choose(self._files.window, "Save lesson", text, drop, keep)
        kept = names | (kept or frozenset()) if answer == keep else frozenset()
        return replace(document, unused_kept=kept) if answer else None


def _names(work: list[Data | Picture]) -> str:
    return listed(list(dict.fromkeys(f"“{shortened(subject_of(c).name, 36)}”" for c in work)))


def _described(usage: Usage) -> str:
    lines = [shortened(usage.table.name)]
    if columns := usage.unused_columns:
        lines.append(f"• {counted(len(columns), 'column')}: {listed(columns, 40)}")
    if usage.unused_rows:
        lines.append(f"• {counted(usage.unused_rows, 'row')}, deleted or left out")
    return "\n".join(lines)
