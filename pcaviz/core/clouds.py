"""A cloud of points in the plane, made to order."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pcaviz.core.moments import scatter_moments

MOST_POINTS = 1000


@dataclass(frozen=True)
class Cloud:
    size: int = 40
    correlation: float = 0.7  # met exactly, before the noise is added
    noise: float = 0.0

    def points(self) -> np.ndarray:
        along, across, noise = _draws(max(self.size, 3))
        height = self.correlation * along + np.sqrt(1 - self.correlation**2) * across
        return np.column_stack([6 + 1.9 * along, 4 + 1.4 * height]) + self.noise * noise


@lru_cache(maxsize=1)
def _draws(size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The same draws serve every setting, so that the cloud changes smoothly under a slider."""
    draws = np.random.RandomState(11).standard_normal((min(size, MOST_POINTS), 4))
    moments = scatter_moments(draws[:, :2])
    assert moments.scatter is not None
    root = np.linalg.cholesky(moments.scatter / (moments.count - 1))
    along, across = np.linalg.solve(root, (draws[:, :2] - moments.mean).T)
    return along, across, draws[:, 2:]
