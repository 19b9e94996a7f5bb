"""The Components figure: scores, biplot, correlation circle, loadings and the 3D cloud."""

from dataclasses import replace

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.geometry import ellipse
from pcaviz.core.labels import Labels
from pcaviz.core.wording import number, pc, tr
from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.axes import Axis
from pcaviz.figures.drawing.dots import MOST_SYMBOLS, Dots
from pcaviz.figures.drawing.frame import box_around
from pcaviz.figures.drawing.legend import Key
from pcaviz.figures.drawing.marks import Arrow, Bars, Line, Mark, Rule, Segments
from pcaviz.figures.drawing.names import Name, Names
from pcaviz.figures.drawing.pane import Pane
from pcaviz.figures.drawing.theme import EM
from pcaviz.figures.drawing.tiles import colour_map
from pcaviz.figures.drawing.turning import Camera
from pcaviz.figures.scatter import MOST_LINES, class_dots, class_keys, coloured_dots, row_tip
from pcaviz.figures.scree import scree_panes
from pcaviz.model.analysis.coordinates import Coordinates, component_name
from pcaviz.model.views.components import SHADES, ComponentsResult

ORIGIN = np.zeros(2)
CROSS: list[Mark] = [Rule(ORIGIN, (1, 0), "muted", 1), Rule(ORIGIN, (0, 1), "muted", 1)]
MOST_ARROWS = 15
MOST_NAMES = 120


def panes(result: ComponentsResult, area: Area) -> list[Pane]:
    modes = {"circle": _circle, "loadings": _loadings, "scree": scree_panes, "cloud": _cloud}
    return modes.get(result.state.components.mode, _scores)(result, area)


def _dots(result: ComponentsResult, points: np.ndarray) -> tuple[list[Dots], list[Key]]:
    if result.shade is None:
        keys = class_keys(result.groups, result.colour_title)
        return class_dots(points, result.groups, result.selected), keys
    viridis = colour_map("viridis")[np.linspace(45, 235, SHADES).astype(int), :3]
    colours = tuple(map(tuple, viridis.tolist()))
    codes, low, high = result.shade
    keys = [
        Key(number(low + (high - low) * n / 4, 3), colours[round(n * (SHADES - 1) / 4)])
        for n in range(5)
    ]
    heading = Key(f"{result.colour_title}:", "muted", "none")
    return coloured_dots(points, colours, codes, result.selected), [heading, *keys]


def _axes(result: ComponentsResult) -> list[Axis]:
    return [Axis(component_name(result.pca, axis)) for axis in result.axes]


def _arrows(
    result: ComponentsResult, tips: np.ndarray, points: np.ndarray, others: list[Name]
) -> tuple[list[Mark], list[str]]:
    """Arrows and their names, which keep off the points and choose before the `others`."""
    longest = np.argsort(-np.hypot(*tips.T), kind="stable")[:MOST_ARROWS]
    names = [Name(tips[n], result.dataset.features[n], away=tips[n], bold=True) for n in longest]
    avoided = points if len(points) <= MOST_LINES else None
    marks: list[Mark] = [Arrow(ORIGIN, tips[n], "ink", 2) for n in longest]
    marks.append(Names(names + others, ORIGIN if names else None, avoided))
    caption = tr(
        "The {most_arrows} longest of {count} arrows", most_arrows=MOST_ARROWS, count=len(tips)
    )
    return marks, [caption] if len(tips) > MOST_ARROWS else []


@cached_with_owner(1)
def _group_names(points: Coordinates, groups: Labels) -> list[Name]:
    """A crowd has no symbols to match with the legend, so each group is named at its middle."""
    some = np.random.default_rng(0).integers(len(groups), size=20_000)
    values, codes = points.values[some], groups.codes[some]
    return [
        Name(np.median(values[codes == code], axis=0), groups.names[code], bold=True, centred=True)
        for code in np.unique(codes)[:MOST_ARROWS].tolist()
    ]


def _row_names(result: ComponentsResult) -> list[Name]:
    """Of the selected rows, or else of the first in view."""
    left, right, bottom, top = dict(result.state.zooms).get("scores", (-np.inf, np.inf) * 2)
    x, y = result.points.values.T
    in_view = (x >= left) & (x <= right) & (y >= bottom) & (y <= top)
    wanted = in_view if result.selected is None else in_view & result.selected
    rows = np.flatnonzero(wanted)[:MOST_NAMES]
    return [
        Name(result.points.values[row], result.dataset.name_of(row), "muted", pointing=False)
        for row in rows.tolist()
    ]


