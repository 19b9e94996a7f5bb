"""The page of the Groups tab: a heatmap, or mean pictures for images, or curves for spectra."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.heatmap import Heatmap, fitting_heatmap, heatmap_pane
from pcaviz.drawing.marks import Line, Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.theme import Colour
from pcaviz.drawing.tiles import as_pictures, tile_pane
from pcaviz.drawing.words import Tooltip
from pcaviz.model.analysis.colouring import Colouring
from pcaviz.model.data.kinds import FeatureAxis
from pcaviz.plots.features import LEVEL, plot_axis_for
from pcaviz.plots.point_styles import PointStyles, group_colour
from pcaviz.text.phrase import giveaway, phrase
from pcaviz.text.wording import counted, fixed, listed, number, percent, tr, written
from pcaviz.views.overview.groups_result import GroupsResult
from pcaviz.views.overview.groups_words import full_name
from pcaviz.views.overview.search import (
    name_of_feature,
    search_notes,
    short_name_of_feature,
    short_names,
)

REACH = 2  # the standard deviations from the mean that get the strongest colour
MOST_POINTS = 200  # along each thin curve


def groups_panes(result: GroupsResult, area: Area) -> list[Pane]:
    """Return the groups, or the rows of the one that is opened. A pane picks a group's number."""
    if result.dataset.image:
        return [_pictures(result, area)]
    if along := result.curve_axis:
        return _curves(result, along, area)
    make = _of_groups if result.opened is None else _of_members
    ranked, order = result.ranked, result.order
    heatmap = fitting_heatmap(area, len(ranked), lambda count: make(result, ranked[:count]))
    pane = heatmap_pane("groups", area, heatmap, tr("Groups"))

    def pick(spot: np.ndarray) -> int | None:
        """Return the group whose column, or one of whose rows, is under the pointer."""
        if not pane.pick or (cell := pane.pick(spot)) is None:
            return None
        return order[cell % len(order)] if result.opened is None else result.opened

    return [replace(pane, pick=pick)]


def _colour(result: GroupsResult, group: int) -> Colour:
    """Return the colour that a group has in every figure."""
    labels, code = result.grouping.labels, result.profiles.codes[group]
    chosen = result.state.figure_edits.group(result.grouping.title, labels.shown_name(code)).colour
    return chosen or group_colour(labels, code)


def _heading(result: GroupsResult, group: int) -> str:
    """Return a group's name with its size."""
    noun = "image" if result.dataset.image else "row"
    return f"{full_name(result, group)} · {counted(int(result.profiles.sizes[group]), noun)}"


def _written_means(result: GroupsResult, feature: int, means: np.ndarray) -> list[str]:
    """Write means of a feature, with no extra digits if the groups hardly differ in it.

    A level's mean is the share of the rows that have it.
    """
    if feature in result.dataset.levels:
        return [percent(share, 0) for share in means.clip(0, 1).tolist()]
    differ = np.ptp(result.profiles.means[:, feature]) > 0.1 * result.summary.spreads[feature]
    return _written(means, bool(differ))


def _written(values: np.ndarray, differ: bool = True) -> list[str]:
    """Write a feature's values alike. If they `differ`, use the digits that tell them apart."""
    largest, span = float(np.abs(values).max()), float(np.ptp(values))
    if not 1e-3 <= largest < 1e9:
        return [number(value, 3) for value in values.tolist()]
    size = min(largest / 100, span / 10) if differ and span > 1e-6 * largest else largest / 100
    if not (values % 1).any():
        size = 1
    decimals = max(-int(np.floor(np.log10(size))), 0)
    return [fixed(value, decimals) for value in values.tolist()]


def _key() -> tuple[str, str]:
    return tr("{n} SD below the overall mean", n=REACH), tr("{n} SD above", n=REACH)


def _notes(result: GroupsResult, shown: int) -> list[str]:
    """Say which features are on show, if not all are, and how any transform comes in."""
    notes, total = search_notes(result, result.found), len(result.dataset.features)
    if shown < total and result.found:
        notes.append(tr("The features that were found come first, and then the most telling."))
    elif shown < total:
        notes.append(
            tr("These are the {some} most telling of {all} features.", some=shown, all=total)
        )
    if result.state.data.preparation.transformed:
        notes.append(tr("Colours follow the transformed values, and numbers the original ones."))
    return notes


