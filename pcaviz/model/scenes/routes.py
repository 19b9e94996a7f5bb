"""Two routes: the covariance matrix and the Gram matrix give the same PCA."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.core.progress import checkpoint
from pcaviz.core.routes import REPEATS, Lap, by_covariance, by_gram, run_lap
from pcaviz.core.wording import number
from pcaviz.io.table import ImageShape
from pcaviz.model.dataset import Dataset, dataset_of, fit
from pcaviz.model.memory import remembered
from pcaviz.model.scene import Scene, clamped, status_of
from pcaviz.model.state import State

MOST_FEATURES = 800  # beyond this, the covariance route is too slow to follow a slider
MOST_ROWS = 1200
LAPS = 10


@dataclass(frozen=True, eq=False)
class Pool:
    """The rows and features that both routes are given."""

    values: np.ndarray
    features: list[str]
    image: ImageShape | None


@dataclass(frozen=True, eq=False, kw_only=True)
class RoutesScene(Scene):
    pool: Pool
    rows: int
    k: int
    matrices: tuple[np.ndarray, np.ndarray] | None = None  # covariance, then Gram
    fits: tuple[PCA, PCA] | None = None
    laps: tuple[Lap, ...] = ()


def scenes(state: State) -> Iterator[RoutesScene]:
    data, mode = state.data, state.routes.mode
    dataset = dataset_of(data)
    pool = _pool(dataset)
    rows, width = clamped(state.routes.rows, 2, len(pool.values)), len(pool.features)
    k = clamped(data.k, 1, min(rows - 1, width))
    status = status_of(data, dataset, fit(data))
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
    fits, gap = _fits(pool, rows, data.standardize, data.ddof, k)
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
def _pool(dataset: Dataset) -> Pool:
    width, image = len(dataset.features), dataset.image
    columns = np.arange(0, width, math.ceil(width / MOST_FEATURES))
    if image:  # thin both ways, so that the rows are still pictures
        grid, step = image.fold(np.arange(width))[0], 1
        while grid[::step, ::step].size > MOST_FEATURES:
            step += 1
        columns, image = grid[::step, ::step].ravel(), ImageShape(*grid[::step, ::step].shape)
    values = dataset.values[:MOST_ROWS, columns].astype(np.float64, order="C")
    return Pool(values, [dataset.features[column] for column in columns], image)


@remembered(2)
def _matrices(pool: Pool, rows: int, standardize: bool) -> tuple[np.ndarray, np.ndarray]:
    x = pool.values[:rows] - pool.values[0]
    x -= x.mean(axis=0)
    spreads = np.sqrt(np.einsum("ij,ij->j", x, x))
    x /= np.where(spreads > 0, spreads, 1) if standardize else spreads.max() or 1
    x = x.astype(np.float32)  # these are only looked at
    return x.T @ x, x @ x.T


@remembered(4)
def _fits(
    pool: Pool, rows: int, standardize: bool, ddof: int, k: int
) -> tuple[tuple[PCA, PCA], float]:
    values = pool.values[:rows]
    if values.size > QUICK_SIZE:
        checkpoint()
    first, second = by_covariance(values, standardize, ddof), by_gram(values, standardize, ddof)
    gap = np.abs(first.reconstruct(values, k) - second.reconstruct(values, k)).max()
    return (first, second), float(gap)


@remembered(2)
def _laps_so_far(pool: Pool, standardize: bool, ddof: int, run: int) -> list[Lap]:
    """Measurements cannot be derived again, so a race that is interrupted keeps its laps."""
    return []


def _race(scene: RoutesScene, thinned: str) -> Iterator[RoutesScene]:
    data, pool = scene.state.data, scene.pool
    width = len(pool.features)
    most = min(len(pool.values), max(3 * width, 200))
    counts = np.unique(np.linspace(most / LAPS, most, LAPS).round().clip(3, most)).astype(int)
    laps = _laps_so_far(pool, data.standardize, data.ddof, scene.state.routes.race)
    while True:
        ahead = [lap.rows for lap in laps if np.argmin(np.median(lap.seconds[1], axis=1)) == 1]
        verdict = (
            f"The Gram route wins at {len(ahead)} of {len(laps)} sizes." if laps else "Starting."
        )
        sentence = (
            f"Timed on this computer with D = {width:,}: the median and range of {REPEATS} runs."
        )
        yield replace(scene, laps=tuple(laps), rows=most, sentence=f"{sentence} {verdict}{thinned}")
        if len(laps) >= len(counts):
            return
        checkpoint(done := len(laps) / len(counts))
        laps.append(run_lap(pool.values[: counts[len(laps)]], data.standardize, data.ddof, done))
