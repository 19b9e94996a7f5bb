"""Formulas that several views show."""

from pcaviz.core.pca import PCA


def covariance_formula(pca: PCA) -> str:
    """Return the formula of the covariance matrix in TeX, with the PCA's divisor."""
    return r"$\Sigma = X^{\top} X / (n - 1)$" if pca.ddof else r"$\Sigma = X^{\top} X / n$"
