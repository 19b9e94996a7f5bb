"""Pan and zoom: an unseen pyqtgraph view box lies over each pane that allows them."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF

from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.drawing.surface import rect_of
from pcaviz.pages.page import Page

pg.setConfigOption("mouseRateLimit", 0)  # or the last move of a quick pan could be dropped


class Zooming:
    def __init__(
        self, view: pg.GraphicsView, on_zoom: Callable[[str, tuple[float, ...]], object]
    ) -> None:
        self._view, self._on_zoom = view, on_zoom
        self._page: Page | None = None
        self._boxes: dict[str, pg.ViewBox] = {}

    def scale(self, pane: str, around: np.ndarray, factor: float) -> None:
        """Multiply a pane's axis ranges by `factor`, about the data point `around`."""
        self._boxes[pane].scaleBy((factor, factor), center=QPointF(*around))
        self._announce_zoom(pane)

    def place(self, page: Page, zoom: float) -> None:
        """Lay a view box over each zoomable pane of a new page.

        `zoom` is pixels to a unit of the page.
        """
        if page is self._page:  # the boxes may be ahead of it, while the next page is worked out
            return
        self._page = page
        for name, box in self._boxes.items():
            box.setVisible(name in page.panes and bool(page.panes[name].pane.zoom))
        for name, placed in page.panes.items():
            if not placed.pane.zoom:
                continue
            if name not in self._boxes:  # each is made once, and then only moved
                box = pg.ViewBox(enableMenu=False)
                self._boxes[name] = box
                box.sigRangeChangedManually.connect(lambda _, name=name: self._announce_zoom(name))
                self._view.addItem(box)
            box = self._boxes[name]
            left, right, bottom, top = placed.frame.box
            corners = rect_of(placed.frame.area)
            box.setGeometry(QRectF(corners.topLeft() * zoom, corners.size() * zoom))
            box.invertY(bottom > top)
            box.setLimits(**_zoom_limits(placed))
            box.setRange(xRange=(left, right), yRange=sorted((bottom, top)), padding=0)
            box.updateMatrix()

    def _announce_zoom(self, name: str) -> None:
        """Pass the range that a pane's view box now shows to `on_zoom`."""
        box = self._boxes[name]
        (left, right), heights = box.viewRange()
        bottom, top = heights[::-1] if box.yInverted() else heights
        if self._page and name in self._page.panes:
            self._on_zoom(
                self._page.panes[name].pane.zoom, tuple(map(float, (left, right, bottom, top)))
            )


def _zoom_limits(placed: PlacedPane) -> dict[str, Any]:
    """Return the arguments of ViewBox.setLimits for a pane.

    A picture cannot be pushed out of its pane, and no plot can be zoomed until its numbers break
    down.
    """
    left, right, bottom, top = placed.pane.box
    if not placed.pane.x:
        least_share = min(1, 8 / min(right, bottom))
        edges = {"xMin": 0, "xMax": right, "yMin": 0, "yMax": bottom}
        return edges | {
            "minXRange": right * least_share,
            "minYRange": bottom * least_share,
            "maxXRange": right,
            "maxYRange": bottom,
        }
    span, aspect = max(right - left, top - bottom), placed.frame.area.aspect
    if not placed.pane.equal:
        span, aspect = top - bottom, (right - left) / (top - bottom)
    edges = {"xMin": -1e300, "xMax": 1e300, "yMin": -1e300, "yMax": 1e300}
    least = max(span * 1e-5, max(abs(left) / aspect, abs(bottom)) * 1e-12)
    return edges | {
        "minXRange": least * aspect,
        "minYRange": least,
        "maxXRange": 1e3 * span * aspect,
        "maxYRange": 1e3 * span,
    }
