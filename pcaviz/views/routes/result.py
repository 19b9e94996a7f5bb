"""Two routes: the covariance matrix and the Gram matrix give the same PCA."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.core.preparation import Preparation
from pcaviz.core.routes import Lap, run_lap
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.results.base import status_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.support.settings import clamped
from pcaviz.text.wording import fixed, tr
from pcaviz.views.routes.comparison import (
    Comparison,
    compare_routes,
    first_rows,
    matrices_as_levels,
    pool_of,
)
from pcaviz.views.routes.svd import SVD, svd_of

LAPS = 10  # how many values of n are timed in a race
GRAM, COVARIANCE = r"$(X X^{\top})\,u = s^2\,u$", r"$(X^{\top} X)\,X^{\top} u = s^2\,X^{\top} u$"
MIXTURE = r"$v = X^{\top} u / s$"


@dataclass(frozen=True, eq=False, kw_only=True)
class RoutesResult(AnalysisResult):
    """Holds what every tab builds on: the first n rows of the data, cut down to a quick size."""

    pool: Dataset  # the rows that n can reach, with the features that both routes are given
    all_features: int  # how many the data has; the pool may have fewer
    rows: int  # n
    k: int

    @property
    def slider(self) -> Slider | None:
        most, width = self.pool.values.shape
        marks = {width: "n = d", 2: "2", most: fixed(most)}
        marks |= {n: fixed(n) for n in range(200, most, 200) if n != width}
        return Slider.of("routes.rows", self.rows, high=most, landmarks=marks, even=True, slow=True)

    def fitted(self) -> tuple[Dataset, PCA]:
        dataset = first_rows(self.pool, self.rows)
        return dataset, fit(self.state.data, dataset)

    @property
    def components_shown(self) -> int:
        return self.k


@dataclass(frozen=True, eq=False, kw_only=True)
class MatricesResult(RoutesResult):
    """Adds pictures of both matrices, and then the PCA that each gives."""

    matrices: tuple[np.ndarray, np.ndarray]  # covariance, then Gram, as bytes in which 128 is zero
    comparison: Comparison | None = None  # None in the rough result


@dataclass(frozen=True, eq=False, kw_only=True)
class VectorsResult(RoutesResult):
    """Adds the components that each route gives."""

    comparison: Comparison

    @property
    def formula(self) -> tuple[str, ...]:
        """Return the lines that derive a component from an eigenvector of the Gram matrix."""
        return (
            tr("Start from {gram}, and multiply both sides by {x}.", gram=GRAM, x=r"$X^{\top}$"),
            tr("Then {covariance}, so {v} is a component.", covariance=COVARIANCE, v=MIXTURE),
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class SvdResult(RoutesResult):
    """Adds the singular value decomposition of the rows, and their PCA to check it against."""

    svd: SVD
    pca: PCA
    lost: float  # the error of the rank-k product, as a share of the total variation

    @property
    def slider(self) -> Slider | None:
        return Slider.of("data.k", self.k, low=1, high=len(self.svd.s))


@dataclass(frozen=True, eq=False, kw_only=True)
class RaceResult(RoutesResult):
    """Adds the timings made so far. Here `rows` is the largest n that is timed."""

    laps: tuple[Lap, ...]

    @property
    def slider(self) -> Slider | None:
        return None


def routes_result(state: State, rows: int) -> RoutesResult:
    """Return the shared result for this many rows, or for as many as the pool has."""
    dataset = dataset_of(state.data)
    pool = pool_of(dataset)
    rows = clamped(rows, 2, len(pool))
    return RoutesResult(
        state=state,
        status=status_of(state.data, first_rows(pool, rows), None),
        pool=pool,
        all_features=len(dataset.features),
        rows=rows,
        k=clamped(state.data.k, 1, min(rows - 1, len(pool.features))),
    )


def matrices_results(state: State) -> Iterator[MatricesResult]:
    """Yield both matrices at once, and again when they have been decomposed."""
    shared = routes_result(state, state.routes.rows)
    matrices = matrices_as_levels(shared.pool, shared.rows, state.data.preparation)
    result = MatricesResult(**vars(shared), matrices=matrices)
    yield result
    yield replace(result, comparison=_comparison(shared))


def vectors_results(state: State) -> Iterator[VectorsResult]:
    """Yield the PCA of the rows by each route."""
    shared = routes_result(state, state.routes.rows)
    yield VectorsResult(**vars(shared), comparison=_comparison(shared))


def _comparison(result: RoutesResult) -> Comparison:
    return compare_routes(result.pool, result.rows, result.state.data.preparation, result.k)


def svd_results(state: State) -> Iterator[SvdResult]:
    """Yield the SVD of the rows, and the share of their variation that rank k loses."""
    shared = routes_result(state, state.routes.rows)
    dataset, pca = shared.fitted()
    svd, k = svd_of(dataset, pca), min(shared.k, pca.rank)
    if svd.x.size * k > 100 * QUICK_SIZE:
        checkpoint()
    lost = svd.lost(k) if k < pca.rank else 0
    yield SvdResult(**vars(replace(shared, k=k)), svd=svd, pca=pca, lost=lost)


def race_results(state: State) -> Iterator[RaceResult]:
    """Time both routes on more and more rows, yielding at the start and after each timing."""
    pool, preparation = pool_of(dataset_of(state.data)), state.data.preparation
    width = len(pool.features)
    shared = routes_result(state, max(3 * width, 200))
    most = shared.rows
    spaced = np.linspace(min(most / LAPS, width / 2), most, LAPS)
    counts = np.unique(spaced.round().clip(3, most)).astype(int)
    known = _laps_so_far(pool, preparation, state.routes.race)
    while True:
        laps = tuple(known.values())
        yield RaceResult(**vars(shared), laps=laps)
        if len(laps) >= len(counts):
            return
        done = len(laps) / len(counts)
        checkpoint(done)
        lap = run_lap(pool.values[: counts[len(laps)]], preparation, done)
        known.setdefault(lap.rows, lap)  # an export may be running the same race


@cached_with_owner(2)
def _laps_so_far(pool: Dataset, preparation: Preparation, race: int) -> dict[int, Lap]:
    """Return the dictionary in which this race keeps its laps, by their number of rows.

    Timings would come out differently if made again, so an interrupted race carries on from it.
    """
    return {}
