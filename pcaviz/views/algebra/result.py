"""Algebra: PCA as products of matrices, as courses write it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pcaviz.model.results.base import fit_readouts
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.results.notation import covariance_formula
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.text.wording import counted, fixed, msg, number, share_kept, tr
from pcaviz.views.algebra import matrices as algebra
from pcaviz.views.algebra.matrices import Matrix

SENTENCES = {
    "basis": msg(
        "U holds the eigenvectors of Σ, and S their eigenvalues. B takes {columns} of U, and with"
        " them {kept} of the variance."
    ),
    "shapes": msg(
        "B turns each row of {features} into {scores}, and Bᵀ turns it back, with {kept} of the"
        " variance."
    ),
    "projection": msg(
        "The columns of B have length 1 and are at right angles, so BᵀB is the identity. P keeps"
        " {kept} of the variance."
    ),
    "skewed": msg(
        "These columns are skewed, but they span the same space. So P is the same, and keeps {kept}"
        " of the variance."
    ),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class AlgebraResult(FitResult):
    matrices: dict[str, Matrix]
    formula: tuple[str, ...]

    @property
    def slider(self) -> Slider | None:
        return self.k_slider(1)

    @property
    def least_lines(self) -> int:
        return 2


def results(state: State) -> Iterator[AlgebraResult]:
    fitted, mode = fit_result(state), state.mode
    dataset, pca, k = fitted.dataset, fitted.pca, max(fitted.k, 1)
    skewed = mode == "projection" and state.algebra.skewed
    matrices, formula = {"b": algebra.basis_matrix(pca, k)}, tuple[str, ...]()
    readouts = {
        "rows": (tr("Rows n"), fixed(len(dataset))),
        "features": (tr("Features d"), fixed(len(dataset.features))),
    }
    if mode == "basis":
        matrices |= vars(algebra.factors_of(pca))
        formula = (
            covariance_formula(pca),
            r"$[U, S, V] = \mathrm{svd}(\Sigma)$",
            tr("{b} = the first {k} columns of {u}", b="$B$", k="$k$", u="$U$"),
        )
        readouts["eigenvalues"] = tr("Eigenvalues"), "\t".join(map(number, pca.eigenvalues[:2]))
    elif mode == "shapes":
        matrices |= zip(("x", "z", "rebuilt"), algebra.there_and_back(dataset, pca, k), strict=True)
    else:
        matrices |= zip(("b", "products", "p"), algebra.projection(pca, k, skewed), strict=True)
        formula = (
            r"$P = B\,(B^{\top} B)^{-1} B^{\top}" + ("$" if skewed else r" = B B^{\top}$"),
            r"$\hat{X} = X P$",
        )
    sentence = tr(
        SENTENCES["skewed" if skewed else mode],
        columns=counted(k, "column"),
        features=counted(len(dataset.features), "feature"),
        scores=counted(k, "score"),
        kept=share_kept(pca.kept[k]),
    )
    readouts |= fit_readouts(state.data, pca, k, 4)
    fitted = replace(fitted, k=k, sentence=sentence, readouts=readouts)
    yield AlgebraResult(**vars(fitted), matrices=matrices, formula=formula)
