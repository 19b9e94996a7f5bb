"""The Space figure: a cloud in a box, with a line or a plane through it.

Depth is shown by the size of points, by their shadows, and by the plane veiling those behind it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.geometry import part_of_turn, turned
from pcaviz.drawing.area import Area
from pcaviz.drawing.camera import CORNERS, EDGES, Camera
from pcaviz.drawing.dots import Dots, dot_size
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.handles import Editable
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Line, Mark, Segments
from pcaviz.drawing.names import Name, Names
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.theme import EM, Colour
from pcaviz.model.analysis.coordinates import component_name
from pcaviz.plots.point_styles import PointStyles
from pcaviz.plots.scatter import rows_to_give_lines
from pcaviz.text.phrase import AnyText, Phrase, giveaway, phrase
from pcaviz.text.wording import tr
from pcaviz.views.space.result import FlattenResult, SpaceResult, TiltResult
from pcaviz.views.space.settings import PARTS

SIZES = np.array([1.3, 1.1, 0.92, 0.75])  # of points, from near to far
NAME_WIDTH = 6 * EM  # the room for PC1's name, at the tip of its axis
# A plane's outline and the lines ruled on it, as shares of its length and width.
OUTLINE = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
RULINGS = np.array([[[t, 0], [t, 1]] for t in (0.25, 0.5, 0.75)])


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet:
    """The line or the plane that the points are projected onto."""

    basis: np.ndarray  # three unit rows, of which the first k lie along it
    name: Phrase  # in the legend
    colour: Colour


def flatten_panes(result: FlattenResult, area: Area) -> list[Pane]:
    """Draw the best line or plane. The slider drops the points onto it, and then faces it."""
    settings = result.state.space
    name = phrase("best plane") if result.k == 2 else phrase("best line")
    sheet = Sheet(basis=result.components, name=name, colour="pc1")
    drop, facing = (settings.flatten / 50 - np.arange(2)).clip(0, 1)
    return [_space_pane(result, area, sheet, settings.layers, drop=drop, facing=facing)]


def tilt_panes(result: TiltResult, area: Area) -> list[Pane]:
    """Draw the user's plane with every layer, and the best plane too once it is revealed."""
    sheet = Sheet(basis=result.users_plane, name=phrase("your plane"), colour="other")
    revealed = result.state.space.revealed
    return [_space_pane(result, area, sheet, frozenset(PARTS), with_best_plane=revealed)]


def _space_pane(
    result: SpaceResult,
    area: Area,
    sheet: Sheet,
    layers: frozenset[str],
    *,
    drop: float = 0,
    facing: float = 0,
    with_best_plane: bool = False,
) -> Pane:
    """Draw the cloud in its box, with a sheet through it.

    `drop` is how far the points have moved onto the sheet, and `facing` is how far the view has
    turned to look straight at PC1 and PC2. Both run from 0 to 1.
    """
    points, k, basis = result.points, result.k, sheet.basis
    view = part_of_turn(turned(*result.state.space.turn), result.components.T, facing)
    depth = 1 - facing  # the signs of depth fade as the picture becomes flat
    projected = points @ basis[:k].T @ basis[:k]
    moved = points + drop * (projected - points)
    margin = 0.04 * np.ptp(points, axis=0).max()
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    point_styles = PointStyles(result.colouring, result.state.figure_edits, area)
    size = dot_size(len(points), area)
    behind = np.zeros(len(points), bool)
    if k == 2 and drop < 1:
        behind = (points @ basis[2]) * (basis[2] @ view[:, 2]) > 0

    def side(mask: np.ndarray) -> list[Mark]:
        """Return the dots of the points in the mask, over any dashes to their projections."""
        cloud = _cloud(point_styles, moved @ view, mask, size, depth)
        if "projections" not in layers or drop == 1:
            return cloud
        rows = np.intersect1d(
            np.flatnonzero(mask), np.arange(len(mask))[rows_to_give_lines(len(mask))]
        )
        starts, ends = moved[rows] @ view[:, :2], projected[rows] @ view[:, :2]
        return [Segments(starts, ends, "error", 1.6, dashed=True, rows=rows, grows=True), *cloud]

    keys = list(point_styles.keys[1:] or [Key(phrase("data"), "data")])
    sheet_marks: list[Mark] = []
    if "fit" in layers:
        sheet_marks = _sheet_marks(points, basis[:k], view, sheet.colour, 0.16 * depth)
        keys.append(Key(sheet.name, sheet.colour, "line"))
    # The marks go from back to front: a plane veils the points behind it, and a line is on top.
    marks = _room(low, high, moved if "shadows" in layers else moved[:0], view, depth)
    marks += side(behind)
    if with_best_plane:
        marks += _sheet_marks(points, result.components[:2], view, "pc1", 0.07)
        keys.append(Key(phrase("best plane"), "pc1", "line"))
    if k == 2:
        marks += sheet_marks
    if "projections" in layers and drop < 1:
        shade = "ink" if result.colouring.title else "rebuilt"  # a group could have that colour
        feet, source = projected @ view[:, :2], moved @ view[:, :2]
        marks.append(Dots(feet, (shade,), size=round(0.45 * size), source=source))
        keys += [Key(phrase("projection"), shade), Key(phrase("error"), "error", "dashes")]
    marks += side(~behind)
    if k == 1:
        marks += sheet_marks
    marks += _axes(result, low, high, view, facing)
    caption = [
        phrase("The axes have one scale, in {units}", units=result.state.data.preparation.units)
    ]
    if len(points) < len(result.dataset):
        caption.append(giveaway(tr("An even {some} of the rows are drawn", some=len(points))))
    box = _limits(result, area, low, high, facing)
    return Pane(
        "space", area, box, marks, "", caption, equal="widen", legend=keys, bar=point_styles.bar
    )


