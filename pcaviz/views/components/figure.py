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
from pcaviz.drawing.handles import Editable
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Line, Mark, Segments
from pcaviz.drawing.names import Name, Names
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.tiles import as_pictures
from pcaviz.drawing.words import Tooltip
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.plots.features import LEVEL, UPRIGHT
from pcaviz.plots.levels import level_marks
from pcaviz.plots.point_styles import PointStyles, bar_of
from pcaviz.plots.row_names import names_as_chosen, usual_name_count
from pcaviz.plots.scatter import (
    point_styles_of,
    row_keys,
    row_marks,
    tip_for_place,
)
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.phrase import AnyText, in_english, phrase
from pcaviz.text.wording import number, tr
from pcaviz.views.components.arrows import ORIGIN, Arrows, biplot_arrows, no_arrows
from pcaviz.views.components.outlines import MEANINGS
from pcaviz.views.components.result import ComponentsResult
from pcaviz.views.components.settings import QUALITIES
from pcaviz.views.components.tab_results import BiplotResult, CircleResult, GroupMeans, ScoresResult

MOST_GROUP_NAMES = 15


def component_axes(result: ComponentsResult) -> list[Axis]:
    """Return a titled plot axis for each component on show."""
    return [Axis(result.basis.title(axis), component=axis) for axis in result.axes]


def scores_panes(result: ScoresResult, area: Area) -> list[Pane]:
    return [_scores_pane(result, area, no_arrows(result))]


def biplot_panes(result: BiplotResult, area: Area) -> list[Pane]:
    return [_scores_pane(result, area, biplot_arrows(result))]


def _scores_pane(result: ScoresResult, area: Area, arrows: Arrows) -> Pane:
    """Plot the rows on two components, with their groups' outlines, their names and the arrows."""
    points, colouring, count = result.points, result.colouring, len(result.dataset)
    chosen = result.state.components.names
    of_rows = names_as_chosen(result, chosen, "scores")
    point_styles = point_styles_of(result, area)
    in_legend = {
        key.group.key
        for key in point_styles.keys
        if key.group and key.group.column == in_english(colouring.title)
    }
    outlines = {
        code: outline
        for code, outline in result.outlines.items()
        if colouring.groups and in_english(colouring.groups.shown_name(code)) in in_legend
    }
    names_all = chosen or (chosen is None and usual_name_count(result) >= count)
    size = min(dot_size(count, area), 10) if names_all and count <= MOST_SYMBOLS else None
    marks = [
        LEVEL,
        UPRIGHT,
        *row_marks(result, point_styles, points, size),
        *_outline_marks(outlines, result.state.style.outlines, point_styles),
        *arrows.marks,
    ]
    caption = [MEANINGS[result.state.style.outlines]] if outlines else []
    names = list(of_rows.names)
    keys = row_keys(result, point_styles) + arrows.keys
    if colouring.groups and count > MOST_SYMBOLS and not arrows.names:
        crowds = _group_names(points.first(count), colouring.groups, colouring.title)
        names = [name for name in crowds if in_english(name.text) in in_legend] + names
    if result.group_means:
        means = np.array(list(result.group_means.values()))
        marks.append(Dots(means, ("other",), size=15, shapes=(1,), opacity=1))
        names = _names_of_means(result.group_means) + names
        keys.append(Key(phrase("mean of a supplementary group"), "other", shape=1))
    levels = level_marks(result.basis, result.axes, bold=not arrows.names)
    marks += [*levels.marks, replace(of_rows, names=arrows.names + levels.names + names)]

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        """Show the scores of the row under the pointer and, for images, the spot's picture."""
        tips: list[Mark] = [_picture_at(result, spot)] if result.dataset.image else []
        if (place := result.place_near(spot, reach)) is not None:
            tips += tip_for_place(result, place, points.values[place], score_lines(result, place))
        return {"scores": tips} if tips else {}

    x_axis, y_axis = component_axes(result)
    return Pane(
        "scores",
        area,
        box_around(points.low, points.high, *outlines.values(), 1.12 * arrows.extent),
        marks,
        caption=caption + arrows.caption + levels.caption,
        x=x_axis,
        y=y_axis,
        equal="widen",
        legend=keys + levels.keys,
        bar=point_styles.bar,
        zoom="scores",
        hover=hover,
    )


def score_lines(result: ComponentsResult, place: int) -> list[str]:
    """Return a line of text for each of a row's scores on show, to put in its tip."""
    scores = zip(result.axes, result.points.values[place], strict=True)
    return [f"{result.basis.name(axis)} {number(score, 5)}" for axis, score in scores]


