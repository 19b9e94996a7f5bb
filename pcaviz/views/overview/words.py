"""The finding above the map of Overview, the words at the ends of its axes, and its read-outs."""

from functools import partial

from pcaviz.model.data.figure_edits import Words
from pcaviz.model.data.kinds import FeatureAxis, axis_of, band_around
from pcaviz.model.results.base import Readouts
from pcaviz.reports.bootstrap import refusal_sentences, tie_sentences
from pcaviz.text.phrase import AnyText, phrase
from pcaviz.text.wording import fixed, ntr, percent, share_kept, shortened, tr, with_and
from pcaviz.views.overview.axes import (
    AxisReading,
    direction_of_brightness,
    direction_of_time,
    groups_apart,
    rise_together,
)
from pcaviz.views.overview.level_words import contrast_with_levels, end_with_levels
from pcaviz.views.overview.result import MapResult

MANY = 12  # when more features than this go with an axis, the sentence counts them


def sentence(result: MapResult) -> str:
    """Say how much the map shows, what its main contrast is, and what else lies along it."""
    shown = tr("This map shows {share} of the variance.", share=percent(result.share_shown, 0))
    parts = [shown, _main_pattern(result), _groups_or_time(result), _caution(result)]
    parts += _trust(result)
    return " ".join(filter(None, parts))


def readouts(result: MapResult) -> Readouts:
    """Return the share of the variance on show, and the size of any selection."""
    found = {"shown": (tr("Variance shown"), share_kept(result.share_shown))}
    if count := len(result.selected_places):
        found["selected"] = (tr("Rows selected"), fixed(count))
    return found


def axis_ends(result: MapResult, side: int) -> list[list[AnyText]]:
    """Return the words for the low and the high end of an axis, each from its longest form down."""
    reading = result.readings[side]
    if reading.axis >= result.pca.rank:
        return []
    if reading.is_tied:
        return [[], [phrase("partly chance")]]
    if result.dataset.image:
        return _picture_ends(result, side)
    rising, falling = reading.named
    if not (rising or falling):
        return [[], [phrase("no feature stands out")]]
    along = axis_of(result.dataset)
    if along and along.smooth:
        return _spectrum_ends(result, reading, along)
    if reading.sign_of_all:
        ends: list[list[AnyText]] = [[phrase("less of nearly all")], [phrase("more of nearly all")]]
        return ends[:: reading.sign_of_all]
    return [_end(result, falling, rising), _end(result, rising, falling)]


def feature_name(result: MapResult, place: int) -> str:
    """Return a fitted feature's name, as the user may have reworded it."""
    return str(result.state.figure_edits.text(result.dataset.features[place]))


def _short_name(result: MapResult, place: int) -> str:
    return shortened(feature_name(result, place), 30)


def _names(result: MapResult, places: list[int]) -> str:
    """List features in a sentence, with "and" before the last."""
    return with_and([_short_name(result, place) for place in places])


def _column_names(result: MapResult, places: list[int]) -> str:
    """List the columns of some features in a sentence, each once."""
    names = dict.fromkeys(map(result.dataset.column_name, places))
    return with_and([shortened(str(result.state.figure_edits.text(name)), 30) for name in names])


def _end(result: MapResult, more: list[int], less: list[int]) -> list[AnyText]:
    """Return the forms of the words for one end: what is high there or, if nothing, what is low."""
    levels = result.dataset.levels
    if any(place in levels for place in more + less):
        return end_with_levels(levels, partial(_short_name, result), more, less)
    names = [_short_name(result, place) for place in more or less]
    lists = [", ".join(names[:count]) for count in range(len(names), 0, -1)]
    if more:
        return [phrase("more {features}", features=own) for own in lists]
    return [phrase("less {features}", features=own) for own in lists]


def _spectrum_ends(
    result: MapResult, reading: AxisReading, along: FeatureAxis
) -> list[list[AnyText]]:
    """Return the words for the ends of an axis of spectra, by the band that is high at each."""
    if reading.sign_of_all:
        ends: list[list[AnyText]] = [[phrase("lower throughout")], [phrase("higher throughout")]]
        return ends[:: reading.sign_of_all]
    rising, falling = (
        band_around(result.dataset, along, side) for side in (reading.rising, reading.falling)
    )
    return [
        [phrase("higher at {band}", band=high) if high else phrase("lower at {band}", band=low)]
        for high, low in ((falling, rising), (rising, falling))
    ]


def _picture_ends(result: MapResult, side: int) -> list[list[AnyText]]:
    """Return the words for the ends of an axis of pictures: their brightness, or their groups."""
    points = result.points.first(len(result.dataset))
    if direction := direction_of_brightness(result.dataset, points, side):
        ends: list[list[AnyText]] = [[phrase("darker")], [phrase("brighter")]]
        return ends[::direction]
    groups = result.grouping.groups
    if groups and (codes := groups_apart(points, groups, side)):
        return [[phrase("towards {group}", group=_group_name(result, code))] for code in codes]
    return []