def _scores(result: ComponentsResult, area: Area) -> list[Pane]:
    points, dataset = result.points, result.dataset
    dots, keys = _dots(result, points.values)
    rings = [
        Line(outline, f"class {code}", 2, fill=0.08) for code, outline in result.ellipses.items()
    ]
    marks = [*CROSS, *dots, *rings]
    caption = [tr("Each ellipse holds 95% of a normal fit to its group")] if rings else []
    extent = [points.low, points.high, *result.ellipses.values()]
    biplot = result.state.mode == "biplot"
    tips = result.arrow_scale * result.loadings if biplot else np.zeros((0, 2))
    names = _row_names(result) if result.state.components.names else []
    if result.groups and len(dataset) > MOST_SYMBOLS and not biplot:
        names = _group_names(points, result.groups) + names
    arrows, limited = _arrows(result, tips, points.values, names)
    marks = marks + arrows
    caption = caption + limited
    extent = [*extent, 1.12 * tips]

    def hover(spot: np.ndarray, reach: float) -> dict[str, list[Mark]]:
        if (row := points.nearest(spot, reach)) is None:
            return {}
        at = points.values[row]
        lines = [
            f"{pc(axis)} {number(score, 5)}" for axis, score in zip(result.axes, at, strict=True)
        ]
        return {"scores": row_tip(dataset, row, at, lines, result.shades)}

    x_axis, y_axis = _axes(result)
    return [
        Pane(
            "scores",
            area,
            box_around(*extent),
            marks,
            caption=caption,
            x=x_axis,
            y=y_axis,
            equal="widen",
            legend=keys,
            zoom="scores",
            hover=hover,
        )
    ]


def _circle(result: ComponentsResult, area: Area) -> list[Pane]:
    arrows, caption = _arrows(result, result.correlations, np.zeros((0, 2)), [])
    marks = [*CROSS, Line(ellipse(ORIGIN, np.eye(2)), "data", 2, fill=0.05), *arrows]
    x, y = _axes(result)
    box = (-1.15, 1.15, -1.15, 1.15)
    return [
        Pane("circle", area, box, marks, caption=caption, x=x, y=y, equal="widen", zoom="circle")
    ]


def _loadings(result: ComponentsResult, area: Area) -> list[Pane]:
    loadings, features = result.loadings, result.dataset.features
    count = min(len(features), max(int(area.height / (1.4 * EM)) - 4, 3))
    # Each component's own largest loadings get a place, even if the other's are larger.
    standing = (np.abs(loadings) / (np.abs(loadings).max(axis=0) + 1e-300)).max(axis=1)
    rows = np.argsort(-standing, kind="stable")[:count]
    rows = rows[np.argsort(-np.abs(loadings[rows, 0]), kind="stable")]
    y, reach = np.arange(count), 1.1 * np.abs(loadings).max()
    title = tr("loading") if count == len(features) else tr("loading (top {count})", count=count)
    plots = []
    for column, (axis, part) in enumerate(zip(result.axes, area.columns(1.55, 1), strict=True)):
        boxes = np.column_stack([0 * y, loadings[rows, column], y - 0.33, y + 0.33])
        marks: list[Mark] = [Bars(boxes, [{0: "pc1", 1: "pc2"}.get(axis, "data")]), CROSS[1]]
        names = Axis(ticks=[(place, features[row]) for place, row in enumerate(rows)], grid=False)
        box = (-reach, reach, count - 0.4, -0.6)
        pane = Pane(
            f"pc{axis + 1}", part, box, marks, component_name(result.pca, axis), x=Axis(title)
        )
        plots.append(pane if column else replace(pane, y=names))
    return plots


def _cloud(result: ComponentsResult, area: Area) -> list[Pane]:
    low, high = result.points.low, result.points.high
    camera = Camera(low, high, result.state.components.turn)
    sheet = np.array(
        [[x, y, 0] for x, y in (low[:2], (high[0], low[1]), high[:2], (low[0], high[1]), low[:2])]
    )
    dots, keys = _dots(result, camera(result.points.values))
    origin, tips = np.zeros(3), np.diag(high)
    marks = [
        camera.cage(),
        Line(camera(sheet), "muted", 1, fill=0.1),
        *dots,
        Segments(camera(np.diag(low)), camera(tips), "ink", 1.5),
        camera.names(origin, tips, [axis.title for axis in _axes(result)]),
    ]
    return [Pane("cloud", area, camera.box, marks, equal="widen", legend=keys)]
