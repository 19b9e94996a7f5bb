"""Which correlations with the levels of categories can be taken at face value."""

import numpy as np

from pcaviz.core.pca import PCA

TINY = 1e-12


def telling_pairs(
    pca: PCA, places: tuple[np.ndarray, np.ndarray], correlations: np.ndarray, chance: float
) -> np.ndarray:
    """Return a mask of the `correlations`, of some features with others, that say something.

    Those within one column do not: a category's levels are bound to exclude each other. Nor does
    one of two rare levels that passes `chance` only because a few rows happen to have both.
    """
    some, others = places
    levels, owners = pca.levels, pca.levels.owners(len(pca.mean))
    telling = owners[some, None] != owners[others]
    down, across = some >= levels.start, others >= levels.start
    r = correlations[np.ix_(down, across)]
    sure = _by_likelihood(r, pca.mean[some[down], None], pca.mean[others[across]])
    telling[np.ix_(down, across)] &= (np.abs(r) <= chance) | (sure > chance)
    return telling


def _by_likelihood(r: np.ndarray, p: np.ndarray, q: np.ndarray) -> np.ndarray:
    """Return the correlation of normal data that is as unlikely as r is for levels of these shares.

    The two have the same likelihood ratio against independence.
    """
    p, q = p.clip(TINY, 1 - TINY), q.clip(TINY, 1 - TINY)
    excess = r * np.sqrt(p * (1 - p) * q * (1 - q))
    expected = np.array([p * q, (1 - p) * (1 - q), p * (1 - q), (1 - p) * q])
    observed = (expected + np.array([excess, excess, -excess, -excess])).clip(min=TINY)
    information = (observed * np.log(observed / expected)).sum(axis=0).clip(min=0)
    return np.asarray(np.sqrt(1 - np.exp(-2 * information)))
