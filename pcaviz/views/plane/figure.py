"""The figures of Plane: points, their components and their projections."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcaviz.core.geometry import angle_of, direction, ellipse
from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Arrow, InfiniteLine, Line, Mark
from pcaviz.drawing.names import Names
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.theme import Colour
from pcaviz.plots.point_styles import PointStyles
from pcaviz.plots.row_names import fitted_row_names
from pcaviz.plots.scatter import row_tip, rows_to_give_lines
from pcaviz.text.phrase import AnyText, giveaway, phrase
from pcaviz.text.wording import number, pc, tr
from pcaviz.views.plane.formulas import pair
from pcaviz.views.plane.marks import (
    ORIGIN,
    component_arrows,
    fan_lines,
    gap_dashes,
    line_through_mean,
    projections,
    rebuilt_dots,
    rebuilt_key,
)
from pcaviz.views.plane.result import BeatResult, PlaneResult

MEAN_SHAPE = 3  # an index among the shapes of dots
ELLIPSE_KEY = Key(phrase("covariance (2 s.d.)"), "muted", "line")


class FittedLine(NamedTuple):
    """One of the two lines that the Not regression tab compares."""

    pane: str
    title: AnyText
    along: np.ndarray  # its direction, in normalised units
    colour: Colour
    gap_ends: np.ndarray  # where each point's gap meets the line


def explore_panes(result: PlaneResult, area: Area) -> list[Pane]:
    """Draw the points with whichever layers are switched on."""
    layers, plane = result.layers, result.plane
    mean, points = result.shown(ORIGIN), _sampled_points(result)
    projected = projections(result, points, plane.axes[0])
    under: list[Mark] = []
    keys: list[Key] = []
    if "ellipse" in layers:
        under.append(_ellipse(result))
        keys.append(ELLIPSE_KEY)
    if fan := result.fan_drawn:
        under.append(fan_lines(result, fan))
        keys.append(Key(phrase("PC1 of a resample"), "pc1", "hairline"))
    if "line" in layers:
        under.append(
            line_through_mean(result, plane.axes[0], "pc1", 1.5 if "arrows" in layers else 3)
        )
        if "arrows" not in layers and not fan:  # nothing else then names the line
            keys.append(Key(pc(0), "pc1", "line"))
    if "dashes" in layers:
        under.append(gap_dashes(points, projected))
        keys.append(Key(phrase("error"), "error", "dashes"))
    over = component_arrows(result, mean, result.shown(plane.arrows)) if "arrows" in layers else []
    if "reconstructed" in layers:
        # They lie along PC1's arrow, so they go over its shaft and under its head.
        arrows, names = over[:2], over[2:]
        pc1_head = [replace(mark, shaft=False) for mark in arrows[:1] if isinstance(mark, Arrow)]
        over = [*arrows, rebuilt_dots(result, points, projected, area), *pc1_head, *names]
        keys.insert(0, rebuilt_key(result))
    if "mean" in layers:
        over.append(Dots(mean[None], ("ink",), size=14, shapes=(MEAN_SHAPE,), opacity=1))
        keys.append(Key(phrase("mean"), "ink", shape=MEAN_SHAPE))
    return [_scatter_pane(result, "plane", area, under, _with_row_names(result, over), keys)]


def _ellipse(result: PlaneResult) -> Mark:
    """Return the ellipse of the covariance, at two standard deviations."""
    return Line(result.shown(ellipse(ORIGIN, result.plane.arrows)), "muted", 1.5, fill=0.08)


def _with_row_names(result: PlaneResult, marks: list[Mark]) -> list[Mark]:
    """Return the marks with the rows' names added, in one mark with any that they have."""
    state = result.state
    of_rows = fitted_row_names(result.dataset, result.points, state.plane.names, state.figure_edits)
    if not of_rows:
        return marks
    others = [name for mark in marks if isinstance(mark, Names) for name in mark.names]
    rest = [mark for mark in marks if not isinstance(mark, Names)]
    wanted = result.points.values if state.plane.names else None
    return [*rest, Names(others + of_rows, avoiding=True, rows=wanted)]


def beat_panes(result: BeatResult, area: Area) -> list[Pane]:
    """Draw the points projected onto the user's line, and a chart of variance against angle."""
    settings = result.state.plane
    plot, chart = area.parts(2, 1.1, beside_from=1.35)
    along, points = direction(settings.angle), _sampled_points(result)
    projected = projections(result, points, along)
    under = [
        gap_dashes(points, projected),
        line_through_mean(result, along, "other", 3.5),
        rebuilt_dots(result, points, projected, plot),
    ]
    keys = [Key(phrase("your line"), "other", "line"), rebuilt_key(result)]
    if result.dataset.matrix:
        under, keys = [_ellipse(result), under[1]], [ELLIPSE_KEY, keys[0]]
    if settings.revealed:
        # It is wide, so that it shows from under the user's line.
        under.insert(0, line_through_mean(result, result.plane.axes[0], "pc1", 7))
        keys.append(Key(pc(0), "pc1", "line"))
    scatter = _scatter_pane(result, "plane", plot, under, [], keys)
    return [replace(scatter, hover=None), _angle_pane(result, chart)]


