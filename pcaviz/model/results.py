"""The results that can be saved for other programs."""

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.core.pca import PCA
from pcaviz.io.results import Result, Texts
from pcaviz.model.clustering import clustering_of
from pcaviz.model.data import Data
from pcaviz.model.dataset import Dataset, dataset_of, fit
from pcaviz.model.state import State

KINDS = {
    "scores": "Scores",
    "loadings": "Loadings",
    "variance": "Variance table",
    "reconstruction": "Reconstruction",
    "clusters": "Cluster numbers",
}


def result_of(state: State, kind: str, k: int, shown: tuple[Dataset, PCA] | None = None) -> Result:
    """`shown` is for a view that has a PCA of its own."""
    data = state.data
    dataset, pca = shown or (dataset_of(data), fit(data))
    k = min(k, pca.rank)
    components = [f"PC{n + 1}" for n in range(pca.rank)]
    if kind == "loadings":
        features: dict[str, Texts] = {"feature": dataset.features.__getitem__}
        return Result(len(pca.mean), components[:k], pca.components[:k].T.__getitem__, features)
    if kind == "variance":
        measures = {
            "eigenvalue": pca.eigenvalues,
            "share": pca.explained_variance_ratio,
            "cumulative share": pca.kept[1:],
            "error": pca.errors[1:],
        }
        table = np.column_stack(list(measures.values()))
        return Result(
            pca.rank, list(measures), table.__getitem__, {"component": components.__getitem__}
        )
    beside = _about_rows(data, dataset)
    if kind == "clusters":
        numbers = clustering_of(state).final_labels().codes[:, None] + 1
        return Result(len(dataset), ["cluster"], numbers.__getitem__, beside)
    scores = kind == "scores"
    columns, work = (
        (components[:k], pca.transform) if scores else (dataset.features, pca.reconstruct)
    )
    return Result(len(dataset), columns, lambda rows: work(dataset.values[rows], k), beside)


def _about_rows(data: Data, dataset: Dataset) -> dict[str, Texts]:
    """The row's number or name, and every column of labels."""
    table, roles = data.table, data.choice.roles
    named = ((roles.row_names, dataset.row_names), (roles.label, dataset.labels))
    labels = {column: text for column, text in named if column is not None and text}
    for column, text in table.texts.items():
        if not table.is_numeric(column) and column not in labels:
            codes = np.append(text.codes, len(text.names)).take(dataset.rows, mode="clip")
            labels[column] = Labels(codes, [*text.names, ""])  # added points have no text
    beside: dict[str, Texts] = {}
    if roles.row_names is None:
        beside["row"] = lambda rows: list(map(str, (dataset.rows[rows] + 1).tolist()))
    return beside | {table.columns[column]: text.texts for column, text in labels.items()}
