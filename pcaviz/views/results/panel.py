"""The Results panel."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from pcaviz.core.kmeans import MOST_CLUSTERS
from pcaviz.text.wording import tr
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.widgets import menu_item
from pcaviz.ui.documents import reports
from pcaviz.ui.panels.rows import RowsPanel
from pcaviz.views.results.export import table_on_show
from pcaviz.views.results.result import ResultsResult, RowTableResult


class ViewPanel(RowsPanel[ResultsResult]):
    PREPARATION_IN_SIGHT = "scale transform"

    def build(self, form: Form) -> None:
        """Add the table of results, with its menu and the controls that shape and export it."""
        saver = self.files.saver
        self._table = self.results_table(
            tr("Table of results"), sort_path="results.sort", ascending_path="results.ascending"
        )
        self._menu = QMenu(self._table)
        self._table.view.customContextMenuRequested.connect(self._show_row_menu)
        with form.only("components"):
            self.sample_size_control()
        with form.only("components features rows"):
            self.control("data.rotate")
        with form.only(lambda: self.last and self.in_tabs("clusters")):
            k = Bound(
                lambda: self.state.clusters.k or len(self.result.shown.order),
                form.bound("clusters.k").set,
            )
            form.number(tr("Clusters K"), k, 1, MOST_CLUSTERS)
        with form.only(lambda: self.last):
            form.buttons(
                {
                    tr("Copy table"): partial(reports.copy_table, saver, self._table),
                    tr("Save table…"): lambda: reports.save_table(
                        saver, partial(table_on_show, self.result), self.state.mode
                    ),
                }
            )
            form.buttons({tr("Save all as a workbook…"): partial(reports.save_all_tables, saver)})
            form.buttons({tr("Copy methods paragraph"): partial(reports.copy_methods, saver)})
        with form.only("components features rows"):
            form.occasional(
                tr("Leave K-means out"),
                partial(form.workspace.set, "clusters.ran_on", None),
                lambda: self.last and self.last.clustered,
            )
        with form.only("components"):
            form.occasional(
                tr("Leave the group test out"),
                self.resetting("overview.report_test"),
                lambda: self.state.overview.report_test,
            )
        self.row_controls("rows")

    def has_figure(self) -> bool:
        return False

    def centre(self) -> QWidget | None:
        """Bring the table up to date and return it. A new table of rows shows the selection."""
        if self.last is None:
            return None
        result = self.last
        sentence = " ".join(filter(None, [result.sentence, result.status.steps]))
        fresh = self._table.model.shown is not result.shown
        self._table.show_table(result.shown, sentence)
        if fresh and isinstance(result, RowTableResult) and 0 < len(result.selected_places) <= 100:
            self._table.select(result.selected_places)
        return self._table

    def _show_row_menu(self, spot: QPoint) -> None:
        """Open a menu to leave out or put back the rows that are selected in the table of rows."""
        if isinstance(self.last, RowTableResult) and (part := self._table.selected()):
            self._menu.clear()
            for text, action in self.row_offers(part[0]).items():
                menu_item(self._menu, text, action)
            self._menu.popup(self._table.view.viewport().mapToGlobal(spot))
