"""The Plane figure: points, their components and their projections."""

from dataclasses import replace

import numpy as np

from pcaviz.core.geometry import angle_of, direction, ellipse
from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import Dots, dot_size
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Arrow, Line, Mark, Rule, Segments
from pcaviz.drawing.names import Name, Names
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.prose import with_formula
from pcaviz.drawing.theme import EM, Colour
from pcaviz.model.analysis.colouring import Colouring
from pcaviz.model.analysis.coordinates import component_name
from pcaviz.model.data.figure_edits import Words
from pcaviz.plots.features import LEVEL, UPRIGHT
from pcaviz.plots.point_styles import PointStyles
from pcaviz.plots.scatter import (
    row_tip,
    some_rows,
)
from pcaviz.text.wording import number, pc, tr
from pcaviz.views.plane.result import STEPS, PlaneResult, pair

ORIGIN = np.zeros(2)


def panes(result: PlaneResult, area: Area) -> list[Pane]:
    modes = {"explore": _explore, "steps": _steps, "beat": _beat, "regression": _regression}
    return modes[result.state.plane.mode](result, area)


def _point_styles(result: PlaneResult, area: Area) -> PointStyles:
    return PointStyles(result.colouring, result.state.figure_edits, area)


def _plot(
    result: PlaneResult, name: str, area: Area, under: list[Mark], over: list[Mark], keys: list[Key]
) -> Pane:
    points, point_styles = result.points, _point_styles(result, area)
    preparation = result.state.data.preparation
    titled = preparation.feature_title if result.original else preparation.axis_title
    x, y = (Axis(titled(feature)) for feature in result.dataset.features)
    outline = result.shown(ellipse(ORIGIN, result.plane.arrows))

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        row = points.nearest(spot, reach)
        return {} if row is None else {name: _tip(result, row)}

    return Pane(
        name,
        area,
        box_around(points.low, points.high, outline),
        [*under, *point_styles.dots(points.values, result.selected), *over],
        x=x,
        y=y,
        equal="widen",
        legend=[*(point_styles.keys[1:] or [Key(tr("data"), "data")]), *keys],
        bar=point_styles.bar,
        zoom="plane",
        hover=hover,
        label="" if name != "plane" else tr("Plane"),
    )


def _tip(result: PlaneResult, row: int) -> list[Mark]:
    at, axis = result.points.values[row], result.plane.axes[0]
    score = result.normalized(at) @ axis
    lines = [
        tr("point {point}", point=pair(at, 7)),
        tr("score on PC1 {score}", score=number(score, 7)),
    ]
    return row_tip(
        result.dataset,
        row,
        at,
        [*lines, tr("rebuilt {point}", point=pair(result.shown(score * axis), 7))],
    )


def _feet(result: PlaneResult, points: np.ndarray, along: np.ndarray) -> np.ndarray:
    return result.shown(np.outer(result.normalized(points) @ along, along))


def _gaps(points: np.ndarray, feet: np.ndarray) -> Mark:
    return Segments(points, feet, "error", 1.6, dashed=True)


def _rebuilt(result: PlaneResult, feet: np.ndarray, area: Area) -> Mark:
    groups = result.colouring.groups
    size = 0.8 * dot_size(len(result.dataset), area)
    if groups is None:
        return Dots(feet, ("rebuilt",), size=size, opacity=1)
    codes = groups.codes[some_rows(len(groups))]
    point_styles = _point_styles(result, area)
    return Dots(feet, point_styles.colours, codes, size, point_styles.shapes, hollow=True)


def _rebuilt_key(result: PlaneResult) -> Key:
    name = tr("reconstruction")
    return Key(name, "ink", "ring") if result.colouring.groups else Key(name, "rebuilt")


def _line(result: PlaneResult, along: np.ndarray, colour: Colour, width: float) -> Mark:
    pca = result.plane.pca
    return Rule(
        result.shown(ORIGIN), along * pca.scale if result.original else along, colour, width
    )


