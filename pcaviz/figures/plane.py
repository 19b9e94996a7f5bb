"""The Plane figure: points, their components and their projections."""

from dataclasses import replace

import numpy as np

from pcaviz.core.geometry import angle_of, direction, ellipse
from pcaviz.core.wording import number
from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.axes import Axis
from pcaviz.figures.drawing.brush import LINE, text_width
from pcaviz.figures.drawing.dots import Dots, dot_size
from pcaviz.figures.drawing.frame import box_around
from pcaviz.figures.drawing.legend import Key
from pcaviz.figures.drawing.marks import Arrow, Line, Mark, Rule, Segments
from pcaviz.figures.drawing.names import Name, Names
from pcaviz.figures.drawing.pane import Pane
from pcaviz.figures.drawing.theme import EM, Colour, class_colours
from pcaviz.figures.drawing.words import Text
from pcaviz.figures.scatter import class_dots, class_keys, row_tip, some_rows
from pcaviz.model.scene import component_name, groups_of
from pcaviz.model.scenes.plane import STEPS, PlaneScene, pair

ORIGIN = np.zeros(2)


def panes(scene: PlaneScene, area: Area) -> list[Pane]:
    modes = {"explore": _explore, "steps": _steps, "beat": _beat, "regression": _regression}
    return modes[scene.state.plane.mode](scene, area)


def _plot(
    scene: PlaneScene, name: str, area: Area, under: list[Mark], over: list[Mark], keys: list[Key]
) -> Pane:
    groups, points = groups_of(scene.dataset), scene.points
    unit = "" if scene.original else f", {scene.state.data.scaling}"
    x, y = (Axis(feature + unit) for feature in scene.dataset.features)
    outline = scene.shown(ellipse(ORIGIN, scene.flat.arrows))

    def hover(spot: np.ndarray, reach: float) -> dict[str, list[Mark]]:
        row = points.nearest(spot, reach)
        return {} if row is None else {name: _tip(scene, row)}

    return Pane(
        name,
        area,
        box_around(points.low, points.high, outline),
        [*under, *class_dots(points.values, groups, scene.selected), *over],
        x=x,
        y=y,
        equal="widen",
        legend=[*(class_keys(groups) or [Key("data", "data")]), *keys],
        zoom="plane",
        hover=hover,
    )


def _tip(scene: PlaneScene, row: int) -> list[Mark]:
    at, axis = scene.points.values[row], scene.flat.axes[0]
    score = scene.normalized(at) @ axis
    lines = [f"point {pair(at, 7)}", f"score on PC1 {number(score, 7)}"]
    return row_tip(
        scene.dataset, row, at, [*lines, f"rebuilt {pair(scene.shown(score * axis), 7)}"]
    )


def _feet(scene: PlaneScene, points: np.ndarray, along: np.ndarray) -> np.ndarray:
    return scene.shown(np.outer(scene.normalized(points) @ along, along))


def _gaps(points: np.ndarray, feet: np.ndarray) -> Mark:
    return Segments(points, feet, "error", 1.6, dashed=True)


def _rebuilt(scene: PlaneScene, feet: np.ndarray, area: Area) -> Mark:
    groups = groups_of(scene.dataset)
    size = 0.8 * dot_size(len(scene.dataset), area)
    if groups is None:
        return Dots(feet, ("rebuilt",), size=size, opacity=1)
    codes = groups.codes[some_rows(len(groups))]
    return Dots(feet, class_colours(len(groups.names)), codes, size, shapes=True, hollow=True)


def _line(scene: PlaneScene, along: np.ndarray, colour: Colour, width: float = 2) -> Mark:
    pca = scene.flat.pca
    return Rule(scene.shown(ORIGIN), along * pca.scale if scene.original else along, colour, width)


def _arrows(scene: PlaneScene, start: np.ndarray, tips: np.ndarray) -> list[Mark]:
    colours = ("pc1", "pc2")
    # PC1's line runs on beyond its arrow, so its name stands to one side.
    (run, rise), second = tips - start
    sides = [np.array([run + 2 * rise, rise - 2 * run]), second]
    names = [
        Name(tip, component_name(scene.flat.pca, n), colours[n], sides[n], bold=True)
        for n, tip in enumerate(tips)
    ]
    arrows = (Arrow(start, tip, colour) for tip, colour in zip(tips, colours, strict=True))
    return [*arrows, Names(names, start)]


