"""The results that can be saved for other programs. Each is of the fit that is on show."""

from collections.abc import Sequence

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.core.wording import msg
from pcaviz.io.meaning.roles import as_identifier, as_label
from pcaviz.io.results import ResultTable, Texts
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.rows import text_in
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.views.fit import AnalysisResult

KINDS = {
    "scores": msg("Scores"),
    "loadings": msg("Loadings"),
    "variance": msg("Variance table"),
    "reconstruction": msg("Reconstruction"),
    "clusters": msg("Cluster numbers"),
}
OF_ROWS = ("scores", "reconstruction", "clusters")


def table_of(result: AnalysisResult, kind: str, k: int, columns: Sequence[int] = ()) -> ResultTable:
    """Beside each row go its name, its label, and the `columns` that were asked for."""
    data, (dataset, pca) = result.state.data, result.fitted()
    k = min(k, pca.rank)
    components = [f"PC{n + 1}" for n in range(pca.rank)]
    if kind == "loadings":
        features: dict[str, Texts] = {"feature": dataset.features.__getitem__}
        return ResultTable(
            len(pca.mean), components[:k], pca.components[:k].T.__getitem__, features
        )
    if kind == "variance":
        measures = {
            "eigenvalue": pca.eigenvalues,
            "share": pca.explained_variance_ratio,
            "cumulative share": pca.kept[1:],
        }
        if data.preparation.standardized:
            measures["error in standardised units"] = pca.errors[1:]
        measures["error in original units"] = pca.original_errors[1:]
        table = np.column_stack(list(measures.values()))
        return ResultTable(
            pca.rank, list(measures), table.__getitem__, {"component": components.__getitem__}
        )
    beside = _about_rows(data, dataset, columns, marked=kind != "scores")
    if kind == "clusters":
        numbers = result.clusters().codes[:, None] + 1
        return ResultTable(len(dataset), ["cluster"], numbers.__getitem__, beside)
    if kind == "scores":
        return ResultTable(
            len(dataset),
            components[:k],
            lambda rows: pca.transform(dataset.values[rows], k),
            beside,
        )
    return ResultTable(
        len(dataset),
        dataset.features,
        lambda rows: pca.reconstruct(dataset.values[rows], k),
        beside,
        dataset.image,
    )


def other_columns(data: TableSetup) -> list[int]:
    """Those that results leave out unless they are asked for."""
    roles = data.subset.roles
    return sorted(
        set(range(len(data.table.columns))) - {*roles.features, roles.label, roles.row_names}
    )


def _about_rows(
    data: TableSetup, dataset: Dataset, columns: Sequence[int], marked: bool
) -> dict[str, Texts]:
    """Columns of numbers are `marked`, or they would reopen as features. PC1 sets them off too."""
    table, roles = data.table, data.subset.roles
    texts = {roles.row_names: dataset.row_names, roles.label: dataset.labels}
    for column in columns:
        text = text_in(table, column)
        codes = np.append(text.codes, len(text.names)).take(dataset.rows, mode="clip")
        texts.setdefault(column, Labels(codes, [*text.names, ""]))  # added points have no text
    beside: dict[str, Texts] = {}
    for number, labels in texts.items():
        if number is not None and labels:
            name = table.columns[number]
            if marked and table.is_numeric(number):
                name = (as_identifier if number == roles.row_names else as_label)(name)
            beside[name] = labels.texts
    if roles.row_names is not None:
        return beside
    heading = "row number" if "row" in (*beside, *dataset.features) else "row"
    return {heading: lambda rows: list(map(str, (dataset.rows[rows] + 1).tolist())), **beside}
