"""PERMANOVA with Euclidean distance, and the test of spreads that goes with it.

Both work from the groups' sums, so no matrix of distances is made. See docs/mathematics.md.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pcaviz.support.progress import blocks

BLOCK_VALUES = 1 << 19
BATCH_WORK = 30_000_000  # the additions for one batch of shuffles, between two checkpoints
TIE = 1e-11  # two shares that are closer than this differ only by rounding
ROUNDING = 1e-22  # a sum of squares is noise if it is under this part of the values' own squares


@dataclass(frozen=True, eq=False)
class Design:
    """The group of each row, and its stratum: the rows among which its group may be shuffled.

    Both are numbered from 0 without gaps, and the rows are in the order of their strata.
    """

    groups: np.ndarray
    strata: np.ndarray

    @classmethod
    def of(cls, groups: np.ndarray, strata: np.ndarray | None = None) -> "Design":
        """Return the design for codes that may have gaps. By default there is one stratum."""
        strata = np.zeros_like(groups) if strata is None else strata
        return cls(_renumbered(groups), _renumbered(strata))

    @cached_property
    def sizes(self) -> np.ndarray:
        """Return the number of rows in each group."""
        return np.bincount(self.groups)

    @cached_property
    def stratum_sizes(self) -> np.ndarray:
        return np.bincount(self.strata)

    @cached_property
    def counts(self) -> Any:
        """Return a sparse table of how many rows each group has in each stratum."""
        return _indicators(self.groups[None]) @ _indicators(self.strata[None]).T

    @cached_property
    def contrasts(self) -> np.ndarray:
        """Return a row of weights for each degree of freedom between the groups.

        Times the groups' sums about their strata's means, they give numbers whose squares add up
        to the sum of squares between groups. No shuffle changes them.
        """
        overlap = (self.counts / self.stratum_sizes) @ self.counts.T
        values, vectors = np.linalg.eigh(np.diag(self.sizes) - overlap.toarray())
        real = values > 1e-10 * self.sizes.max()
        return np.asarray(vectors.T[real] / np.sqrt(values[real])[:, None])

    @property
    def freedom(self) -> tuple[int, int]:
        """Return the degrees of freedom between the groups, and those that are left."""
        between = len(self.contrasts)
        return between, len(self.groups) - len(self.stratum_sizes) - between

    @cached_property
    def least_p(self) -> float:
        """Return the least p that any data could get, even from every possible shuffle."""
        from scipy.special import gammaln

        log_ways = gammaln(self.stratum_sizes + 1).sum() - gammaln(self.counts.data + 1).sum()
        # Groups with the same counts can swap their names, which always ties with the real ones.
        products = (self.counts @ self.counts.T).toarray()
        alike = (products == products.diagonal()) & (products == products.diagonal()[:, None])
        log_ties = np.log(np.tril(alike).sum(axis=1)).sum()
        return round(math.exp(log_ties - log_ways), 12)

    def shuffles(self, count: int, batch: int) -> Iterator[np.ndarray]:
        """Yield seeded shuffles of the groups within the strata, as the rows of batches."""
        random = np.random.default_rng(0)
        for part in blocks(count, batch):
            shape = part.stop - part.start, len(self.groups)
            if len(self.stratum_sizes) == 1:
                yield random.permuted(np.broadcast_to(self.groups, shape), axis=1)
            else:
                yield self.groups[np.argsort(self.strata + random.random(shape), kind="stable")]


@dataclass(frozen=True, eq=False)
class Outcome:
    """What one permutation test found."""

    share: float  # of the variance that the groups explain
    f: float  # it is infinite if nothing varies within the groups
    p: float
    shuffled: np.ndarray  # the share that each shuffle explains
    as_large: np.ndarray  # a mask of the shuffles whose F is at least the real one


class Spreads(NamedTuple):
    """The test of whether rows lie further from their centroid in some groups than in others."""

    distances: np.ndarray  # of each row from its group's centroid
    plain: Outcome
    adjusted: Outcome  # allows for a small group's centroid lying closer to its own rows
    # The share that groups with these spreads would explain on average, if they had one centre.
    share_expected: float


class _Squares:
    """Splits the sum of squares of some values, for the real groups or for shuffled ones."""

    def __init__(self, values: np.ndarray, design: Design) -> None:
        self.values, self.design = values, design
        self.offsets = design.counts @ means_by(values, design.strata)
        self.total = float(_squared_distances(values, np.zeros_like(design.strata)).sum())
        self.in_strata = float(_squared_distances(values, design.strata).sum())
        self.varies = self.in_strata > 0

    def parts(self, indicators: Any) -> np.ndarray:
        """Return the part of the variation within strata that each of some groupings explains."""
        sums = (indicators @ self.values).reshape(-1, *self.offsets.shape)
        if not self.varies:
            return np.zeros(len(sums))
        contrasts = self.design.contrasts @ (sums - self.offsets)
        return np.asarray(np.einsum("ijk,ijk->i", contrasts, contrasts) / self.in_strata)

    def outcome(self, shuffled: np.ndarray) -> Outcome:
        """Judge the real groups against the parts that shuffles explain. F rises with the part."""
        part = float(self.parts(_indicators(self.design.groups[None]))[0])
        between, left = self.design.freedom
        f = part / (1 - part) * left / between if part < 1 - TIE else math.inf
        as_large = shuffled >= part - TIE
        # The real groups count as one more shuffle, so p is never 0.
        p = max((int(as_large.sum()) + 1) / (len(shuffled) + 1), self.design.least_p)
        scale = self.in_strata / self.total if self.varies else 0
        return Outcome(min(part, 1) * scale, f, p, shuffled * scale, as_large)


def permanova(values: np.ndarray, design: Design, shuffles: int) -> Outcome:
    """Test whether the groups of rows differ, by so many shuffles."""
    squares = _Squares(values, design)
    return squares.outcome(_shuffled_parts([squares], shuffles)[0])


def permanova_with_spreads(
    values: np.ndarray, design: Design, shuffles: int
) -> tuple[Outcome, Spreads | None]:
    """Test the groups and their spreads, by the same shuffles.

    Two rows are always equally far from their centroid, so groups of two give no test of spreads.
    """
    groups, sizes = design.groups, design.sizes
    if sizes.max() < 3:
        return permanova(values, design, shuffles), None
    squares, distances = _Squares(values, design), np.sqrt(_squared_distances(values, groups))
    plain = distances[:, None]
    adjusted = plain * np.sqrt(sizes / (sizes - 1))[groups, None]
    # As in vegan's permutest, what is shuffled is each distance less the mean of its group's.
    residuals = [_Squares(own - means_by(own, groups)[groups], design) for own in (plain, adjusted)]
    parts = _shuffled_parts([squares, *residuals], shuffles)
    variances = np.bincount(groups, distances**2) / (sizes - 1)
    expected = float(variances @ (1 - sizes / len(groups)))
    return squares.outcome(parts[0]), Spreads(
        distances,
        _Squares(plain, design).outcome(parts[1]),
        _Squares(adjusted, design).outcome(parts[2]),
        expected / squares.total if squares.varies else 0,
    )


def holm(p: Sequence[float]) -> np.ndarray:
    """Return p-values that are adjusted for their number, by Holm's method."""
    order, adjusted = np.argsort(p), np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(np.sort(p) * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)


