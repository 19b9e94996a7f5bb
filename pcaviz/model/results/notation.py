"""Formulas that several views show."""

from pcaviz.core.pca import PCA


def covariance_formula(pca: PCA) -> str:
    return r"$\Sigma = X^{\top} X / (n - 1)$" if pca.ddof else r"$\Sigma = X^{\top} X / n$"
