"""The Space figure: a cloud in a box, with a line or a plane through it.

Depth is shown by the size of points, by their shadows, and by the plane veiling those behind it.
"""

from dataclasses import replace

import numpy as np

from pcaviz.core.geometry import part_of_turn, turned
from pcaviz.drawing.area import Area
from pcaviz.drawing.camera import CORNERS, EDGES, Camera
from pcaviz.drawing.dots import Dots, dot_size
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Line, Mark, Segments
from pcaviz.drawing.names import Name, Names
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.theme import EM, Colour
from pcaviz.model.analysis.coordinates import component_name
from pcaviz.model.data.figure_edits import Words
from pcaviz.plots.point_styles import PointStyles
from pcaviz.plots.scatter import some_rows
from pcaviz.text.wording import tr
from pcaviz.views.space.result import SpaceResult

SIZES = np.array([1.3, 1.1, 0.92, 0.75])  # of points, from near to far
NAME_WIDTH = 6 * EM  # of PC1's, at the tip of its axis
OUTLINE = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
RULINGS = np.array([[[t, 0], [t, 1]] for t in (0.25, 0.5, 0.75)])


def panes(result: SpaceResult, area: Area) -> list[Pane]:
    settings, points, k = result.state.space, result.points, result.components_shown
    tilting = settings.mode == "tilt"
    layers = {"fit", "projections", "shadows"} if tilting else settings.layers
    drop, facing = (0, 0) if tilting else (settings.flatten / 50 - np.arange(2)).clip(0, 1)
    basis = result.own if tilting else result.components
    view = part_of_turn(turned(*settings.turn), result.components.T, facing)
    feet = points @ basis[:k].T @ basis[:k]
    moved, margin = points + drop * (feet - points), 0.04 * np.ptp(points, axis=0).max()
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    point_styles, colour = (
        PointStyles(result.colouring, result.state.figure_edits, area),
        "other" if tilting else "pc1",
    )
    size = dot_size(len(points), area)
    marks = _room(low, high, moved if "shadows" in layers else moved[:0], view, 1 - facing)
    behind = (points @ basis[2]) * (basis[2] @ view[:, 2]) > 0
    behind &= (k == 2) & (drop < 1)

    def side(mask: np.ndarray) -> list[Mark]:
        some = np.intersect1d(np.flatnonzero(mask), np.arange(len(mask))[some_rows(len(mask))])
        gaps = Segments(moved[some] @ view[:, :2], feet[some] @ view[:, :2], "error", 1.6, True)
        cloud = _cloud(point_styles, moved @ view, mask, size, 1 - facing)
        return [gaps, *cloud] if "projections" in layers and drop < 1 else cloud

    marks += side(behind)
    keys = [*(point_styles.keys[1:] or [Key(tr("data"), "data")])]
    if tilting and settings.revealed:
        marks += _sheet(points, result.components[:2], view, "pc1", 0.07)
    fit = _sheet(points, basis[:k], view, colour, 0.16 * (1 - facing)) * ("fit" in layers)
    marks += fit * (k == 2)
    keys += [Key(_name_of(tilting, k), colour, "line")] * bool(fit)
    keys += [Key(_name_of(False, 2), "pc1", "line")] * (tilting and settings.revealed)
    if "projections" in layers:
        shade = "ink" if result.colouring.title else "rebuilt"  # which a group could have
        marks += [Dots(feet @ view[:, :2], (shade,), size=round(0.45 * size))] * bool(drop < 1)
        keys += [Key(tr("projection"), shade), Key(tr("error"), "error", "dashes")]
    marks += [*side(~behind), *fit * (k == 1), *_axes(result, low, high, view, facing)]
    middle = np.repeat((low + high) / 2 @ turned(*settings.turn)[:, :2], 2)
    whole = np.array(Camera(low, high, settings.turn).box) + middle
    scores = np.array(box_around(points @ result.components[:2].T, margin=0.14))
    scores[1] += (scores[1] - scores[0]) * NAME_WIDTH / max(area.width - NAME_WIDTH, NAME_WIDTH)
    left, right, bottom, top = whole + facing**2 * (scores - whole)
    caption = [tr("The axes have one scale, in {units}", units=result.state.data.preparation.units)]
    if len(points) < len(result.dataset):
        caption.append(tr("An even {some} of the rows are drawn", some=len(points)))
    box = (left, right, bottom, top)
    return [
        Pane(
            "space", area, box, marks, "", caption, equal="widen", legend=keys, bar=point_styles.bar
        )
    ]


