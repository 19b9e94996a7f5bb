"""Data: what goes into PCA, before and after it is prepared."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.kinds import FeatureAxis, axis_of
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.views.data.gaps import Gaps, asks_for_gaps, gaps_of

MOST_FEATURES = 40  # with more, the figure pools them instead of giving each a box plot


@dataclass(frozen=True, eq=False, kw_only=True)
class DataResult(FitResult):
    SHOWS_SIGNS = False

    axis: FeatureAxis | None  # what the features lie along, such as a spectrum's wavelengths
    # Of the values as given and as prepared, if each feature gets a box plot. Each array has a
    # column for each feature, and the rows least, lower quartile, median, upper quartile, greatest.
    quartiles: tuple[np.ndarray, np.ndarray] | None
    gaps: Gaps | None  # if there are any, and the figure shows them

    @property
    def usual_table(self) -> str:
        is_filled = self.state.data.subset.fills and self.status.rows_with_gaps
        return "completed" if is_filled else super().usual_table


def results(state: State) -> Iterator[DataResult]:
    """Yield the prepared data, with its quartiles if they are to be drawn."""
    fitted = fit_result(state, needed=0)
    dataset, pca = fitted.dataset, fitted.pca
    axis, quartiles = axis_of(dataset), None
    if not (dataset.image or dataset.matrix or axis) and len(dataset.features) <= MOST_FEATURES:
        given, transformed = _quartiles(dataset)
        quartiles = given, pca.normalize(transformed)
    shows_gaps = asks_for_gaps(state) and fitted.status.rows_with_gaps
    gaps = gaps_of(state.data, dataset) if shows_gaps else None
    yield DataResult(**vars(fitted), axis=axis, quartiles=quartiles, gaps=gaps)


@cached_with_owner(1)
def _quartiles(dataset: Dataset) -> tuple[np.ndarray, np.ndarray]:
    """Return the features' ranges and quartiles, before and after any transform."""

    def by_column(values: np.ndarray) -> np.ndarray:
        found: list[np.ndarray] = []
        for column in values.T:
            if len(column) > 5000:
                checkpoint(len(found) / len(dataset.features))
            found.append(np.percentile(column.astype(np.float64), [0, 25, 50, 75, 100]))
        return np.array(found).T

    after = by_column(dataset.values)
    before = by_column(dataset.given.values[:, dataset.kept]) if dataset.origin else after
    return before, after
