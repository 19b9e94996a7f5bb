"""Saving a whole lesson for students: as a copy to read, a PDF, a web page or figures."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from pcaviz.io.write import write_bytes
from pcaviz.lessons.lesson import notes_on_changes
from pcaviz.lessons.lesson_file import ENDING
from pcaviz.lessons.students_copy import save_students_copy
from pcaviz.reports.paper import Handout, Paper, key_path
from pcaviz.support.settings import settings_of
from pcaviz.text.wording import tr
from pcaviz.ui.controls.dialogs import ask, choose
from pcaviz.ui.controls.widgets import check_box, combo
from pcaviz.ui.documents.saver import Saver


class Handouts:
    def __init__(self, saver: Saver, last_used: Callable[[], tuple[Paper, str]]) -> None:
        """Keep `last_used`, which returns the page and the format of the last figure saved."""
        self._saver, self._last_used, self._layout = saver, last_used, Handout()

    def save_pdf(self) -> None:
        """Ask for a layout and a file name, and save the lesson as a handout or a worksheet."""
        from pcaviz.export.handout import save_handout

        if self._ask_layout():
            lesson, layout = self._saver.workspace.now.scenes, self._layout
            paper = replace(self._last_used()[0], size=Paper.size)
            if layout.size:
                paper = replace(paper, background="white")
            name = "worksheet" if layout.worksheet else "handout"
            path = self._ask_path(tr("Export a handout"), name, {"pdf": "PDF"})
            notes = []
            if path and layout.worksheet:
                key = key_path(path)
                if key.exists() and not self._may_replace(key):
                    return
                notes = [tr("The answer key is in {name}.", name=key.name)]
            self._save(path, lambda path: save_handout(path, lesson, paper, layout), notes)

    def save_students_copy(self) -> None:
        """Ask for a file name, and save a copy for students. Save still writes the original."""
        now = self._saver.workspace.now
        kinds, original = {ENDING[1:]: tr("pcaviz document")}, now.file.path or now.file.opened_from
        name = tr("{name} for students", name=now.file.title or tr("Lesson"))
        path = self._ask_path(tr("Save a student’s copy"), name, kinds)
        self._save(path, lambda path: save_students_copy(path, now.scenes, original))

    def save_web_page(self) -> None:
        from pcaviz.export.web import web_page

        now = self._saver.workspace.now
        kinds, lesson = {"html": tr("Web page")}, now.scenes
        path = self._ask_path(tr("Export a web page"), now.file.name or "lesson", kinds)
        self._save(path, lambda path: write_bytes(path, web_page(lesson, path.stem)))

    def save_figures(self) -> None:
        """Ask for a folder, and save the scenes' figures in it. Ask before replacing any."""
        from pcaviz.export.series import figure_paths, save_figures

        lesson = self._saver.workspace.now.scenes
        paper, form = self._last_used()
        window = self._saver.window
        folder = self._saver.preferences.ask_open(
            window, tr("Choose a folder for the figures"), None
        )
        if folder and any(path.exists() for path in figure_paths(lesson, folder, form)):
            answer = QMessageBox.question(
                window,
                tr("Export figures"),
                tr("Replace the figures of the same names in that folder?"),
            )
            if answer != QMessageBox.StandardButton.Yes:
                return
        self._save(folder, lambda folder: save_figures(lesson, paper, folder, form))

    def _ask_layout(self) -> bool:
        """Ask how to lay the handout out, and remember the answer. Return False for Cancel."""
        settings, boxes = settings_of(Handout), {}
        for name in ("paper", "per_page"):
            boxes[name] = box = combo(tr(settings[name].label))
            for value, text in (settings[name].choices or {}).items():
                box.addItem(tr(text), value)
            box.setCurrentIndex(box.findData(getattr(self._layout, name)))
        worksheet = check_box(tr(settings["worksheet"].help), self._layout.worksheet)
        boxes["per_page"].setEnabled(bool(self._layout.size))
        boxes["paper"].currentIndexChanged.connect(boxes["per_page"].setEnabled)
        fields = {box.accessibleName(): box for box in boxes.values()}
        all_fields = {**fields, tr(settings["worksheet"].label): worksheet}
        accepted = ask(self._saver.window, tr("Export a handout"), all_fields, tr("Save…"))
        if accepted:
            chosen = {name: box.currentData() for name, box in boxes.items()}
            self._layout = Handout(**chosen, worksheet=worksheet.isChecked())
        return accepted

    def _may_replace(self, key: Path) -> bool:
        """Ask whether an answer key may replace the file of its name."""
        text = tr("The answer key goes in “{name}”, which already exists.", name=key.name)
        return bool(choose(self._saver.window, tr("Export a handout"), text, tr("Replace it")))

    def _ask_path(self, title: str, name: str, kinds: dict[str, str]) -> Path | None:
        return self._saver.preferences.ask_save(self._saver.window, title, name, kinds)

    def _save(
        self, path: Path | None, write: Callable[[Path], object], notes: Sequence[str] = ()
    ) -> None:
        """Write in the background, and then show the notes and name any scenes with changes."""
        notes = [*notes, *notes_on_changes(self._saver.workspace.now.scenes)]
        self._saver.save(path, write, partial(self._saver.tell, notes))
