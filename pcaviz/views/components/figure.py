"""The Components figure: scores, biplot, correlation circle and the 3D cloud."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pcaviz.core.geometry import ellipse
from pcaviz.core.labels import Labels
from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.camera import Camera
from pcaviz.drawing.dots import MOST_SYMBOLS, Dots, dot_size
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Arrow, Line, Mark, Segments
from pcaviz.drawing.names import Name, Names
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.tiles import as_pictures
from pcaviz.drawing.words import Tip
from pcaviz.model.analysis.colouring import Shade
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.data.figure_edits import Words
from pcaviz.model.data.kinds import axis_of
from pcaviz.plots.features import LEVEL, UPRIGHT
from pcaviz.plots.point_styles import RAMP, bar_of
from pcaviz.plots.row_names import points_to_name, row_names
from pcaviz.plots.scatter import (
    placed_tip,
    point_styles_of,
    row_keys,
    row_marks,
)
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.wording import in_english, number, tr
from pcaviz.views.components.loadings_figure import loadings_panes
from pcaviz.views.components.outlines import MEANINGS
from pcaviz.views.components.pairs_figure import pairs_panes
from pcaviz.views.components.result import ComponentsResult
from pcaviz.views.components.scree_figure import scree_panes
from pcaviz.views.components.settings import QUALITIES

ORIGIN = np.zeros(2)
NONE = np.zeros((0, 2))
MOST_GROUP_NAMES = 15


def panes(result: ComponentsResult, area: Area) -> list[Pane]:
    modes = {
        "circle": _circle,
        "loadings": loadings_panes,
        "scree": scree_panes,
        "pairs": pairs_panes,
        "cloud": _cloud,
    }
    return modes.get(result.state.components.mode, _scores)(result, area)


def _axes(result: ComponentsResult) -> list[Axis]:
    return [Axis(result.basis.title(axis), component=axis) for axis in result.axes]


class Arrows:
    """The arrows of the features that lead on either axis, and those of supplementary columns."""

    def __init__(
        self,
        result: ComponentsResult,
        tips: np.ndarray,
        others: np.ndarray,
        shade: Shade | None = None,
    ) -> None:
        most, features = result.state.components.arrows, result.dataset.features
        longest = _leading(tips, most)
        # Neighbours in a spectrum have almost the same arrow.
        if spaced := len(tips) > most and (axis := axis_of(result.dataset)) and axis.smooth:
            longest = np.linspace(0, len(tips) - 1, most).round().astype(int)
        self.marks: list[Mark] = [
            Arrow(ORIGIN, tips[n], RAMP[shade.codes[n]] if shade else "ink", 2.5 if shade else 2)
            for n in longest
        ]
        self.names = [Name(tips[n], features[n], away=tips[n], bold=True) for n in longest]
        known = [n for n in range(len(others)) if np.isfinite(others[n]).all()][:most]
        for n in known:
            self.marks.append(Arrow(ORIGIN, others[n], "other", 2, dashed=True))
            self.names.insert(
                0, Name(others[n], result.supplementary.names[n], "other", others[n], True)
            )
        self.extent = np.vstack([tips, others[known]])
        self.keys = [Key(tr("supplementary"), "other", "dashes")] * bool(known)
        caption = tr(
            "{some} of {count} arrows, the longest along each axis", some=most, count=len(tips)
        )
        if spaced:
            caption = tr("{some} of {count} arrows, evenly spaced", some=most, count=len(tips))
        self.caption = [caption] * (len(tips) > most)


def _leading(tips: np.ndarray, most: int) -> np.ndarray:
    """Return the arrows that reach furthest along each axis in turn, with the longest first.

    The longest of all could each belong to one axis, and leave the other unexplained.
    """
    by_axis = np.argsort(-np.abs(tips), axis=0, kind="stable")[:most]
    chosen = np.array(list(dict.fromkeys(by_axis.ravel().tolist()))[:most], int)
    return chosen[np.argsort(-np.hypot(*tips[chosen].T), kind="stable")]


@cached_with_owner(1)
def _group_names(points: Coordinates, groups: Labels, column: str) -> list[Name]:
    """A crowd has no symbols to match with the legend, so each group is named at its middle."""
    some = np.random.default_rng(0).integers(len(groups), size=20_000)
    values, codes = points.values[some], groups.codes[some]
    return [
        Name(
            np.median(values[codes == code], axis=0),
            groups.names[code],
            bold=True,
            centred=True,
            words=Words("group", groups.names[code], column),
        )
        for code in np.unique(codes)[:MOST_GROUP_NAMES].tolist()
    ]


def _biplot_arrows(result: ComponentsResult) -> Arrows:
    """A supplementary column has the loadings that it would have if it were standardised.

    Those compare with the features' only if they are standardised too. If not, its units are its
    own, and the arrows are scaled so that the longest of each kind are alike.
    """
    if result.state.mode != "biplot":
        return Arrows(result, NONE, NONE)
    tips, spreads = result.arrow_scale * result.loadings, result.basis.spreads(result.axes)
    others = result.arrow_scale * result.supplementary.correlations / np.where(spreads, spreads, 1)
    longest = np.nan_to_num(np.hypot(*others.T)).max(initial=0)
    if result.state.data.preparation.standardized or not longest:
        return Arrows(result, tips, others)
    arrows = Arrows(result, tips, others * np.hypot(*tips.T).max() / longest)
    arrows.caption.append(tr("Dashed arrows have a scale of their own"))
    return arrows


def _scores(result: ComponentsResult, area: Area) -> list[Pane]:
    points, dataset, colouring = result.points, result.dataset, result.colouring
    arrows, point_styles, named = (
        _biplot_arrows(result),
        point_styles_of(result, area),
        result.state.components.names,
    )
    shown = {
        key.group.key
        for key in point_styles.keys
        if key.group and key.group.column == in_english(colouring.title)
    }
    outlines = {
        n: line
        for n, line in result.outlines.items()
        if colouring.groups and colouring.groups.names[n] in shown
    }
    rings: list[Mark] = [
        Line(outline, point_styles.colours[code], 2, fill=0.08)
        for code, outline in outlines.items()
    ]
    if rings and result.state.style.outlines == "mean":  # these are small, and lie among the points
        middles = np.array(
            [(line.min(axis=0) + line.max(axis=0)) / 2 for line in outlines.values()]
        )
        halos: list[Mark] = [Line(outline, "paper", 5) for outline in outlines.values()]
        codes = np.array(list(outlines))
        rings = [
            *halos,
            *rings,
            Dots(
                middles, point_styles.colours, codes, 12, point_styles.shapes, opacity=1, rim="ink"
            ),
        ]
    size = min(dot_size(len(dataset), area), 10) if named and len(dataset) <= MOST_SYMBOLS else None
    marks = [LEVEL, UPRIGHT, *row_marks(result, point_styles, points, size), *rings, *arrows.marks]
    caption = [tr(MEANINGS[result.state.style.outlines])] if rings else []
    names, keys = (
        row_names(result, zoom="scores" * named),
        row_keys(result, point_styles) + arrows.keys,
    )
    if colouring.groups and len(dataset) > MOST_SYMBOLS and not arrows.names:
        crowds = _group_names(points.first(len(dataset)), colouring.groups, colouring.title)
        names[:0] = [name for name in crowds if name.text in shown]
    if centres := result.centres:
        marks.append(
            Dots(np.array(list(centres.values())), ("other",), size=15, shapes=(1,), opacity=1)
        )
        names[:0] = _names_of_means(centres)
        keys.append(Key(tr("mean of a supplementary group"), "other", shape=1))
    marks.append(Names(arrows.names + names, True, points_to_name(result) if named else None))

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        marks: list[Mark] = [_probe(result, spot)] if dataset.image else []
        if (place := result.place_near(spot, reach)) is not None:
            scores = zip(result.axes, at := points.values[place], strict=True)
            lines = [f"{result.basis.name(axis)} {number(score, 5)}" for axis, score in scores]
            marks += placed_tip(result, place, at, lines)
        return {"scores": marks} if marks else {}

    x_axis, y_axis = _axes(result)
    return [
        Pane(
            "scores",
            area,
            box_around(points.low, points.high, *outlines.values(), 1.12 * arrows.extent),
            marks,
            caption=caption + arrows.caption,
            x=x_axis,
            y=y_axis,
            equal="widen",
            legend=keys,
            bar=point_styles.bar,
            zoom="scores",
            hover=hover,
        )
    ]


def _names_of_means(centres: dict[tuple[str, str], np.ndarray]) -> list[Name]:
    """A mean is reworded and moved by its group's name alone, unless two columns share that."""
    uses = Counter(group for _, group in centres)
    names = []
    for (column, group), at in centres.items():
        text = f"{column}: {group}"
        words = Words.of(group if uses[group] == 1 else text)
        names.append(Name(at, text, "other", bold=True, pointing=False, words=words))
    return names


