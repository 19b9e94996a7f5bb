"""Horn's parallel analysis: the eigenvalues that data with no structure would have."""

import numpy as np

from pcaviz.core.moments import moments_of
from pcaviz.core.pca import PCA, solve
from pcaviz.core.preparation import Preparation
from pcaviz.support.progress import blocks, checkpoint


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


def components_above(eigenvalues: np.ndarray, bar: np.ndarray | float) -> int:
    """Count the leading components up to the first whose eigenvalue is not above the bar."""
    return int(np.logical_and.accumulate(eigenvalues > bar).sum())
