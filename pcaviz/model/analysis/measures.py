"""How rows and supplementary columns lie on the components."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcaviz.core.adequacy import Adequacy, adequacy_of
from pcaviz.core.outliers import squared_distances, t2_and_q
from pcaviz.core.pca import PCA
from pcaviz.io import limits
from pcaviz.model.data.all_rows import AllRows
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.rows import BLOCK_VALUES, numbers_at
from pcaviz.model.data.setup import TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import blocks

BATCHES = (10, 50, 200)  # of components, so that most steps of k need no pass over the data


def batch_for(k: int, pca: PCA) -> int:
    """Return how many components to work with when k are needed."""
    return min(next((n for n in BATCHES if n >= k), pca.rank), pca.rank)


def leading_scores(rows: AllRows, pca: PCA, k: int) -> np.ndarray:
    """Return the scores of all the rows on the first k components."""
    return _scores(rows, pca, batch_for(k, pca))[:, :k]


@cached_with_owner(2)
def _scores(rows: AllRows, pca: PCA, count: int) -> np.ndarray:
    """Return the scores of all the rows on the first `count` components, cached."""
    limits.check_values((len(rows), count))
    return rows.stacked(lambda part: pca.scores_on(part.values, pca.components[:count]))


@cached_with_owner(1)
def distances_of(rows: AllRows, pca: PCA) -> np.ndarray:
    """Return the squared distance of every row from the mean, in the fitted space."""
    return rows.stacked(lambda part: squared_distances(part.values, pca))


def cos2(scores: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """Return each score's share of its row's squared distance. A row at the mean gets NaN."""
    return scores**2 / np.where(distances > 0, distances, np.nan)[:, None]


def oddness(rows: AllRows, pca: PCA, k: int) -> np.ndarray:
    """Return columns of T² and Q for all the rows, with k components."""
    scores, distances = leading_scores(rows, pca, k), distances_of(rows, pca)
    found = np.empty((len(rows), 2), order="F")
    for part in blocks(len(rows), BLOCK_VALUES // max(k, 2)):
        found[part] = t2_and_q(scores[part], distances[part], pca)
    return found


@dataclass(frozen=True, eq=False)
class Supplementary:
    names: Sequence[str]
    correlations: np.ndarray  # a row for each, and a column for each axis


def supplementary_of(data: TableSetup, dataset: Dataset, scores: np.ndarray) -> Supplementary:
    """Correlate each numeric supplementary column with each column of scores.

    Each is taken over the fitted rows in which it has a value.
    """
    table, columns = data.table, data.numeric_supplementary
    found = np.full((len(columns), scores.shape[1]), np.nan)
    for part in blocks(len(columns), max(1, BLOCK_VALUES // max(len(dataset), 1) - 1)):
        for row, column in zip(found[part], columns[part], strict=True):
            values = numbers_at(table, column, dataset.rows)
            known = np.isfinite(values)
            values = values[known]
            if len(values) > 1 and np.ptp(values):
                values, others = values - values.mean(), scores[: len(dataset)][known]
                others -= others.mean(axis=0)
                sizes = np.linalg.norm(values) * np.linalg.norm(others, axis=0)
                row[:] = values @ others / np.where(sizes > 0, sizes, np.inf)
    return Supplementary([table.columns[column] for column in columns], found)


@cached_with_owner(1)
def adequacy_or_reason(pca: PCA) -> Adequacy | str:
    """Return KMO and Bartlett's test, or a sentence that says why they are undefined."""
    try:
        return adequacy_of(pca)
    except InputError as reason:
        return str(reason)