def _in_blocks(result: GroupsResult, features: list[int]) -> list[int]:
    """Order features by the group that is highest in each. Any that were found stay first."""
    scores = result.profiles.v_tests[:, features][result.order]
    if result.opened is not None:
        scores = result.profiles.v_tests[[result.opened]][:, features]
    order = np.lexsort((-scores.max(axis=0).round(6), scores.argmax(axis=0)))
    found = [place for place in features if place in result.found]
    return found + [features[n] for n in order.tolist() if features[n] not in found]


def _of_groups(result: GroupsResult, features: list[int]) -> Heatmap:
    """Return the heatmap that has a column of means for each group."""
    features, order = _in_blocks(result, features), result.order
    profiles, summary = result.profiles, result.summary

    def tip(line: int, column: int) -> list[str]:
        feature, group = features[line], order[column]
        means = np.append(summary.own_means[group, feature], summary.own_overall[feature])
        own, overall = _written_means(result, feature, means)
        return [
            _heading(result, group),
            name_of_feature(result, feature),
            tr("mean {own}, against {overall} overall", own=own, overall=overall),
            tr("v-test {value}", value=fixed(profiles.v_tests[group, feature], 1)),
            tr("Click to see its rows"),
        ]

    meaning = tr("Each cell is a group’s mean.")
    if result.dataset.levels:
        meaning = tr("Each cell is a group’s mean, or the share of its rows at a level.")
    return Heatmap(
        result.gaps(profiles.means[:, features], features)[order].T / REACH,
        [name_of_feature(result, place) for place in features],
        [full_name(result, group) for group in order],
        _key(),
        lambda line: _written_means(
            result, features[line], summary.own_means[order, features[line]]
        ),
        tip,
        [" ".join([meaning, *_notes(result, len(features))])],
        [fixed(int(profiles.sizes[group])) for group in order],
        tr("rows"),
        [_colour(result, group) for group in order],
    )


def _of_members(result: GroupsResult, features: list[int]) -> Heatmap:
    """Return the heatmap that has a column for each row of the opened group."""
    dataset, rows, group = result.dataset, result.members, result.opened
    assert rows is not None and group is not None
    features, summary = _in_blocks(result, features), result.summary
    places = dataset.origin.kept[features] if dataset.origin else np.array(features)
    own = dataset.given.values[np.ix_(rows, places)].astype(float)
    fitted = dataset.values[np.ix_(rows, np.array(features))]
    names = [str(result.all_rows.short_name_of(row, 60)) for row in rows.tolist()]

    def tip(line: int, column: int) -> list[str]:
        feature = features[line]
        means = np.append(summary.own_means[group, feature], summary.own_overall[feature])
        mean, overall = _written_means(result, feature, means)
        return [
            names[column],
            f"{short_name_of_feature(result, feature)}: {written(own[column, line], ',.7g')}",
            tr("group’s mean {own}, against {overall} overall", own=mean, overall=overall),
            tr("Click to go back to the groups"),
        ]

    return Heatmap(
        result.gaps(fitted, features).T / REACH,
        [name_of_feature(result, place) for place in features],
        names,
        _key(),
        lambda line: _written(own[:, line]),
        tip,
        [" ".join([_members_note(result), *_notes(result, len(features))])],
        stripes=[_colour(result, group)] * len(rows),
    )


def _members_note(result: GroupsResult) -> str:
    """Say which of the opened group's rows are drawn, and in what order."""
    assert result.members is not None and result.opened is not None
    drawn, size = len(result.members), int(result.profiles.sizes[result.opened])
    notes = [] if result.curve_axis else [tr("The most typical rows come first.")]
    if drawn < size:
        notes.append(tr("This is an even sample of {some} of {all}.", some=drawn, all=size))
    return " ".join(notes)


