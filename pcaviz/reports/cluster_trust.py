"""How far the clusters can be trusted, in sentences that views, captions and the methods share."""

from collections.abc import Iterator

import numpy as np

from pcaviz.core.cluster_gaps import CLOUDS
from pcaviz.core.stability import STABLE
from pcaviz.model.analysis.cluster_trust import Trust, growing_trust
from pcaviz.model.analysis.clustering import clustering_of, space_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.reports.bootstrap import refusal_sentences
from pcaviz.text.wording import fixed, listed, ntr, probability, tr

MOST_SETS, MOST_NAMED = 3, 12


def trust_of(result: AnalysisResult) -> Trust | None:
    """Return all that resampling says of a result's clusters, or None if it says nothing.

    It says nothing of those at an earlier step than the end of the run.
    """
    state, fitted = result.state, result.fitted()
    at_end = clustering_of(state, space_of(state, *fitted)).final_labels()
    if not np.array_equal(result.clusters().codes, at_end.codes):
        return None
    return list(growing_trust(state, *fitted))[-1]


def trust_sentences(result: AnalysisResult, trust: Trust | None) -> list[str]:
    """Say whether there is any sign of clusters and how many are stable, or why that is unknown."""
    if trust is None:
        return refusal_sentences(result)
    stable = ntr(
        "In {count} resamples, {n} of the {k} clusters is stable.",
        "In {count} resamples, {n} of the {k} clusters are stable.",
        trust.stable_count,
        count=trust.stability.resamples,
        k=np.count_nonzero(trust.sizes),
    )
    sentences = [_verdict(trust), *_unparted_sentences(trust), stable]
    if trust.stable_count and trust.test and not trust.test.finds_clusters:
        sentences.append(tr("Slices of a single cloud can be stable too."))
    return [*sentences, *_sample_sentences(trust)]


def stability_caption(trust: Trust | None) -> list[str]:
    """Say what stability is, and give that of each cluster that has rows."""
    if trust is None:
        return []
    values = trust.stabilities[trust.sizes > 0]
    return [
        tr(
            "A cluster’s stability is its mean Jaccard agreement with its best match in a resample,"
            " and from {least} it counts as stable. The clusters have {values}.",
            least=fixed(STABLE, 2),
            values="; ".join(fixed(value, 2) for value in values),
        )
    ]


def trust_methods(result: AnalysisResult) -> Iterator[str]:
    """Say how the clusters were resampled and tested, and what came of it."""
    state, fitted = result.state, result.fitted()
    if (trust := trust_of(result)) is None:
        return
    count = trust.stability.resamples
    if space_of(state, *fitted).scores:
        yield tr("K-means was repeated on {count} bootstrap resamples of the scores.", count=count)
    else:
        yield tr(
            "K-means was repeated on {count} bootstrap resamples of the rows, each scaled afresh.",
            count=count,
        )
    yield from stability_caption(trust)
    if trust.test:
        yield tr(
            "The widest gap between clusters was compared with that in {count} simulated uniform"
            " clouds of the same covariance.",
            count=CLOUDS,
        )
    yield _verdict(trust)
    yield from _unparted_sentences(trust)
    yield from _sample_sentences(trust)


def _verdict(trust: Trust) -> str:
    """Give the outcome of the test against clouds that have no clusters."""
    if trust.test is None:
        return tr("The clusters are not tested, since categories leave gaps in any data.")
    p = probability(trust.test.p)
    if trust.test.finds_clusters:
        return tr(
            "There are signs of real clusters, with a gap that chance seldom gives ({p}).", p=p
        )
    return tr(
        "With K = {k} there is no sign of any clusters: similar data with none can split as"
        " cleanly ({p}).",
        k=len(trust.sizes),
        p=p,
    )


def _unparted_sentences(trust: Trust) -> list[str]:
    """Name the clusters that may be slices of one, for the first few such sets."""
    return [
        tr(
            "No clear gap parts clusters {first} and {last}, so they may be one.",
            first=listed([code + 1 for code in codes[:-1]], MOST_NAMED),
            last=codes[-1] + 1,
        )
        for codes in trust.unparted[:MOST_SETS]
    ]


def _sample_sentences(trust: Trust) -> list[str]:
    """Say how many rows were used, where that is not all of them."""
    rows, sentences = trust.sizes.sum(), []
    if trust.test and len(trust.test.places) < rows:
        sentences.append(
            tr("The test used {count} of the rows.", count=fixed(len(trust.test.places)))
        )
    if trust.drawn < rows:
        sentences.append(tr("Each resample drew {count} rows.", count=fixed(trust.drawn)))
    return sentences
