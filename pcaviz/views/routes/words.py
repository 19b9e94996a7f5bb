"""The sentences and read-outs of the tabs of Two routes."""

import numpy as np

from pcaviz.core.routes import REPEATS, Lap
from pcaviz.model.results.base import Readouts
from pcaviz.text.wording import counted, fixed, msg, number, share_kept, tr
from pcaviz.views.routes.comparison import Comparison
from pcaviz.views.routes.result import (
    MatricesResult,
    RaceResult,
    RoutesResult,
    SvdResult,
    VectorsResult,
)

SIZES = {  # by the sign of n - d
    -1: msg("With n = {rows} and d = {features}, the Gram matrix is the smaller."),
    0: msg("With n = {rows} and d = {features}, both matrices are the same size."),
    1: msg("With n = {rows} and d = {features}, the covariance matrix is the smaller."),
}


def matrices_sentence(result: MatricesResult) -> str:
    """Say which matrix is the smaller and, once it is known, how closely the routes agree."""
    rows, width = result.rows, len(result.pool.features)
    sentence = tr(
        SIZES[np.sign(rows - width)], rows=counted(rows, "row"), features=counted(width, "feature")
    )
    if result.comparison:
        sentence += " " + _agreement(result.comparison, result.k)
    return _with_thinning_noted(sentence, result)


def vectors_sentence(result: VectorsResult) -> str:
    """Say how one route's eigenvectors give the other's, and how closely the routes agree."""
    rule = tr(
        "If u is an eigenvector of the Gram matrix, Xᵀu / |Xᵀu| is one of the covariance matrix."
    )
    return _with_thinning_noted(f"{rule} {_agreement(result.comparison, result.k)}", result)


def svd_sentence(result: SvdResult) -> str:
    """Say what share of the variance k singular values keep, and what share they lose."""
    sentence = tr(
        "With {k} of {rank} singular values, {kept} of the variance is kept. The residual holds"
        " the other {lost}.",
        k=result.k,
        rank=result.pca.rank,
        lost=share_kept(result.lost),
        kept=share_kept(result.pca.kept[result.k]),
    )
    return _with_thinning_noted(sentence, result)


def race_sentence(result: RaceResult) -> str:
    """Say how the routes were timed, and at how many sizes so far the Gram route has won."""
    timed = tr(
        "Timed on this computer with d = {width}: the median and range of {runs} runs.",
        width=len(result.pool.features),
        runs=REPEATS,
    )
    if result.laps:
        verdict = tr(
            "For the whole PCA, the Gram route wins at {some} of {all} sizes.",
            some=sum(map(_gram_wins, result.laps)),
            all=len(result.laps),
        )
    else:
        verdict = tr("Starting.")
    return _with_thinning_noted(f"{timed} {verdict}", result)


def comparison_readouts(result: MatricesResult | VectorsResult) -> Readouts:
    """Return how many eigenvalues the routes share, and how far their reconstructions differ."""
    rank = gap = "…"
    if result.comparison:
        rank, gap = fixed(result.comparison.fits[1].rank), number(result.comparison.gap, 2)
    return {"rank": (tr("Shared eigenvalues"), rank), "gap": (tr("Greatest difference"), gap)}


def svd_readouts(result: SvdResult) -> Readouts:
    """Return the first singular values beside the eigenvalues, and the shares lost and kept."""
    singular, pca = result.svd.s, result.pca
    return {
        "singular": (tr("Singular, s"), _first_two(singular)),
        "squared": (
            "s² / (n − 1)" if pca.ddof else "s² / n",
            _first_two(singular**2 / (result.rows - pca.ddof)),
        ),
        "eigenvalues": (tr("Eigenvalues"), _first_two(pca.eigenvalues)),
        "lost": (tr("Variance lost"), share_kept(result.lost)),
        "kept": (tr("Variance kept"), share_kept(pca.kept[result.k])),
    }


def no_readouts(result: RoutesResult) -> Readouts:
    return {}


def _agreement(comparison: Comparison, k: int) -> str:
    """Say how little the two routes' reconstructions differ."""
    gap = number(comparison.gap, 2)
    return tr("The two reconstructions at k = {k} differ by at most {gap}.", k=k, gap=gap)


def _with_thinning_noted(sentence: str, result: RoutesResult) -> str:
    """Add a note to the sentence if only some of the data's features are used."""
    used = len(result.pool.features)
    if used >= result.all_features:
        return sentence
    note = tr(
        "(An even {some} of the {all} features are used.)", some=used, all=result.all_features
    )
    return f"{sentence} {note}"


def _gram_wins(lap: Lap) -> bool:
    """Tell whether the Gram route has the lower median time for the whole PCA."""
    covariance, gram = np.median(lap.seconds[1], axis=1)
    return bool(gram < covariance)


def _first_two(values: np.ndarray) -> str:
    """Write the first two values as the cells of one read-out."""
    return "\t".join(number(value, 7) for value in values[:2])
