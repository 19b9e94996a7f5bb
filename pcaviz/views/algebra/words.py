"""The sentences and read-outs of Algebra's tabs."""

from pcaviz.model.results.base import Readouts, fit_readouts
from pcaviz.text.wording import counted, fixed, number, share_kept, tr
from pcaviz.views.algebra.result import AlgebraResult


def basis_sentence(result: AlgebraResult) -> str:
    """Say what V and Λ hold, and how much of the variance B takes from them."""
    return tr(
        "V holds the eigenvectors of Σ, and Λ their eigenvalues. B takes {columns} of V, and with"
        " them {kept} of the variance.",
        columns=counted(result.k, "column"),
        kept=_variance_kept(result),
    )


def shapes_sentence(result: AlgebraResult) -> str:
    """Say how many features become how many scores, and how much of the variance comes back."""
    return tr(
        "B turns each row of {features} into {scores}, and Bᵀ turns it back, with {kept} of the"
        " variance.",
        features=counted(len(result.dataset.features), "feature"),
        scores=counted(result.k, "score"),
        kept=_variance_kept(result),
    )


def projection_sentence(result: AlgebraResult) -> str:
    """Say whether the basis is skewed, and how much of the variance P keeps."""
    if result.state.algebra.skewed:
        return tr(
            "These columns are skewed, but they span the same space. So P is the same, and keeps"
            " {kept} of the variance.",
            kept=_variance_kept(result),
        )
    return tr(
        "The columns of B have length 1 and are at right angles, so BᵀB is the identity. P keeps"
        " {kept} of the variance.",
        kept=_variance_kept(result),
    )


def size_and_fit_readouts(result: AlgebraResult) -> Readouts:
    """Return n, d, the variance kept and the error."""
    return _size_readouts(result) | _fit_readouts(result)


def basis_readouts(result: AlgebraResult) -> Readouts:
    """Return n, d, the first two eigenvalues, the variance kept and the error."""
    readouts = _size_readouts(result)
    readouts["eigenvalues"] = tr("Eigenvalues"), "\t".join(map(number, result.pca.eigenvalues[:2]))
    return readouts | _fit_readouts(result)


def _size_readouts(result: AlgebraResult) -> Readouts:
    features = {"features": (tr("Features d"), fixed(len(result.dataset.features)))}
    if result.dataset.matrix:
        return features
    return {"rows": (tr("Rows n"), fixed(len(result.dataset)))} | features


def _fit_readouts(result: AlgebraResult) -> Readouts:
    return fit_readouts(result.state.data, result.pca, result.k, 4)


def _variance_kept(result: AlgebraResult) -> str:
    return share_kept(result.pca.kept[result.k])
