"""The caption and the numbers that go with the Groups tab of Overview."""

from pcaviz.reports.numbers import Tables, number_table
from pcaviz.reports.tables import table_of
from pcaviz.text.phrase import in_english
from pcaviz.text.wording import tr
from pcaviz.views.overview.groups_result import GroupsResult
from pcaviz.views.overview.groups_words import column_name, full_name


def caption(result: GroupsResult, pane: str) -> list[str]:
    """Say what the groups are, and how they are drawn in the named pane or in all."""
    if result.opened is not None:
        sentences = [tr("The rows of {group}.", group=full_name(result, result.opened))]
    else:
        sentences = [tr("The mean of each group, by {column}.", column=column_name(result))]
    if result.grouping.is_clusters:
        sentences.append(tr("The groups are clusters that K-means found in the same data."))
    if result.curve_axis and pane != "groups":
        sentences.append(tr("Differences are from the mean of all the fitted rows."))
    if not (result.curve_axis or result.dataset.image):
        sentences.append(
            tr(
                "Colour shows the distance from the overall mean, in standard deviations (SD)."
                " If not all features fit, they are chosen by their v-tests."
            )
        )
    return sentences


def numbers(result: GroupsResult) -> Tables:
    """Return the profiles, any clusters, and the rows of any group that is opened."""
    tables, dataset = {"profiles": table_of(result, "profile-table", 0)}, result.dataset
    if result.grouping.is_clusters:
        tables["clusters"] = table_of(result, "clusters", 0)
    if result.members is not None:
        names = [in_english(dataset.shown_name(row)) for row in result.members.tolist()]
        values = dataset.given.values[result.members][:, dataset.kept]
        tables["rows"] = number_table("row", names, dataset.features, values)
    return tables
