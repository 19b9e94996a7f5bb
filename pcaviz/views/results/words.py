"""The sentence above each table of Results, and the read-outs beside it."""

from pcaviz.model.analysis.group_test import GroupTest
from pcaviz.model.results.base import Readouts
from pcaviz.model.results.fit import kept_sentence
from pcaviz.reports import group_test
from pcaviz.reports.bootstrap import refusal_sentences, tie_sentences, withheld_sentences
from pcaviz.reports.cluster_trust import trust_sentences
from pcaviz.text.wording import counted, fixed, ntr, number, probability, share_kept, tr
from pcaviz.views.results.result import ClusterTableResult, ComponentTableResult, ResultsResult


def components_sentence(result: ComponentTableResult) -> str:
    """Describe the fit, and give the verdict of any group test or the reason for none."""
    if not (test := result.test):
        return _fit_sentence(result)
    verdict = group_test.verdict(test) if isinstance(test, GroupTest) else test
    return f"{_fit_sentence(result)} {verdict}"


def _fit_sentence(result: ComponentTableResult) -> str:
    """Say how much variance is kept, and what the tests of adequacy give or why there are none."""
    verdict = result.adequacy
    if not isinstance(verdict, str) and verdict.chi2 is None:
        verdict = tr(
            "KMO is {kmo}. Bartlett’s test needs the sample size n.", kmo=fixed(verdict.kmo, 3)
        )
    elif not isinstance(verdict, str):
        kmo, p = fixed(verdict.kmo, 3), probability(verdict.p)
        verdict = tr("KMO is {kmo}, and Bartlett’s test gives {p}.", kmo=kmo, p=p)
    withheld = withheld_sentences(result.intervals, result.k) if result.intervals else []
    return " ".join([kept_sentence(result), verdict, *_resampling_sentences(result), *withheld])


def _resampling_sentences(result: ResultsResult) -> list[str]:
    """Say what the columns from resampling are, and which components are in doubt."""
    if result.intervals is None:
        return refusal_sentences(result)
    ends = tr("“Low” and “high” are the ends of 95% intervals.")
    return [ends, *tie_sentences(result.intervals, range(result.k))[:1]]


def features_sentence(result: ResultsResult) -> str:
    components = counted(result.k, "component")
    if result.basis.rotated:
        sentence = tr(
            "The rotated loadings on {components}, and the share of each feature that they"
            " explain.",
            components=components,
        )
    else:
        sentence = tr(
            "How each feature lies on {components}. Contributions are in percent.",
            components=components,
        )
    if fade := result.state.results.fade:
        faded = tr("Correlations under {size} are faded, with their loadings.", size=fixed(fade, 2))
        sentence = f"{sentence} {faded}"
    return " ".join([sentence, *_resampling_sentences(result)])


def rows_sentence(result: ResultsResult) -> str:
    return tr(
        "Where each row lies on {components}. Contributions are in percent.",
        components=counted(result.k, "component"),
    )


def clusters_sentence(result: ClusterTableResult) -> str:
    sentence = ntr(
        "The size of {n} K-means cluster, and its means in the data’s own units.",
        "The sizes of {n} K-means clusters, and their means in the data’s own units.",
        result.cluster_count,
    )
    return " ".join([sentence, *trust_sentences(result, result.trust), *result.cluster_notes()])


def kept_readouts(result: ResultsResult) -> Readouts:
    """Return the share of the variance that k components keep."""
    return {"kept": (tr("Variance kept"), share_kept(result.pca.kept[result.k]))}


def components_readouts(result: ComponentTableResult) -> Readouts:
    """Return the read-outs of the fit, and those of any group test."""
    if not isinstance(result.test, GroupTest):
        return _fit_readouts(result)
    return _fit_readouts(result) | group_test.readouts_of_test(result.test)


def _fit_readouts(result: ComponentTableResult) -> Readouts:
    """Return the variance kept and, if they could be worked out, KMO and Bartlett's test."""
    adequacy = result.adequacy
    if isinstance(adequacy, str):
        return kept_readouts(result)
    readouts = kept_readouts(result) | {"kmo": (tr("KMO"), fixed(adequacy.kmo, 3))}
    if adequacy.chi2 is None:
        return readouts
    return readouts | {
        "bartlett": (tr("Bartlett’s χ²"), number(adequacy.chi2, 7)),
        "freedom": (tr("Degrees of freedom"), fixed(adequacy.freedom)),
    }


def no_readouts(_result: ResultsResult) -> Readouts:
    return {}
