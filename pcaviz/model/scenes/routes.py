"""Two routes: the covariance matrix and the Gram matrix give the same PCA."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.colours import signed_levels
from pcaviz.core.errors import InputError
from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.core.progress import checkpoint
from pcaviz.core.routes import REPEATS, Lap, by_covariance, by_gram, run_lap
from pcaviz.core.wording import number
from pcaviz.io.table import ImageShape
from pcaviz.model.dataset import Dataset, dataset_of, fit
from pcaviz.model.memory import remembered
from pcaviz.model.scene import clamped, status_of
from pcaviz.model.scenes.fit import AnalysisScene
from pcaviz.model.state import State

MOST_FEATURES = 800  # beyond this, the covariance route is too slow to follow a slider
MOST_ROWS = 1200
LAPS = 10
VECTORS = 6  # the components that are shown
RESULTS_KEPT = 48  # enough for every stop of the slider


@dataclass(frozen=True, eq=False, kw_only=True)
class RoutesScene(AnalysisScene):
    pool: Dataset  # the rows that N can reach, with the features that both routes are given
    rows: int
    k: int
    matrices: tuple[np.ndarray, np.ndarray] | None = None  # covariance, then Gram; 128 is zero
    fits: tuple[PCA, PCA] | None = None  # with all the eigenvalues, but only the components shown
    laps: tuple[Lap, ...] = ()

    def fitted(self) -> tuple[Dataset, PCA]:
        dataset = _first(self.pool, self.rows)
        return dataset, fit(self.state.data, dataset)

    @property
    def components_shown(self) -> int:
        return self.k

    @property
    def stops(self) -> list[int]:
        """The values of N that a drag of the slider keeps to."""
        most, width = self.pool.values.shape
        step = next(step for step in (1, 2, 5, 10, 20, 25, 50) if most <= 40 * step)
        return sorted({2, min(max(width, 2), most), most, *range(max(step, 2), most, step)})

    def work_ahead(self) -> Iterator[object]:
        data, mode = self.state.data, self.state.mode
        stops = sorted(self.stops, key=lambda rows: abs(rows - self.rows))
        for rows in stops if mode == "matrices" else ():
            yield _matrices(self.pool, rows, data.standardize)
        for rows in stops if mode != "race" else ():
            with suppress(InputError):  # the first few rows may all be the same
                yield _fits(self.pool, rows, data.standardize, data.ddof, data.k)


def scenes(state: State) -> Iterator[RoutesScene]:
    data, mode = state.data, state.routes.mode
    dataset = dataset_of(data)
    pool = _pool(dataset)
    width = len(pool.features)
    rows = clamped(max(3 * width, 200) if mode == "race" else state.routes.rows, 2, len(pool))
    k = _k_in_range(data.k, rows, width)
    status = status_of(data, _first(pool, rows), None)
    thinned = ""
    if width < len(dataset.features):
        thinned = f" (An even {width} of the {len(dataset.features):,} features are used.)"
    smaller = "Gram" if rows < width else "covariance"
    sizes = f"With N = {rows:,} rows and D = {width:,} features, " + (
        "both matrices are the same size."
        if rows == width
        else f"the {smaller} matrix is the smaller."
    )
    scene = RoutesScene(
        state=state, sentence=sizes + thinned, status=status, pool=pool, rows=rows, k=k
    )
    if mode == "race":
        yield from _race(scene, thinned)
        return
    waiting = {"Shared eigenvalues": "…", "Greatest difference": "…"}
    if mode == "matrices":
        scene = replace(scene, matrices=_matrices(pool, rows, data.standardize))
        yield replace(scene, readouts=waiting)
    fits, gap = _fits(pool, rows, data.standardize, data.ddof, data.k)
    if mode == "vectors":
        sizes = (
            "If u is an eigenvector of the Gram matrix, X′u / |X′u| is one of the covariance"
            " matrix."
        )
    yield replace(
        scene,
        fits=fits,
        sentence=(
            f"{sizes} The two reconstructions at k = {k} differ by at most"
            f" {number(gap, 2)}.{thinned}"
        ),
        readouts=dict(zip(waiting, [f"{fits[1].rank:,}", number(gap, 2)], strict=True)),
    )


@remembered(1)
def _pool(dataset: Dataset) -> Dataset:
    width, image = len(dataset.features), dataset.image
    columns = np.arange(0, width, math.ceil(width / MOST_FEATURES))
    if image:  # thin both ways, so that the rows are still pictures
        grid, step = image.fold(np.arange(width))[0], 1
        while grid[::step, ::step].size > MOST_FEATURES:
            step += 1
        columns = grid[::step, ::step].ravel()
        image = ImageShape(*grid[::step, ::step].shape)
    values = dataset.values[:MOST_ROWS, columns].astype(np.float64, order="C")
    features = [dataset.features[column] for column in columns]
    return replace(dataset.first(MOST_ROWS), values=values, features=features, image=image)


@remembered(2)
def _first(pool: Dataset, rows: int) -> Dataset:
    return pool.first(rows)


def _k_in_range(k: int, rows: int, width: int) -> int:
    return clamped(k, 1, min(rows - 1, width))


@remembered(RESULTS_KEPT)
def _matrices(pool: Dataset, rows: int, standardize: bool) -> tuple[np.ndarray, np.ndarray]:
    """They are only looked at, so they are kept as bytes."""
    if rows * len(pool.features) > 10 * QUICK_SIZE:
        checkpoint()
    x = pool.values[:rows] - pool.values[0]
    x -= x.mean(axis=0)
    spreads = np.sqrt(np.einsum("ij,ij->j", x, x))
    x /= np.where(spreads > 0, spreads, 1) if standardize else spreads.max() or 1
    x = x.astype(np.float32)
    return _as_levels(x.T @ x), _as_levels(x @ x.T)


def _as_levels(matrix: np.ndarray) -> np.ndarray:
    sample = matrix[:: 1 + len(matrix) // 60, :: 1 + len(matrix) // 50]
    return signed_levels(matrix, float(np.percentile(np.abs(sample), 99)) or 1)


@remembered(RESULTS_KEPT)
def _fits(
    pool: Dataset, rows: int, standardize: bool, ddof: int, k: int
) -> tuple[tuple[PCA, PCA], float]:
    """Both routes' results, and the greatest difference between their reconstructions."""
    values, k = pool.values[:rows], _k_in_range(k, rows, len(pool.features))
    if values.size > QUICK_SIZE:
        checkpoint()
    fits = by_covariance(values, standardize, ddof), by_gram(values, standardize, ddof)
    gap = np.abs(fits[0].reconstruct(values, k) - fits[1].reconstruct(values, k)).max()
    first, second = (replace(pca, components=pca.components[:VECTORS].copy()) for pca in fits)
    return (first, second), float(gap)


