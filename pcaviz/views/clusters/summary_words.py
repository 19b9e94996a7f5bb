"""The finding of Summary, and the few words that describe each cluster."""

import numpy as np

from pcaviz.model.analysis.bootstrap import is_resampled
from pcaviz.model.analysis.clustering import notes_on_clusters
from pcaviz.model.data.kinds import FeatureAxis, axis_of, band_around
from pcaviz.model.results.base import Readouts
from pcaviz.reports.cluster_trust import trust_sentences
from pcaviz.text.shortening import shortened_apart
from pcaviz.text.wording import fixed, number, percent, probability, shortened, tr, with_and
from pcaviz.views.clusters.summary import Portrait, SummaryResult

MOST_NAMED = 4  # features, in the words for one cluster
NEARLY_ALL = 0.9
MANY_FEATURES = 8  # fewer are named even if they all differ in the same way


def sentence(result: SummaryResult) -> str:
    """Say how the rows were split and in what the parts differ, and whether they are real."""
    sizes = [portrait.size for portrait in result.portraits]
    if len(sizes) == 1:
        return tr("All the rows are in one cluster.")
    if min(sizes) == max(sizes):
        split = tr(
            "K-means split the rows into {k} clusters of {size}.", k=len(sizes), size=sizes[0]
        )
    else:
        split = tr(
            "K-means split the rows into {k} clusters, of {least} to {most} each.",
            k=len(sizes),
            least=min(sizes),
            most=max(sizes),
        )
    findings = [_difference(result)]
    if result.trust is None:
        findings.append(tr("It makes clusters even where the data has no real groups."))
    elif result.trust.test and not result.trust.test.finds_clusters:
        findings = []  # slices of one cloud differ too
    findings += trust_sentences(result, result.trust)
    notes = notes_on_clusters(result.space, result.clustering)
    return " ".join(filter(None, [split, *findings, *notes]))


def readouts(result: SummaryResult) -> Readouts:
    """List the cost, the outcome of any test for gaps, and the size of any selection."""
    found = {"cost": (tr("Cost"), number(result.cost, 5))}
    if _is_tested(result):
        test = result.trust.test if result.trust else None
        found["gap_test"] = (tr("Test for gaps"), probability(test.p) if test else "…")
    if count := len(result.selected_places):
        found["selected"] = (tr("Rows selected"), fixed(count))
    return found


def _is_tested(result: SummaryResult) -> bool:
    """Tell whether the clusters have been tested for gaps, or are about to be."""
    can_be = len(result.portraits) > 1 and not result.dataset.levels
    return can_be and is_resampled(result.state.data, result.dataset)


def size_text(result: SummaryResult, portrait: Portrait) -> str:
    """Write a cluster's size, and its share of the rows."""
    share = portrait.size / len(result.dataset)
    written = percent(share, 0) if share >= 0.01 else f"<{percent(0.01, 0)}"
    return f"{fixed(portrait.size)} ({written})"


def stability_text(result: SummaryResult, portrait: Portrait) -> str:
    """Write a cluster's stability. The rows must have been resampled."""
    assert result.trust
    return tr("stability {value}", value=fixed(result.trust.stabilities[portrait.code], 2))


def traits(result: SummaryResult, portrait: Portrait, letters: int = 30) -> list[str]:
    """Return a few words on what sets a cluster apart, the strongest first.

    Features' names are cut to so many `letters`. Pictures get no words, since they are shown.
    """
    places = portrait.distinctive
    if result.dataset.image or len(result.portraits) == 1:
        return []
    if not len(places):
        return [tr("no feature stands out")]
    is_high = portrait.v_tests[places] > 0
    high, low = places[is_high], places[~is_high]
    along, sign = curve_axis(result), _sign_of_all(portrait)
    if sign and along:
        return [tr("higher throughout") if sign > 0 else tr("lower throughout")]
    if sign:
        return [tr("high in nearly all features") if sign > 0 else tr("low in nearly all features")]
    if along:
        sides = [(tr("higher at {band}", band=band_around(result.dataset, along, high)), high)]
        sides.append((tr("lower at {band}", band=band_around(result.dataset, along, low)), low))
        return [text for text, side in sides[:: 1 if is_high[0] else -1] if len(side)]
    # That a level is scarce goes without saying, where another of its category is common.
    columns = np.array(result.dataset.columns)
    told = places[is_high | ~np.isin(columns[places], columns[high])]
    return [_trait(result, portrait, place, letters) for place in told[:MOST_NAMED]]


def _trait(result: SummaryResult, portrait: Portrait, place: int, letters: int) -> str:
    """Say that a cluster is high or low in a measurement, or what share of it has a level."""
    name, is_high = _feature_name(result, place, letters), portrait.v_tests[place] > 0
    if place not in result.dataset.levels:
        return tr("high {feature}", feature=name) if is_high else tr("low {feature}", feature=name)
    share = percent(portrait.mean[place].clip(0, 1), 0)
    if is_high:
        return tr("{level} ({share})", level=name, share=share)
    return tr("{level} (only {share})", level=name, share=share)


def typical_names(result: SummaryResult, portrait: Portrait) -> list[str]:
    """Return the names of a cluster's most typical rows, shortened so that all still differ."""
    places = [place for own in result.portraits for place in own.typical]
    names = shortened_apart(list(map(result.dataset.name_of, places)), lambda name: len(name) <= 24)
    return [names[places.index(place)] for place in portrait.typical]


def curve_axis(result: SummaryResult) -> FeatureAxis | None:
    """Return the axis of the features if the rows are smooth curves, such as spectra."""
    along = axis_of(result.dataset)
    return along if along and along.smooth else None


def _sign_of_all(portrait: Portrait) -> int:
    """Return 1 if a cluster is high in nearly all of many features, −1 if it is low, or else 0."""
    count, signs = len(portrait.v_tests), np.sign(portrait.v_tests[portrait.distinctive])
    for sign in (1, -1):
        if count >= MANY_FEATURES and np.count_nonzero(signs == sign) >= NEARLY_ALL * count:
            return sign
    return 0


def _difference(result: SummaryResult) -> str:
    """Say in which features the clusters differ most, or that none sets any apart."""
    if result.dataset.image:
        return ""
    if not any(len(portrait.distinctive) for portrait in result.portraits):
        return tr("No feature clearly sets any of them apart.")
    if curve_axis(result) and any(map(_sign_of_all, result.portraits)):
        return tr("They differ in their overall level.")
    if not result.dividing:
        return ""
    if along := curve_axis(result):
        band = band_around(result.dataset, along, np.array(result.dividing[:1]))
        return tr("They differ most clearly at {band}.", band=band)
    columns = dict.fromkeys(map(result.dataset.column_name, result.dividing))
    names = [shortened(str(result.state.figure_edits.text(name)), 30) for name in columns]
    return tr("They differ most clearly in {features}.", features=with_and(names))


def _feature_name(result: SummaryResult, place: int, letters: int) -> str:
    """Return a fitted feature's name, as the user may have reworded it."""
    return shortened(str(result.state.figure_edits.text(result.dataset.features[place])), letters)
