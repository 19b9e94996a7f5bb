"""The finding above the Groups tab of Overview, and its read-outs."""

from pcaviz.core.profiles import strongest
from pcaviz.model.results.base import Readouts
from pcaviz.text.wording import fixed, ntr, percent, shortened, tr
from pcaviz.views.overview.groups_result import GroupsResult
from pcaviz.views.overview.search import short_name_of_feature, short_names

MOST_NAMED = 3
NEARLY_AS_STRONG = 0.6  # a feature is named only if its v-test is this share of the largest
SLIGHT = 0.2  # standard deviations


def sentence(result: GroupsResult) -> str:
    """Say which group stands out and how, or that none does. Clusters are said to be such."""
    parts = [_finding(result) if result.opened is None else _about_opened(result, result.opened)]
    if result.grouping.is_clusters:
        parts.append(tr("K-means made these clusters, as it would from any data, even noise."))
    return " ".join(parts)


def readouts(result: GroupsResult) -> Readouts:
    """Return the number of groups, and how many rows are in none."""
    sizes = result.profiles.sizes
    found = {"groups": (tr("Groups"), fixed(len(sizes)))}
    if ungrouped := len(result.dataset) - int(sizes.sum()):
        found["ungrouped"] = (tr("Rows in no group"), fixed(ungrouped))
    return found


def full_name(result: GroupsResult, group: int) -> str:
    """Name a group. A bare number or letter means little, and so follows its column's name."""
    name = result.name_of(group)
    if len(name) > 1 and any(map(str.isalpha, name)):
        return name
    return f"{column_name(result)} {name}"


def _short_name(result: GroupsResult, group: int) -> str:
    """Return a group's name for a sentence."""
    return short_names([full_name(result, n) for n in range(len(result.profiles.codes))])[group]


def column_name(result: GroupsResult) -> str:
    """Return the name of what the rows are grouped by, as the user may have reworded it."""
    return shortened(str(result.state.figure_edits.text(result.grouping.title)), 30)


def _finding(result: GroupsResult) -> str:
    """Say what the sharpest contrast among all the groups is, if there is any."""
    leader = result.summary.leader
    if result.profiles.sizes[leader] == len(result.dataset):
        return tr("All the rows are in one group, so there is nothing to compare.")
    if not _marked_features(result, leader):
        return tr(
            "No group by {column} stands out: in no single feature does one differ by more than"
            " it could by chance.",
            column=column_name(result),
        )
    if result.summary.largest_gap < SLIGHT:
        return tr(
            "The groups differ only slightly: every mean is within {gap} standard deviations of"
            " the overall mean.",
            gap=fixed(SLIGHT, 1),
        )
    contrast = tr(
        "The sharpest contrast is between {group} and the rest.", group=_short_name(result, leader)
    )
    return f"{contrast} {_traits(result, leader)}"


def _about_opened(result: GroupsResult, group: int) -> str:
    """Give the size of the group that is opened, and say what sets it apart."""
    size = int(result.profiles.sizes[group])
    name = _short_name(result, group)
    count = ntr("There is {n} row in {group}.", "There are {n} rows in {group}.", size, group=name)
    return count if size == len(result.dataset) else f"{count} {_traits(result, group)}"


def _marked_features(result: GroupsResult, group: int) -> list[int]:
    """Return the few features that most set a group apart.

    Clusters and kept groups were chosen from the same data, so they are not judged against chance.
    """
    scores = result.profiles.v_tests[group]
    places = strongest(scores, 1 if result.curve_axis else MOST_NAMED)
    least = NEARLY_AS_STRONG * abs(scores[places[0]])
    if not (result.grouping.is_clusters or result.grouping.is_kept):
        least = max(least, result.summary.chance)
    return [place for place in places if abs(scores[place]) > least]


def _traits(result: GroupsResult, group: int) -> str:
    """Say in which features a group's mean is high, and in which it is low."""
    scores, places = result.profiles.v_tests[group], _marked_features(result, group)
    if not places:
        return tr("In no single feature does that group differ by more than it could by chance.")
    if result.dataset.image:
        if scores[places[0]] > 0:
            return tr("Where it differs most, that group is brighter.")
        return tr("Where it differs most, that group is darker.")
    levels = [place for place in places if place in result.dataset.levels]
    measured = [place for place in places if place not in levels]
    sentences = [_high_and_low(result, group, measured)] if measured else []
    if levels:
        level = max(levels, key=lambda place: scores[place] > 0)  # the first that is common there
        sentences.append(
            tr(
                "Of that group, {share} have {level}, against {overall} of all rows.",
                share=percent(result.profiles.means[group, level].clip(0, 1), 0),
                level=short_name_of_feature(result, level),
                overall=percent(result.pca.mean[level], 0),
            )
        )
    return " ".join(sentences)


def _high_and_low(result: GroupsResult, group: int, places: list[int]) -> str:
    """Say in which of these measurements a group's mean is high, and in which it is low."""
    scores = result.profiles.v_tests[group]
    high = ", ".join(short_name_of_feature(result, n) for n in places if scores[n] > 0)
    low = ", ".join(short_name_of_feature(result, n) for n in places if scores[n] < 0)
    if high and low:
        return tr("That group is higher in {high}, and lower in {low}.", high=high, low=low)
    if high:
        return tr("That group is higher in {high}.", high=high)
    return tr("That group is lower in {low}.", low=low)
