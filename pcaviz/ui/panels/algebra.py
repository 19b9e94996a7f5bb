"""The Algebra panel, which is its settings alone."""

from pcaviz.model.views.algebra import AlgebraResult
from pcaviz.ui.panels.base import Panel


class ViewPanel(Panel[AlgebraResult]):
    pass
