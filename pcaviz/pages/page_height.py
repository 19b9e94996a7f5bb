"""The height that a page needs for its panels."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.fonts import install_font
from pcaviz.lessons.lesson import Lesson, MultiPanelSetup
from pcaviz.pages.page import panes_of
from pcaviz.reports.multi_panel import MultiPanel, Panel
from pcaviz.reports.paper import INCHES, MM

# A shape is a panel's height as a share of its width.
CHART_SHAPE = 0.72  # of one plot whose axes have their own scales
EQUAL_SHAPES = (0.6, 1.0)  # the flattest and tallest of one with equal scales
STACKED_SHAPE, BESIDE_SHAPE = 0.95, 0.45  # of several plots, in a narrow panel and in a wide one
WIDE_PANEL = 120 * MM
LEAST_SIDE = 45 * MM  # of a panel
HEADROOM = 8 * MM  # for a shared legend or a title
PRINTED_PAGE = (183 * MM, 247 * MM)  # the room that a journal has for a figure


def page_of(lesson: Lesson, setup: MultiPanelSetup) -> tuple[MultiPanel, tuple[float, float]]:
    """Compute the panels, and return them with the size of their page in inches.

    If the height is automatic, a narrow page gets more rows in place of cramped panels, unless the
    user has said how many go in a row.
    """
    multi_panel, (width, height) = MultiPanel.of(lesson, setup), setup.size
    if height is not None:
        return multi_panel, (width, height)
    if not setup.across:
        fitting = max(1, int(width / LEAST_SIDE))
        multi_panel = replace(multi_panel, across=min(multi_panel.shape[0], fitting))
    return multi_panel, (width, _height(multi_panel, width))


def _height(multi_panel: MultiPanel, width: float) -> float:
    """Return the height in inches that suits the panels on a page of this width.

    It is whole in millimetres, and fits a printed page unless the rows would be too low.
    """
    install_font()
    across, down = multi_panel.shape
    shapes = [_shape(panel, width / across) for panel in multi_panel.panels]
    tallest = [max(shapes[first : first + across]) for first in range(0, len(shapes), across)]
    wanted = sum(tallest) * width / across + HEADROOM
    most = PRINTED_PAGE[1] * max(1, width / PRINTED_PAGE[0])
    height = max(min(wanted, most), down * LEAST_SIDE)
    return float(np.clip(round(height / MM) * MM, *INCHES))


def _shape(panel: Panel, width: float) -> float:
    """Return the shape that suits a panel which is so many inches wide."""
    panes = panes_of(panel.result, Area(0, 0, 900, 500))
    panes = [pane for pane in panes if pane.name == panel.only] or panes
    if len(panes) > 1:
        return BESIDE_SHAPE if width >= WIDE_PANEL else STACKED_SHAPE
    if not panes[0].equal:
        return CHART_SHAPE
    left, right, bottom, top = panes[0].box
    return float(np.clip(abs((top - bottom) / (right - left)), *EQUAL_SHAPES))