def _main_pattern(result: MapResult) -> str:
    """Say what the horizontal axis stands for."""
    reading, dataset = result.readings[0], result.dataset
    rising, falling = reading.named
    shared = any(own.is_shared for own in result.readings)
    if reading.axis == 0 and not shared and len(dataset.features) > 1:
        return tr(
            "There is no clear pattern: along these axes, the features vary together no more than"
            " they could by chance."
        )
    if reading.is_tied:
        return ""
    if not (reading.is_shared or rising or falling):
        return tr("No feature stands out along {axis}.", axis=result.basis.name(reading.axis))
    if reading.axis > 0:
        return _lesser_pattern(result, reading)
    if dataset.image:
        if direction_of_brightness(dataset, result.points.first(len(dataset)), 0):
            return tr("The pictures differ most in their overall brightness.")
        return tr("The pictures differ most as the two for PC1 do.")
    if not (rising or falling):
        return tr("The main pattern is spread thinly over many features, and none stands out.")
    along = axis_of(dataset)
    if along and along.smooth:
        return _spectrum_pattern(result, reading, along)
    if any(place in dataset.levels for place in rising + falling):
        return contrast_with_levels(dataset.levels, partial(_short_name, result), rising, falling)
    if reading.sign_of_all:
        return tr("The main pattern is that nearly all the features rise and fall together.")
    if (count := len(reading.rising) + len(reading.falling)) > MANY:
        return _broad_pattern(result, rising, falling, count)
    if rising and falling:
        return tr(
            "The main contrast is between rows high in {rising}, and rows high in {falling}.",
            rising=_names(result, rising),
            falling=_names(result, falling),
        )
    named = rising or falling
    if len(named) > 1 and rise_together(dataset, named):
        return tr(
            "Rows differ most in {features}, which rise together.", features=_names(result, named)
        )
    return tr("Rows differ most in {features}.", features=_names(result, named))


def _broad_pattern(result: MapResult, rising: list[int], falling: list[int], count: int) -> str:
    """Say how many features go with the first component, and which of them lead."""
    if rising and falling:
        return ntr(
            "The main contrast, in {n} feature, is between rows high in {rising}, and rows high in"
            " {falling}.",
            "The main contrast, in {n} features, is between rows high in {rising}, and rows high in"
            " {falling}.",
            count,
            rising=_names(result, rising[:2]),
            falling=_names(result, falling[:2]),
        )
    return ntr(
        "The main pattern involves {n} feature, led by {features}.",
        "The main pattern involves {n} features, led by {features}.",
        count,
        features=_names(result, rising or falling),
    )


def _lesser_pattern(result: MapResult, reading: AxisReading) -> str:
    """Say which features go with a horizontal axis that is not the first component."""
    rising, falling = reading.named
    if result.dataset.image or not (rising or falling):
        return ""
    return tr(
        "Along {axis}, rows differ in {features}.",
        axis=result.basis.name(reading.axis),
        features=_column_names(result, rising + falling),
    )


def _spectrum_pattern(result: MapResult, reading: AxisReading, along: FeatureAxis) -> str:
    """Say where spectra differ along the first component."""
    if reading.sign_of_all:
        return tr("The curves differ most in their overall level.")
    rising, falling = (
        band_around(result.dataset, along, side) for side in (reading.rising, reading.falling)
    )
    if rising and falling:
        return tr(
            "The main contrast is between curves high at {rising}, and curves high at {falling}.",
            rising=rising,
            falling=falling,
        )
    return tr("The curves differ most at {band}.", band=rising or falling)


def _groups_or_time(result: MapResult) -> str:
    """Say along which axis the groups lie apart, or time runs, if either does."""
    grouping, points = result.grouping, result.points.first(len(result.dataset))
    for side, reading in enumerate(result.readings):
        axis = result.basis.name(reading.axis)
        if direction := direction_of_time(grouping, points.values[:, side]):
            if direction > 0:
                return tr("{axis} tends to rise with time.", axis=axis)
            return tr("{axis} tends to fall with time.", axis=axis)
        # The levels of a fitted category are bound to lie apart.
        is_fitted = grouping.title in [own.name for own in result.dataset.levels.categories]
        if (
            grouping.groups
            and not is_fitted
            and (codes := groups_apart(points, grouping.groups, side))
        ):
            low, high = (_group_name(result, code) for code in codes)
            return tr(
                "Groups by {column} differ along {axis}, with {low} and {high} at the ends.",
                axis=axis,
                column=shortened(str(result.state.figure_edits.text(grouping.title)), 24),
                low=low,
                high=high,
            )
    return ""


def _group_name(result: MapResult, code: int) -> str:
    """Return the name of a group that colours the map, as the user may have reworded it."""
    assert result.grouping.groups
    name = result.grouping.groups.shown_name(code)
    words = Words.of(name, "group", result.grouping.title)
    return shortened(str(result.state.figure_edits.text(name, words)), 24)


def _trust(result: MapResult) -> list[str]:
    """Say whether the axes would come out again, if the user has asked."""
    if not (intervals := result.intervals):
        return refusal_sentences(result)
    if not intervals.all_distinct:
        return tie_sentences(intervals, intervals.axes)
    return [tr("These axes stay distinct when the rows are resampled.")]


def _caution(result: MapResult) -> str:
    """Point out a row or a feature that nearly makes one of the axes by itself."""
    for reading in result.readings:
        axis = result.basis.name(reading.axis)
        if reading.lone_row is not None:
            row = result.all_rows.short_name_of(reading.lone_row, 24)
            return tr("One row, {row}, makes most of {axis}.", row=row, axis=axis)
        if reading.lone_feature is not None and not result.dataset.image:
            name = _column_names(result, [reading.lone_feature])
            return tr("{feature} nearly makes {axis} by itself.", feature=name, axis=axis)
    return ""
