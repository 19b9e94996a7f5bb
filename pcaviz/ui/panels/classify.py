"""The Classify panel, which is its settings alone."""

from pcaviz.model.views.tested import SplitResult
from pcaviz.ui.panels.base import Panel


class ViewPanel(Panel[SplitResult]):
    pass
