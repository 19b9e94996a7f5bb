"""The Correlations tab of Overview: a matrix of the most telling features, and one pair's rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.core.correlations import block_order, chance_correlation, correlations_of
from pcaviz.core.level_pairs import telling_pairs
from pcaviz.core.pca import PCA
from pcaviz.core.profiles import strongest
from pcaviz.model.analysis.colouring import MOST_LEVELS, by_label
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.analysis.profiles import overall_variances
from pcaviz.model.data.all_rows import AllRows
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.kinds import axis_of, off_the_axis
from pcaviz.model.data.matrix import correlations_in
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.views.overview.search import MOST_FEATURES, features_found

MOST_COMPARED = 1500  # features whose every pair is compared
LEADING = 5  # of more features, those are compared that go most with so many components
STRONG = 0.5
QUICK_VALUES, QUICK_FEATURES = 100_000, 200


@dataclass(frozen=True, eq=False)
class Matrix:
    """The correlations of some features that vary, and what was found in choosing them."""

    features: list[int]  # their places, the most telling first
    values: np.ndarray
    order: list[int]  # of its lines, so that blocks show
    closest: tuple[int, int] | None  # the pair of features that the sentence is about
    closest_r: float
    chance: float  # a correlation that no pair of independent features is likely to pass
    varying: int  # the number of features that are not constant
    compared: list[int]  # those of them whose every pair was compared
    strong: int = 0  # how many pairs pass both STRONG and chance
    counted: np.ndarray | None = None  # with levels, a mask of the compared pairs that are judged


@dataclass(frozen=True, eq=False, kw_only=True)
class CorrelationsResult(ScatterResult):
    """The matrix, and as `points` the rows on a pair of features, as those are fitted."""

    SHOWS_SIGNS = False

    matrix: Matrix
    found: list[int]  # the features that the search names, if they vary
    pair: tuple[int, int] | None  # None if only one feature varies, or there are no rows
    r: float
    piles: tuple[np.ndarray, np.ndarray] | None  # spots and their counts, if rows share a few

    @property
    def least_lines(self) -> int:
        return 2

    @property
    def is_of_curves(self) -> bool:
        """Tell whether the matrix has evenly spaced features of spectra, in their own order."""
        return not self.found and _are_curves(self.dataset)

    def shown_features(self, count: int) -> list[int]:
        """Return the lines of the matrix to draw, in order, if there is room for so many."""
        total = len(self.matrix.features)
        if self.is_of_curves:
            return list(_evenly(total, count).tolist())
        return [line for line in self.matrix.order if line < count]


def correlations_results(state: State) -> Iterator[CorrelationsResult]:
    """Yield the matrix, with the pair that was chosen or else the closest."""
    fitted, settings = fit_result(state, needed=LEADING), state.overview
    dataset, pca = fitted.dataset, fitted.pca
    found = [n for n in features_found(dataset, settings.search) if pca.variances[n] > 0]
    matrix = _around(dataset, pca, tuple(found)) if found else _most_telling(dataset, pca)
    pair = _chosen_pair(fitted, matrix.closest) if matrix.closest and not dataset.matrix else None
    points = _points(fitted.all_rows, pair or (0, 0))
    yield CorrelationsResult(
        **vars(fitted),
        points=points,
        colouring=by_label(state.data, dataset),
        matrix=matrix,
        found=found,
        pair=pair,
        r=_correlation(dataset, pca, pair) if pair else 1,
        piles=_piles(points, len(dataset)) if pair else None,
    )


def _chosen_pair(fitted: FitResult, usual: tuple[int, int]) -> tuple[int, int]:
    """Return the features that the settings name. The usual ones fill any gap."""
    names, settings = fitted.dataset.features, fitted.state.overview

    def place_of(name: str) -> int | None:
        return (
            names.index(name) if name in names and fitted.pca.variances[names.index(name)] else None
        )

    x, y = place_of(settings.pair_x), place_of(settings.pair_y)
    if x is None:
        x = usual[0] if usual[0] != y else usual[1]
    if y is None or y == x:
        y = usual[1] if usual[1] != x else usual[0]
    return x, y


def _correlations(dataset: Dataset, pca: PCA, some: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Return the correlations of some fitted features with others."""
    if dataset.matrix:
        return correlations_in(dataset.matrix.values)[np.ix_(some, others)].clip(-1, 1)
    if dataset.values.size > QUICK_VALUES or len(some) > QUICK_FEATURES:
        checkpoint()
    return correlations_of(dataset.values, pca.mean, np.sqrt(overall_variances(pca)), some, others)