def _probe(result: ComponentsResult, spot: np.ndarray) -> Mark:
    """The picture that has these two scores, and no others."""
    assert result.dataset.image
    row = result.pca.denormalize(result.loadings @ spot)
    picture = as_pictures(row, result.dataset.image, result.shades)[0]
    return Tip(spot, [tr("This spot")], picture, cornered=True)


def _circle(result: ComponentsResult, area: Area) -> list[Pane]:
    shade = result.arrow_shade
    arrows = Arrows(result, result.correlations, result.supplementary.correlations, shade)
    circle = Line(ellipse(ORIGIN, np.eye(2)), "data", 2, fill=0.05)
    marks: list[Mark] = [LEVEL, UPRIGHT, circle, *arrows.marks, Names(arrows.names)]
    x, y = _axes(result)
    return [
        Pane(
            "circle",
            area,
            (-1.3, 1.3, -1.12, 1.12),
            marks,
            caption=arrows.caption,
            x=x,
            y=y,
            equal="shrink",
            legend=arrows.keys,
            bar=bar_of(tr(QUALITIES.get(result.colour, "")), shade),
            zoom="circle",
        )
    ]


def _cloud(result: ComponentsResult, area: Area) -> list[Pane]:
    low, high = result.points.low, result.points.high
    camera = Camera(low, high, result.state.components.turn)
    sheet = np.array(
        [[x, y, 0] for x, y in (low[:2], (high[0], low[1]), high[:2], (low[0], high[1]), low[:2])]
    )
    point_styles = point_styles_of(result, area)
    dots = row_marks(
        result, point_styles, replace(result.points, values=camera(result.points.values))
    )
    origin, tips = np.zeros(3), np.diag(high)
    marks = [
        camera.cage(),
        Line(camera(sheet), "muted", 1, fill=0.1),
        *dots,
        Segments(camera(np.diag(low)), camera(tips), "ink", 1.5),
        camera.names(origin, tips, [axis.title for axis in _axes(result)]),
    ]
    return [
        Pane(
            "cloud",
            area,
            camera.box,
            marks,
            equal="widen",
            legend=row_keys(result, point_styles),
            bar=point_styles.bar,
        )
    ]