def _arrows(result: PlaneResult, start: np.ndarray, tips: np.ndarray) -> list[Mark]:
    colours = ("pc1", "pc2")
    # PC1's line runs on beyond its arrow, so its name stands to one side.
    (run, rise), second = tips - start
    sides = [np.array([run + 2 * rise, rise - 2 * run]), second]
    names = [
        # This fit is of two features alone, so words for the other views' PC1 do not suit it.
        Name(tip, text, colours[n], sides[n], bold=True, words=Words.of(text, column="plane"))
        for n, tip in enumerate(tips)
        for text in [component_name(result.plane.pca, n)]
    ]
    arrows = (Arrow(start, tip, colour) for tip, colour in zip(tips, colours, strict=True))
    return [*arrows, Names(names)]


def _explore(result: PlaneResult, area: Area) -> list[Pane]:
    layers = result.state.plane.layers
    plane = result.plane
    mean = result.shown(ORIGIN)
    points = result.points.values[some_rows(len(result.dataset))]
    feet = _feet(result, points, plane.axes[0])
    beneath: dict[str, tuple[Mark, Key | None]] = {
        "ellipse": (
            Line(result.shown(ellipse(ORIGIN, plane.arrows)), "muted", 1.5, fill=0.08),
            Key(tr("covariance (2 s.d.)"), "muted", "line"),
        ),
        "line": (_line(result, plane.axes[0], "pc1", 1.5), None),
        "dashes": (_gaps(points, feet), Key(tr("error"), "error", "dashes")),
    }
    under = [mark for layer, (mark, _) in beneath.items() if layer in layers]
    keys = [key for layer, (_, key) in beneath.items() if layer in layers and key]
    over = _arrows(result, mean, result.shown(plane.arrows)) if "arrows" in layers else []
    if "reconstructed" in layers:
        # They lie along PC1's arrow, so they go over its shaft and under its head.
        heads = [replace(mark, shaft=False) for mark in over[:1] if isinstance(mark, Arrow)]
        over[2:2] = [_rebuilt(result, feet, area), *heads]
        keys.insert(0, _rebuilt_key(result))
    if "mean" in layers:
        over.append(Dots(mean[None], ("ink",), size=14, shapes=(3,), opacity=1))
        keys.append(Key(tr("mean"), "ink", shape=3))
    return [_plot(result, "plane", area, under, over, keys)]


def _beat(result: PlaneResult, area: Area) -> list[Pane]:
    settings, plane = result.state.plane, result.plane
    plot, chart = area.parts(2, 1.1)
    along = direction(settings.angle)
    points = result.points.values[some_rows(len(result.dataset))]
    feet = _feet(result, points, along)
    under = [_gaps(points, feet), _line(result, along, "other", 3.5), _rebuilt(result, feet, plot)]
    keys = [Key(tr("your line"), "other", "line"), _rebuilt_key(result)]
    angles, here = np.linspace(0, 180, 91), settings.angle % 180
    marks: list[Mark] = [Rule((here, 0), (0, 1), "muted", 1)]
    for turn, colour in ((90, "error"), (0, "other")):
        marks.append(
            Line(
                np.column_stack([angles, plane.variance_along(angles + turn)]),
                colour,
                dashed=bool(turn),
            )
        )
        marks.append(
            Dots(np.array([[here, plane.variance_along(here + turn)]]), (colour,), size=14)
        )
    if settings.revealed:
        under.insert(0, _line(result, plane.axes[0], "pc1", 7))  # it shows from under yours
        keys.append(Key(pc(0), "pc1", "line"))
        marks.insert(0, Rule((angle_of(plane.axes[0]), 0), (0, 1), "pc1", 2.5))
    total = plane.eigenvalues.sum()
    marks.append(Rule((0, total), (1, 0), "muted"))
    curves = Pane(
        "angle",
        chart,
        (0, 180, 0, 1.08 * total),
        marks,
        x=Axis(tr("angle of your line"), [(a, f"{a}°") for a in (0, 180, 90, 45, 135)]),
        y=Axis(tr("variance")),
        legend=[
            Key(tr("kept"), "other", "line"),
            Key(tr("lost"), "error", "dashes"),
            Key(tr("sum"), "muted", "line"),
        ],
        label=tr("Angle"),
    )
    return [replace(_plot(result, "plane", plot, under, [], keys), hover=None), curves]