def _explore(scene: PlaneScene, area: Area) -> list[Pane]:
    layers = scene.state.plane.layers
    flat = scene.flat
    mean = scene.shown(ORIGIN)
    points = scene.points.values[some_rows(len(scene.dataset))]
    feet = _feet(scene, points, flat.axes[0])
    grouped = groups_of(scene.dataset)
    rebuilt = Key("reconstruction", "ink", "ring") if grouped else Key("reconstruction", "rebuilt")
    beneath: dict[str, tuple[Mark, Key | None]] = {
        "ellipse": (
            Line(scene.shown(ellipse(ORIGIN, flat.arrows)), "muted", 1.5, fill=0.08),
            Key("covariance (2 s.d.)", "muted", "line"),
        ),
        "line": (_line(scene, flat.axes[0], "pc1", 1.5), None),
        "dashes": (_gaps(points, feet), Key("error", "error", "dashes")),
    }
    under = [mark for layer, (mark, _) in beneath.items() if layer in layers]
    keys = [key for layer, (_, key) in beneath.items() if layer in layers and key]
    over = _arrows(scene, mean, scene.shown(flat.arrows)) if "arrows" in layers else []
    if "reconstructed" in layers:
        # They lie along PC1's arrow, so they go over its shaft and under its head.
        heads = [replace(mark, shaft=False) for mark in over[:1] if isinstance(mark, Arrow)]
        over[2:2] = [_rebuilt(scene, feet, area), *heads]
        keys.insert(0, rebuilt)
    if "mean" in layers:
        over.append(Dots(mean[None], ("ink",) * 4, np.array([3]), 14, shapes=True, opacity=1))
        keys.append(Key("mean", "ink", shape=3))
    return [_plot(scene, "plane", area, under, over, keys)]


def _beat(scene: PlaneScene, area: Area) -> list[Pane]:
    settings, flat = scene.state.plane, scene.flat
    plot, chart = area.parts(2, 1.1)
    along = direction(settings.angle)
    points = scene.points.values[some_rows(len(scene.dataset))]
    feet = _feet(scene, points, along)
    under = [_gaps(points, feet), _line(scene, along, "other", 3.5), _rebuilt(scene, feet, plot)]
    keys = [Key("your line", "other", "line")]
    angles, here = np.linspace(0, 180, 91), settings.angle % 180
    marks: list[Mark] = [Rule((here, 0), (0, 1), "muted", 1)]
    for turn, colour in ((90, "error"), (0, "other")):
        marks.append(
            Line(
                np.column_stack([angles, flat.variance_along(angles + turn)]),
                colour,
                dashed=bool(turn),
            )
        )
        marks.append(Dots(np.array([[here, flat.variance_along(here + turn)]]), (colour,), size=14))
    if settings.revealed:
        under.insert(0, _line(scene, flat.axes[0], "pc1", 7))  # it shows from under yours
        keys.append(Key("PC1", "pc1", "line"))
        marks.insert(0, Rule((angle_of(flat.axes[0]), 0), (0, 1), "pc1", 2.5))
    total = flat.eigenvalues.sum()
    marks.append(Rule((0, total), (1, 0), "muted"))
    curves = Pane(
        "angle",
        chart,
        (0, 180, 0, 1.08 * total),
        marks,
        x=Axis("angle of your line", [(a, f"{a}°") for a in (0, 180, 90, 45, 135)]),
        y=Axis("variance"),
        legend=[
            Key("kept", "other", "line"),
            Key("lost", "error", "dashes"),
            Key("sum", "muted", "line"),
        ],
    )
    return [replace(_plot(scene, "plane", plot, under, [], keys), hover=None), curves]


