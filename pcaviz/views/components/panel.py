"""The Components panel."""

from PySide6.QtWidgets import QWidget

from pcaviz.core.parallel_analysis import components_above
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Form
from pcaviz.ui.panels.rows import RowsPanel
from pcaviz.views.components.result import ComponentsResult


class ViewPanel(RowsPanel[ComponentsResult]):
    def build(self, form: Form) -> None:
        self._table = self.results_table(tr("Loadings table"))
        form.occasional(
            tr("Keep that many"),
            lambda: self.workspace.set("data.k", self._suggested()),
            lambda: self._suggested() not in (None, self.state.data.k),
        )
        self.row_controls("scores biplot pairs cloud")

    def build_fold(self, title: str, form: Form) -> None:
        self.control("data.rotate")

    def centre(self) -> QWidget | None:
        if not (self.last and self.last.table):
            return None
        self._table.show_table(self.last.table, self.last.sentence)
        return self._table

    def can_drag(self, pointer: Pointer) -> bool:
        return pointer.pane == "cloud"

    def press(self, pointer: Pointer) -> Drag | None:
        if pointer.pane == "cloud" and not pointer.secondary:
            return self.turning(pointer, "components.turn")
        if pointer.pane in ("scores", "pairs"):
            lasso = pointer.pane == "pairs" or self.state.components.tool == "lasso"
            return self.press_on_rows(pointer, self.result, lasso)
        return self.picking(pointer, "data.k")

    def _suggested(self) -> int | None:
        if self.last is None or self.last.chance is None:
            return None
        return components_above(self.last.pca.eigenvalues, self.last.chance)
