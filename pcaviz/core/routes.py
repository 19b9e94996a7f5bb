"""The two routes to PCA, side by side: by the DxD covariance, and by the NxN Gram matrix."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from pcaviz.core.levels import NO_LEVELS, Levels
from pcaviz.core.moments import centred_moments, scatter_moments
from pcaviz.core.pca import PCA, solve
from pcaviz.core.preparation import Preparation
from pcaviz.support.progress import checkpoint

REPEATS = 5


def by_covariance(rows: np.ndarray, preparation: Preparation, levels: Levels = NO_LEVELS) -> PCA:
    """Fit PCA through the DxD covariance matrix, whatever the shape of the data."""
    return solve(scatter_moments(rows), preparation, levels)


def by_gram(rows: np.ndarray, preparation: Preparation, levels: Levels = NO_LEVELS) -> PCA:
    """Fit PCA through the NxN Gram matrix, whatever the shape of the data."""
    return solve(centred_moments(rows), preparation, levels)


@dataclass(frozen=True, eq=False)
class Lap:
    """Seconds taken at one n, for each task (product, whole PCA), route and repeat."""

    rows: int
    seconds: np.ndarray


def run_lap(rows: np.ndarray, preparation: Preparation, done: float) -> Lap:
    """Time both routes on these rows. `done` is the progress to report meanwhile."""
    centred = rows - rows.mean(axis=0)
    tasks: list[Callable[[], object]] = [
        lambda: centred.T @ centred,
        lambda: centred @ centred.T,
        lambda: by_covariance(rows, preparation),
        lambda: by_gram(rows, preparation),
    ]
    seconds = np.empty((len(tasks), 1 + REPEATS))
    # The routes alternate, so that whatever else the machine is doing slows both.
    for repeat in range(1 + REPEATS):
        for place, task in enumerate(tasks):
            checkpoint(done)
            start = perf_counter()
            task()
            seconds[place, repeat] = perf_counter() - start
    return Lap(len(rows), seconds[:, 1:].reshape(2, 2, REPEATS))  # the first run warms up
