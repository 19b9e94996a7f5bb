"""Nearest neighbour: its accuracy on test rows, against the number of components."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from time import perf_counter

import numpy as np

from pcaviz.core.neighbours import nearest_rows
from pcaviz.core.pca import PCA
from pcaviz.io import limits
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.rows import BLOCK_VALUES
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.views.classify.result import SplitResult, split_status
from pcaviz.views.classify.split import Split, split_of

COUNTS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200)  # the k to try, if there are too many for all
STEADY_SECONDS = 0.01  # the least time to spend on measuring a search


@dataclass(frozen=True)
class Trial:
    """Records the share of test rows that a search labelled correctly, and the time it took."""

    accuracy: float
    seconds: float


@dataclass(frozen=True, eq=False, kw_only=True)
class NearestResult(SplitResult):
    """Holds the trials of the nearest neighbour at each number of components."""

    counts: list[int]  # every k that is to be tried
    trials: dict[int, Trial]  # those made so far, by k
    raw: Trial | None  # the trial with no PCA, which is made last


def results(state: State) -> Iterator[NearestResult]:
    """Yield a result after the trial at each k, and a last one after the trial with no PCA."""
    data = state.data
    split = split_of(state)
    pca = fit(data, split.training)
    counts = (
        list(range(1, pca.rank + 1)) if pca.rank <= 15 else [k for k in COUNTS if k <= pca.rank]
    )
    status = split_status(state, split, split.training)
    result = NearestResult(
        state=state, status=status, split=split, counts=counts, trials={}, raw=None
    )
    for k in counts:
        result = replace(result, trials=result.trials | {k: _trial(split, pca, k)})
        yield result
    yield replace(result, raw=_trial(split, pca, None))


@cached_with_owner(3 * len(COUNTS) + 20)
def _trial(split: Split, pca: PCA, k: int | None) -> Trial:
    """Label each test row by its nearest training row, on k scores or, if k is None, no PCA.

    Without PCA the features are still scaled, so that only the components make the difference.
    """
    checkpoint()
    known, asked = (_search_coordinates(part, pca, k) for part in (split.training, split.test))
    import_module("scipy.spatial")  # loading the search's code is not part of its time
    times: list[float] = []
    while sum(times) < STEADY_SECONDS:  # a quick search is repeated, or its time would be noise
        start = perf_counter()
        nearest = nearest_rows(known, asked)
        times.append(perf_counter() - start)
    seconds = min(times)
    assert split.training.labels and split.test.labels
    return Trial(
        float((split.training.labels.codes[nearest] == split.test.labels.codes).mean()), seconds
    )


def _search_coordinates(dataset: Dataset, pca: PCA, k: int | None) -> np.ndarray:
    """Return the rows' first k scores, or their scaled features if k is None."""
    if k is not None:
        # The first few scores serve several trials, so they are worked out together.
        return _scores(dataset, pca, 10 if k <= 10 else COUNTS[-1])[:, :k]
    return _scaled_varying_features(dataset.values, pca)


def _scaled_varying_features(rows: np.ndarray, pca: PCA) -> np.ndarray:
    """Centre and scale the rows, dropping the features that never vary in training.

    Such a feature adds the same to a test row's distance from every training row.
    """
    limits.check_values(rows.shape)
    varying = pca.variances > 0
    values = np.empty((len(rows), np.count_nonzero(varying)))
    for part in blocks(len(rows), max(1, BLOCK_VALUES // len(varying))):
        values[part] = pca.normalize(rows[part])[:, varying]
    return values


@cached_with_owner(1)
def _scores(dataset: Dataset, pca: PCA, k: int) -> np.ndarray:
    return pca.transform(dataset.values, k)
