"""Two routes: the covariance matrix and the Gram matrix give the same PCA."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.colours import signed_levels
from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.core.preparation import Preparation
from pcaviz.core.routes import REPEATS, Lap, by_covariance, by_gram, run_lap
from pcaviz.io.table import ImageShape
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.results.base import Readouts, status_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.support.settings import clamped
from pcaviz.text.wording import counted, fixed, msg, number, tr
from pcaviz.views.routes.settings import MOST_ROWS
from pcaviz.views.routes.svd import SVD, svd_of

MOST_FEATURES = 800  # beyond this, the covariance route is too slow to follow a slider
LAPS = 10
SIZES = {  # by the sign of n - d
    -1: msg("With n = {rows} and d = {features}, the Gram matrix is the smaller."),
    0: msg("With n = {rows} and d = {features}, both matrices are the same size."),
    1: msg("With n = {rows} and d = {features}, the covariance matrix is the smaller."),
}
GRAM, COVARIANCE = r"$(X X^{\top})\,u = s^2\,u$", r"$(X^{\top} X)\,X^{\top} u = s^2\,X^{\top} u$"
MIXTURE = r"$v = X^{\top} u / s$"
VECTORS = 6  # the components that are shown


@dataclass(frozen=True, eq=False, kw_only=True)
class RoutesResult(AnalysisResult):
    pool: Dataset  # the rows that n can reach, with the features that both routes are given
    rows: int
    k: int
    matrices: tuple[np.ndarray, np.ndarray] | None = None  # covariance, then Gram; 128 is zero
    fits: tuple[PCA, PCA] | None = None  # with all the eigenvalues, but only the components shown
    laps: tuple[Lap, ...] = ()
    svd: SVD | None = None

    @property
    def formula(self) -> tuple[str, ...]:
        """Why the one route's eigenvectors give the other's."""
        if self.state.mode != "vectors":
            return ()
        return (
            tr("Start from {gram}, and multiply both sides by {x}.", gram=GRAM, x=r"$X^{\top}$"),
            tr("Then {covariance}, so {v} is a component.", covariance=COVARIANCE, v=MIXTURE),
        )

    @property
    def slider(self) -> Slider | None:
        if self.state.mode == "race":
            return None
        if self.svd:
            return Slider.of("data.k", self.k, low=1, high=len(self.svd.s))
        most, width = self.pool.values.shape
        marks = {width: "n = d", 2: "2", most: fixed(most)}
        marks |= {n: fixed(n) for n in range(200, most, 200) if n != width}
        return Slider.of("routes.rows", self.rows, high=most, landmarks=marks, even=True)

    def fitted(self) -> tuple[Dataset, PCA]:
        dataset = _first(self.pool, self.rows)
        return dataset, fit(self.state.data, dataset)

    @property
    def components_shown(self) -> int:
        return self.k


def results(state: State) -> Iterator[RoutesResult]:
    data, mode = state.data, state.routes.mode
    dataset = dataset_of(data)
    pool = _pool(dataset)
    width = len(pool.features)
    rows = clamped(max(3 * width, 200) if mode == "race" else state.routes.rows, 2, len(pool))
    k = clamped(data.k, 1, min(rows - 1, width))
    status = status_of(data, _first(pool, rows), None)
    thinned = []
    if width < len(dataset.features):
        thinned = [
            tr(
                "(An even {some} of the {all} features are used.)",
                some=width,
                all=len(dataset.features),
            )
        ]
    sizes = tr(
        SIZES[np.sign(rows - width)], rows=counted(rows, "row"), features=counted(width, "feature")
    )
    result = RoutesResult(
        state=state, sentence=" ".join([sizes, *thinned]), status=status, pool=pool, rows=rows, k=k
    )
    if mode == "race":
        yield from _race(result, thinned)
        return
    if mode == "svd":
        yield _with_svd(result, thinned)
        return
    if mode == "matrices":
        result = replace(result, matrices=_matrices(pool, rows, data.preparation))
        yield replace(result, readouts=_readouts("…", "…"))
    fits, gap = _fits(pool, rows, data.preparation, k)
    if mode == "vectors":
        sizes = tr(
            "If u is an eigenvector of the Gram matrix, Xᵀu / |Xᵀu| is one of the covariance"
            " matrix."
        )
    agreement = tr(
        "The two reconstructions at k = {k} differ by at most {gap}.", k=k, gap=number(gap, 2)
    )
    sentence = " ".join([sizes, agreement, *thinned])
    readouts = _readouts(fixed(fits[1].rank), number(gap, 2))
    yield replace(result, fits=fits, sentence=sentence, readouts=readouts)


def _with_svd(result: RoutesResult, thinned: list[str]) -> RoutesResult:
    dataset, pca = result.fitted()
    svd, k = svd_of(dataset, pca), min(result.k, pca.rank)
    if svd.x.size * k > 100 * QUICK_SIZE:
        checkpoint()
    lost = svd.lost(k) if k < pca.rank else 0
    sentence = tr(
        "With {k} of {rank} singular values, the share kept is {kept}. The rest, {lost}, is the"
        " error over the total variation.",
        k=k,
        rank=pca.rank,
        lost=fixed(lost, 4),
        kept=fixed(pca.kept[k], 4),
    )

    def first(values: np.ndarray) -> str:
        return "\t".join(number(value, 7) for value in values[:2])

    readouts = {
        "singular": (tr("Singular, s"), first(svd.s)),
        "squared": (
            "s² / (n − 1)" if pca.ddof else "s² / n",
            first(svd.s**2 / (len(dataset) - pca.ddof)),
        ),
        "eigenvalues": (tr("Eigenvalues"), first(pca.eigenvalues)),
        "lost": (tr("Error / total"), fixed(lost, 6)),
        "kept": (tr("Share kept"), fixed(pca.kept[k], 6)),
    }
    return replace(result, k=k, svd=svd, sentence=" ".join([sentence, *thinned]), readouts=readouts)


def _readouts(rank: str, gap: str) -> Readouts:
    return {"rank": (tr("Shared eigenvalues"), rank), "gap": (tr("Greatest difference"), gap)}


@cached_with_owner(1)
def _pool(dataset: Dataset) -> Dataset:
    width, image = len(dataset.features), dataset.image
    columns = np.arange(0, width, math.ceil(width / MOST_FEATURES))
    if len(dataset) < 2:
        raise InputError(tr("PCA needs at least two rows."))
    if image:  # thin both ways, so that the rows are still pictures
        grid, step = image.fold(np.arange(width))[0], 1
        while grid[::step, ::step].size > MOST_FEATURES:
            step += 1
        columns = grid[::step, ::step].ravel()
        image = ImageShape(*grid[::step, ::step].shape)
    values = dataset.values[:MOST_ROWS, columns].astype(np.float64, order="C")
    return replace(dataset.take(slice(MOST_ROWS)).with_features(columns, values), image=image)


@cached_with_owner(2)
def _first(pool: Dataset, rows: int) -> Dataset:
    return pool.take(slice(rows))


@cached_with_owner(4)
def _matrices(pool: Dataset, rows: int, preparation: Preparation) -> tuple[np.ndarray, np.ndarray]:
    """They are only looked at, so they are kept as bytes."""
    if rows * len(pool.features) > 10 * QUICK_SIZE:
        checkpoint()
    x = pool.values[:rows] - pool.values[0]
    x -= x.mean(axis=0)
    variances = np.einsum("ij,ij->j", x, x)
    x /= (scales := preparation.scales(variances)) * (np.sqrt(variances / scales**2).max() or 1)
    x = x.astype(np.float32)
    return _as_levels(x.T @ x), _as_levels(x @ x.T)


def _as_levels(matrix: np.ndarray) -> np.ndarray:
    sample = matrix[:: 1 + len(matrix) // 60, :: 1 + len(matrix) // 50]
    return signed_levels(matrix, float(np.percentile(np.abs(sample), 99)) or 1)


@cached_with_owner(4)
def _fits(
    pool: Dataset, rows: int, preparation: Preparation, k: int
) -> tuple[tuple[PCA, PCA], float]:
    """Both routes' results, and the greatest difference between their reconstructions."""
    values = pool.values[:rows]
    if values.size > QUICK_SIZE:
        checkpoint()
    fits = by_covariance(values, preparation), by_gram(values, preparation)
    gap = np.abs(fits[0].reconstruct(values, k) - fits[1].reconstruct(values, k)).max()
    first, second = (replace(pca, components=pca.components[:VECTORS].copy()) for pca in fits)
    return (first, second), float(gap)


