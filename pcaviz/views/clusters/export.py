"""The captions and the tables of numbers that go with a saved figure of Clusters."""

from pcaviz.reports.numbers import Tables, number_table, row_table
from pcaviz.text.phrase import in_english
from pcaviz.text.wording import tr
from pcaviz.views.clusters.result import ClustersResult, ElbowResult, LabelsResult


def steps_caption(result: ClustersResult, only: str) -> list[str]:
    x, y = result.projection.titles
    plotted = tr(
        "K-means with K = {k}, drawn on {x} and {y}. Large symbols are the centres, and lines are"
        " their paths.",
        k=len(result.centres),
        x=x,
        y=y,
    )
    return [plotted, result.sentence]


def starts_caption(result: ClustersResult, only: str) -> list[str]:
    x, y = result.projection.titles
    plotted = tr(
        "K-means with K = {k} from several random starts, drawn on {x} and {y}.",
        k=len(result.centres),
        x=x,
        y=y,
    )
    return [plotted, result.sentence]


def elbow_caption(result: ElbowResult, only: str) -> list[str]:
    plotted = tr(
        "The cost and the mean silhouette of K-means against K. The line marks K = {k}.",
        k=len(result.centres),
    )
    return [plotted, result.sentence]


def labels_caption(result: LabelsResult, only: str) -> list[str]:
    plotted = tr(
        "The rows of each label in each cluster of K-means, with K = {k}.", k=len(result.centres)
    )
    return [plotted, result.sentence]


def centres_caption(result: ClustersResult, only: str) -> list[str]:
    return [tr("The centres of K-means, with K = {k}.", k=len(result.centres)), result.sentence]


def points_and_centres(result: ClustersResult) -> Tables:
    """Return the tables of the plotted points with their clusters, and of the centres."""
    titles = list(map(in_english, result.projection.titles))
    numbers, centres = range(1, len(result.centres) + 1), result.space.to_rows(result.centres)
    return {
        "points": row_table(result, titles, result.projection.points.values),
        "centres": number_table("cluster", numbers, result.dataset.features, centres),
    }


def elbow_numbers(result: ElbowResult) -> Tables:
    """Return the table of the cost and the silhouette at each K."""
    values = [(quality.cost, quality.silhouette) for quality in result.curve.values()]
    return {"elbow": number_table("K", list(result.curve), ["cost", "silhouette"], values)}


def labels_numbers(result: LabelsResult) -> Tables:
    """Return the table that counts the rows of each cluster and label."""
    numbers = range(1, len(result.centres) + 1)
    return {"counts": number_table("cluster", numbers, result.classes.names, result.crossed)}
