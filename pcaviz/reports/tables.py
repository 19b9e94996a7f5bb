"""The results that can be saved for other programs. Each is of the fit that is on show."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io.results import SHEET_SIZE, Part, ResultTable, Texts
from pcaviz.model.analysis import listings
from pcaviz.model.analysis.bootstrap import intervals_of
from pcaviz.model.analysis.cluster_names import Clusters
from pcaviz.model.analysis.cluster_trust import with_stability
from pcaviz.model.analysis.group_test import GroupTest, reported_test
from pcaviz.model.analysis.grouping import RowGroups, grouping_of
from pcaviz.model.analysis.interval_columns import with_component_intervals, with_feature_intervals
from pcaviz.model.analysis.listings import Measure, lined_up, named
from pcaviz.model.analysis.profiles import profiles_of
from pcaviz.model.data.all_rows import FITTED, AllRows
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.matrix import refuse_matrix
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.reports.cluster_trust import trust_of
from pcaviz.reports.completed import completed_table
from pcaviz.reports.group_test import table_of_test
from pcaviz.reports.methods import methods_of
from pcaviz.support.errors import InputError, about
from pcaviz.text.phrase import in_english
from pcaviz.text.wording import english, msg, tr

KINDS = {
    "scores": msg("Scores"),
    "loadings": msg("Loadings"),
    "variance": msg("Variance table"),
    "reconstruction": msg("Reconstruction"),
    "completed": msg("Completed table"),
    "clusters": msg("Cluster numbers"),
    "row-table": msg("Table of rows"),
    "feature-table": msg("Table of features"),
    "cluster-table": msg("Table of clusters"),
    "profile-table": msg("Profiles of the groups"),
}
# The kinds with a line for each row.
OF_ROWS = ("scores", "reconstruction", "completed", "clusters", "row-table")
# The only kinds that a correlation or covariance matrix has.
WITHOUT_ROWS = ("loadings", "variance", "feature-table")
# The kinds that gain a column of clusters, if the user clustered the data.
WITH_CLUSTERS = ("scores", "row-table")
# The kind of table on each sheet of a workbook.
SHEETS = {
    "Components": "variance",
    "Features": "feature-table",
    "Rows": "row-table",
    "Clusters": "cluster-table",
}


def is_possible(kind: str, data: TableSetup) -> bool:
    """Tell whether the data has any rows that this kind of table needs."""
    return kind in WITHOUT_ROWS or not data.table.is_matrix


def check_kind(kind: str, data: TableSetup) -> None:
    """Raise an InputError that names a kind of table, if it needs rows and the data has none."""
    if not is_possible(kind, data):
        with about(tr(KINDS[kind])):
            refuse_matrix(data)


def table_of(result: AnalysisResult, kind: str, k: int, columns: Sequence[int] = ()) -> ResultTable:
    """Return one of the KINDS of table, for a fit with k components.

    Those OF_ROWS line up with the source. Beside each row go its name, its label, and the
    `columns` that were asked for.
    """
    check_kind(kind, result.state.data)
    if kind == "profile-table":
        return _profile_table(result)
    if kind == "completed":
        return completed_table(result.state.data, columns)
    result = result.solved(None if kind == "variance" else k)
    data, (dataset, pca), rows = result.state.data, result.fitted(), result.rows_placed()
    k = min(k, pca.rank)
    if kind == "cluster-table":
        make = partial(listings.cluster_listing, data, dataset, result.clusters())
        return with_stability(make, trust_of(result), english).table()
    fitted = AllRows({FITTED: dataset})
    if kind == "clusters":
        numbers = Measure(["cluster"], (result.clusters().codes[:, None] + 1).__getitem__)
        if any(result.clusters().sources):
            return lined_up(data, fitted, [], columns, result.clusters(), marked=True)
        return lined_up(data, fitted, [numbers], columns, marked=True)
    if kind == "reconstruction":

        def rebuilt(part: Part) -> np.ndarray:
            return dataset.in_own_units(pca.reconstruct(dataset.values[part], k), part)

        names = dataset.features
        if data.preparation.derivative:  # it cannot be undone, so the headings say what these are
            names = _titles(dataset, data)
        table = lined_up(data, fitted, [Measure(names, rebuilt)], columns, marked=True)
        return replace(table, image=dataset.image)
    basis, axes = result.basis_for(k), range(k)
    if kind == "variance":
        make = partial(listings.component_listing, data, basis)
        return with_component_intervals(make, intervals_of(data, dataset, basis), english).table()
    if kind == "feature-table":
        make = partial(listings.feature_listing, data, rows, basis, axes, whole=True)
        intervals = intervals_of(data, dataset, basis, axes)
        return with_feature_intervals(make, intervals, english).table()
    if kind == "row-table":
        measures = listings.row_measures(rows, basis, k, english)
        return lined_up(data, rows, measures, columns, clusters_of(result), with_uses=True)
    names = [basis.name(axis, english) for axis in axes]
    if kind == "loadings":
        loadings = basis.loadings(axes).__getitem__
        return ResultTable(len(pca.mean), names, loadings, {"feature": named(dataset.features)})
    weights = basis.weights(axes)
    if len(rows.parts) == 1:  # a file that is larger than memory goes through in blocks
        scores = Measure(names, lambda part: pca.scores_on(dataset.values[part], weights))
    else:
        every = rows.stacked(lambda part: pca.scores_on(part.values, weights))
        scores = Measure(names, every.__getitem__)
    return lined_up(data, rows, [scores], columns, clusters_of(result))


def _titles(dataset: Dataset, data: TableSetup) -> list[str]:
    """Return the features' titles after the transform, in English."""
    places = range(len(dataset.features))
    return [in_english(dataset.title_of(place, data.preparation)) for place in places]


