"""The side pane of Overview: the axes' features, or else a feature, a row or a selection."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.profiles import strongest
from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.frame import Frame, box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Bars, Line, Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.drawing.styling import PaneStyling
from pcaviz.drawing.surface import LINE, Surface, fitted, rect_of, text_width, wrapped
from pcaviz.drawing.theme import EM, Colour
from pcaviz.drawing.tiles import as_pictures, as_signed, tile_pane
from pcaviz.drawing.words import Text
from pcaviz.model.analysis.strips import Strip
from pcaviz.model.data.kinds import FeatureAxis, axis_of
from pcaviz.model.state.state import State
from pcaviz.plots.features import LEVEL, plot_axis_for
from pcaviz.plots.strips import STRIP_HEIGHT, strip_marks
from pcaviz.text.phrase import AnyText, Phrase, giveaway, nphrase, phrase
from pcaviz.text.wording import ntr, percent, tr
from pcaviz.views.overview.comparison import Comparison
from pcaviz.views.overview.details import POORLY_SHOWN, FeatureDetail, RowDetail
from pcaviz.views.overview.result import MapResult
from pcaviz.views.overview.words import feature_name

AXIS_COLOURS = ("pc1", "pc2")
TITLE_HEIGHT = LINE + 0.4 * EM
FEATURE_HEIGHT = 1.5 * EM
MOST_CURVES = 25  # of each side, behind the mean curves


def side_pane(result: MapResult, area: Area) -> Pane:
    """Return the pane for what is being looked at, or else for the features of the two axes."""
    if result.feature:
        return _feature_pane(result, result.feature, area)
    if result.row:
        return row_pane(result, result.row, area)
    if result.comparison:
        return _comparison_pane(result, result.comparison, area)
    if result.dataset.image:
        return _axis_pictures(result, area)
    if along := _smooth_axis(result):
        return _axis_curves(result, along, area)
    return _axis_features(result, area)


def row_pane(result: MapResult, row: RowDetail, area: Area) -> Pane:
    """Show one row against all the others, with its nearest rows and how well the map shows it."""
    rows, dataset, share = result.all_rows, result.dataset, percent(min(row.cos2, 1), 0)
    title, notes = rows.short_name_of(row.place, 28), list[AnyText]()
    if row.nearest and not dataset.image:
        names = ", ".join(str(rows.short_name_of(place, 18)) for place in row.nearest)
        notes.append(tr("Most like it: {names}", names=names))
    if row.cos2 < POORLY_SHOWN:
        note = tr("Poorly shown: the map has only {share} of what sets it apart.", share=share)
        notes.append(giveaway(note))
    if dataset.image:
        pictures = np.vstack([row.values, dataset.values[row.nearest]])
        labels = [[tr("this one")], *([tr("most like it")] for _ in row.nearest)]
        return _pictures(
            area, as_pictures(pictures, dataset.image, result.shades), title, labels, notes
        )
    if along := _smooth_axis(result):
        everyone = np.arange(len(dataset))
        sides = [(everyone, result.pca.mean, "muted"), (everyone[:0], row.values, "data")]
        keys = [Key(phrase("this row"), "data", "line"), Key(phrase("all rows"), "muted", "line")]
        return replace(_curves(result, along, area, sides), title=title, legend=keys, caption=notes)
    if any(strip.values is None for strip in row.strips):
        notes.append(tr("A bar is the share of all rows at that level."))
    return _strips_pane(result, area, title, row.strips, notes=notes)


def covering(area: Area, pane: Pane, state: State) -> Mark:
    """Return a mark that clears an area, and paints a whole pane in it."""
    return _Cover(area.grown(GAP / 2), PlacedPane(pane, None, PaneStyling.of(state, pane)))


@dataclass(frozen=True)
class _Cover:
    area: Area
    placed: PlacedPane

    def paint(self, surface: Surface, frame: Frame) -> None:
        surface.painter.setClipping(False)
        surface.fill("paper")
        surface.painter.drawRect(rect_of(self.area))
        self.placed.paint(surface)


def _smooth_axis(result: MapResult) -> FeatureAxis | None:
    """Return the axis that the features lie along, if the rows are curves such as spectra."""
    along = axis_of(result.dataset)
    return along if along and along.smooth else None


def _axis_features(result: MapResult, area: Area) -> Pane:
    """List the features that go most with either axis, with a bar for each correlation."""
    readings = [own for own in result.readings if own.axis < result.pca.rank]
    correlations = np.column_stack([reading.correlations for reading in readings])
    total, height = len(correlations), area.height - TITLE_HEIGHT - LINE - 4
    top = LINE + 0.2 * EM
    named = [place for reading in readings for side in reading.named for place in side[:2]]
    places = _telling_features(correlations, named, max(int((height - top) / FEATURE_HEIGHT), 2))
    step = min((height - top) / len(places), 2.4 * EM)
    names = fitted(tuple(feature_name(result, place) for place in places), 0.52 * area.width)
    left = max(map(text_width, names)) + 0.6 * EM
    reach = (area.width - left) / len(readings) / 2 - 0.2 * EM  # of a correlation of 1
    y = top + step * (np.arange(len(places)) + 0.5)
    marks: list[Mark] = [
        Text((0, at), str(name), align=0) for at, name in zip(y, names, strict=True)
    ]
    for side, (reading, colour) in enumerate(zip(readings, AXIS_COLOURS, strict=False)):
        zero = left + (2 * side + 1) * (reach + 0.2 * EM)
        tips = zero + reach * correlations[places, side]
        boxes = np.column_stack([np.full(len(y), zero), tips, y + 0.4 * EM, y - 0.4 * EM])
        goes_with_it = np.isin(places, np.append(reading.rising, reading.falling))
        marks += [
            Bars(np.array([[zero - reach, zero + reach, y[-1] + step / 2, top]]), ["panel"]),
            Bars(boxes, [colour], np.where(goes_with_it, 1, 0.35)),
            Segments(np.array([[zero, top]]), np.array([[zero, y[-1] + step / 2]]), "muted", 1),
            Text((zero, LINE / 2), result.basis.name(reading.axis), colour, bold=True),
        ]
    caption: AnyText = phrase("correlations, from −1 to 1")
    if len(places) < total:
        caption = tr("correlations of {some} of {all}", some=len(places), all=total)

    def pick(spot: np.ndarray) -> int | None:
        """Return the place of the feature whose line is under the pointer."""
        line = int((spot[1] - top) // step)
        return places[line] if 0 <= line < len(places) else None

    # The caption follows the last line, however few there are.
    used = top + step * len(places)
    area = replace(area, height=min(area.height, used + TITLE_HEIGHT + LINE + 4))
    title = phrase("What the axes stand for")
    box = (0, area.width, used, 0)
    return Pane("side", area, box, marks, title, [giveaway(caption)], pick=pick, clipped=False)


def _telling_features(correlations: np.ndarray, first: list[int], most: int) -> list[int]:
    """Choose up to `most` features, and order them so that blocks show.

    After those in `first`, they are taken by turns from each axis.
    """
    leaders = [strongest(column, most) for column in correlations.T]
    by_turns = (place for rank in zip(*leaders, strict=True) for place in rank)
    chosen = list(dict.fromkeys([*first, *by_turns]))[:most]

    def order(place: int) -> tuple[int, float]:
        side = int(np.abs(correlations[place]).argmax())
        return side, -correlations[place, side]

    return sorted(chosen, key=order)


def _ends_of_axes(result: MapResult) -> list[tuple[int, np.ndarray]]:
    """Return each axis, with the rows that lie two deviations down it and up it from the mean."""
    axes = [axis for axis in result.axes if axis < result.pca.rank]
    steps = 2 * result.basis.loadings(axes).T * result.basis.spreads(axes)[:, None]
    return [
        (axis, result.pca.denormalize(np.array([-step, step])))
        for axis, step in zip(axes, steps, strict=True)
    ]


def _axis_pictures(result: MapResult, area: Area) -> Pane:
    """Show the picture that lies at each end of each axis."""
    assert result.dataset.image
    ends = _ends_of_axes(result)
    pictures = as_pictures(
        np.vstack([rows for _, rows in ends]), result.dataset.image, result.shades
    )
    labels = [
        [f"{result.basis.name(axis)} {arrow}"]
        for (axis, _), arrows in zip(ends, ("←→", "↓↑"), strict=False)
        for arrow in arrows
    ]
    return _pictures(area, pictures, phrase("What the axes stand for"), labels, [])


def _pictures(
    area: Area,
    pictures: np.ndarray,
    title: AnyText,
    labels: Sequence[Sequence[AnyText]],
    notes: Sequence[AnyText],
) -> Pane:
    """Return the side pane as a grid of labelled pictures, with notes under them."""
    return replace(tile_pane("side", area, pictures, title, labels), caption=notes)


def _axis_curves(result: MapResult, along: FeatureAxis, area: Area) -> Pane:
    """Draw each axis's correlation with the features, along the features' own axis."""
    x = along.places[result.dataset.kept]
    marks, keys = list[Mark]([LEVEL]), []
    for reading, colour in zip(result.readings, AXIS_COLOURS, strict=True):
        if reading.axis < result.pca.rank:
            marks.append(Line(np.column_stack([x, reading.correlations]), colour, 2))
            keys.append(Key(result.basis.name(reading.axis), colour, "line"))
    return Pane(
        "side",
        area,
        (x.min(), x.max(), -1.05, 1.05),
        marks,
        phrase("What the axes stand for"),
        x=plot_axis_for(along),
        y=Axis(phrase("correlation")),
        legend=keys,
        pick=lambda spot: int(np.abs(x - spot[0]).argmin()),
    )


def _curves(
    result: MapResult,
    along: FeatureAxis,
    area: Area,
    sides: Sequence[tuple[np.ndarray, np.ndarray, Colour]],
) -> Pane:
    """Draw each side's mean curve over a few of its rows. A side is its rows, mean and colour."""
    x = along.places[result.dataset.kept]
    thin, thick, extent = list[Mark](), list[Mark](), []
    for rows, mean, colour in sides:
        some = result.dataset.values[rows[:: 1 + len(rows) // MOST_CURVES]]
        if len(some):
            points = np.stack(np.broadcast_arrays(x, some), axis=-1)[:, :: 1 + len(x) // 200]
            starts, ends = points[:, :-1].reshape(-1, 2), points[:, 1:].reshape(-1, 2)
            thin.append(Segments(starts, ends, colour, 0.7, opacity=0.25))
            extent.append(starts)
        extent.append(np.column_stack([x, mean]))
        thick.append(Line(extent[-1], colour, 2.5))
    box = (x.min(), x.max(), *box_around(*extent)[2:])
    return Pane("side", area, box, [*thin, *thick], x=plot_axis_for(along), y=Axis())


def _comparison_pane(result: MapResult, comparison: Comparison, area: Area) -> Pane:
    """Show what sets the selection apart: as strips, as mean pictures, or as curves."""
    dataset, count = result.dataset, len(comparison.rows)
    title = nphrase("What sets this row apart", "What sets these {n} apart", count)
    other, others = ("muted", phrase("the rest"))
    if not comparison.against_rest:
        other, others = "other", nphrase("the other row", "the other {n}", len(comparison.others))
    if dataset.image:
        means = np.array([comparison.means, comparison.other_means])
        difference = as_signed(means[:1] - means[1:], dataset.image)
        pictures = np.concatenate([as_pictures(means, dataset.image, result.shades), difference])
        labels: list[list[AnyText]] = [[tr("their mean")], [others], [tr("difference")]]
        return _pictures(
            area, pictures, title, labels, [tr("Red is brighter in these, blue darker.")]
        )
    if along := _smooth_axis(result):
        sides = [
            (comparison.others, comparison.other_means, other),
            (comparison.rows, comparison.means, "data"),
        ]
        keys = [Key(phrase("these"), "data", "line"), Key(others, other, "line")]
        return replace(_curves(result, along, area, sides), title=title, legend=keys)
    return _strips_pane(result, area, title, comparison.strips, (phrase("these"), others), other)


def _feature_pane(result: MapResult, feature: FeatureDetail, area: Area) -> Pane:
    """Show a feature's values by group, and name the rows at its two ends."""
    notes: list[AnyText] = []
    if result.dataset.row_names and feature.highest:
        highest, lowest = (
            ", ".join(str(result.all_rows.short_name_of(place, 18)) for place in places)
            for places in (feature.highest, feature.lowest)
        )
        notes = [tr("Highest: {names}", names=highest), tr("Lowest: {names}", names=lowest)]
    title = str(result.state.figure_edits.text(feature.name))
    heading = phrase("share") if feature.place in result.dataset.levels else phrase("mean")
    return _strips_pane(result, area, title, feature.strips, (heading,), notes=notes, counts=True)


def _strips_pane(
    result: MapResult,
    area: Area,
    title: AnyText,
    strips: list[Strip],
    headings: Sequence[Phrase] = (),
    other: Colour = "muted",
    notes: Sequence[AnyText] = (),
    counts: bool = False,
) -> Pane:
    """Return the side pane with as many strips as fit, under `headings` for their means.

    With `counts`, it says so if some do not fit. A click picks a strip that is of a feature.
    """
    top = LINE if headings else 0

    def room(lines: Sequence[AnyText]) -> int:
        """Return how many strips fit above these notes."""
        below = LINE * sum(len(wrapped(str(note), area.width)) for note in lines) + 4
        return max(int((area.height - TITLE_HEIGHT - below - top) / STRIP_HEIGHT), 1)

    if counts and len(strips) > room(notes):
        note = ntr("The highest of {n} group", "The highest of {n} groups", len(strips))
        notes = [giveaway(note), *notes]
    strips = strips[: room(notes)]
    marks = strip_marks(strips, area.width, top, result.state.figure_edits, ("data", other))
    right = area.width
    for heading, colour in reversed(list(zip(headings, ("data", other), strict=False))):
        marks.append(Text((right, LINE / 2), heading, colour, 1, size=0.85))
        right -= max(0.85 * text_width(str(heading)), 2 * EM) + 0.7 * EM
    columns, levels = result.dataset.columns, result.dataset.levels

    def pick(spot: np.ndarray) -> int | None:
        """Return the place of the feature whose strip is under the pointer."""
        line = int((spot[1] - top) // STRIP_HEIGHT)
        column = strips[line].column if 0 <= line < len(strips) else None
        if column is not None and (key := (strips[line].name, strips[line].level)) in levels.pairs:
            return levels.start + levels.pairs.index((str(key[0]), str(key[1])))
        return columns.index(column) if column is not None and column in columns else None

    used = top + STRIP_HEIGHT * len(strips)
    below = LINE * sum(len(wrapped(str(note), area.width)) for note in notes) + (4 if notes else 0)
    area = replace(area, height=min(area.height, TITLE_HEIGHT + used + below))
    return Pane(
        "side",
        area,
        (0, area.width, max(used, 1), 0),
        marks,
        title,
        notes,
        pick=pick,
        clipped=False,
    )
