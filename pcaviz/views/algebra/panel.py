"""The Algebra panel, which is its settings alone."""

from pcaviz.ui.panels.base import Panel
from pcaviz.views.algebra.result import AlgebraResult


class ViewPanel(Panel[AlgebraResult]):
    PREPARATION_IN_SIGHT = "scale divisor"
