"""The limits of T² and Q for the rows of a fit, and for rows outside it."""

import math

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.control_limits import (
    Limits,
    fitted_q_limit,
    fitted_t2_limit,
    new_q_limit,
    new_t2_limit,
)
from pcaviz.core.errors import InputError
from pcaviz.core.outliers import squared_distances, squared_residuals
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import number
from pcaviz.model.analysis.measures import batch_for, oddness
from pcaviz.model.data.all_rows import FITTED, AllRows
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit_dataset

MOST_FOLDS = 20
ENOUGH_HELD_OUT, FEWEST_HELD_OUT = 500, 50  # rows; the second is for tables that are slow to fit
SLOW_FIT = 10**8  # multiplications
ROWS_FOR_EACH_FEATURE, FEWEST_SAMPLED = 10, 10_000  # more rows would hardly change the components


@cached_with_owner(4)
def fitted_limits(rows: AllRows, pca: PCA, k: int) -> Limits:
    """Return the limits that judge the fitted rows."""
    q = oddness(rows, pca, k)[rows.spans[FITTED], 1]
    return Limits(fitted_t2_limit(pca, k), fitted_q_limit(q) if k < pca.most else None)


def new_limits(dataset: Dataset, preparation: Preparation, pca: PCA, k: int) -> Limits:
    """Return the limits that judge rows which were left out of the fit, or are new."""
    t2 = new_t2_limit(pca, k)
    if k >= np.count_nonzero(pca.variances):
        return Limits(t2, None)
    folds = _held_out_rows(dataset, preparation, batch_for(k, pca))
    q = [squared_residuals(scores[:, :k], distances) for scores, distances in folds]
    # From two values, the limit would be too far out to compute.
    return Limits(t2, new_q_limit(np.concatenate(q)) if sum(map(len, q)) > 2 else None)


def limit_text(limit: float | None) -> str:
    return "–" if limit is None else number(limit, 5)


def folds_of(rows: int, features: int) -> tuple[np.ndarray, list[np.ndarray]]:
    """Return the rows that are cross-validated, and those that are held out of each fit in turn.

    A large table needs only a sample of its rows, and only the first few folds.
    """
    order = np.random.default_rng(0).permutation(rows)
    sample = order[: max(FEWEST_SAMPLED, ROWS_FOR_EACH_FEATURE * features)]
    folds = np.array_split(sample, min(len(sample), MOST_FOLDS))
    slow = len(sample) * features * min(len(sample), features) > SLOW_FIT
    wanted = FEWEST_HELD_OUT if slow else ENOUGH_HELD_OUT
    return sample, folds[: math.ceil(wanted / len(folds[-1]))]


@cached_with_owner(2)
def _held_out_rows(
    dataset: Dataset, preparation: Preparation, count: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Fit again without each fold, and return its scores and squared distances in that fit."""
    sample, folds = folds_of(*dataset.values.shape)
    found = []
    for done, fold in enumerate(folds):
        checkpoint(done / len(folds))
        try:
            pca = fit_dataset(dataset.take(np.setdiff1d(sample, fold)), preparation, count)
        except InputError:  # the other rows are too few, or all the same
            continue
        held_out = dataset.values[fold]
        scores = pca.scores_on(held_out, pca.components[:count])
        found.append((scores, squared_distances(held_out, pca)))
    return found
