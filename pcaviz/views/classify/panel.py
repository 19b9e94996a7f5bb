"""The Classify panel, which is its settings alone."""

from pcaviz.ui.panels.base import Panel
from pcaviz.views.classify.result import SplitResult


class ViewPanel(Panel[SplitResult]):
    PREPARATION_IN_SIGHT = "scale transform"
