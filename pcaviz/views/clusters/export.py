"""The captions and the tables of numbers that go with a saved figure of Clusters."""

from collections.abc import Sequence

import numpy as np

from pcaviz.core.stability import WAVERING
from pcaviz.io.results import ResultTable
from pcaviz.model.analysis.listings import cluster_columns, named
from pcaviz.reports.cluster_trust import stability_caption
from pcaviz.reports.numbers import Tables, number_table, row_table
from pcaviz.reports.tables import table_of
from pcaviz.text.phrase import in_english
from pcaviz.text.wording import english, percent, tr
from pcaviz.views.clusters.result import ClustersResult, ElbowResult, LabelsResult
from pcaviz.views.clusters.summary import SummaryResult
from pcaviz.views.clusters.summary_words import curve_axis


def summary_caption(result: SummaryResult, only: str) -> list[str]:
    x, y = result.projection.titles
    parts = []
    if only != "cards":
        k = len(result.centres)
        parts.append(
            tr("The clusters of K-means with K = {k}, drawn on {x} and {y}.", k=k, x=x, y=y)
        )
    if only != "map":
        parts += _about_cards(result)
    parts += [result.sentence, *stability_caption(result.trust)]
    if only != "cards":
        parts += _about_fading(result)
    return [*parts, *result.named.name_sentences()]


def _about_fading(result: ClustersResult) -> list[str]:
    """Say what the faded rows are, if some are faded for changing cluster."""
    if result.firm is None:
        return []
    share = percent(WAVERING, 0)
    return [tr("Faded rows changed cluster in more than {share} of the resamples.", share=share)]


def _about_cards(result: SummaryResult) -> list[str]:
    """Say what the cards of Summary show."""
    if result.dataset.image:
        return [
            tr("Each cluster has its size, its mean picture, and the pictures nearest its centre.")
        ]
    parts = [
        tr(
            "Each cluster has its size, and where there is room the features that set it apart,"
            " ranked by the v-test, and the rows nearest its centre."
        )
    ]
    if curve_axis(result):
        parts.append(tr("Any curve is a cluster’s mean less the mean of all the rows."))
    return parts


def steps_caption(result: ClustersResult, only: str) -> list[str]:
    x, y = result.projection.titles
    plotted = tr(
        "K-means with K = {k}, drawn on {x} and {y}. Large symbols are the centres, and lines are"
        " their paths.",
        k=len(result.centres),
        x=x,
        y=y,
    )
    resampling = [*stability_caption(result.trust), *_about_fading(result)]
    return [plotted, result.sentence, *resampling, *result.named.name_sentences()]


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
    return [plotted, result.sentence, *result.named.name_sentences()]


def centres_caption(result: ClustersResult, only: str) -> list[str]:
    plotted = tr("The centres of K-means, with K = {k}.", k=len(result.centres))
    return [plotted, result.sentence, *result.named.name_sentences()]


def summary_numbers(result: SummaryResult) -> Tables:
    """Return the tables of the points, and of each cluster's means, v-tests and typical rows."""
    titles = list(map(in_english, result.projection.titles))
    portraits = result.portraits
    v_tests = np.array([portrait.v_tests for portrait in portraits])
    described = cluster_columns(result.named, english, np.array([own.code for own in portraits]))
    members = [(own.code, n, row) for own in portraits for n, row in enumerate(own.typical, 1)]
    codes, ranks, places = np.array(members).T
    typical = cluster_columns(result.named, english, codes)
    typical["row"] = named([in_english(result.dataset.shown_name(place)) for place in places])
    return {
        "points": row_table(result, titles, result.points.values),
        "clusters": table_of(result, "cluster-table", 0),
        "v-tests": ResultTable(
            len(portraits), result.dataset.features, v_tests.__getitem__, described
        ),
        "typical": ResultTable(len(members), ["rank"], ranks[:, None].__getitem__, typical),
    }


def points_and_centres(result: ClustersResult) -> Tables:
    """Return the tables of the plotted points with their clusters, and of the centres."""
    titles = list(map(in_english, result.projection.titles))
    centres = result.space.to_rows(result.centres)
    return {
        "points": row_table(result, titles, result.projection.points.values),
        "centres": _by_cluster(result, result.dataset.features, centres),
    }


def elbow_numbers(result: ElbowResult) -> Tables:
    """Return the table of the cost and the silhouette at each K."""
    values = [(quality.cost, quality.silhouette) for quality in result.curve.values()]
    return {"elbow": number_table("K", list(result.curve), ["cost", "silhouette"], values)}


def labels_numbers(result: LabelsResult) -> Tables:
    """Return the table that counts the rows of each cluster and label."""
    return {"counts": _by_cluster(result, result.classes.names, result.crossed)}


def _by_cluster(result: ClustersResult, columns: Sequence[str], values: np.ndarray) -> ResultTable:
    """Make a table with a line for each cluster, after its number and any name."""
    beside = cluster_columns(result.named, english)
    return ResultTable(len(values), list(columns), values.astype(float).__getitem__, beside)
