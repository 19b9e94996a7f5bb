"""Weighted points, and the two moves of K-means on them. Photos and tables share them."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from pcaviz.core import ties
from pcaviz.support.progress import blocks

BLOCK_DISTANCES = 1 << 17  # a block of distances this size stays in the processor's cache
NARROW = 4  # points with at most so many columns are summed one column at a time
FEW_CENTRES = 48  # up to so many, `_first_marked` is quicker than `argmin`


class Points:
    """Points laid out so that one matrix product compares them with every centre."""

    def __init__(
        self,
        values: np.ndarray,
        weights: np.ndarray | None = None,
        dtype: type = np.float64,
        mapping: Callable[[np.ndarray], np.ndarray] | None = None,
    ) -> None:
        """Copy the values, through any `mapping`.

        That takes some rows at a time, which spares a second whole copy.
        """
        # The trailing 1 picks up each centre's squared length: see `terms`.
        self.lifted: np.ndarray = np.empty((len(values), values.shape[1] + 1), dtype)
        self.lifted[:, -1] = 1
        self.values = self.lifted[:, :-1]
        if mapping:
            for rows in self._blocks():
                self.values[rows] = mapping(values[rows])
        else:
            self.values[:] = values
        self.weights = np.ones(len(values)) if weights is None else weights.astype(np.float64)
        # Few long columns, as colours have, are summed fastest one at a time.
        narrow = values.shape[1] <= NARROW
        self.weighted = np.multiply(self.values.T, self.weights, order="C") if narrow else ()

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def lengths(self) -> np.ndarray:
        """Return each point's squared distance from the origin."""
        return np.einsum("ij,ij->i", self.values, self.values)

    @property
    def exact(self) -> "Points":
        """Return the points that these stand in for, which are usually themselves."""
        return self

    @cached_property
    def lifted_by_weight(self) -> np.ndarray:
        """Return rows that sum, over a cluster, to its weighted sum and then its weight."""
        if (self.weights == 1).all():
            return self.lifted
        return self.lifted * self.weights[:, None].astype(self.lifted.dtype)

    def nearest(self, centres: np.ndarray) -> np.ndarray:
        """Return the index of each point's nearest centre.

        Several sets of centres get a row of indices each.
        """
        if self.values.dtype != np.float64:
            return self._nearest_as_rounded(centres)
        sets = centres.reshape(-1, *centres.shape[-2:])
        flat = sets.reshape(-1, sets.shape[-1])
        terms = self.terms(flat).T
        rounding, reach = ties.rounding(flat.shape[1], np.float64), terms[:, -1].max()
        labels = np.empty((len(sets), len(self)), np.intp)
        for rows in blocks(len(self), max(64, BLOCK_DISTANCES // len(flat))):
            scores = (terms @ self.lifted[rows].T).reshape(*sets.shape[:2], -1)
            lengths = self.lengths[rows]
            bars = ties.doubtful_up_to(scores.min(axis=1), lengths, rounding * (lengths + reach))
            near = scores <= bars[:, None]
            if np.count_nonzero(near) == bars.size:
                labels[:, rows] = _first_marked(near)
                continue
            labels[:, rows] = _first_marked(near.copy())
            doubtful = near.sum(axis=1, dtype=np.uint16) > 1
            for n in np.flatnonzero(doubtful.any(axis=1)):
                centre, point = np.nonzero(near[n] & doubtful[n])
                asked, winners = ties.first_nearest(self.values[rows], sets[n], (point, centre))
                labels[n, rows.start + asked] = winners
        return labels.reshape(*centres.shape[:-2], len(self))

    def _nearest_as_rounded(self, centres: np.ndarray) -> np.ndarray:
        """Return the index of each point's nearest centre, with no allowance for rounding.

        It is for colours, which float32 compares exactly as long as they are whole bytes.
        """
        terms, labels = self.terms(centres), np.empty(len(self), np.intp)
        for rows in blocks(len(self), max(64, BLOCK_DISTANCES // len(centres))):
            if len(centres) > FEW_CENTRES:
                (self.lifted[rows] @ terms).argmin(axis=1, out=labels[rows])
            else:
                scores = terms.T @ self.lifted[rows].T
                labels[rows] = _first_marked(scores == scores.min(axis=0))
        return labels

    def part(self, which: np.ndarray) -> "Points":
        """Return the points at these indices, with their weights."""
        values = self.lifted.take(which, axis=0)[:, :-1]
        return Points(values, self.weights[which], self.values.dtype.type)

    def terms(self, centres: np.ndarray) -> np.ndarray:
        """Return the matrix that, multiplied by `lifted`, gives |c|² - 2x.c for each centre c.

        That is |x - c|² without |x|², which is the same for every centre.
        """
        terms = np.empty((len(centres), self.lifted.shape[1]), self.lifted.dtype)
        np.multiply(centres, -2, out=terms[:, :-1])
        terms[:, -1] = np.einsum("ij,ij->i", centres, centres)
        return terms.T

    def sizes(self, labels: np.ndarray, k: int) -> np.ndarray:
        """Return the total weight in each of k clusters."""
        return np.bincount(labels, self.weights, k)

    def sums(self, labels: np.ndarray, k: int) -> np.ndarray:
        """Return the weighted sum of the points in each of k clusters."""
        if len(self.weighted):
            return np.stack([np.bincount(labels, column, k) for column in self.weighted], axis=1)
        sums = np.zeros((k, self.values.shape[1]))
        for rows in self._blocks():
            members = np.equal.outer(range(k), labels[rows]) * self.weights[rows]
            sums += members @ self.values[rows]
        return sums

    def means(self, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
        """Return each cluster's weighted mean. An empty cluster keeps its centre."""
        return means_of(self.sums(labels, len(centres)), self.sizes(labels, len(centres)), centres)

    def distances(self, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
        """Return each point's squared distance from its own centre."""
        lifted = np.ones((len(centres), self.lifted.shape[1]))
        distances = np.empty(len(self))
        lifted[:, :-1] = centres  # whole rows are subtracted far faster than parts of rows
        lifted = lifted.astype(self.lifted.dtype)
        for rows in self._blocks():
            gaps = lifted.take(labels[rows], axis=0)
            gaps -= self.lifted[rows]
            distances[rows] = np.square(gaps, out=gaps) @ np.ones_like(lifted[0])
        return distances

    def cost(self, labels: np.ndarray, centres: np.ndarray) -> float:
        """Return the weighted mean squared distance of a point from its centre."""
        return float((self.distances(labels, centres) * self.weights).sum() / self.weights.sum())

    def _blocks(self) -> Iterator[slice]:
        return blocks(len(self), max(64, BLOCK_DISTANCES // self.values.shape[1]))


class _RoughPoints(Points):
    """A stand-in for some points whose products are in float32, and so are about twice as quick."""

    def __init__(self, points: Points) -> None:
        super().__init__(points.values, points.weights, np.float32)
        self._exact = points
        self.values = points.values  # so that a centre that starts at a point is exactly there

    @property
    def exact(self) -> Points:
        return self._exact

    @cached_property
    def lengths(self) -> np.ndarray:
        return self._exact.lengths.astype(np.float32)

    def nearest(self, centres: np.ndarray) -> np.ndarray:
        """Return each point's nearest centre, or the first of those that rounding cannot rank."""
        terms = self.terms(centres.reshape(-1, centres.shape[-1])).T
        slack = 1e-6 * (self.lengths + self.lengths.mean())
        labels = np.empty((*centres.shape[:-2], len(self)), np.uint8)
        for rows in blocks(len(self), max(64, BLOCK_DISTANCES // len(terms))):
            scores = (terms @ self.lifted[rows].T).reshape(*centres.shape[:-1], -1)
            bars = scores.min(axis=-2, keepdims=True) + slack[rows]
            labels[..., rows] = _first_marked(scores <= bars)
        return labels


def roughened(points: Points, cost: float) -> Points:
    """Return a quicker stand-in, or the points if float32 cannot resolve clusters of this cost."""
    resolves = 1e-20 < cost < 1e20 and cost > 1e-3 * points.lengths.mean()
    return _RoughPoints(points) if resolves else points


def _first_marked(marked: np.ndarray) -> np.ndarray:
    """Return the first true row in each column of a mask, which is overwritten.

    It is a quicker `argmax` for a few long rows.
    """
    countdown = np.arange(marked.shape[-2], dtype=np.uint8)[::-1, None]
    numbers = marked.view(np.uint8)
    return countdown[0] - np.multiply(numbers, countdown, out=numbers).max(axis=-2)


def means_of(sums: np.ndarray, sizes: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return each cluster's mean, from its sum and size. An empty cluster keeps its centre."""
    sizes = sizes[..., None]
    return np.divide(sums, sizes, out=centres.astype(np.float64), where=sizes > 0)
