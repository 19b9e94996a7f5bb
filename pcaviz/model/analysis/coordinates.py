"""Rows as points on a few axes."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.pca import PCA
from pcaviz.core.settings import clamped
from pcaviz.core.wording import pc, percent
from pcaviz.model.data.dataset import Dataset


def axis_pair(x: int, y: int, count: int) -> tuple[int, int]:
    x, y = clamped(x, 0, count - 1), clamped(y, 0, count - 1)
    return x, (y if y != x else (x + 1) % count)


def component_name(pca: PCA, component: int) -> str:
    share = pca.explained_variance_ratio[component] if component < pca.rank else 0
    return f"{pc(component)} ({percent(share)})"


@dataclass(frozen=True, eq=False)
class Coordinates:
    """Rows as points, with the box around them. Figures key their caches on one of these."""

    values: np.ndarray
    low: np.ndarray
    high: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray) -> "Coordinates":
        values = np.asfortranarray(values, np.float64)  # whole columns are what gets scanned
        return cls(values, values.min(axis=0), values.max(axis=0))

    def nearest(self, target: np.ndarray, within: float) -> int | None:
        x, y = self.values[:, 0], self.values[:, 1]
        near = np.flatnonzero((x >= target[0] - within) & (x <= target[0] + within))
        gaps = np.hypot(x[near] - target[0], y[near] - target[1])
        return int(near[gaps.argmin()]) if len(near) and gaps.min() <= within else None


@cached_with_owner(6)
def scores_of(dataset: Dataset, pca: PCA, components: tuple[int, ...]) -> Coordinates:
    return Coordinates.of(pca.scores_on(dataset.values, components_or_zeros(pca, components)))


def components_or_zeros(pca: PCA, which: tuple[int, ...]) -> np.ndarray:
    """A plot needs two axes even if there is only one component."""
    return np.array([pca.components[n] if n < pca.rank else 0 * pca.mean for n in which])
