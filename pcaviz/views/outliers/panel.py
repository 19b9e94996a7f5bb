"""The Outliers panel."""

import numpy as np

from pcaviz.text.wording import tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Form
from pcaviz.ui.panels.rows import RowsPanel
from pcaviz.views.outliers.result import OutliersResult


class ViewPanel(RowsPanel[OutliersResult]):
    PREPARATION_IN_SIGHT = "scale transform"

    def build(self, form: Form) -> None:
        """Add the hint, and the controls that leave rows out or bring new rows in."""
        form.text(tr("Click a point to see what makes it odd.\nRight-click to leave it out."))
        form.button(
            tr("Leave out all beyond a limit"),
            self._leave_out_all_beyond,
            lambda: self.last and len(self.result.fitted_beyond),
        )
        self.new_rows_controls()
        self.row_controls("distances")

    def can_drag(self, pointer: Pointer) -> bool:
        """Tell whether the pointer is on a row's point, which a press would select."""
        return self._place_under(pointer) is not None

    def press(self, pointer: Pointer) -> Drag | None:
        """Select the row that is clicked, or start a lasso if Shift is held."""
        if pointer.pane != "outliers":
            return None
        place = self._place_under(pointer)
        if place is None or pointer.secondary or pointer.shift:
            return self.press_on_rows(pointer, self.result, lasso=False)
        self.workspace.commit(self.result.selecting(np.array([place])))
        return Drag()

    def _place_under(self, pointer: Pointer) -> int | None:
        """Return the place of the row under the pointer, or None if there is none."""
        if pointer.pane != "outliers":
            return None
        return self.result.place_near(pointer.spot, pointer.reaches)

    def _leave_out_all_beyond(self) -> None:
        """Leave out of the fit every fitted row that passes a limit."""
        self.attempt(lambda result: result.leaving_out(result.fitted_beyond))
