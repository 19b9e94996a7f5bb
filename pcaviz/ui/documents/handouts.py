"""Saving a whole lesson for students: as a PDF, a web page or a folder of figures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from pcaviz.io.write import write_bytes
from pcaviz.lessons.lesson import notes_on_changes
from pcaviz.reports.paper import Handout, Paper
from pcaviz.support.settings import settings_of
from pcaviz.text.wording import tr
from pcaviz.ui.controls.dialogs import ask
from pcaviz.ui.controls.widgets import check_box, combo
from pcaviz.ui.documents.saver import Saver


class Handouts:
    def __init__(self, saver: Saver, last_used: Callable[[], tuple[Paper, str]]) -> None:
        """`last_used` gives the page and the format of the last figure that was saved."""
        self._saver, self._last_used, self._form = saver, last_used, Handout()

    def save_pdf(self) -> None:
        from pcaviz.export.handout import handout

        if self._ask_form():
            lesson, form = self._saver.workspace.now.scenes, self._form
            paper = replace(self._last_used()[0], size=Paper.size)
            paper = replace(paper, background="white") if form.size else paper
            name = "worksheet" if form.worksheet else "handout"
            path = self._ask_path(tr("Export a handout"), name, {"pdf": "PDF"})
            self._save(path, lambda path: write_bytes(path, handout(lesson, paper, form)))

    def save_web_page(self) -> None:
        from pcaviz.export.web import web_page

        now = self._saver.workspace.now
        kinds, lesson = {"html": tr("Web page")}, now.scenes
        path = self._ask_path(tr("Export a web page"), now.file.name or "lesson", kinds)
        self._save(path, lambda path: write_bytes(path, web_page(lesson, path.stem)))

    def save_figures(self) -> None:
        from pcaviz.export.series import figure_paths, save_figures

        lesson, (paper, form) = self._saver.workspace.now.scenes, self._last_used()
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
            folder = folder if answer == QMessageBox.StandardButton.Yes else None
        self._save(folder, lambda folder: save_figures(lesson, paper, folder, form))

    def _ask_form(self) -> bool:
        settings, boxes = settings_of(Handout), {}
        for name in ("paper", "per_page"):
            boxes[name] = box = combo(tr(settings[name].label))
            for value, text in (settings[name].choices or {}).items():
                box.addItem(tr(text), value)
            box.setCurrentIndex(box.findData(getattr(self._form, name)))
        worksheet = check_box(tr(settings["worksheet"].help), self._form.worksheet)
        boxes["per_page"].setEnabled(bool(self._form.size))
        boxes["paper"].currentIndexChanged.connect(boxes["per_page"].setEnabled)
        fields = {box.accessibleName(): box for box in boxes.values()}
        fields_and_form = {**fields, tr(settings["worksheet"].label): worksheet}
        if accepted := ask(
            self._saver.window, tr("Export a handout"), fields_and_form, tr("Save…")
        ):
            chosen = {name: box.currentData() for name, box in boxes.items()}
            self._form = Handout(**chosen, worksheet=worksheet.isChecked())
        return accepted

    def _ask_path(self, title: str, name: str, kinds: dict[str, str]) -> Path | None:
        return self._saver.preferences.ask_save(self._saver.window, title, name, kinds)

    def _save(self, path: Path | None, write: Callable[[Path], object]) -> None:
        notes = notes_on_changes(self._saver.workspace.now.scenes)
        self._saver.save(path, write, partial(self._saver.tell, notes))
