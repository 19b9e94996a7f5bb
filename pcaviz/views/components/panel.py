"""The Components panel."""

from PySide6.QtWidgets import QWidget

from pcaviz.core.parallel_analysis import components_above
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Form
from pcaviz.ui.panels.rows import RowsPanel
from pcaviz.views.components.result import ComponentsResult
from pcaviz.views.components.settings import ROW_TABS
from pcaviz.views.components.tab_results import LoadingsResult, ScreeResult

FEATURE_TABS = "circle loadings scree"  # where the rotation is in sight, and not folded away


class ViewPanel(RowsPanel[ComponentsResult]):
    PREPARATION_IN_SIGHT = "scale transform"

    def build(self, form: Form) -> None:
        """Add the table of loadings, the rotation, the suggested k and the rows' controls."""
        self._table = self.results_table(
            tr("Loadings table"), sort_path="results.sort", ascending_path="results.ascending"
        )
        with form.only(lambda: self.in_tabs("scree") and self.state.components.parallel):
            self.sample_size_control()
        with form.only(FEATURE_TABS):
            self.control("data.rotate")
        form.occasional(
            tr("Keep that many"),
            lambda: self.workspace.set("data.k", self._suggested_k()),
            lambda: self._suggested_k() not in (None, self.state.data.k),
        )
        self.row_controls(ROW_TABS, finding=False)

    def build_fold(self, title: str, form: Form) -> None:
        with form.only(ROW_TABS):
            self.control("data.rotate")
            self.find_control()

    def centre(self) -> QWidget | None:
        """Return the table of loadings if the result has one, to show in place of the figure."""
        if not (isinstance(self.last, LoadingsResult) and self.last.table):
            return None
        self._table.show_table(self.last.table, self.last.sentence)
        return self._table

    def can_drag(self, pointer: Pointer) -> bool:
        return pointer.pane == "cloud"

    def press(self, pointer: Pointer) -> Drag | None:
        """Turn the 3D cloud, lasso rows, or set k, according to the pane that is pressed."""
        if pointer.pane == "cloud" and not pointer.secondary:
            return self.turning(pointer, "components.turn")
        if self.last and pointer.pane == self.last.ROW_PANE:
            lasso = pointer.pane == "pairs" or self.state.components.tool == "lasso"
            return self.press_on_rows(pointer, self.result, lasso)
        return self.picking(pointer, "data.k")

    def _suggested_k(self) -> int | None:
        """Return the k that parallel analysis keeps, or None if it has not been run."""
        if not isinstance(self.last, ScreeResult) or self.last.chance is None:
            return None
        return components_above(self.last.pca.eigenvalues, self.last.chance)