def _regression(result: PlaneResult, area: Area) -> list[Pane]:
    plane = result.plane
    points = result.points.values[some_rows(len(result.dataset))]
    least = np.array([1, plane.regression_slope])
    lines = [
        (
            "regression",
            tr("Least squares"),
            least,
            "other",
            result.shown(result.normalized(points)[:, :1] * least),
        ),
        ("pca", pc(0), plane.axes[0], "pc1", _feet(result, points, plane.axes[0])),
    ]
    plots = []
    for (name, title, along, colour, feet), part in zip(
        lines, area.parts(1, 1, beside_from=1.3), strict=True
    ):
        rival = next(line for line in lines if line[0] != name)
        under = [
            _line(result, rival[2], rival[3], 1),
            _gaps(points, feet),
            _line(result, along, colour, 3.5),
        ]
        vertical, perpendicular = map(number, plane.line_errors(along))
        caption = [
            tr("vertical error {vertical}", vertical=vertical),
            tr("perpendicular error {perpendicular}", perpendicular=perpendicular),
        ]
        if part.width == area.width:  # stacked, so height is scarce
            title = tr(
                "{title}: vertical {vertical}, perpendicular {perpendicular}",
                title=title,
                vertical=vertical,
                perpendicular=perpendicular,
            )
            caption = []
        if caption or name == "pca":
            caption.append(tr("errors in {units}", units=result.state.data.preparation.units))
        plots.append(
            replace(
                _plot(result, name, part, under, [], []), title=title, legend=(), caption=caption
            )
        )
    return plots


def _steps(result: PlaneResult, area: Area) -> list[Pane]:
    """One picture for any fraction of the way from step to step."""
    plane, pca = result.plane, result.plane.pca
    step = min(max(result.state.plane.step, 0), len(STEPS) - 1)
    centre, scale, spread, vectors, project, rebuild = (step - np.arange(6)).clip(0, 1)
    normalized = pca.normalize(result.dataset.values[rows := some_rows(len(result.dataset))])
    # Projecting slides the points onto PC1, then turns it level; rebuilding turns it back.
    slide = min(2 * project, 1)
    level = max(2 * project - 1, 0) - min(2 * rebuild, 1)
    back = max(2 * rebuild - 1, 0)
    cos, sin = direction(-level * np.degrees(np.arctan2(*plane.axes[0][::-1])))

    def shown(fitted: np.ndarray) -> np.ndarray:
        turned = fitted @ np.array([[cos, sin], [-sin, cos]])
        return turned * pca.scale ** (1 - scale + back) + pca.mean * (1 - centre + back)

    points, mean = shown(normalized), shown(ORIGIN)
    feet = shown(
        normalized + slide * (np.outer(normalized @ plane.axes[0], plane.axes[0]) - normalized)
    )
    marks: list[Mark] = [LEVEL, UPRIGHT]
    if spread and not project:
        marks.append(Line(shown(ellipse(ORIGIN, spread * plane.arrows)), "muted", 2, fill=0.08))
    if project:
        marks += [Rule(mean, shown(plane.axes[0]) - mean, "pc1", 2), _gaps(points, feet)]
    groups = result.colouring.groups
    faded = 0.9 - 0.7 * (slide - rebuild)
    point_styles = PointStyles(
        Colouring(result.colouring.title, groups and groups.take(rows)),
        result.state.figure_edits,
        area,
    )
    marks += [replace(dots, opacity=faded) for dots in point_styles.dots(points)]
    if project:
        marks.append(_rebuilt(result, feet, area))
    elif vectors:
        marks += _arrows(result, mean, shown(vectors * plane.arrows))
    marks.append(Dots(feet[:1], ("ink",), size=22, hollow=True))
    preparation = result.state.data.preparation
    so_far = preparation if scale else replace(preparation, scale="center")
    titled = so_far.axis_title if centre and not back else preparation.feature_title
    x, y = map(titled, result.dataset.features) if level < 0.5 else (tr("score on PC1"), "")
    wide = area.width > max(1.9 * area.height, 56 * EM)  # a square plot, beside its formula
    plot, formula = with_formula(area, result.formula, beside=wide)
    origin = [] if preparation.scaled else [ORIGIN]
    box = box_around(points, shown(ellipse(ORIGIN, plane.arrows)), *origin)
    return [
        Pane("plane", plot, box, marks, x=Axis(x), y=Axis(y), equal="widen", label=tr("Plane")),
        *formula,
    ]