def _outline_marks(
    outlines: dict[int, np.ndarray], kind: str, point_styles: PointStyles
) -> list[Mark]:
    """Return the marks that draw each group's outline in that group's colour."""
    colours = point_styles.colours
    lines: list[Mark] = [Line(line, colours[code], 2, fill=0.08) for code, line in outlines.items()]
    if not outlines or kind != "mean":
        return lines
    # A mean's ellipse is small and lies among the points, so it gets a halo and a dot.
    halos = [Line(line, "paper", 5) for line in outlines.values()]
    middles = np.array([(line.min(axis=0) + line.max(axis=0)) / 2 for line in outlines.values()])
    codes = np.array(list(outlines))
    dots = Dots(middles, colours, codes, 12, point_styles.shapes, opacity=1, rim="ink")
    return [*halos, *lines, dots]


@cached_with_owner(1)
def _group_names(points: Coordinates, groups: Labels, column: AnyText) -> list[Name]:
    """Return a name at the median of each group, judged from a sample of the rows.

    A crowd of points is drawn without symbols that could be matched with the legend.
    """
    sample = np.random.default_rng(0).integers(len(groups), size=20_000)
    values, codes = points.values[sample], groups.codes[sample]
    return [
        Name(
            np.median(values[codes == code], axis=0),
            groups.shown_name(code),
            bold=True,
            centred=True,
            editable=Editable.of(groups.shown_name(code), "group", column),
        )
        for code in np.unique(codes)[:MOST_GROUP_NAMES].tolist()
    ]


def _names_of_means(means: GroupMeans) -> list[Name]:
    """Return a name for the mean of each supplementary group.

    Edits to it are stored under the group's name alone, unless two columns share that name.
    """
    uses = Counter(group for _, group in means)
    names = []
    for (column, group), at in means.items():
        text = f"{column}: {group}"
        editable = Editable.of(group if uses[group] == 1 else text)
        names.append(Name(at, text, "other", bold=True, pointing=False, editable=editable))
    return names


def _picture_at(result: ComponentsResult, spot: np.ndarray) -> Mark:
    """Return a tip with the image that has the spot's two scores, and zero for all others."""
    assert result.dataset.image
    row = result.pca.denormalize(result.loadings @ spot)
    picture = as_pictures(row, result.dataset.image, result.shades)[0]
    return Tooltip(spot, [tr("This spot")], picture, cornered=True)


def circle_panes(result: CircleResult, area: Area) -> list[Pane]:
    """Plot the features' correlations with two components as arrows in the unit circle."""
    shade = result.arrow_shade
    arrows = Arrows(result, result.correlations, result.supplementary.correlations, shade)
    circle = Line(ellipse(ORIGIN, np.eye(2)), "data", 2, fill=0.05)
    regions, region_keys = _regions(result, arrows.drawn)
    marks: list[Mark] = [LEVEL, UPRIGHT, circle, *regions, *arrows.marks, Names(arrows.names)]
    x, y = component_axes(result)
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
            legend=arrows.keys + region_keys,
            bar=bar_of(phrase(QUALITIES.get(result.colour, "")), shade),
            zoom="circle",
        )
    ]


def _regions(result: CircleResult, features: list[int]) -> tuple[list[Mark], list[Key]]:
    """Return a region round these features' tips, if the rows were resampled, and its key.

    Where an axis is not distinct, the regions cannot claim 95%, and so are dashed and empty.
    """
    intervals = result.intervals
    if intervals is None or len(intervals.axes) < 2:
        return [], []
    outlines = list(map(intervals.region, features))
    if intervals.all_distinct:
        key = Key(phrase("95% region"), "data", "line")
        return [Line(outline, "data", 1, fill=0.18) for outline in outlines], [key]
    key = Key(phrase("spread of the resamples"), "muted", "dashes")
    return [Line(outline, "muted", 1.2, dashed=True) for outline in outlines], [key]


def cloud_panes(result: ComponentsResult, area: Area) -> list[Pane]:
    """Plot the rows on three components, with a tinted sheet for the plane of the first two."""
    low, high = result.points.low, result.points.high
    camera = Camera(low, high, result.state.components.turn)
    sheet = np.array(
        [[x, y, 0] for x, y in (low[:2], (high[0], low[1]), high[:2], (low[0], high[1]), low[:2])]
    )
    point_styles = point_styles_of(result, area)
    seen = replace(result.points, values=camera(result.points.values))
    dots = row_marks(result, point_styles, seen)
    origin, tips = np.zeros(3), np.diag(high)
    names = camera.names(origin, tips, [axis.title for axis in component_axes(result)])
    chosen = result.state.components.names
    if chosen or (chosen is None and usual_name_count(result)):
        of_rows = names_as_chosen(replace(result, points=seen), chosen, "cloud")
        names = replace(of_rows, names=[*names.names, *of_rows.names])
    marks = [
        camera.cage(),
        Line(camera(sheet), "muted", 1, fill=0.1),
        *dots,
        Segments(camera(np.diag(low)), camera(tips), "ink", 1.5),
        names,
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
