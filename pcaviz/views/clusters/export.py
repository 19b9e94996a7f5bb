"""The captions and the tables of numbers that go with a saved figure of Clusters."""

import numpy as np

from pcaviz.reports.numbers import Tables, number_table, row_table
from pcaviz.text.wording import msg, tr
from pcaviz.views.clusters.result import ClustersResult

CLUSTERS = {
    "steps": msg(
        "K-means with K = {k}, drawn on {x} and {y}. Large symbols are the centres, and lines are"
        " their paths."
    ),
    "starts": msg("K-means with K = {k} from several random starts, drawn on {x} and {y}."),
    "elbow": msg("The cost and the mean silhouette of K-means against K. The line marks K = {k}."),
    "labels": msg("The rows of each label in each cluster of K-means, with K = {k}."),
    "centres": msg("The centres of K-means, with K = {k}."),
}


def caption(result: ClustersResult, only: str) -> list[str]:
    x, y = result.projection.titles
    return [tr(CLUSTERS[result.state.mode], k=len(result.centres), x=x, y=y), result.sentence]


def numbers(result: ClustersResult) -> Tables:
    if result.curve:
        values = [(run.cost, run.silhouette) for run in result.curve.values()]
        return {"elbow": number_table("K", list(result.curve), ["cost", "silhouette"], values)}
    numbers = range(1, len(result.centres) + 1)
    if result.crossed is not None and result.classes:
        return {"counts": number_table("cluster", numbers, result.classes.names, result.crossed)}
    own = result.labels.codes + 1.0 if result.labels else np.full(len(result.dataset), np.nan)
    points = np.column_stack([result.projection.points.values, own])
    return {
        "points": row_table(result, [*result.projection.titles, "cluster"], points),
        "centres": number_table(
            "cluster", numbers, result.dataset.features, result.space.to_rows(result.centres)
        ),
    }
