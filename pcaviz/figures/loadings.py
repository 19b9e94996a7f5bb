"""The loadings of the two components on show."""

from dataclasses import replace

import numpy as np

from pcaviz.core.wording import tr
from pcaviz.figures.drawing.area import GAP, Area
from pcaviz.figures.drawing.axes import Axis
from pcaviz.figures.drawing.pane import Pane
from pcaviz.figures.drawing.surface import fitted, text_width
from pcaviz.figures.drawing.theme import EM
from pcaviz.figures.features import bar_marks, bars_that_fit, curve_pane, names_axis
from pcaviz.model.data.kinds import FeatureAxis, axis_of
from pcaviz.model.views.components import ComponentsResult

COLOURS = {0: "pc1", 1: "pc2"}


def loadings_panes(result: ComponentsResult, area: Area) -> list[Pane]:
    along = axis_of(result.dataset)
    return _curves(result, area, along) if along else _bars(result, area)


def _bars(result: ComponentsResult, area: Area) -> list[Pane]:
    loadings = result.loadings
    count = bars_that_fit(area, len(loadings))
    # Each component's own largest loadings get a place, even if the other's are larger.
    standing = (np.abs(loadings) / (np.abs(loadings).max(axis=0) + 1e-300)).max(axis=1)
    rows = np.argsort(-standing, kind="stable")[:count]
    rows = rows[np.argsort(-np.abs(loadings[rows, 0]), kind="stable")]
    reach = 1.1 * np.abs(loadings).max()
    title = tr("loading") if count == len(loadings) else tr("loading (top {count})", count=count)
    plots, names = [], names_axis(result.dataset, rows)
    # The first has the names, and is wider by as much, so that both have one scale.
    names = replace(names, widest=max(0.3 * area.width // EM, 3) * EM)
    texts = tuple(result.state.touches.text(name) for _, name in names.ticks or ())
    gutter = max(1.7 * EM, *map(text_width, fitted(texts, names.widest))) + EM / 2
    each = max((area.width - GAP - gutter) / 2, 1)
    parts = area.columns(each + gutter, each)
    for column, (axis, part) in enumerate(zip(result.axes, parts, strict=True)):
        marks = bar_marks(loadings[rows, column], COLOURS.get(axis, "muted"))
        box = (-reach, reach, count - 0.4, -0.6)
        x, y = Axis(title, component=axis), None if column else names
        plots.append(
            Pane(f"pc{axis + 1}", part, box, marks, result.basis.title(axis), x=x, y=y, alone=names)
        )
    return plots


def _curves(result: ComponentsResult, area: Area, along: FeatureAxis) -> list[Pane]:
    plots = [
        curve_pane(f"pc{axis + 1}", part, result.dataset, along, values, COLOURS.get(axis, "muted"))
        for axis, values, part in zip(result.axes, result.loadings.T, area.rows(1, 1), strict=True)
    ]
    heights = [edge for plot in plots for edge in plot.box[2:]]  # one scale, so they line up
    box = (*plots[0].box[:2], min(heights), max(heights))
    return [
        replace(
            plot,
            box=box,
            title=result.basis.title(axis),
            y=Axis(tr("loading"), component=axis),
            zoom="curves",
        )
        for axis, plot in zip(result.axes, plots, strict=True)
    ]