def clusters_of(result: AnalysisResult) -> Clusters | None:
    """Return each fitted row's cluster, or None if the user did not cluster the data."""
    return result.clusters() if result.clustered else None


def groups_of(result: AnalysisResult) -> RowGroups | None:
    """Return the groups to profile, if there are any. Clusters count only if the user made them."""
    clusters = result.clusters if result.clustered else None
    return grouping_of(result.state, result.fitted()[0], clusters)


def has_groups(result: AnalysisResult) -> bool:
    """Tell whether there are groups to profile, without running K-means."""
    return result.clustered or groups_of(result) is not None


def _profile_table(result: AnalysisResult) -> ResultTable:
    """Return a line for each group and feature, with each group's highest v-test first."""
    if (grouping := groups_of(result)) is None:
        raise InputError(
            tr("There are no groups to profile. Choose them with --by COLUMN or --by cluster.")
        )
    (dataset, pca), labels = result.fitted(), grouping.labels
    profiles = profiles_of(dataset, pca, labels)
    features = np.argsort(-profiles.v_tests, axis=1, kind="stable").ravel()
    groups = np.repeat(np.arange(len(profiles.codes)), len(dataset.features))

    def values(lines: Part) -> np.ndarray:
        group, feature = groups[lines], features[lines]
        means, overall = profiles.means[group, feature], pca.mean[feature]
        deviations, scores = profiles.deviations[group, feature], profiles.v_tests[group, feature]
        return np.column_stack([profiles.sizes[group], means, overall, deviations, scores])

    beside: dict[str, Texts] = {
        "group": Labels(groups, [in_english(labels.shown_name(c)) for c in profiles.codes]).texts,
        "feature": Labels(features, _titles(dataset, result.state.data)).texts,
    }
    return ResultTable(
        len(groups), ["size", "mean", "overall mean", "sd", "v-test"], values, beside
    )


def sheets_of(
    result: AnalysisResult, k: int, columns: Sequence[int] = ()
) -> dict[str, ResultTable]:
    """Return the sheets of a workbook by name: the tables of Results, any profiles, the methods."""
    sheets = {
        name: table_of(result, kind, k, columns)
        for name, kind in SHEETS.items()
        if is_possible(kind, result.state.data) and (result.clustered or kind != "cluster-table")
    }
    if has_groups(result):
        profiles = _profile_table(result)
        if profiles.length <= SHEET_SIZE[0]:  # or it would cost the user the whole workbook
            sheets["Profiles"] = profiles
    if isinstance(test := reported_test(result.state, *result.fitted()), GroupTest):
        sheets["PERMANOVA"] = table_of_test(test)
    methods = methods_of(result, k, clusters=result.clustered)
    no_numbers = np.zeros((len(methods), 0)).__getitem__
    return sheets | {
        "Methods": ResultTable(len(methods), [], no_numbers, {"methods": named(methods)})
    }


def other_columns(data: TableSetup) -> list[int]:
    """Return the columns that are not features, the label or the rows' names.

    Saved results leave these out unless they are asked for.
    """
    roles = data.subset.roles
    return sorted(
        set(range(len(data.table.columns))) - {*roles.features, roles.label, roles.row_names}
    )
