"""The Algebra panel."""

from pcaviz.ui.controls.form import Form
from pcaviz.ui.panels.base import Panel
from pcaviz.views.algebra.result import AlgebraResult


class ViewPanel(Panel[AlgebraResult]):
    PREPARATION_IN_SIGHT = "scale divisor"

    def build(self, form: Form) -> None:
        self.matrix_button()
