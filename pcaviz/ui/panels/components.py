"""The Components panel."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QWidget

from pcaviz.core.wording import pc, tr
from pcaviz.figures.drawing.marks import Line
from pcaviz.model.views.components import ComponentsResult
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Form
from pcaviz.ui.controls.main_control import SliderRange
from pcaviz.ui.controls.tables import Sortable, table_view
from pcaviz.ui.panels.base import Panel


class ViewPanel(Panel[ComponentsResult]):
    def build(self, form: Form) -> None:
        self._loadings = Sortable()
        self._table = self.owned(table_view(tr("Loadings table"), self._loadings))
        self._table.verticalHeader().hide()
        self._table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._table.setSortingEnabled(True)
        self.selection_controls()

    def slider_range(self) -> SliderRange | None:
        if self.state.mode != "scree":
            return None
        return self.range_of("data.k", self.result.k, high=self.result.pca.rank)

    def centre(self) -> QWidget | None:
        if not (self.last and self.state.mode == "loadings" and self.state.components.table):
            return None
        result, columns = self.result, {tr("Feature"): ""}
        measures = {tr("loading"): ".6f", tr("contribution"): ".2%", tr("correlation"): ".4f"}
        for measure, form in measures.items():
            columns |= {f"{pc(axis)}\n{measure}": form for axis in result.axes}
        values = np.hstack([result.loadings, result.loadings**2, result.correlations])
        self._loadings.show_values(result.dataset.features, columns, values)
        return self._table

    def can_drag(self, pointer: Pointer) -> bool:
        return pointer.pane == "cloud"

    def press(self, pointer: Pointer) -> Drag | None:
        if pointer.pane == "cloud":
            return self.turning(pointer, "components.turn")
        if pointer.pane == "scores" and (pointer.shift or self.state.components.tool == "lasso"):
            return self._lasso(pointer)
        return self.picking(pointer, "data.k")

    def _lasso(self, pointer: Pointer) -> Drag:
        outline, result = [pointer.spot], self.result

        def move(at: Pointer) -> None:
            outline.append(at.spot)
            self.canvas.set_overlay({"scores": [Line(np.array(outline), "ink", 1.5, fill=0.1)]})

        def end() -> None:
            self.canvas.set_overlay({})
            if result.state is self.state:
                self.workspace.commit(result.lassoed(np.array(outline)))

        return Drag(move, end)
