"""Horn's parallel analysis: the eigenvalues that data with no structure would have."""

import numpy as np

from pcaviz.core.moments import moments_of
from pcaviz.core.pca import PCA, solve, solve_matrix
from pcaviz.core.preparation import Preparation
from pcaviz.support.progress import blocks, checkpoint

DRAWS = 100  # of random normal data, where there are no rows to shuffle


def shuffles_for(data: np.ndarray) -> int:
    """Return how many times to shuffle the data, from 3 to 100.

    Large data gets fewer: it varies little from shuffle to shuffle, and each takes longer.
    """
    return int(np.clip(2e7 // data.size, 3, 100))


def chance_eigenvalues(data: np.ndarray, pca: PCA, preparation: Preparation) -> np.ndarray:
    """Return the 95th percentile of each eigenvalue, when every column is shuffled by itself.

    The levels of a category are one column, and move together.
    """
    checkpoint()
    random, columns = np.random.default_rng(0), np.array(data.T, order="C")
    measured = columns[: pca.levels.start]
    found = np.zeros((shuffles_for(data), pca.rank))
    for done, row in enumerate(found):
        checkpoint(done / len(found))
        for part in blocks(len(measured), max(1, 500_000 // len(data))):
            random.permuted(measured[part], axis=1, out=measured[part])
        for span in pca.levels.spans:
            columns[span] = columns[span, random.permutation(len(data))]
        values = solve(moments_of(columns.T), preparation, pca.levels).eigenvalues[: pca.rank]
        row[: len(values)] = values
    return np.percentile(found, 95, axis=0)


def normal_eigenvalues(pca: PCA, preparation: Preparation) -> np.ndarray:
    """Return the 95th percentile of each eigenvalue, for independent normal features.

    They have the PCA's variances and its number of rows. Bartlett's decomposition draws their
    covariance matrix directly, so the time does not grow with that number.
    """
    checkpoint()
    random, freedom = np.random.default_rng(0), pca.count - 1
    deviations = np.sqrt(pca.variances / freedom) * pca.scale
    width = min(len(deviations), freedom)
    found = np.zeros((DRAWS, pca.rank))
    for done, row in enumerate(found):
        checkpoint(done / DRAWS)
        root = np.tril(random.standard_normal((len(deviations), width)))
        root[range(width), range(width)] = np.sqrt(random.chisquare(freedom - np.arange(width)))
        root *= deviations[:, None]
        values = solve_matrix(root @ root.T, pca.count, preparation).eigenvalues[: pca.rank]
        row[: len(values)] = values
    return np.percentile(found, 95, axis=0)


def components_above(eigenvalues: np.ndarray, bar: np.ndarray | float) -> int:
    """Count the leading components up to the first whose eigenvalue is not above the bar."""
    return int(np.logical_and.accumulate(eigenvalues > bar).sum())