def means_by(values: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Return the mean of the rows that have each code. The codes run from 0 without gaps."""
    return np.asarray(_indicators(codes[None]) @ values / np.bincount(codes)[:, None])


def _squared_distances(values: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Return each row's squared distance from the mean of the rows that have its code.

    A distance that is only the rounding of that mean becomes 0.
    """
    means, found = means_by(values, codes), np.empty(len(values))
    for part in blocks(len(values), max(1, BLOCK_VALUES // values.shape[1])):
        gaps = values[part] - means[codes[part]]
        found[part] = np.einsum("ij,ij->i", gaps, gaps)
    return np.where(found > ROUNDING * np.einsum("ij,ij->i", means, means)[codes], found, 0)


def _shuffled_parts(tables: list[_Squares], count: int) -> np.ndarray:
    """Return a row for each table, with the part that each of the same shuffles explains."""
    first = tables[0]
    most = min(
        BATCH_WORK // first.values.size,
        BLOCK_VALUES // max(len(first.values), first.offsets.size),
    )
    batches = map(_indicators, first.design.shuffles(count, max(most, 1)))
    return np.hstack([[table.parts(batch) for table in tables] for batch in batches])


def _indicators(groupings: np.ndarray) -> Any:
    """Return the sparse matrix that sums rows by their codes, for each row of codes in turn."""
    from scipy.sparse import csc_array

    (count, length), codes = groupings.shape, int(groupings[0].max()) + 1
    lines = (groupings.T + codes * np.arange(count)).ravel()
    starts = count * np.arange(length + 1)
    return csc_array((np.ones(len(lines)), lines, starts), (count * codes, length))


def _renumbered(codes: np.ndarray) -> np.ndarray:
    """Return codes in the same order, from 0 and without gaps."""
    return np.asarray(np.cumsum(np.bincount(codes) > 0)[codes] - 1)