@cached_with_owner(2)
def _laps_so_far(pool: Dataset, preparation: Preparation, run: int) -> dict[int, Lap]:
    """Measurements cannot be derived again, so a race that is interrupted keeps its laps."""
    return {}


def _race(result: RoutesResult, thinned: list[str]) -> Iterator[RoutesResult]:
    data, pool = result.state.data, result.pool
    width, most = len(pool.features), result.rows
    counts = np.unique(
        np.linspace(min(most / LAPS, width / 2), most, LAPS).round().clip(3, most)
    ).astype(int)
    known = _laps_so_far(pool, data.preparation, result.state.routes.race)
    while True:
        laps = list(known.values())
        ahead = [lap.rows for lap in laps if np.argmin(np.median(lap.seconds[1], axis=1)) == 1]
        timed = tr(
            "Timed on this computer with d = {width}: the median and range of {runs} runs.",
            width=width,
            runs=REPEATS,
        )
        verdict = tr(
            "For the whole PCA, the Gram route wins at {some} of {all} sizes.",
            some=len(ahead),
            all=len(laps),
        )
        sentence = " ".join([timed, verdict if laps else tr("Starting."), *thinned])
        yield replace(result, laps=tuple(laps), sentence=sentence)
        if len(laps) >= len(counts):
            return
        checkpoint(done := len(laps) / len(counts))
        lap = run_lap(pool.values[: counts[len(laps)]], data.preparation, done)
        known.setdefault(lap.rows, lap)  # an export may be running the same race
