"""Saving and copying figures, results and code."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox, QSpinBox, QWidget

from pcaviz.io.write import write_bytes
from pcaviz.model.paper import FORMATS, Paper, Wording
from pcaviz.model.scene import scene_of
from pcaviz.ui.dialogs import ask
from pcaviz.ui.director import Director
from pcaviz.ui.files import Files
from pcaviz.ui.widgets import combo

NAMES = {"png": "PNG", "svg": "SVG", "pdf": "PDF", "gif": "Animated GIF"}


class Exports(QObject):
    """The modules that do the work are imported when they are first needed."""

    def __init__(self, files: Files, director: Director) -> None:
        super().__init__(files)
        self._files, self._director = files, director
        self._paper, self._form = Paper(), "png"

    def save_figure(self) -> None:
        from pcaviz.figures.documents import figure_in
        from pcaviz.ui.figure_dialog import FigureDialog

        if not (scene := self._director.current):
            return
        finished = not self._director.lane.jobs
        dialog = FigureDialog(self._files.window, scene, self._with_slide(self._paper), self._form)
        accepted, paper, form = dialog.exec(), dialog.paper(), dialog.form()
        dialog.deleteLater()
        if not accepted:
            return
        self._paper = replace(paper, panel="", wording=Wording(sentence=paper.wording.sentence))
        self._form = form

        def write(path: Path) -> None:
            whole = scene if finished else scene_of(scene.state)
            write_bytes(path, figure_in(whole, paper, path.suffix.lower().lstrip(".")))

        kinds = {form: NAMES[form]} | {other: NAMES[other] for other in FORMATS}
        self._files.save(self._files.ask_save("Save figure", scene.state.view, kinds), write)

    def copy_figure(self) -> None:
        from pcaviz.figures.export import figure_image

        def copied(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._files.messages.flash("Copied the figure.")

        if scene := self._director.current:
            paper = self._with_slide(self._paper)
            self._files.saving.run(
                "Copying", lambda: figure_image(scene, paper), copied, self._files.messages.complain
            )

    def copy_code(self) -> None:
        from pcaviz.io.results import save_arrays
        from pcaviz.model.script import script_of

        def copy(file: str = "") -> None:
            QApplication.clipboard().setText(script.text(file))
            self._files.messages.flash("Copied a NumPy script.")

        if not (scene := self._director.current):
            return
        script = script_of(scene)
        if not script.needs_file:
            copy()
        elif path := self._files.ask_save(
            "Save the data that the script will load", "data", {"npz": "NumPy archive"}
        ):
            self._files.save(
                path, lambda path: save_arrays(path, script.arrays), lambda: copy(str(path))
            )

    def export_results(self) -> None:
        from pcaviz.io.results import save_result
        from pcaviz.model.results import KINDS, result_of

        scene = self._director.current
        if not scene or scene.state.slot == "photo":
            return
        state, kinds, count = scene.state, combo("Result"), QSpinBox()
        kinds.addItems(list(KINDS.values()))
        kinds.setMinimumWidth(180)
        kinds.setCurrentText(KINDS.get(state.view, KINDS["scores"]))
        count.setRange(1, min(len(state.data.table), len(state.data.choice.roles.features)))
        count.setValue(state.data.k)
        fields: dict[str, QWidget] = {"Result": kinds, "Components": count}
        if not ask(self._files.window, "Export results", fields, "Export…"):
            return
        kind, k = list(KINDS)[kinds.currentIndex()], count.value()
        self._files.save(
            self._files.ask_save("Export results", kind, {"csv": "CSV", "npz": "NumPy archive"}),
            lambda path: save_result(path, result_of(state, kind, k, scene.own_fit)),
        )

    def export_handout(self) -> None:
        from pcaviz.figures.documents import handout

        lesson = self._files.workspace.now.lesson
        paper = replace(self._paper, size=Paper.size)
        path = self._files.preferences.ask_save(
            self._files.window, "Export a handout", "handout", {"pdf": "PDF"}
        )
        self._files.save(path, lambda path: write_bytes(path, handout(lesson, paper)))

    def export_figures(self) -> None:
        from pcaviz.figures.documents import figure_paths, save_figures

        lesson = self._files.workspace.now.lesson
        paper = self._paper
        window = self._files.window
        form = self._form if self._form in FORMATS else "png"
        folder = self._files.preferences.ask_open(window, "Choose a folder for the figures", None)
        if folder and any(path.exists() for path in figure_paths(lesson, folder, form)):
            answer = QMessageBox.question(
                window, "Export figures", "Replace the figures of the same names in that folder?"
            )
            folder = folder if answer == QMessageBox.StandardButton.Yes else None
        self._files.save(folder, lambda folder: save_figures(lesson, paper, folder, form))

    def _with_slide(self, paper: Paper) -> Paper:
        slide = self._files.workspace.slide
        if slide is None:
            return paper
        wording = replace(paper.wording, title=slide.title, caption=slide.caption)
        return replace(paper, wording=wording)
