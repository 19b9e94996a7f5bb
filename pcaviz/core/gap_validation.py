"""Chooses how many components estimate a table's gaps best, by hiding values that are known."""

import numpy as np

from pcaviz.core.gaps import fit_gap_model, known_means
from pcaviz.core.levels import NO_LEVELS, Levels
from pcaviz.core.moments import column_moments
from pcaviz.core.scalings import Scaling
from pcaviz.support.progress import checkpoint

COUNTS = (*range(11), 12, 15, 20, 25, 30, 40, 50)  # of components, tried in turn
FOLDS = 10
ENOUGH_HIDDEN = 5000  # cells; a large table needs fewer folds to have so many
MOST_VALUES, MOST_FEATURES = 250_000, 1000  # a larger table is judged by a sample
TOLERANCE = 3e-3  # of each trial fit, which is about where missMDA's own trials stop
WORTHWHILE = 0.98  # more components must bring the error below this share of the least so far
PATIENCE = 3  # the search ends after so many counts that do not


def best_count(values: np.ndarray, scaling: Scaling, levels: Levels = NO_LEVELS) -> int:
    """Return the number of components that estimates hidden values best. For 0, the means do."""
    checkpoint()
    random = np.random.RandomState(0)  # whose numbers are the same in every version of NumPy
    values, levels = _sample(values, levels, random)
    known = np.isfinite(values)
    folds = np.where(known, random.permutation(values.size).reshape(values.shape) % FOLDS, -1)
    for span in levels.spans:  # any other level of a category would give a hidden one away
        folds[:, span] = folds[:, [span.start]]
    used = min(FOLDS, 1 + ENOUGH_HIDDEN * FOLDS // max(int(known.sum()), 1))
    squares = column_moments(np.where(known, values, known_means(values))).squares
    spreads = np.sqrt(squares / np.maximum(known.sum(axis=0), 1))
    scale = scaling.scales(np.where(spreads > 0, spreads, 1))
    scale = levels.weighted(scale, spreads**2, known_means(values))
    best, least = 0, np.inf
    for place, count in enumerate(COUNTS):
        if count >= min(values.shape) or place > COUNTS.index(best) + PATIENCE:
            break
        error = sum(
            _error(values, folds == fold, count, scaling, scale, levels) for fold in range(used)
        )
        if error < WORTHWHILE * least:
            best, least = count, error
    return best


def _sample(
    values: np.ndarray, levels: Levels, random: np.random.RandomState
) -> tuple[np.ndarray, Levels]:
    """Return random rows and columns of a large table, or all of a small one, with their levels."""
    length, width = values.shape
    columns = np.sort(random.permutation(width)[: max(MOST_FEATURES, MOST_VALUES // length)])
    rows = np.sort(random.permutation(length)[: MOST_VALUES // len(columns)])
    return values[np.ix_(rows, columns)].astype(np.float64), levels.take(columns)


def _error(
    values: np.ndarray,
    hidden: np.ndarray,
    count: int,
    scaling: Scaling,
    scale: np.ndarray,
    levels: Levels,
) -> float:
    """Return the summed squared error, once scaled, of estimating the hidden cells."""
    checkpoint()
    rest = np.where(hidden, np.nan, values)
    estimates = fit_gap_model(rest, count, scaling, TOLERANCE, levels).filled(rest)
    judged = hidden & np.isfinite(rest).any(axis=0)  # nothing can estimate an emptied column
    return float((((estimates - values) / scale)[judged] ** 2).sum())
