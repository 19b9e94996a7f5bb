"""The Two routes panel."""

from pcaviz.text.wording import tr
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.panels.base import Panel
from pcaviz.views.routes.result import RoutesResult


class ViewPanel(Panel[RoutesResult]):
    PREPARATION_IN_SIGHT = "scale divisor"

    def build(self, form: Form) -> None:
        """Add a field for k or n, whichever the main slider does not set."""
        with form.only("matrices vectors"), form.only(lambda: self.last):
            k = Bound(lambda: self.result.k, form.bound("data.k").set)
            form.number(tr("Components"), k, 1, lambda: len(self.result.pool.features))
        with form.only("svd"), form.only(lambda: self.last):
            rows = Bound(lambda: self.result.rows, form.bound("routes.rows").set)
            form.number(tr("Rows n"), rows, 2, lambda: len(self.result.pool))