def _regression(scene: PlaneScene, area: Area) -> list[Pane]:
    flat = scene.flat
    points = scene.points.values[some_rows(len(scene.dataset))]
    least = np.array([1, flat.regression_slope])
    lines = [
        (
            "regression",
            "Least squares",
            least,
            "other",
            scene.shown(scene.normalized(points)[:, :1] * least),
        ),
        ("pca", "PC1", flat.axes[0], "pc1", _feet(scene, points, flat.axes[0])),
    ]
    plots = []
    for (name, title, along, colour, feet), part in zip(
        lines, area.parts(1, 1, beside_from=1.3), strict=True
    ):
        rival = next(line for line in lines if line[0] != name)
        under = [
            _line(scene, rival[2], rival[3], 1),
            _gaps(points, feet),
            _line(scene, along, colour, 3.5),
        ]
        vertical, perpendicular = map(number, flat.line_errors(along))
        caption = [f"vertical error {vertical}", f"perpendicular error {perpendicular}"]
        if part.width == area.width:  # stacked, so height is scarce
            title = f"{title}: vertical {vertical}, perpendicular {perpendicular}"
            caption = []
        if caption or name == "pca":
            caption.append(f"errors in {scene.state.data.units}")
        plots.append(
            replace(
                _plot(scene, name, part, under, [], []), title=title, legend=(), caption=caption
            )
        )
    return plots


def _steps(scene: PlaneScene, area: Area) -> list[Pane]:
    """One picture for any fraction of the way from step to step."""
    flat, pca = scene.flat, scene.flat.pca
    step = min(max(scene.state.plane.step, 0), len(STEPS) - 1)
    centre, scale, spread, vectors, project, rebuild = (step - np.arange(6)).clip(0, 1)
    normalized = pca.normalize(scene.dataset.values[rows := some_rows(len(scene.dataset))])
    # Projecting slides the points onto PC1, then turns it level; rebuilding turns it back.
    slide = min(2 * project, 1)
    level = max(2 * project - 1, 0) - min(2 * rebuild, 1)
    back = max(2 * rebuild - 1, 0)
    cos, sin = direction(-level * np.degrees(np.arctan2(*flat.axes[0][::-1])))

    def shown(fitted: np.ndarray) -> np.ndarray:
        turned = fitted @ np.array([[cos, sin], [-sin, cos]])
        return turned * pca.scale ** (1 - scale + back) + pca.mean * (1 - centre + back)

    points, mean = shown(normalized), shown(ORIGIN)
    feet = shown(
        normalized + slide * (np.outer(normalized @ flat.axes[0], flat.axes[0]) - normalized)
    )
    marks: list[Mark] = [Rule(ORIGIN, (1, 0), "muted", 1), Rule(ORIGIN, (0, 1), "muted", 1)]
    if spread and not project:
        marks.append(Line(shown(ellipse(ORIGIN, spread * flat.arrows)), "muted", 2, fill=0.08))
    if project:
        marks += [Rule(mean, shown(flat.axes[0]) - mean, "pc1", 2), _gaps(points, feet)]
    groups = groups_of(scene.dataset)
    faded = 0.9 - 0.7 * (slide - rebuild)
    marks += [
        replace(dots, opacity=faded) for dots in class_dots(points, groups and groups.take(rows))
    ]
    if project:
        marks.append(_rebuilt(scene, feet, area))
    elif vectors:
        marks += _arrows(scene, mean, shown(vectors * flat.arrows))
    marks.append(Dots(feet[:1], ("ink",), size=22, hollow=True))
    standardize, unit = scene.state.data.standardize, ""
    if centre and not back:
        unit = ", standardised" if scale and standardize else ", centred"
    x, y = [name + unit for name in scene.dataset.features] if level < 0.5 else ("score on PC1", "")
    plot, note = area.with_footer(2 * LINE * (1.3 if area.width > 45 * EM else 1))
    widest = max(text_width(line, bold=True) for line in scene.formula)
    size = max(min(note.height / (2 * LINE), area.width / widest), 1)
    origin = [] if standardize else [ORIGIN]
    box = box_around(points, shown(ellipse(ORIGIN, flat.arrows)), *origin)
    formula = [
        Text((0.5, n + 0.5), line, bold=True, size=size) for n, line in enumerate(scene.formula)
    ]
    return [
        Pane("plane", plot, box, marks, x=Axis(x), y=Axis(y), equal="widen"),
        Pane("formula", note, (0, 1, 2, 0), formula, clipped=False),
    ]
