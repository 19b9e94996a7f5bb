"""The levels of categories as 0-or-1 features, and their weights beside the measurements.

The weights are those of factor analysis of mixed data (FAMD). See docs/mathematics.md.
"""

import sys
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np


def level_name(category: str, level: str) -> str:
    """Return the name of a level as a feature, such as "plan: gold"."""
    return f"{category}: {level}"


class Category(NamedTuple):
    """A column whose rows each have one of a few levels."""

    name: str
    levels: tuple[str, ...]


@dataclass(frozen=True)
class Levels:
    """Says which features are levels of which category. They come after all the measurements.

    A feature's "owner" is the place of its column among the fitted columns.
    """

    start: int = sys.maxsize  # the place of the first level
    categories: tuple[Category, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.categories)

    def __contains__(self, place: int) -> bool:
        """Tell whether the feature at a place is a level."""
        return bool(place >= self.start)

    @cached_property
    def pairs(self) -> list[tuple[str, str]]:
        """Return each level as its category's name and its own."""
        return [(own.name, level) for own in self.categories for level in own.levels]

    @property
    def names(self) -> list[str]:
        """Return each level's name as a feature."""
        return [level_name(*pair) for pair in self.pairs]

    @cached_property
    def spans(self) -> list[slice]:
        """Return the places that each category's levels take up."""
        ends = accumulate((len(own.levels) for own in self.categories), initial=self.start)
        return [slice(first, last) for first, last in pairwise(ends)]

    def owners(self, width: int) -> np.ndarray:
        """Return the owner of each of so many features."""
        owners = np.arange(width)
        for number, span in enumerate(self.spans):
            owners[span] = self.start + number
        return owners

    def column_count(self, width: int) -> int:
        """Return how many columns so many features come from."""
        return self.start + len(self.categories) if self else width

    def column_names(self, features: list[str]) -> list[str]:
        """Return the names of the columns that these features come from."""
        return [*features[: self.start], *(own.name for own in self.categories)]

    def firsts(self) -> np.ndarray | slice:
        """Return an index that takes one feature for each column: of a category, its first."""
        starts = [span.start for span in self.spans]
        return np.array([*range(self.start), *starts]) if self else slice(None)

    def dimensions(self, varying: np.ndarray) -> int:
        """Return how many components the features in a mask can give.

        A category's levels add up to 1, and so give one fewer than their number.
        """
        return int(varying.sum()) - sum(bool(varying[span].any()) for span in self.spans)

    def summed(self, values: np.ndarray) -> np.ndarray:
        """Add up the rows of an array that are levels of one category."""
        if not self:
            return values
        sums = [values[span].sum(axis=0) for span in self.spans]
        return np.concatenate([values[: self.start], sums])

    def take(self, places: np.ndarray) -> "Levels":
        """Return the levels among the features at these places. Any levels must come last."""
        kept = []
        for own, span in zip(self.categories, self.spans, strict=True):
            inside = places[(span.start <= places) & (places < span.stop)] - span.start
            if len(inside):
                kept.append(Category(own.name, tuple(own.levels[n] for n in inside.tolist())))
        return Levels(int((places < self.start).sum()), tuple(kept)) if kept else NO_LEVELS

    def weighted(
        self, scales: np.ndarray, variances: np.ndarray, means: np.ndarray, correction: float = 1
    ) -> np.ndarray:
        """Return what each feature is divided by: its entry in `scales`, unless it is a level.

        A level is divided by the root of its share, which is its mean. Each dimension of its
        category then has the variance of the average scaled measurement, or 1 if there is none.
        `correction` is n over the divisor of the variances. The features lie along the last axis.
        """
        if not self:
            return scales
        measured, levels = np.s_[..., : self.start], np.s_[..., self.start :]
        scaled = variances[measured] / scales[measured] ** 2
        total, count = scaled.sum(-1, keepdims=True), (scaled > 0).sum(-1, keepdims=True)
        average = np.where(count, total / np.maximum(count, 1), 1)
        shares = np.where((variances[levels] > 0) & (means[levels] > 0), means[levels], 1)
        return np.concatenate([scales[measured], np.sqrt(shares * correction / average)], axis=-1)


NO_LEVELS = Levels()
