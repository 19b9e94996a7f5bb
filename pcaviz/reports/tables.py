"""The results that can be saved for other programs. Each is of the fit that is on show."""

from collections.abc import Sequence

import numpy as np

from pcaviz.io.results import ResultTable
from pcaviz.model.analysis import listings
from pcaviz.model.analysis.listings import Listing, Measure, identifying_columns, named, with_uses
from pcaviz.model.data.all_rows import FITTED, AllRows
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.reports.methods import methods_of
from pcaviz.text.wording import english, msg

KINDS = {
    "scores": msg("Scores"),
    "loadings": msg("Loadings"),
    "variance": msg("Variance table"),
    "reconstruction": msg("Reconstruction"),
    "clusters": msg("Cluster numbers"),
    "row-table": msg("Table of rows"),
    "feature-table": msg("Table of features"),
    "cluster-table": msg("Table of clusters"),
}
# The kinds with a line for each row.
OF_ROWS = ("scores", "reconstruction", "clusters", "row-table")
# The kind of table on each sheet of a workbook.
SHEETS = {
    "Components": "variance",
    "Features": "feature-table",
    "Rows": "row-table",
    "Clusters": "cluster-table",
}


def table_of(result: AnalysisResult, kind: str, k: int, columns: Sequence[int] = ()) -> ResultTable:
    """Return one of the KINDS of table, for a fit with k components.

    Beside each row go its name, its label, and the `columns` that were asked for.
    """
    result = result.solved(None if kind == "variance" else k)
    data, (dataset, pca), rows = result.state.data, result.fitted(), result.rows_placed()
    k = min(k, pca.rank)
    if kind == "cluster-table":
        return listings.cluster_listing(data, dataset, result.clusters(), english).table()
    if kind in ("clusters", "reconstruction"):
        beside = identifying_columns(
            data, AllRows({FITTED: dataset}), columns, english, marked=True
        )
        if kind == "clusters":
            numbers = result.clusters().codes[:, None] + 1
            return ResultTable(len(dataset), ["cluster"], numbers.__getitem__, beside)
        return ResultTable(
            len(dataset),
            dataset.features,
            lambda part: dataset.in_own_units(pca.reconstruct(dataset.values[part], k), part),
            beside,
            dataset.image,
        )
    basis, axes = result.basis_for(k), range(k)
    if kind == "variance":
        return listings.component_listing(data, basis, english).table()
    if kind == "feature-table":
        return listings.feature_listing(data, rows, basis, axes, english, whole=True).table()
    if kind == "row-table":
        return listings.row_listing(data, rows, basis, k, columns, english).table(rows.in_order)
    names = [basis.name(axis, english) for axis in axes]
    if kind == "loadings":
        loadings = basis.loadings(axes).__getitem__
        return ResultTable(len(pca.mean), names, loadings, {"feature": named(dataset.features)})
    weights, beside = basis.weights(axes), identifying_columns(data, rows, columns, english)
    if len(rows.parts) == 1:  # a file that is larger than memory goes through in blocks
        return ResultTable(
            len(dataset), names, lambda part: pca.scores_on(dataset.values[part], weights), beside
        )
    scores = Measure(
        names, rows.stacked(lambda part: pca.scores_on(part.values, weights)).__getitem__
    )
    return Listing(len(rows), with_uses(beside, rows, english), [scores]).table(rows.in_order)


def sheets_of(
    result: AnalysisResult, k: int, columns: Sequence[int] = ()
) -> dict[str, ResultTable]:
    """Return the sheets of a workbook by name: the tables of Results, and the methods text."""
    sheets = {name: table_of(result, kind, k, columns) for name, kind in SHEETS.items()}
    methods = methods_of(result, k, clusters=True)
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
