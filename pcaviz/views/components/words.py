"""The sentence above each figure of Components, and the read-outs beside it."""

from dataclasses import replace

import numpy as np

from pcaviz.core.intervals import Intervals, clear_of_zero
from pcaviz.core.parallel_analysis import components_above
from pcaviz.core.rotation import Basis
from pcaviz.model.analysis.targets import KAISER, why_no_chance
from pcaviz.model.results.base import Readouts
from pcaviz.model.results.fit import kept_sentence
from pcaviz.reports.bootstrap import refusal_sentences, tie_sentences, withheld_sentences
from pcaviz.support.settings import clamped
from pcaviz.text.wording import (
    USUAL_TARGETS,
    counted,
    fixed,
    msg,
    ntr,
    number,
    pc,
    percent,
    share_kept,
    tr,
    written,
)
from pcaviz.views.components.result import ComponentsResult
from pcaviz.views.components.tab_results import BiplotResult, LoadingsResult, ScreeResult


def share_shown(result: ComponentsResult) -> str:
    """Return the share of the variance that the axes on show hold, written as a percentage."""
    axes = result.real_axes
    return share_kept(1 if len(axes) == result.pca.most else result.basis.shares[axes].sum())


def scores_sentence(result: ComponentsResult) -> str:
    x, y = map(result.basis.name, result.axes)
    shown = tr(
        "{x} and {y} show {share} of the variance of {features}.",
        x=x,
        y=y,
        share=share_shown(result),
        features=counted(result.pca.column_count, "feature"),
    )
    each = tr("Each point is one image.") if result.dataset.image else tr("Each point is one row.")
    return f"{shown} {each}"


def biplot_sentence(result: BiplotResult) -> str:
    x, y = map(result.basis.name, result.axes)
    if not result.pca.levels.start:
        no_arrows = tr("Only measurements have arrows, and there are none.")
        return f"{scores_sentence(result)} {no_arrows}"
    if result.arrow_scale == 1:
        return tr("Points are scores on {x} and {y}. Each arrow is a feature’s loadings.", x=x, y=y)
    return tr(
        "Points are scores on {x} and {y}. Each arrow is a feature’s loadings, drawn {stretch}"
        " times their size.",
        x=x,
        y=y,
        stretch=written(result.arrow_scale, ",g"),
    )


def circle_sentence(result: ComponentsResult) -> str:
    """Say how to read the arrows or, once the rows are resampled, how far to trust them."""
    x, y = map(result.basis.name, result.axes)
    if result.intervals:
        arrows = tr("Each arrow is a feature’s correlation with {x} and {y}.", x=x, y=y)
        return " ".join([arrows, *regions_sentences(result.intervals)])
    arrows = tr(
        "Each arrow is a feature’s correlation with {x} and {y}. The nearer it comes to the"
        " circle, the better they explain it.",
        x=x,
        y=y,
    )
    levels = (
        [tr("Categories have no arrows: Scores shows their levels.")] if result.pca.levels else []
    )
    return " ".join([arrows, *levels, *refusal_sentences(result)])


def regions_sentences(intervals: Intervals) -> list[str]:
    """Say what the regions round the arrows' tips mean."""
    if len(intervals.axes) < 2:
        return []
    if intervals.all_distinct:
        return [tr("Its true tip lies in the shaded region, with 95% confidence.")]
    further = tr("The true tips may lie beyond the dashed outlines.")
    return [*tie_sentences(intervals, intervals.axes), further]


def safety_sentences(intervals: Intervals) -> list[str]:
    """Say how many loadings on each axis are safe to interpret, or why none is."""
    counts = clear_of_zero(intervals.loadings).sum(axis=0).tolist()
    sentences = [
        ntr(
            "On {axis}, {n} loading of {count} is clearly not zero.",
            "On {axis}, {n} loadings of {count} are clearly not zero.",
            count,
            axis=intervals.basis.name(axis),
            count=len(intervals.basis.pca.mean),
        )
        for axis, count in zip(intervals.axes, counts, strict=True)
        if intervals.is_distinct(axis)
    ]
    sentences += tie_sentences(intervals, intervals.axes)
    if not any(counts):
        sentences.append(tr("No loading here is safe to interpret."))
    return sentences


def loadings_sentence(result: LoadingsResult) -> str:
    """Say which feature contributes most to the first axis or, if resampled, which are safe."""
    sentences = safety_sentences(result.intervals) if result.intervals else [_leader(result)]
    if result.charts_contributions and result.table is None:
        sentences.append(even_share_sentence(result))
    return " ".join(sentences + refusal_sentences(result))


