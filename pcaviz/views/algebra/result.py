"""Algebra: PCA as products of matrices, as courses write it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.results.notation import covariance_formula
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.text.wording import tr
from pcaviz.views.algebra.matrices import (
    Matrix,
    basis_matrix,
    factors_of,
    projection,
    scores_and_rebuilt,
)


@dataclass(frozen=True, eq=False, kw_only=True)
class AlgebraResult(FitResult):
    """Holds the fit, and the matrices and formulas that one tab shows of it."""

    matrices: dict[str, Matrix]  # those that the tab draws, by name
    formula: tuple[str, ...] = ()  # the lines under the figure

    @property
    def slider(self) -> Slider | None:
        return self.k_slider(1)

    @property
    def least_lines(self) -> int:
        return 2


def algebra_result(state: State) -> AlgebraResult:
    """Return what every tab builds on: the fit, with k at least 1, and its basis B."""
    fitted = fit_result(state)
    fitted = replace(fitted, k=max(fitted.k, 1))
    return AlgebraResult(**vars(fitted), matrices={"b": basis_matrix(fitted.pca, fitted.k)})


def basis_results(state: State) -> Iterator[AlgebraResult]:
    """Yield the covariance matrix, its factors V and Λ, and the basis B."""
    result = algebra_result(state)
    formula: tuple[str, ...] = (
        covariance_formula(result.pca),
        r"$\Sigma = V \Lambda V^{\top}$",
        tr("{b} = the first {k} columns of {u}", b="$B$", k="$k$", u="$V$"),
    )
    if result.dataset.matrix:  # there is no X
        formula = formula[1:]
    factors = factors_of(result.pca)
    matrices = {
        "covariance": factors.covariance,
        "vectors": factors.vectors,
        "values": factors.values,
    }
    yield replace(result, matrices=result.matrices | matrices, formula=formula)


def shapes_results(state: State) -> Iterator[AlgebraResult]:
    """Yield the data X, the basis B, the scores Z and the data rebuilt from them."""
    result = algebra_result(state)
    x, z, rebuilt = scores_and_rebuilt(result.dataset, result.pca, result.k)
    yield replace(result, matrices=result.matrices | {"x": x, "z": z, "rebuilt": rebuilt})


def projection_results(state: State) -> Iterator[AlgebraResult]:
    """Yield the basis B, skewed if the settings ask, with BᵀB and the projection matrix P."""
    result, skewed = algebra_result(state), state.algebra.skewed
    b, products, p = projection(result.pca, result.k, skewed)
    definition = r"P = B\,(B^{\top} B)^{-1} B^{\top}"
    if not skewed:
        definition += r" = B B^{\top}"
    yield replace(
        result,
        matrices={"b": b, "products": products, "p": p},
        formula=(f"${definition}$", r"$\hat{X} = X P$"),
    )