def _limits(
    result: SpaceResult, area: Area, low: np.ndarray, high: np.ndarray, facing: float
) -> tuple[float, float, float, float]:
    """Return the pane's limits, which close in from the whole box to the scores as it turns."""
    turn = result.state.space.turn
    middle = np.repeat((low + high) / 2 @ turned(*turn)[:, :2], 2)
    whole = np.array(Camera(low, high, turn).box) + middle
    scores = np.array(box_around(result.points @ result.components[:2].T, margin=0.14))
    scores[1] += (scores[1] - scores[0]) * NAME_WIDTH / max(area.width - NAME_WIDTH, NAME_WIDTH)
    left, right, bottom, top = whole + facing**2 * (scores - whole)
    return left, right, bottom, top


def _room(
    low: np.ndarray, high: np.ndarray, casting: np.ndarray, view: np.ndarray, strength: float
) -> list[Mark]:
    """Draw the box, its floor and the shadows of the `casting` points, faded by `strength`."""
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
    """Draw the points in the mask from far to near. With `depth` above 0, near ones are larger."""
    away = placed[:, 2]
    bands = np.digitize(away, np.linspace(away.min(), away.max(), len(SIZES) + 1)[1:-1])
    scales = 1 + depth * (SIZES - 1)
    marks: list[Mark] = []
    for band in reversed(range(len(SIZES))):
        shown = mask & (bands == band)
        if shown.any():
            dots = point_styles.dots(placed[:, :2], size=round(size * scales[band]), shown=shown)
            marks += [replace(mark, obstacle=False) for mark in dots]
    return marks


def _sheet_marks(
    points: np.ndarray, along: np.ndarray, view: np.ndarray, colour: Colour, fill: float
) -> list[Mark]:
    """Draw a line, or a ruled plane, that reaches just past the points."""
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
    """Draw and name the features' axes or, once the view nearly faces them, the components'."""
    if facing < 0.6:
        floor = (low + CORNERS * (high - low))[::2]
        starts = np.array([low, low, floor[(floor @ view[:, 0]).argmin()]])  # clear of the cloud
        tips = starts + np.diag(high - low)
        titles: Sequence[AnyText] = result.dataset.features
        column = ""
    else:
        along = result.components[: min(result.components_shown, result.pca.rank)]
        scores = 1.16 * result.points @ along.T
        starts, tips = (ends[:, None] * along for ends in (scores.min(axis=0), scores.max(axis=0)))
        titles = [component_name(result.pca, n) for n in range(len(along))]
        column = "space"  # words for the other views' PC1 do not suit this fit of three features
    starts, tips = starts @ view[:, :2], tips @ view[:, :2]
    names = [
        Name(tip, title, away=tip - start, bold=True, editable=Editable.of(title, column=column))
        for start, tip, title in zip(starts, tips, titles, strict=True)
    ]
    return [Segments(starts, tips, "ink", 1.5), Names(names)]