def _leader(result: LoadingsResult) -> str:
    """Say which feature contributes most to the first axis, and how much."""
    basis, axis = result.basis, result.axes[0]
    levels = basis.pca.levels
    contributions = levels.summed(basis.contributions((axis,)))[:, 0]
    if contributions.argmax() >= levels.start:
        message = msg("“{name}” contributes most to {x}: {contribution}, over all its levels.")
    elif axis < basis.rotated:
        message = msg("“{name}” contributes most to {x}: {contribution} of its squared loadings.")
    else:
        message = msg(
            "“{name}” contributes most to {x}: {contribution}, the square of its loading."
        )
    return tr(
        message,
        name=levels.column_names(result.dataset.features)[contributions.argmax()],
        x=basis.name(axis),
        contribution=percent(contributions.max()),
    )


def even_share_sentence(result: LoadingsResult) -> str:
    """Say what the line across a chart of contributions means."""
    share = share_kept(result.even_share)
    return tr("The dashed line is an even share, {share} for each feature.", share=share)


def scree_sentence(result: ComponentsResult) -> str:
    """Say how much variance k components keep, and how many the usual targets take.

    Once the rows are resampled, what is in doubt among those components takes the targets' place.
    """
    if result.intervals:
        return " ".join([kept_sentence(result), *doubts_about_k(result.intervals, result.k)])
    low, middle, high = map(result.pca.components_for_share, USUAL_TARGETS)
    needs = tr(
        "It takes {low} to keep 90%, {middle} for 95% and {high} for 99%.",
        low=low,
        middle=middle,
        high=high,
    )
    sentences = [kept_sentence(result), needs, *refusal_sentences(result)]
    if result.state.components.parallel and (reason := why_no_chance(result.pca)):
        sentences.append(reason)
    return " ".join(sentences)


def doubts_about_k(intervals: Intervals, k: int) -> list[str]:
    """Say whether k components are distinct, and which of their eigenvalues have no interval."""
    count = clamped(k, 1, len(intervals.tied))
    plain = replace(intervals, basis=Basis.of(intervals.basis.pca))  # the dots are not rotated
    ties = tie_sentences(plain, range(count))[:1]
    distinct = tr("Each component up to {last} is distinct from the others.", last=pc(count - 1))
    return (ties or [distinct]) + withheld_sentences(intervals, count)


def pairs_sentence(result: ComponentsResult) -> str:
    return tr(
        "Every pair of {components}, which together show {share} of the variance.",
        components=counted(len(result.real_axes), "component"),
        share=share_shown(result),
    )


def cloud_sentence(result: ComponentsResult) -> str:
    x, y, z = map(result.basis.name, result.axes)
    return tr(
        "{x}, {y} and {z} show {share} of the variance. The tinted sheet is the {x}–{y} plane.",
        x=x,
        y=y,
        z=z,
        share=share_shown(result),
    )


def axes_readouts(result: ComponentsResult) -> Readouts:
    """Return the variance shown, the variance along each axis, and the count of selected rows."""
    basis = result.basis
    readouts = {"shown": (tr("Variance shown"), share_shown(result))}
    for axis in result.real_axes:
        if axis < basis.rotated:
            label = tr("Variance of {component}", component=basis.name(axis))
        else:
            label = tr("Eigenvalue {number}", number=axis + 1)
        readouts[f"eigenvalue{axis + 1}"] = label, number(basis.variances[axis], 5)
    if len(result.selected_places):
        readouts["selected"] = tr("Selected"), fixed(len(result.selected_places))
    return readouts


def scree_readouts(result: ScreeResult) -> Readouts:
    """Return the variance kept, the kth eigenvalue and its share, and the k that rules advise."""
    pca, k = result.pca, result.k

    def advice(threshold: np.ndarray | float) -> str:
        """Say how many components to keep, if their eigenvalues must pass the threshold."""
        return tr("keep {k}", k=components_above(pca.eigenvalues, threshold))

    readouts = {
        "kept": (tr("Variance kept"), share_kept(pca.kept[k])),
        "eigenvalue": (tr("Eigenvalue k"), number(pca.eigenvalues[k - 1], 6) if k else "–"),
        "share": (tr("Its share"), share_kept(pca.explained_variance_ratio[k - 1]) if k else "–"),
    }
    if result.state.data.preparation.standardized:
        readouts["kaiser"] = tr("Kaiser’s rule"), advice(KAISER)
    if result.chance is not None:
        readouts["parallel"] = tr("Parallel analysis"), advice(result.chance)
    return readouts
