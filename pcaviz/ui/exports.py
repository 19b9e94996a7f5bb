"""Saving and copying figures, results and code."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from pcaviz.io.write import write_bytes
from pcaviz.model.lesson import notes_on_changes
from pcaviz.model.paper import FORMATS, Paper, Wording
from pcaviz.model.scene import Scene, scene_of
from pcaviz.model.scenes.fit import AnalysisScene
from pcaviz.ui.director import Director
from pcaviz.ui.files import Files

NAMES = {"png": "PNG", "svg": "SVG", "pdf": "PDF", "gif": "Animated GIF"}


class Exports(QObject):
    """The modules that do the work are imported when they are first needed."""

    def __init__(self, files: Files, director: Director) -> None:
        super().__init__(files)
        self._files, self._director = files, director
        self._paper, self._form = Paper(), "png"

    def save_figure(self) -> None:
        if scene := self._director.current:  # a rough one will do for the preview
            self._save_figure(scene)
        else:
            self._once_finished(self._save_figure)

    def copy_figure(self) -> None:
        from pcaviz.figures.export import figure_image

        def copied(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._files.messages.flash("Copied the figure.")

        paper = self._with_slide(self._paper)
        self._once_finished(copied, lambda scene: figure_image(scene, paper))

    def copy_code(self) -> None:
        from pcaviz.io.results import save_arrays
        from pcaviz.model.script import Script, script_of

        def copy(script: Script, file: str = "") -> None:
            QApplication.clipboard().setText(script.text(file))
            self._files.messages.flash("Copied a NumPy script.")

        def offer(script: Script) -> None:
            if not script.needs_file:
                copy(script)
            elif path := self._files.ask_save(
                "Save the data that the script will load", "data", {"npz": "NumPy archive"}
            ):
                write = partial(save_arrays, arrays=script.arrays)
                self._files.save(path, write, partial(copy, script, str(path)))

        self._once_finished(offer, script_of)

    def export_results(self) -> None:
        scene = self._director.current
        if isinstance(scene, AnalysisScene):  # its fit is already that of the finished one
            self._export_results(scene)
        elif self._files.workspace.state.slot != "photo":
            self._once_finished(self._export_results)

    def export_handout(self) -> None:
        from pcaviz.figures.documents import handout

        lesson = self._files.workspace.now.scenes
        paper = replace(self._paper, size=Paper.size)
        path = self._files.preferences.ask_save(
            self._files.window, "Export a handout", "handout", {"pdf": "PDF"}
        )
        self._files.save(
            path,
            lambda path: write_bytes(path, handout(lesson, paper)),
            partial(self._tell, notes_on_changes(lesson)),
        )

    def export_figures(self) -> None:
        from pcaviz.figures.documents import figure_paths, save_figures

        lesson = self._files.workspace.now.scenes
        paper = self._paper
        window = self._files.window
        form = self._form if self._form in FORMATS else "png"
        folder = self._files.preferences.ask_open(window, "Choose a folder for the figures", None)
        if folder and any(path.exists() for path in figure_paths(lesson, folder, form)):
            answer = QMessageBox.question(
                window, "Export figures", "Replace the figures of the same names in that folder?"
            )
            folder = folder if answer == QMessageBox.StandardButton.Yes else None
        self._files.save(
            folder,
            lambda folder: save_figures(lesson, paper, folder, form),
            partial(self._tell, notes_on_changes(lesson)),
        )

    def _once_finished(
        self, then: Callable[[Any], object], work: Callable[[Scene], object] = lambda scene: scene
    ) -> None:
        if self._director.has_figure:
            self._files.from_finished_scene(work, then)

    def _save_figure(self, scene: Scene) -> None:
        from pcaviz.figures.documents import figure_in
        from pcaviz.ui.figure_dialog import FigureDialog

        dialog = FigureDialog(self._files.window, scene, self._with_slide(self._paper), self._form)
        accepted, paper, form = dialog.exec(), dialog.paper(), dialog.form()
        dialog.deleteLater()
        if not accepted:
            return
        self._paper = replace(paper, panel="", wording=Wording(sentence=paper.wording.sentence))
        self._form = form

        def write(path: Path) -> None:
            write_bytes(path, figure_in(scene_of(scene.state), paper, path.suffix.lower()[1:]))

        kinds = {name: NAMES[name] for name in (form, *(NAMES if scene.motion else FORMATS))}
        self._files.save(self._files.ask_save("Save figure", scene.state.view, kinds), write)

    def _export_results(self, scene: AnalysisScene) -> None:
        from pcaviz.io.results import save_result
        from pcaviz.model.results import result_of
        from pcaviz.ui.results_dialog import ask_result

        if not (wanted := ask_result(self._files.window, scene)):
            return
        kind, notes = wanted[0], list[str]()

        def write(path: Path) -> None:
            save_result(path, result_of(scene, *wanted))
            notes.extend(scene.cluster_notes() if kind == "clusters" else [])

        kinds = {"csv": "CSV", "npz": "NumPy archive"}
        path = self._files.ask_save("Export results", kind, kinds)
        self._files.save(path, write, partial(self._tell, notes))

    def _tell(self, notes: list[str]) -> None:
        if notes:
            self._files.messages.offer(" ".join(notes), {})

    def _with_slide(self, paper: Paper) -> Paper:
        slide = self._files.workspace.slide
        if slide is None:
            return paper
        wording = replace(paper.wording, title=slide.title, caption=slide.caption)
        return replace(paper, wording=wording)
