"""The Classify panel."""

from pcaviz.model.views.tested import SplitResult
from pcaviz.ui.controls.form import Form
from pcaviz.ui.panels.base import Panel


class ViewPanel(Panel[SplitResult]):
    PREPARATION_FOLD = None

    def build(self, form: Form) -> None:
        self.preparation_controls("scale divisor")
