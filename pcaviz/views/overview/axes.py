"""Works out what an axis of the map stands for: the features, rows and groups that go with it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.correlations import ranks_of
from pcaviz.core.intervals import Intervals, clear_of_zero
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.level_pairs import telling_pairs
from pcaviz.core.pca import PCA
from pcaviz.core.profiles import chance_of_sharing, strongest
from pcaviz.core.rotation import Basis
from pcaviz.model.analysis.colouring import SHADES, Colouring
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.analysis.strips import even_sample
from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner

# The least correlation of a feature that is named: on an axis that is beyond chance or distinct,
# on any other axis of data that has a pattern, and on an axis of data that has none.
LEAST_CORRELATION = {"clear": 0.4, "lesser": 0.6, "chance": 0.9}
DISTINCT = 2  # an axis with this many times the variance of the next is no accident of the sample
NEAR_THE_BEST = 0.7  # a feature that is named correlates at least this share as well as the best
NEARLY_ALL = 0.8  # of the features, or of an axis's variance
MOST_NAMED = 3  # features at each end
FOLLOWS = 0.8  # the correlation at which an axis is said to follow time or brightness


@dataclass(frozen=True, eq=False)
class AxisReading:
    """What one component stands for. Features go by their places among those that are fitted."""

    axis: int
    correlations: np.ndarray  # of every feature with it
    is_shared: bool  # whether features vary together along it by more than chance would give
    rising: np.ndarray  # the features that truly go with it, from the strongest down
    falling: np.ndarray  # and against it
    lone_feature: int | None  # one that nearly makes it by itself; a level stands for its category
    lone_row: int | None  # likewise a row, by its place
    is_tied: bool = False  # whether resampling could not tell it from another component

    def borne_out_by(self, intervals: Intervals | None) -> "AxisReading":
        """Return the reading without the features whose intervals, if any, take in zero."""
        if intervals is None or self.axis not in intervals.axes:
            return self
        is_sure = clear_of_zero(intervals.correlations)[:, intervals.axes.index(self.axis)]
        rising, falling = (side[is_sure[side]] for side in (self.rising, self.falling))
        is_tied = not intervals.is_distinct(self.axis)
        return replace(self, rising=rising, falling=falling, is_tied=is_tied)

    @property
    def named(self) -> tuple[list[int], list[int]]:
        """Return the few rising features that are worth naming, and the few falling ones."""
        least = NEAR_THE_BEST * np.abs(self.correlations).max()
        rising, falling = (
            [n for n in side[:MOST_NAMED].tolist() if abs(self.correlations[n]) >= least]
            for side in (self.rising, self.falling)
        )
        return rising, falling

    @property
    def sign_of_all(self) -> int:
        """Return 1 if nearly all of several features rise along it, -1 if they fall, or else 0."""
        count = len(self.correlations)
        if count <= 2 * MOST_NAMED:
            return 0
        if len(self.rising) >= NEARLY_ALL * count and not len(self.falling):
            return 1
        return -1 if len(self.falling) >= NEARLY_ALL * count and not len(self.rising) else 0


@cached_with_owner(3)
def readings_of(
    points: Coordinates, dataset: Dataset, pca: PCA, axes: tuple[int, ...]
) -> list[AxisReading]:
    """Read each of the axes, on which `points` has the scores of the fitted rows."""
    basis, varying = Basis.of(pca), pca.dimensions
    chance = chance_of_sharing(pca.count, varying)
    has_pattern = bool(basis.explained(range(min(pca.rank, 3))).sum(axis=0).max() > chance)
    several = np.count_nonzero(pca.levels.summed(pca.variances)) > 2
    readings = []
    for axis, scores in zip(axes, points.values.T, strict=True):
        correlations = basis.correlations([axis])[:, 0]
        is_shared = bool(basis.explained([axis]).sum() > chance) or _has_close_pair(
            dataset, pca, correlations
        )
        standing = "lesser" if has_pattern else "chance"
        if is_shared or (has_pattern and _is_distinct(basis, axis)):
            standing = "clear"
        # Many features bear out an axis that is beyond chance, so no search need be allowed for.
        tried = 1 if is_shared else varying
        least = max(LEAST_CORRELATION[standing], _chance_correlation(pca.count, tried))
        strong = np.flatnonzero(np.abs(correlations) >= least)
        strong = strong[np.argsort(-np.abs(correlations[strong]), kind="stable")]
        readings.append(
            AxisReading(
                axis,
                correlations,
                is_shared,
                strong[correlations[strong] > 0],
                strong[correlations[strong] < 0],
                _lone_feature(basis, axis) if several else None,
                _dominant(scores**2, 0.5) if pca.count >= 12 else None,
            )
        )
    return readings


def _has_close_pair(dataset: Dataset, pca: PCA, correlations: np.ndarray) -> bool:
    """Tell whether two of an axis's leading features go together beyond chance.

    One close pair among several features hardly raises an eigenvalue. Ranks are compared, because
    skewed features often correlate through a single row.
    """
    leading = [n for n in strongest(correlations, MOST_NAMED) if abs(correlations[n]) > 0.5]
    rows = even_sample(np.arange(len(dataset)))
    ranks = np.array([ranks_of(dataset.values[rows, feature]) for feature in leading])
    if len(leading) < 2 or not np.ptp(ranks, axis=1).all():
        return False
    # Allowing for three times the pairs that there are keeps false alarms near 1%.
    chance = _chance_correlation(len(rows), 3 * math.comb(max(pca.dimensions, 2), 2))
    pairs, places = np.corrcoef(ranks), np.array(leading)
    return bool((np.abs(pairs) > chance)[telling_pairs(pca, (places, places), pairs, chance)].any())


def _is_distinct(basis: Basis, axis: int) -> bool:
    """Tell whether a component has far more variance than the next."""
    shares = basis.shares
    return bool(axis + 1 < basis.pca.rank and shares[axis] >= DISTINCT * shares[axis + 1])


def _chance_correlation(rows: int, tried: int) -> float:
    """Return what the greatest of so many correlations could reach by chance.

    It is the usual bound on the greatest of that many normal values, through Fisher's transform.
    The exact limit would make the first picture wait for SciPy to load.
    """
    return float(np.tanh(np.sqrt(2 * np.log(20 * tried) / max(rows - 3, 0.1))))


def _lone_feature(basis: Basis, axis: int) -> int | None:
    """Return a feature of the column that makes nearly all of an axis, if any column does."""
    levels = basis.pca.levels
    owner = _dominant(levels.summed(basis.contributions([axis]))[:, 0], NEARLY_ALL)
    return None if owner is None else int(np.arange(len(basis.pca.mean))[levels.firsts()][owner])


def _dominant(parts: np.ndarray, share: float) -> int | None:
    """Return the place of a part that is more than this share of the whole, or None."""
    place = int(parts.argmax())
    return place if parts[place] > share * parts.sum() else None


def rise_together(dataset: Dataset, features: list[int]) -> bool:
    """Tell whether every two of these features are positively correlated."""
    rows = even_sample(np.arange(len(dataset)))
    values = dataset.values[rows[:, None], features].astype(float)
    values -= values.mean(axis=0)
    return bool((values.T @ values > 0).all())


@cached_with_owner(4)
def groups_apart(points: Coordinates, groups: Labels, side: int) -> tuple[int, int] | None:
    """Return the codes of the lowest and the highest group on one of the map's two axes.

    Return None unless the groups explain half of that axis's variance, beyond what chance gives.
    """
    known = np.array([name not in UNKNOWN for name in groups.names])[groups.codes]
    scores, codes = points.values[known, side], groups.codes[known]
    sizes = np.bincount(codes, minlength=len(groups.names))
    present = np.flatnonzero(sizes)
    if len(present) < 2 or len(scores) < 2 * len(present) + 2 or not np.ptp(scores):
        return None
    scores = scores - scores.mean()
    means = np.bincount(codes, scores, len(sizes))[present] / sizes[present]
    explained = sizes[present] @ means**2 / (scores @ scores)
    # Under shuffling it has a beta distribution; stay four of its deviations above its mean.
    by_chance = (len(present) - 1) / (len(scores) - 1)
    deviation = np.sqrt(2 * by_chance * (1 - by_chance) / (len(scores) + 1))
    if explained < max(0.5, by_chance + 4 * deviation):
        return None
    return int(present[means.argmin()]), int(present[means.argmax()])


def direction_of_time(colouring: Colouring, scores: np.ndarray) -> int:
    """Return 1 if the dates that colour the map rise along an axis, -1 if they fall, or else 0."""
    if not (colouring.shade and colouring.shade.calendar):
        return 0
    rows = even_sample(np.flatnonzero(colouring.shade.codes < SHADES))
    ranks = ranks_of(scores[rows])  # a trend need not be steady
    return _direction(colouring.shade.codes[rows].astype(float), ranks)


@cached_with_owner(4)
def direction_of_brightness(dataset: Dataset, points: Coordinates, side: int) -> int:
    """Return 1 if pictures grow brighter along one of the map's axes, -1 if darker, or else 0."""
    rows = even_sample(np.arange(len(dataset)))[:: 1 + dataset.values.shape[1] // 2000]
    return _direction(dataset.values[rows].mean(axis=1), points.values[rows, side])


def _direction(values: np.ndarray, scores: np.ndarray) -> int:
    """Return the sign of two measures' correlation if it is strong, and otherwise 0."""
    if len(values) < 10 or not (np.ptp(values) and np.ptp(scores)):
        return 0
    correlation = np.corrcoef(values, scores)[0, 1]
    return int(np.sign(correlation)) if abs(correlation) >= FOLLOWS else 0