def _name_of(own: bool, k: int) -> str:
    return tr("your plane") if own else tr("best plane") if k == 2 else tr("best line")


def _room(
    low: np.ndarray, high: np.ndarray, casting: np.ndarray, view: np.ndarray, strength: float
) -> list[Mark]:
    """The box, its floor and the shadows on it."""
    corners = (low + CORNERS * (high - low)) @ view[:, :2]
    shadows = np.column_stack([casting[:, :2], np.full(len(casting), low[2])]) @ view[:, :2]
    marks: list[Mark] = [
        Line(corners[[0, 4, 6, 2, 0]], "muted", 0, fill=0.1 * strength),
        Segments(corners[EDGES[:, 0]], corners[EDGES[:, 1]], "muted", 1, opacity=0.45 * strength),
        Dots(shadows, ("muted",), size=6, opacity=round(0.3 * strength, 2), rim=None),
    ]
    return marks if strength else []


def _cloud(
    point_styles: PointStyles, placed: np.ndarray, mask: np.ndarray, size: float, depth: float
) -> list[Mark]:
    """From far to near."""
    away = placed[:, 2]
    bands = np.digitize(away, np.linspace(away.min(), away.max(), len(SIZES) + 1)[1:-1])
    return [
        replace(dots, obstacle=False)
        for band, scale in reversed(list(enumerate(1 + depth * (SIZES - 1))))
        if (shown := mask & (bands == band)).any()
        for dots in point_styles.dots(placed[:, :2], size=round(size * scale), shown=shown)
    ]


def _sheet(
    points: np.ndarray, along: np.ndarray, view: np.ndarray, colour: Colour, fill: float
) -> list[Mark]:
    """A line, or a ruled plane, that reaches just past the points."""
    scores = 1.08 * points @ along.T
    low, span = scores.min(axis=0), np.ptp(scores, axis=0)

    def at(shares: np.ndarray) -> np.ndarray:
        return (low + shares * span) @ along @ view[:, :2]

    if len(along) == 1:
        return [Line(at(np.array([[0], [1]])), colour, 3.5)]
    rulings = at(np.vstack([RULINGS, RULINGS[..., ::-1]]))
    return [
        Line(at(OUTLINE), "paper", 0, fill=2.2 * fill),
        Line(at(OUTLINE), colour, 2, fill=fill),
        Segments(rulings[:, 0], rulings[:, 1], colour, 1, opacity=min(3 * fill, 0.35)),
    ]


def _axes(
    result: SpaceResult, low: np.ndarray, high: np.ndarray, view: np.ndarray, facing: float
) -> list[Mark]:
    """The features', along the box; and, once the plane has nearly turned, the components'."""
    if facing < 0.6:
        floor = (low + CORNERS * (high - low))[::2]
        starts = np.array([low, low, floor[(floor @ view[:, 0]).argmin()]])  # clear of the cloud
        tips, titles = starts + np.diag(high - low), result.dataset.features
        words: list[Words | None] = [None] * 3
    else:
        along = result.components[: min(result.components_shown, result.pca.rank)]
        scores = 1.16 * result.points @ along.T
        starts, tips = (ends[:, None] * along for ends in (scores.min(axis=0), scores.max(axis=0)))
        titles = [component_name(result.pca, n) for n in range(len(along))]
        words = [Words.of(title, column="space") for title in titles]
    starts, tips = starts @ view[:, :2], tips @ view[:, :2]
    names = [
        Name(tip, title, away=tip - start, bold=True, words=own)
        for start, tip, title, own in zip(starts, tips, titles, words, strict=True)
    ]
    return [Segments(starts, tips, "ink", 1.5), Names(names)]
