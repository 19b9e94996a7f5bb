"""Chooses the groups that are profiled: those of the label, of another column, or of K-means."""

from collections.abc import Callable
from dataclasses import dataclass

from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.model.analysis.colouring import (
    MOST_GROUPS,
    columns_beside_the_fit,
    is_measure,
    labels_of,
)
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.kept_groups import column_of_groups
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.phrase import AnyText, phrase
from pcaviz.text.wording import tr


@dataclass(frozen=True, eq=False)
class RowGroups:
    """The group of each fitted row."""

    key: str  # among `grouping_choices`
    title: AnyText  # figure edits know the groups' column by this
    labels: Labels
    is_clusters: bool = False
    is_kept: bool = False  # whether the user made the groups from selections


def clusters_key(data: TableSetup) -> str:
    """Return the name that asks for K-means. A column that is called "cluster" keeps its name."""
    return "K-means" if "cluster" in data.table.columns else "cluster"


def grouping_choices(data: TableSetup) -> dict[str, str]:
    """Return what rows can be grouped by, each with its title: some columns, and then K-means."""
    names = [data.table.columns[c] for c in columns_beside_the_fit(data) if _holds_groups(data, c)]
    return {name: name for name in names} | {clusters_key(data): tr("K-means clusters")}


def grouping_of(
    state: State, dataset: Dataset, clusters: Callable[[], Labels] | None
) -> RowGroups | None:
    """Return the groups that were chosen in Overview, or else the label's, or else the clusters.

    `clusters` runs K-means. Without it there may be no groups at all, and the result is None.
    """
    data, asked = state.data, state.overview.by
    columns = [data.table.columns.index(asked)] if asked in data.table.columns else []
    if data.subset.roles.label is not None:
        columns.append(data.subset.roles.label)
    if clusters and asked == clusters_key(data):
        columns = []
    for column in columns:
        if _holds_groups(data, column):
            name, labels = data.table.columns[column], labels_of(data, dataset, column)
            sizes = _group_sizes(labels)
            # A group of all the rows has nothing to differ from, so it must be asked for.
            if sizes and (name == asked or sizes[0] < len(dataset)):
                return RowGroups(name, name, labels, is_kept=column == column_of_groups(data.table))
    return RowGroups(clusters_key(data), phrase("cluster"), clusters(), True) if clusters else None


def _holds_groups(data: TableSetup, column: int) -> bool:
    """Tell whether a column has few enough different values to be taken for groups.

    A fitted category has not, since its groups would be set apart by their own levels.
    """
    table = data.table
    if column in data.subset.roles.categories:
        return False
    if table.is_numeric(column):
        return not is_measure(table, column)
    return len(table.texts[column].names) <= MOST_GROUPS


@cached_with_owner(1)
def _group_sizes(labels: Labels) -> list[int]:
    """Return the size of each group that has a name and some rows."""
    sizes = zip(labels.names, labels.counts().tolist(), strict=True)
    return [size for name, size in sizes if size and name not in UNKNOWN]