@cached_with_owner(2)
def _correlation(dataset: Dataset, pca: PCA, pair: tuple[int, int]) -> float:
    return float(_correlations(dataset, pca, np.array(pair[:1]), np.array(pair[1:]))[0, 0])


@cached_with_owner(2)
def _points(rows: AllRows, pair: tuple[int, int]) -> Coordinates:
    if len(rows) > QUICK_VALUES:
        checkpoint()
    return Coordinates.of(rows.stacked(lambda part: part.values[:, pair]))


@cached_with_owner(1)
def _piles(points: Coordinates, count: int) -> tuple[np.ndarray, np.ndarray] | None:
    """Count the first rows at each spot, if most would hide others, as a survey's answers do."""
    if count > QUICK_VALUES:
        checkpoint()
    columns = points.values[:count].T
    xs, ys = map(np.unique, columns)
    if max(len(xs), len(ys)) > MOST_LEVELS:
        return None
    counts = np.bincount(xs.searchsorted(columns[0]) * len(ys) + ys.searchsorted(columns[1]))
    used = np.flatnonzero(counts)
    spots = np.column_stack([xs[used // len(ys)], ys[used % len(ys)]])
    return (spots, counts[used]) if count > 2 * len(used) else None


def _are_curves(dataset: Dataset) -> bool:
    """Tell whether the features, or all but a few, are points along smooth curves."""
    along = axis_of(dataset)
    return bool(along.smooth if along else off_the_axis(dataset))


def _evenly(total: int, most: int) -> np.ndarray:
    """Return up to `most` evenly spaced places among `total`, from the first to the last."""
    return np.linspace(0, total - 1, min(total, most)).round().astype(int)


def _chance(pca: PCA, tries: int) -> float:
    """Return what chance could give in so many tries, or 0 if the sample size is not known."""
    return chance_correlation(pca.count, tries) if pca.count else 0


def _candidates(dataset: Dataset, pca: PCA, varying: np.ndarray) -> np.ndarray:
    """Return the features whose pairs are all compared: every one, unless there are too many."""
    if _are_curves(dataset):  # neighbours are nearly the same, and would crowd out all else
        return varying[_evenly(len(varying), MOST_FEATURES)]
    explained = pca.eigenvalues[:LEADING] @ pca.components[:LEADING, varying] ** 2
    return varying[sorted(strongest(explained / pca.variances[varying], MOST_COMPARED))]


@cached_with_owner(2)
def _most_telling(dataset: Dataset, pca: PCA) -> Matrix:
    """Return the matrix of the features that have the strongest correlations with any other."""
    varying = np.flatnonzero(pca.variances > 0)
    compared = _candidates(dataset, pca, varying)
    values = _correlations(dataset, pca, compared, compared)
    # The candidates were picked from the same data, so chance had every pair to pick from.
    chance = _chance(pca, len(varying) * (len(varying) - 1) // 2)
    counted = telling_pairs(pca, (compared, compared), values, chance)
    sizes = np.where(counted, np.abs(values).round(9), -1)
    first, second = sorted(divmod(int(sizes.argmax()), len(sizes)))
    chosen = np.arange(len(compared))
    if not _are_curves(dataset):
        chosen = np.argsort(-sizes.max(axis=1), kind="stable")[:MOST_FEATURES]
    shown = values[np.ix_(chosen, chosen)]
    return Matrix(
        compared[chosen].tolist(),
        shown,
        block_order(shown),
        (int(compared[first]), int(compared[second])) if first != second else None,
        float(values[first, second]),
        chance,
        len(varying),
        compared.tolist(),
        int((sizes > max(STRONG, chance)).sum()) // 2,
        counted if pca.levels else None,
    )


@cached_with_owner(2)
def _around(dataset: Dataset, pca: PCA, found: tuple[int, ...]) -> Matrix:
    """Return the matrix of the features that were found, and of those closest to the first."""
    varying = np.flatnonzero(pca.variances > 0)
    first, others = np.array(found[:1]), varying[varying != found[0]]
    chance = _chance(pca, len(others))
    every = _correlations(dataset, pca, first, others)
    counted = telling_pairs(pca, (first, others), every, chance)[0]
    others, with_first = others[counted], every[0, counted]
    nearest = strongest(with_first, MOST_FEATURES)
    partners = others[nearest].tolist()
    features = list(dict.fromkeys([found[0], *partners[:1], *found, *partners]))[:MOST_FEATURES]
    values = _correlations(dataset, pca, np.array(features), np.array(features))
    return Matrix(
        features,
        values,
        block_order(values),
        (found[0], partners[0]) if partners else None,
        float(with_first[nearest[0]]) if partners else 1,
        chance,
        len(varying),
        features,
    )
