"""Saving and copying figures, results and code."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QApplication

from pcaviz.io.write import write_bytes
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.reports.multi_panel import Figure
from pcaviz.reports.paper import FORMATS, Paper, file_format_of, is_for_journal, usual_dpi
from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, msg, tr
from pcaviz.ui.controls.dialogs import choose
from pcaviz.ui.documents.handouts import Handouts
from pcaviz.ui.documents.reports import table_formats
from pcaviz.ui.documents.saver import Saver
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.panels import with_page_begun, with_view_as_panel

if TYPE_CHECKING:
    from pcaviz.ui.documents.figure_dialog import PageDialog

FORMAT_NAMES = {
    "png": "PNG",
    "svg": "SVG",
    "pdf": "PDF",
    "tiff": "TIFF",
    "gif": msg("Animated GIF"),
}


class Exports:
    """The commands that export what is on show. It remembers the last page and format used.

    The modules that do the work are imported when they are first needed.
    """

    def __init__(self, saver: Saver, updater: ResultUpdater) -> None:
        self._saver, self._updater = saver, updater
        self._paper, self._form = Paper(), "png"
        self._panels_dpi: int | None = None  # the user's own, for the page of panels
        self.handouts = Handouts(
            saver, lambda: (self._paper, self._form if self._form in FORMATS else "png")
        )

    def save_figure(self) -> None:
        """Open the Save figure dialog, as soon as there is a result to preview."""
        if result := self._updater.current:  # a rough one will do for the preview
            self._save_figure(result)
        else:
            self._once_finished(self._save_figure)

    def copy_figure(self) -> None:
        """Put the finished figure on the clipboard as an image, as SVG and as PDF."""
        from pcaviz.ui.documents.figure_clipboard import CopiedFigure, put_on_clipboard, rendered

        def copied(figure: CopiedFigure) -> None:
            put_on_clipboard(figure)
            self._saver.messages.flash(tr("Copied the figure."))

        self._once_finished(copied, partial(rendered, paper=self._with_scene_text(self._paper)))

    def add_panel(self, pane: str = "") -> None:
        """Put the view on show on the page of panels, or only its pane of this name."""
        workspace, messages = self._saver.workspace, self._saver.messages
        try:
            workspace.record(with_view_as_panel(workspace.now, pane))
        except InputError as problem:
            messages.flash(str(problem))
        else:
            messages.flash(tr("Added to the page of panels, which is in the File menu."))

    def save_multi_panel(self) -> None:
        """Open the dialog that puts scenes on one page, and save that page."""
        from pcaviz.pages.page_height import page_of
        from pcaviz.ui.documents.multi_panel_dialog import MultiPanelDialog

        workspace = self._saver.workspace
        workspace.record(with_page_begun(workspace.now))
        form = self._form if self._form in FORMATS else "pdf"
        width, height = workspace.now.multi_panel.size
        size = width, height or width  # until the panels have been computed
        paper = Paper(size, self._panels_dpi or usual_dpi(form, size), self._paper.background)
        dialog = MultiPanelDialog(self._saver.window, self._updater, paper, form)
        if self._run_dialog(dialog):
            paper, now = dialog.paper(), workspace.now
            is_usual = paper.dpi == usual_dpi(dialog.form(), paper.size)
            self._panels_dpi = None if is_usual else paper.dpi

            def make_page() -> tuple[Figure, Paper]:
                multi_panel, size = page_of(now.lesson, now.multi_panel)
                return multi_panel, replace(paper, size=size)

            self._write(dialog, "panels", FORMATS, make_page)

    def copy_code(self) -> None:
        """Copy a NumPy script for the result on show.

        Data too large to go in it is saved to a file.
        """
        from pcaviz.io.results import save_arrays
        from pcaviz.reports.script import Script, script_of

        def copy(script: Script, file: str = "") -> None:
            """Put the script on the clipboard, and say what data it holds or loads."""
            QApplication.clipboard().setText(script.text(file))
            notes = [tr("Copied a NumPy script. It holds your data’s values, without their names.")]
            if file:
                notes = [
                    tr("Copied a NumPy script. The file that it loads holds your data’s values.")
                ]
            if script.has_unfitted_rows:
                notes.append(tr("Those include the rows that are left out of the fit, or new."))
            self._saver.messages.offer(" ".join(notes), {})

        def offer(script: Script) -> None:
            """Copy the script, after saving its data to a file if it needs one."""
            if not script.needs_file:
                copy(script)
            elif path := self._saver.ask_save(
                tr("Save the data that the script will load"), "data", {"npz": tr("NumPy archive")}
            ):
                write = partial(save_arrays, arrays=script.arrays)
                self._saver.save(path, write, partial(copy, script, str(path)))

        self._once_finished(offer, script_of)

    def export_results(self) -> None:
        """Ask which table of results to export, and save it. A photo has none."""
        result = self._updater.current
        if isinstance(result, AnalysisResult):  # its fit is already that of the finished one
            self._export_results(result)
        elif self._saver.workspace.state.slot != "photo":
            self._once_finished(self._export_results)

    def _once_finished(
        self,
        then: Callable[[Any], object],
        work: Callable[[ViewResult], object] = lambda result: result,
    ) -> None:
        """Run `work` on the finished result in the background, and pass what it returns to `then`.

        Nothing happens if there is no figure.
        """
        if self._updater.has_figure:
            self._saver.from_finished_result(work, then)

    def _save_figure(self, result: ViewResult) -> None:
        """Run the Save figure dialog on a result, and do what is chosen in it."""
        from pcaviz.ui.documents.figure_dialog import FigureDialog

        offered = self._with_scene_text(self._paper)
        dialog = FigureDialog(self._saver.window, self._updater, result, offered, self._form)
        outcome = self._run_dialog(dialog)
        if outcome == FigureDialog.ADD_PANEL:
            self.add_panel(dialog.paper().panel)
        elif outcome == FigureDialog.SHOW_PANELS:
            self.save_multi_panel()
        elif outcome:
            paper, state = dialog.paper(), self._saver.workspace.state
            sentence = self._paper.wording.sentence
            # A sentence that only the scene left out is not left out of other figures.
            if paper.wording.sentence != offered.wording.sentence or is_for_journal(paper.size):
                sentence = paper.wording.sentence
            self._paper = replace(paper, panel="", wording=PageText(sentence=sentence))
            self._write(
                dialog,
                state.view,
                tuple(FORMAT_NAMES) if result.motion else FORMATS,
                lambda: (result_of(state), paper),
            )

    def _run_dialog(self, dialog: "PageDialog") -> int:
        """Return the dialog's result, 0 if it was closed. It can be read until events next run."""
        outcome = dialog.exec()
        dialog.deleteLater()
        return outcome

    def _write(
        self,
        dialog: "PageDialog",
        name: str,
        forms: tuple[str, ...],
        make_page: Callable[[], tuple[Figure, Paper]],
    ) -> None:
        """Ask for a file name, and save the figure as the dialog says, with its numbers if asked.

        `name` ends the suggested file name. `make_page` is called in the background.
        """
        from pcaviz.export.series import figure_bytes
        from pcaviz.io.results import save_result
        from pcaviz.reports.numbers import numbers_beside

        self._form, with_numbers = dialog.form(), dialog.with_numbers()
        kinds, saver = {form: tr(FORMAT_NAMES[form]) for form in (self._form, *forms)}, self._saver
        tables: dict[Path, Any] = {}

        def write(path: Path) -> None:
            figure, paper = make_page()
            write_bytes(path, figure_bytes(figure, paper, file_format_of(path)))
            if with_numbers:
                tables.update(numbers_beside(figure, path))

        def write_numbers() -> None:
            """Save the figure's tables of numbers, asking before any file is replaced."""
            existing = [path.name for path in tables if path.exists()]
            question = tr("These files of numbers already exist: {names}.", names=listed(existing))
            if not existing or choose(
                saver.window, tr("Save figure"), question, tr("Replace them")
            ):
                for path, table in tables.items():
                    saver.save(path, partial(save_result, result=table))

        saver.save(saver.ask_save(tr("Save figure"), name, kinds), write, write_numbers)

    def _export_results(self, result: AnalysisResult) -> None:
        """Ask which of this result's tables to export, and where, and save it."""
        from pcaviz.io.results import save_result
        from pcaviz.reports.tables import WITH_CLUSTERS, table_of
        from pcaviz.ui.documents.results_dialog import ask_result

        if not (wanted := ask_result(self._saver.window, result)):
            return
        kind, notes = wanted[0], list[str]()

        def write(path: Path) -> None:
            save_result(path, table_of(result, *wanted))
            if kind.startswith("cluster") or (result.clustered and kind in WITH_CLUSTERS):
                notes.extend(result.cluster_notes())

        kinds = table_formats(self._saver) | {"npz": tr("NumPy archive")}
        path = self._saver.ask_save(tr("Export results"), kind, kinds)
        self._saver.save(path, write, partial(self._saver.tell, notes))

    def _with_scene_text(self, paper: Paper) -> Paper:
        """Return the paper with the title, caption and question of any scene that is on show."""
        now = self._saver.workspace.now
        if now.scene is None:
            return paper
        scene_text = now.wording
        return replace(
            paper,
            wording=replace(scene_text, sentence=scene_text.sentence and paper.wording.sentence),
        )