def _angle_pane(result: BeatResult, area: Area) -> Pane:
    """Chart the variance that a line keeps and loses at each angle, and mark the user's."""
    settings, plane = result.state.plane, result.plane
    angles, angle = np.linspace(0, 180, 91), settings.angle % 180
    marks: list[Mark] = [InfiniteLine((angle, 0), (0, 1), "muted", 1)]
    # What a line loses is the variance at right angles to it.
    for offset, colour, dashed in ((90, "error", True), (0, "other", False)):
        curve = np.column_stack([angles, plane.variance_along(angles + offset)])
        spot = np.array([[angle, plane.variance_along(angle + offset)]])
        marks += [Line(curve, colour, dashed=dashed), Dots(spot, (colour,), size=14)]
    if settings.revealed:
        marks.insert(0, InfiniteLine((angle_of(plane.axes[0]), 0), (0, 1), "pc1", 2.5))
    total = plane.eigenvalues.sum()
    marks.append(InfiniteLine((0, total), (1, 0), "muted"))
    return Pane(
        "angle",
        area,
        (0, 180, 0, 1.08 * total),
        marks,
        x=Axis(phrase("angle of your line"), [(a, f"{a}°") for a in (0, 180, 90, 45, 135)]),
        y=Axis(phrase("variance")),
        legend=[
            Key(phrase("kept"), "other", "line"),
            Key(phrase("lost"), "error", "dashes"),
            Key(phrase("sum"), "muted", "line"),
        ],
        label=tr("Angle"),
    )


def regression_panes(result: PlaneResult, area: Area) -> list[Pane]:
    """Draw the least-squares line and PC1 in a pane each, with the gaps that each makes small."""
    plane, points = result.plane, _sampled_points(result)
    along = np.array([1, plane.regression_slope])
    predicted = result.shown(result.normalized(points)[:, :1] * along)
    least_squares = FittedLine("regression", phrase("Least squares"), along, "other", predicted)
    pc1 = FittedLine("pca", pc(0), plane.axes[0], "pc1", projections(result, points, plane.axes[0]))
    first, second = area.parts(1, 1, beside_from=1.3)
    panes = []
    for line, rival, part in ((least_squares, pc1, first), (pc1, least_squares, second)):
        under = [
            line_through_mean(result, rival.along, rival.colour, 1),
            gap_dashes(points, line.gap_ends),
            line_through_mean(result, line.along, line.colour, 3.5),
        ]
        vertical, perpendicular = map(number, plane.line_errors(line.along))
        stacked = part.width == area.width
        if stacked:  # height is scarce, so the errors go in the title
            title: AnyText = phrase(
                "{title}: vertical {vertical}, perpendicular {perpendicular}",
                title=line.title,
                vertical=giveaway(vertical),
                perpendicular=giveaway(perpendicular),
            )
            caption: list[AnyText] = []
        else:
            title = line.title
            caption = [
                giveaway(tr("vertical error {vertical}", vertical=vertical)),
                giveaway(tr("perpendicular error {perpendicular}", perpendicular=perpendicular)),
            ]
        if not stacked or line is pc1:
            caption.append(tr("errors in {units}", units=result.state.data.preparation.units))
        scatter = _scatter_pane(result, line.pane, part, under, [], [])
        panes.append(replace(scatter, title=title, legend=(), caption=caption))
    return panes


def _sampled_points(result: PlaneResult) -> np.ndarray:
    """Return the points whose projections are drawn: all of them, or some if there are many."""
    return result.points.values[rows_to_give_lines(len(result.dataset))]


def _scatter_pane(
    result: PlaneResult, name: str, area: Area, under: list[Mark], over: list[Mark], keys: list[Key]
) -> Pane:
    """Plot the points between the marks `under` and `over` them. `keys` extend the legend."""
    points = result.points
    point_styles = PointStyles(result.colouring, result.state.figure_edits, area)
    preparation = result.state.data.preparation
    title_of = preparation.feature_title if result.original else preparation.axis_title
    x, y = (Axis(title_of(feature)) for feature in result.dataset.features)
    outline = result.shown(ellipse(ORIGIN, result.plane.arrows))
    point_keys = point_styles.keys[1:] or [Key(phrase("data"), "data")]
    dots = point_styles.dots(points.values, result.selected)
    if result.dataset.matrix:
        point_keys, dots = [], []

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        row = points.nearest(spot, reach)
        return {} if row is None else {name: _point_tip(result, row)}

    return Pane(
        name,
        area,
        box_around(points.low, points.high, outline),
        [*under, *dots, *over],
        x=x,
        y=y,
        equal="widen",
        legend=[*point_keys, *keys],
        bar=point_styles.bar,
        zoom="plane",
        hover=hover,
        label=tr("Plane") if name == "plane" else "",
    )


def _point_tip(result: PlaneResult, row: int) -> list[Mark]:
    """Return the tip that gives a point's position, its score on PC1 and its reconstruction."""
    point, pc1 = result.points.values[row], result.plane.axes[0]
    score = result.normalized(point) @ pc1
    lines = [
        tr("point {point}", point=pair(point, 7)),
        tr("score on PC1 {score}", score=number(score, 7)),
        tr("rebuilt {point}", point=pair(result.shown(score * pc1), 7)),
    ]
    return row_tip(result.dataset, row, point, lines)
