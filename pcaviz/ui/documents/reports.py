"""Copying and saving the tables of results, and the paragraph that says how they were made."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from pcaviz.io.table import Table
from pcaviz.model.results.base import result_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.text.wording import counted, tr
from pcaviz.ui.controls.results_table import ResultsTable
from pcaviz.ui.documents.saver import Saver

if TYPE_CHECKING:
    from pcaviz.io.results import ResultTable

MOST_ROWS_FOR_WORKBOOK_FIRST = 50_000


def copy_table(saver: Saver, table: ResultsTable) -> None:
    """Copy the selected cells or, if at most one is selected, the whole table."""
    from pcaviz.reports.clipboard import clipboard_text_and_html

    def copy(forms: tuple[str, str]) -> None:
        content = QMimeData()
        content.setText(forms[0])
        content.setHtml(forms[1])
        QApplication.clipboard().setMimeData(content)
        saver.messages.flash(tr("Copied {rows}.", rows=counted(len(rows), "row")))

    if shown := table.model.shown:
        part = table.selected()
        whole = part is None or len(part[0]) * len(part[1]) == 1
        rows, columns = (shown.order, list(range(len(shown.keys)))) if whole or not part else part
        saver.queue.run(
            tr("Copying"),
            lambda: clipboard_text_and_html(shown, rows, columns),
            copy,
            saver.messages.complain,
        )


def table_formats(saver: Saver) -> dict[str, str]:
    """Return the formats to offer for a table of results, the usual one first.

    A workbook opens rightly in a spreadsheet of any language, but is slow for very many rows.
    """
    workbook, csv = {"xlsx": tr("Excel workbook")}, {"csv": "CSV"}
    subject = saver.workspace.state.subject
    is_long = isinstance(subject, Table) and len(subject) > MOST_ROWS_FOR_WORKBOOK_FIRST
    return csv | workbook if is_long else workbook | csv


def save_table(saver: Saver, make: Callable[[], "ResultTable"], name: str) -> None:
    """Ask where to save a table, which `make` then gives in the background."""
    from pcaviz.io.results import save_result

    path = saver.ask_save(tr("Save table"), name, table_formats(saver))
    saver.save(path, lambda path: save_result(path, make()))


def save_all_tables(saver: Saver) -> None:
    from pcaviz.io.results import save_workbook
    from pcaviz.reports.tables import sheets_of

    state = saver.workspace.state

    def write(path: Path) -> None:
        result = result_of(state)
        assert isinstance(result, AnalysisResult)
        save_workbook(path, sheets_of(result, result.components_shown))

    saver.save(
        saver.ask_save(tr("Save all tables"), "results", {"xlsx": tr("Excel workbook")}), write
    )


def copy_methods(saver: Saver) -> None:
    from pcaviz.reports.methods import methods_of

    def paragraph(result: AnalysisResult) -> str:
        return " ".join(methods_of(result, result.components_shown, result.clustered))

    def copy(text: str) -> None:
        QApplication.clipboard().setText(text)
        saver.messages.flash(tr("Copied the methods paragraph."))

    saver.from_finished_result(paragraph, copy)
