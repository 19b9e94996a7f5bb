"""The limits of T² and Q for the rows of a fit, and for rows outside it."""

import math

import numpy as np

from pcaviz.core.control_limits import (
    Limits,
    fitted_q_limit,
    fitted_t2_limit,
    new_q_limit,
    new_t2_limit,
)
from pcaviz.core.outliers import squared_distances, squared_residuals
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.model.analysis.measures import batch_for
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit_dataset
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import number

MOST_FOLDS = 20
ENOUGH_HELD_OUT, FEWEST_HELD_OUT = 500, 50  # rows; the second is for tables that are slow to fit
SLOW_FIT = 10**8  # multiplications
ROWS_FOR_EACH_FEATURE, FEWEST_SAMPLED = 10, 10_000  # more rows would hardly change a limit
Placed = tuple[np.ndarray, np.ndarray]  # rows' scores, and their squared distances from the mean


def fitted_limits(dataset: Dataset, pca: PCA, k: int) -> Limits:
    """Return the limits that judge the fitted rows."""
    t2 = fitted_t2_limit(pca, k)
    if k >= pca.most:
        return Limits(t2, None)
    scores, distances = _sampled_rows(dataset, pca, batch_for(k, pca))
    return Limits(t2, fitted_q_limit(squared_residuals(scores[:, :k], distances)))


def new_limits(dataset: Dataset, preparation: Preparation, pca: PCA, k: int) -> Limits:
    """Return the limits that judge rows which were left out of the fit, or are new."""
    t2 = new_t2_limit(pca, k)
    if k >= pca.dimensions:
        return Limits(t2, None)
    folds = _held_out_rows(dataset, preparation, batch_for(k, pca))
    q = [squared_residuals(scores[:, :k], distances) for scores, distances in folds]
    # From two values, the limit would be too far out to compute.
    return Limits(t2, new_q_limit(np.concatenate(q)) if sum(map(len, q)) > 2 else None)


def limit_text(limit: float | None) -> str:
    """Write a limit to five digits, or a dash if there is none."""
    return "–" if limit is None else number(limit, 5)


def sample_of(dataset: Dataset) -> np.ndarray:
    """Return the rows that the limits of Q rest on, shuffled: all, unless the table is large."""
    size = max(FEWEST_SAMPLED, ROWS_FOR_EACH_FEATURE * len(dataset.features))
    return np.random.default_rng(0).choice(len(dataset), min(size, len(dataset)), replace=False)


def folds_of(dataset: Dataset) -> list[np.ndarray]:
    """Return the rows that are held out of each refit. A large table needs few folds."""
    sample, features = sample_of(dataset), len(dataset.features)
    folds = np.array_split(sample, min(len(sample), MOST_FOLDS))
    slow = len(sample) * features * min(len(sample), features) > SLOW_FIT
    wanted = FEWEST_HELD_OUT if slow else ENOUGH_HELD_OUT
    return folds[: math.ceil(wanted / len(folds[-1]))]


@cached_with_owner(2)
def _sampled_rows(dataset: Dataset, pca: PCA, count: int) -> Placed:
    """Place the sample of the fitted rows on the first `count` components."""
    return _placed(dataset.values[np.sort(sample_of(dataset))], pca, count)


@cached_with_owner(2)
def _held_out_rows(dataset: Dataset, preparation: Preparation, count: int) -> list[Placed]:
    """Fit again without each fold, and place its rows on that fit."""
    sample, folds = sample_of(dataset), folds_of(dataset)
    found = []
    for done, fold in enumerate(folds):
        checkpoint(done / len(folds))
        try:
            pca = fit_dataset(dataset.take(np.setdiff1d(sample, fold)), preparation, count)
        except InputError:  # the other rows are too few, or all the same
            continue
        found.append(_placed(dataset.values[fold], pca, count))
    return found


def _placed(values: np.ndarray, pca: PCA, count: int) -> Placed:
    """Return rows' scores on `count` components, and their squared distances from the mean."""
    return pca.scores_on(values, pca.components[:count]), squared_distances(values, pca)
