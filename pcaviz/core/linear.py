"""A linear classifier by least squares, held back by keeping few components or by a penalty."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcaviz.core.levels import NO_LEVELS, Levels
from pcaviz.core.moments import moments_of
from pcaviz.core.pca import PCA, solve
from pcaviz.core.preparation import Preparation
from pcaviz.support.progress import checkpoint

FOLDS = 5
MOST_MODELS = 25  # of each kind
DECIMALS = 9  # outputs that agree so far are tied, and the first class wins


class Examples(NamedTuple):
    values: np.ndarray
    classes: np.ndarray

    def take(self, rows: np.ndarray) -> "Examples":
        return Examples(self.values[rows], self.classes[rows])


def counts_to_try(pca: PCA) -> list[int]:
    """Return the numbers of components to fit models with: all, or a spread of them if many."""
    if pca.rank <= 2 * MOST_MODELS:
        return list(range(1, pca.rank + 1))
    return sorted({round(k) for k in np.geomspace(1, pca.rank, MOST_MODELS)})


def penalties_to_try(pca: PCA) -> list[float]:
    """Return round ridge penalties, from one that damps every component down towards none."""
    high, low = (math.log10(value) for value in pca.eigenvalues[[0, -1]])
    powers = range(math.ceil(high), math.floor(low) - 3, -1)
    return [float(f"{digit}e{power}") for power in powers for digit in (3, 1)][:MOST_MODELS]


def hits(
    pca: PCA, known: Examples, asked: Examples, counts: Sequence[int], penalties: Sequence[float]
) -> np.ndarray:
    """Fit models to the known rows, and return a mask of the asked rows that each labels rightly.

    It has a row for each count of components, and then one for each penalty. Scores are
    uncorrelated, so a weight is a covariance over an eigenvalue. Ridge regression on all the
    features is the same, with its penalty added to every eigenvalue.
    """
    classes = np.unique(known.classes)
    targets = known.classes[:, None] == classes
    covariances = pca.transform(known.values).T @ targets / (pca.count - pca.ddof)
    factors = [(np.arange(pca.rank) < k) / pca.eigenvalues for k in counts]
    factors += [1 / (pca.eigenvalues + penalty) for penalty in penalties]
    scores, right = pca.transform(asked.values), []
    for factor in factors:
        checkpoint()
        outputs = targets.mean(axis=0) + scores @ (factor[:, None] * covariances)
        right.append(classes[outputs.round(DECIMALS).argmax(axis=1)] == asked.classes)
    return np.array(right)


def cross_validated(
    known: Examples,
    preparation: Preparation,
    counts: Sequence[int],
    penalties: Sequence[float],
    levels: Levels = NO_LEVELS,
) -> np.ndarray:
    """Return each model's accuracy on rows that neither it, its scaling nor its PCA has seen."""
    folds = np.argsort(np.argsort(known.classes, kind="stable")) % FOLDS
    found = []
    for fold in range(FOLDS):
        rest, asked = known.take(folds != fold), known.take(folds == fold)
        pca = solve(moments_of(rest.values), preparation, levels)
        found.append(hits(pca, rest, asked, counts, penalties))
    return np.asarray(np.hstack(found).mean(axis=1))
