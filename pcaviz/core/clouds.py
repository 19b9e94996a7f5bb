"""A cloud of points in the plane, made to order."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from pcaviz.core.moments import scatter_moments
from pcaviz.support.settings import setting
from pcaviz.text.wording import msg

MOST_POINTS = 1000
SHAPE: dict[str, Any] = {  # what the three settings have in common
    "fold": msg("Shape of the cloud"),
    "when": lambda r: r.state.data.table.sample == "cloud",
    "tied": True,
}


@dataclass(frozen=True)
class Cloud:
    points: float = setting(
        40, msg("Points"), between=(5, MOST_POINTS), step=5, form=".0f", **SHAPE
    )
    correlation: float = setting(0.7, msg("Correlation"), between=(-1, 1), **SHAPE)  # before noise
    noise: float = setting(0, msg("Noise"), between=(0, 2), step=0.05, **SHAPE)

    def positions(self) -> np.ndarray:
        """Return the cloud's points, as rows of (x, y)."""
        along, across, noise = _draws(int(self.points))
        height = self.correlation * along + np.sqrt(1 - self.correlation**2) * across
        return np.column_stack([6 + 1.9 * along, 4 + 1.4 * height]) + self.noise * noise


@lru_cache(maxsize=1)
def _draws(size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return two exactly uncorrelated standard samples of this size, and noise for x and y.

    The same draws serve every setting, so that the cloud changes smoothly under a slider.
    """
    draws = np.random.RandomState(11).standard_normal((size, 4))
    moments = scatter_moments(draws[:, :2])
    assert moments.scatter is not None
    root = np.linalg.cholesky(moments.scatter / (moments.count - 1))
    along, across = np.linalg.solve(root, (draws[:, :2] - moments.mean).T)
    return along, across, draws[:, 2:]
