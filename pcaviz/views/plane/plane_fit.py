"""PCA of two features, and the geometry that goes with it."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.geometry import direction
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation


@dataclass(frozen=True, eq=False)
class PlaneFit:
    """A 2D fit that always has both components, even when the points lie on a line."""

    pca: PCA
    axes: np.ndarray  # PC1 and PC2, as unit rows
    eigenvalues: np.ndarray

    @classmethod
    def of(cls, pca: PCA, orientation: tuple[float, ...]) -> "PlaneFit":
        """Make a PCA up to two components, with signs that agree with `orientation`.

        That is either empty, or holds a vector for each component as x1, y1, x2, y2.
        """
        first = pca.components[0]
        second = pca.components[1] if pca.rank > 1 else first[::-1] * [-1, 1]  # at right angles
        axes = np.array([first, second])
        if len(orientation) == 4:
            axes[(axes * np.reshape(orientation, (2, 2))).sum(axis=1) < 0] *= -1
        return cls(pca, axes + 0.0, np.append(pca.eigenvalues, 0)[:2])  # adding 0.0 clears any -0.0

    @property
    def covariance(self) -> np.ndarray:
        """Return the 2×2 covariance of the normalised points, with rounding errors set to 0."""
        matrix = self.axes.T * self.eigenvalues @ self.axes
        rounding = 1e-14 * np.sqrt(np.outer(self.pca.variances, self.pca.variances))
        return np.where(np.abs(matrix) < rounding, 0, matrix)

    @property
    def arrows(self) -> np.ndarray:
        """Return each component as a vector that is two standard deviations long."""
        return 2 * np.sqrt(self.eigenvalues)[:, None] * self.axes

    def variance_along(self, degrees: float | np.ndarray) -> np.ndarray:
        """Return the variance of the points along a line at this angle, or at each of several."""
        return (direction(degrees) @ self.axes.T) ** 2 @ self.eigenvalues

    @property
    def regression_slope(self) -> float:
        """Return the slope of the least-squares line of y on x, or 0 if x is constant."""
        (xx, xy), _ = self.covariance
        return float(xy / xx) if self.pca.variances[0] else 0.0

    def line_errors(self, along: np.ndarray) -> tuple[float, float]:
        """Return the mean squared vertical and perpendicular gaps from a line through the mean."""
        along = along / np.hypot(*along)
        across = (along[::-1] * [-1, 1] @ self.axes.T) ** 2 @ self.eigenvalues
        perpendicular = float(across) * self.pca.mean_square_per_variance
        return (perpendicular / along[0] ** 2 if along[0] else np.inf), perpendicular


def value_that_normalizes_to(target: float, others: np.ndarray, preparation: Preparation) -> float:
    """Return the value that normalises to `target` once it has joined the other values.

    A dragged point moves the mean and the scale, and must still end up under the pointer.
    """
    count, mean = len(others) + 1, float(others.mean())
    pull = (count - 1) / count  # the share of its offset that the new mean leaves it
    squares = float(((others - mean) ** 2).sum())
    if not preparation.scaled or not squares:
        return mean + target / pull
    if not preparation.standardized:  # Pareto's scale grows as a root, so each round halves the gap
        offset = 0.0
        for _ in range(60):
            offset = (
                target / pull * ((squares + pull * offset**2) / (count - preparation.ddof)) ** 0.25
            )
        return mean + offset
    # However far one point goes, its standardised value only approaches a bound.
    bound = np.sqrt(pull * (count - preparation.ddof))
    ratio = float(np.clip(target / bound, -0.97, 0.97))
    return mean + ratio * float(np.sqrt(squares / pull / (1 - ratio**2)))
