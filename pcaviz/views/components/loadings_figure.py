"""The loadings, or the contributions, of the two components on show."""

from dataclasses import replace

import numpy as np

from pcaviz.core.intervals import clear_of_zero
from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import InfiniteLine, Line, Mark, Segments, Whiskers
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import fitted, text_width
from pcaviz.drawing.theme import EM
from pcaviz.model.data.kinds import FeatureAxis, axis_of
from pcaviz.plots.features import bar_marks, bars_that_fit, curve_pane, names_axis
from pcaviz.text.phrase import Phrase, giveaway, phrase
from pcaviz.views.components.tab_results import LoadingsResult

COLOURS = {0: "pc1", 1: "pc2"}  # by component; the later ones are grey
PALE = 0.28  # the opacity of a bar that may be zero, and of a band of intervals


def loadings_panes(result: LoadingsResult, area: Area) -> list[Pane]:
    """Plot two components' loadings: as curves if the features lie along an axis, else as bars."""
    along = axis_of(result.dataset)
    return _curve_panes(result, area, along) if along else _bar_panes(result, area)


def _bar_panes(result: LoadingsResult, area: Area) -> list[Pane]:
    """Return two bar charts of loadings, side by side and on one scale.

    If every feature fits, they share one list of names. If not, each shows its own largest.
    """
    loadings = result.charted
    even_line, even_keys = _even_share(result, upright=True)
    spare = 4 + len(even_keys)
    count = bars_that_fit(area, len(loadings), spare)
    if count < len(loadings):
        count = bars_that_fit(area, len(loadings), spare + 1)  # the caption takes a line
    leaders = [np.argsort(-np.abs(column), kind="stable")[:count] for column in loadings.T]
    shared = count == len(loadings)
    if shared:
        leaders[1] = leaders[0]
    widest = max((0.33 if shared else 0.2) * area.width // EM, 3) * EM
    names = [replace(names_axis(result.charted_names, rows), widest=widest) for rows in leaders]
    # A pane is wider by as much as its names need, so that both have one scale.
    gutters = [
        _width_of_names(result, names[0]),
        0 if shared else _width_of_names(result, names[1]),
    ]
    each = max((area.width - GAP - sum(gutters)) / 2, 1)
    parts = area.columns(each + gutters[0], each + gutters[1])
    ends = result.charted_ends
    reach, plots = 1.1 * np.abs(loadings if ends is None else ends).max(), []
    least = 0 if result.charts_contributions else -reach
    for side, axis in enumerate(result.axes):
        caption = phrase("The {some} largest of {count}", some=count, count=len(loadings))
        plots.append(
            Pane(
                f"pc{axis + 1}",
                parts[side],
                (least, reach, count - 0.4, -0.6),
                _bars(result, side, leaders[side]) + even_line,
                result.basis.title(axis),
                caption=[] if shared else [giveaway(caption)],
                x=Axis(_loading_title(result, axis), component=axis),
                y=None if shared and side else names[side],
                legend=even_keys,
                alone=names[side],
            )
        )
    return plots


def _bars(result: LoadingsResult, side: int, features: np.ndarray) -> list[Mark]:
    """Return some features' bars on one axis. With intervals, those that may be zero are pale."""
    values, colour = result.charted[features, side], COLOURS.get(result.axes[side], "muted")
    if (every_end := result.charted_ends) is None:
        return bar_marks(values, colour)
    ends = every_end[:, features, side]
    starts, stops = (np.column_stack([end, np.arange(len(features))]) for end in ends)
    opacities = np.where(clear_of_zero(ends), 1, PALE)
    return [*bar_marks(values, colour, opacities), Whiskers(starts, stops, (0, 4))]


def _with_band(plot: Pane, result: LoadingsResult, side: int, along: FeatureAxis) -> Pane:
    """Return the pane of a curve with its intervals behind it, as a band, if there are any."""
    if (ends := result.charted_ends) is None:
        return plot
    places, colour = along.places[result.dataset.kept], COLOURS.get(result.axes[side], "muted")
    low, high = (np.column_stack([places, end]) for end in ends[:, :, side])
    band: Mark = Segments(low, high, colour, 3, opacity=PALE)
    if along.smooth and len(places) == len(along.places):
        band = Line(np.vstack([low, high[::-1]]), colour, 0, fill=PALE)
    _, _, bottom, top = box_around(low[:, [1, 1]], high[:, [1, 1]], np.zeros((1, 2)))
    return replace(plot, marks=[band, *plot.marks], box=(*plot.box[:2], bottom, top))


def _even_share(result: LoadingsResult, upright: bool) -> tuple[list[Mark], list[Key]]:
    """Return the line of an even share and its key, or neither in a chart of loadings."""
    if not result.charts_contributions:
        return [], []
    even = 100 * result.even_share
    line = InfiniteLine((even, even), (0, 1) if upright else (1, 0), "ink", dashed=True)
    return [line], [Key(phrase("even share"), "ink", "dashes")]


def _width_of_names(result: LoadingsResult, names: Axis) -> float:
    """Return the width that the features' names take up beside a bar chart."""
    texts = tuple(result.state.figure_edits.text(name) for _, name in names.ticks or ())
    return max(1.7 * EM, *map(text_width, fitted(texts, names.widest))) + EM / 2


def _loading_title(result: LoadingsResult, axis: int) -> Phrase:
    """Title an axis of contributions, or say which kind of loading this component has."""
    if result.charts_contributions:
        return phrase("contribution (%)")
    if axis >= result.basis.rotated:
        return phrase("loading (eigenvector)")
    if result.state.data.preparation.standardized:
        return phrase("loading (correlation)")
    return phrase("loading (covariance)")


def _curve_panes(result: LoadingsResult, area: Area, along: FeatureAxis) -> list[Pane]:
    """Return two curves of loadings along the features' axis, one above the other."""
    plots = [
        curve_pane(f"pc{axis + 1}", part, result.dataset, along, values, COLOURS.get(axis, "muted"))
        for axis, values, part in zip(result.axes, result.charted.T, area.rows(1, 1), strict=True)
    ]
    plots = [_with_band(plot, result, side, along) for side, plot in enumerate(plots)]
    heights = [edge for plot in plots for edge in plot.box[2:]]  # one scale, so they line up
    box = (*plots[0].box[:2], min(heights), max(heights))
    even_line, even_keys = _even_share(result, upright=False)
    return [
        replace(
            plot,
            marks=[*plot.marks, *even_line],
            legend=even_keys,
            box=box,
            title=result.basis.title(axis),
            y=Axis(_loading_title(result, axis), component=axis),
            zoom="curves",
        )
        for axis, plot in zip(result.axes, plots, strict=True)
    ]
