"""The Outliers figure: T² against Q, beside the features' parts in those of one row."""

from dataclasses import replace

import numpy as np

from pcaviz.core.control_limits import Limits
from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import InfiniteLine, Mark
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.tiles import as_signed, tile_pane
from pcaviz.model.data.kinds import axis_of
from pcaviz.plots.features import bar_marks, bars_that_fit, curve_pane, names_axis
from pcaviz.plots.row_names import names_as_chosen
from pcaviz.plots.scatter import (
    point_styles_of,
    row_keys,
    row_marks,
    tip_for_place,
)
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import msg, number, tr
from pcaviz.views.outliers.result import Oddness, OutliersResult

# The title and the colour of each pane of parts, by its name.
PARTS = {"t2": (msg("T² of {row}"), "data"), "q": (msg("Q of {row}"), "error")}
MOST_BARS = 10
MOST_NAMED = 7  # of the rows beyond a limit


def panes(result: OutliersResult, area: Area) -> list[Pane]:
    """Plot T² against Q, beside the features' parts in the examined row's T² and Q."""
    plot, rest = area.parts(1.5, 1)
    parts = rest.rows(1, 1) if plot.top == rest.top else rest.columns(1, 1)
    return [
        _scatter_pane(result, plot),
        *(_parts_pane(result, n, part) for n, part in enumerate(parts)),
    ]


def _scatter_pane(result: OutliersResult, area: Area) -> Pane:
    """Plot each row's T² against its Q, with the limits, and name the worst rows."""
    points, oddness = result.points, result.oddness
    point_styles = point_styles_of(result, area)
    marks, keys = _limit_lines(oddness)
    # One selected row is the one that is examined. Its ring is enough, so the rest do not fade.
    marks += row_marks(result, point_styles, points, fading=len(result.selected_places) > 1)
    marks.append(Dots(points.values[result.examined][None], ("ink",), size=17, hollow=True))
    worst = oddness.beyond[
        np.argsort(-oddness.excess[oddness.beyond], kind="stable")[:MOST_NAMED]
    ].tolist()
    first = [result.examined, *worst]
    marks.append(
        names_as_chosen(result, result.state.outliers.names, "outliers", first, crowded=True)
    )
    corners = [
        (limits.t2 or 0, limits.q or 0) for limits in (oddness.limits, oddness.new_limits) if limits
    ]
    right, top = np.vstack([points.high, *corners]).max(axis=0).tolist()
    top = top or 1

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        """Show the T² and Q of the row under the pointer."""
        if (place := result.place_near(spot, reach)) is None:
            return {}
        at = points.values[place]
        return {
            "outliers": tip_for_place(
                result, place, at, [f"T² {number(at[0], 5)}", f"Q {number(at[1], 5)}"]
            )
        }

    return Pane(
        "outliers",
        area,
        (-0.03 * right, 1.1 * right, -0.03 * top, 1.08 * top),
        marks,
        x=Axis(phrase("T², within the components")),
        y=Axis(phrase("Q, away from them")),
        legend=[*row_keys(result, point_styles), *keys],
        bar=point_styles.bar,
        zoom="outliers",
        hover=hover,
        label=tr("T² and Q"),
    )


def _limit_lines(oddness: Oddness) -> tuple[list[Mark], list[Key]]:
    """Return the lines of the limits, and the keys that say which rows each kind judges."""
    marks = _rules(oddness.limits, "muted", dashed=True)
    if oddness.new_limits is None:
        return marks, [Key(phrase("95% limit"), "muted", "dashes")] if marks else []
    keys = [Key(phrase("95% limit for fitted rows"), "muted", "dashes")] if marks else []
    keys.append(Key(phrase("95% limit for the others"), "other", "line"))
    return marks + _rules(oddness.new_limits, "other", dashed=False), keys


def _rules(limits: Limits, colour: str, dashed: bool) -> list[Mark]:
    """Return an upright line at the limit of T² and a level one at that of Q, where they exist."""
    rules: list[Mark] = []
    if limits.t2:
        rules.append(InfiniteLine((limits.t2, 0), (0, 1), colour, 2, dashed))
    if limits.q:
        rules.append(InfiniteLine((0, limits.q), (1, 0), colour, 2, dashed))
    return rules


def _parts_pane(result: OutliersResult, column: int, area: Area) -> Pane:
    """Plot the features' parts in the examined row's T² (column 0) or Q (column 1).

    They are drawn as an image, a curve or bars, to suit the data.
    """
    name, (heading, colour) = list(PARTS.items())[column]
    dataset, values = result.dataset, result.parts[:, column]
    title = phrase(heading, row=result.all_rows.short_name_of(result.examined, 20))
    if dataset.image:
        return tile_pane(name, area, as_signed(values, dataset.image), title)
    if axis := axis_of(dataset):
        return replace(curve_pane(name, area, dataset, axis, values, colour), title=title)
    values = dataset.levels.summed(values)
    count = min(bars_that_fit(area, len(values), 3), MOST_BARS)
    largest = np.argsort(-np.abs(values), kind="stable")[:count]
    left, right, _, _ = box_around(np.column_stack([values[largest]] * 2), np.zeros((1, 2)))
    axis_title = phrase("each feature’s part") if count == len(values) else phrase("largest parts")
    return Pane(
        name,
        area,
        (left if values[largest].min() < 0 else 0, right, count - 0.4, -0.6),
        bar_marks(values[largest], colour),
        title,
        x=Axis(axis_title),
        y=names_axis(dataset.levels.column_names(dataset.features), largest),
    )
