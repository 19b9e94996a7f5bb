"""The Classify panel."""

from pcaviz.model.views.classify import ClassifyResult
from pcaviz.ui.controls.form import Form
from pcaviz.ui.panels.base import Panel


class ViewPanel(Panel[ClassifyResult]):
    PREPARATION_FOLD = None

    def build(self, form: Form) -> None:
        self.preparation_controls("scale divisor")