@remembered(2)
def _laps_so_far(pool: Dataset, standardize: bool, ddof: int, run: int) -> dict[int, Lap]:
    """Measurements cannot be derived again, so a race that is interrupted keeps its laps."""
    return {}


def _race(scene: RoutesScene, thinned: str) -> Iterator[RoutesScene]:
    data, pool = scene.state.data, scene.pool
    width, most = len(pool.features), scene.rows
    counts = np.unique(np.linspace(most / LAPS, most, LAPS).round().clip(3, most)).astype(int)
    known = _laps_so_far(pool, data.standardize, data.ddof, scene.state.routes.race)
    while True:
        laps = list(known.values())
        ahead = [lap.rows for lap in laps if np.argmin(np.median(lap.seconds[1], axis=1)) == 1]
        verdict = (
            f"The Gram route wins at {len(ahead)} of {len(laps)} sizes." if laps else "Starting."
        )
        sentence = (
            f"Timed on this computer with D = {width:,}: the median and range of {REPEATS} runs."
        )
        yield replace(scene, laps=tuple(laps), sentence=f"{sentence} {verdict}{thinned}")
        if len(laps) >= len(counts):
            return
        checkpoint(done := len(laps) / len(counts))
        lap = run_lap(pool.values[: counts[len(laps)]], data.standardize, data.ddof, done)
        known.setdefault(lap.rows, lap)  # an export may be running the same race