def _pictures(result: GroupsResult, area: Area) -> Pane:
    """Show each group's mean picture, or the pictures of the group that is opened."""
    dataset, rows, opened = result.dataset, result.members, result.opened
    assert dataset.image
    if rows is None or opened is None:
        groups, values = result.order, result.profiles.means[result.order]
        names = short_names(list(map(result.name_of, groups)))
        labels = [
            [_heading(result, group), f"{name} ({fixed(int(result.profiles.sizes[group]))})", name]
            for group, name in zip(groups, names, strict=True)
        ]
        tips = [[label[0], tr("Click to see its rows")] for label in labels]
        title = tr("Each group’s mean picture")
    else:
        groups, values, labels = [opened] * len(rows), dataset.values[rows], []
        tips = [[dataset.name_of(row), tr("Click to go back to the groups")] for row in rows]
        title = _members_note(result)
    pane = tile_pane(
        "groups", area, as_pictures(values, dataset.image, result.shades), title, labels
    )

    def tile_at(spot: np.ndarray) -> int | None:
        return pane.pick(spot) if pane.pick else None

    def pick(spot: np.ndarray) -> int | None:
        return None if (tile := tile_at(spot)) is None else groups[tile]

    def hover(spot: np.ndarray, _reach: np.ndarray) -> dict[str, list[Mark]]:
        return {} if (tile := tile_at(spot)) is None else {"groups": [Tooltip(spot, tips[tile])]}

    return replace(pane, pick=pick, hover=hover)


def _curves(result: GroupsResult, along: FeatureAxis, area: Area) -> list[Pane]:
    """Plot the mean curves, and under them their differences from the overall mean."""
    upper, lower = area.rows(1, 1)
    colouring = Colouring(result.grouping.title, result.grouping.labels)
    styles = PointStyles(colouring, result.state.figure_edits, upper)
    colours = [styles.colours[code] for code in result.profiles.codes]
    keys = [key if key.look == "heading" else replace(key, look="line") for key in styles.keys]
    means = _curve_pane("groups", result, along, upper, np.zeros(len(result.pca.mean)), colours)
    gaps = _curve_pane("differences", result, along, lower, result.pca.mean, colours)
    if result.opened is None:
        sizes = [
            f"{full_name(result, n)} ({fixed(int(result.profiles.sizes[n]))})" for n in result.order
        ]
        title, note = phrase("Each group’s mean curve"), tr("Rows: {sizes}", sizes=listed(sizes))
    else:
        title, note, keys = phrase("The group’s rows, and their mean"), _members_note(result), []
    return [
        replace(means, title=title, legend=keys),
        replace(
            gaps,
            title=phrase("Difference from the overall mean"),
            marks=[LEVEL, *gaps.marks],
            caption=[giveaway(note)] if note else [],
        ),
    ]


def _curve_pane(
    name: str,
    result: GroupsResult,
    along: FeatureAxis,
    area: Area,
    baseline: np.ndarray,
    colours: list[Colour],
) -> Pane:
    """Plot each group's mean less a baseline, over thin curves for an opened group's rows."""
    x, means = along.places[result.dataset.kept], result.profiles.means - baseline
    groups = result.order if result.opened is None else [result.opened]
    curves = {group: np.column_stack([x, means[group]]) for group in groups}
    marks: list[Mark] = [Line(curve, colours[group]) for group, curve in curves.items()]
    extent = list(curves.values())
    if result.members is not None and result.opened is not None:
        some = slice(None, None, 1 + len(x) // MOST_POINTS)
        rows = result.dataset.values[:, some][result.members] - baseline[some]
        points = np.stack(np.broadcast_arrays(x[some], rows), axis=-1)
        starts, ends = points[:, :-1].reshape(-1, 2), points[:, 1:].reshape(-1, 2)
        marks.insert(0, Segments(starts, ends, "muted", 0.7, opacity=0.3))
        extent.append(starts)

    def nearest(spot: np.ndarray) -> tuple[int, int]:
        """Return the group and the feature whose mean is nearest to the pointer."""
        feature = int(np.abs(x - spot[0]).argmin())
        return groups[int(np.abs(means[groups, feature] - spot[1]).argmin())], feature

    def hover(spot: np.ndarray, _reach: np.ndarray) -> dict[str, list[Mark]]:
        """Thicken the nearest curve, and give its value."""
        group, feature = nearest(spot)
        value = f"{short_name_of_feature(result, feature)}: {number(means[group, feature])}"
        click = tr("Click to see its rows")
        if result.opened is not None:
            click = tr("Click to go back to the groups")
        tip = Tooltip(spot, [_heading(result, group), value, click])
        return {name: [Line(curves[group], colours[group], 4.5), tip]}

    return Pane(
        name,
        area,
        (x.min(), x.max(), *box_around(*extent)[2:]),
        marks,
        x=plot_axis_for(along),
        y=Axis(),
        hover=hover,
        pick=lambda spot: nearest(spot)[0],
    )
