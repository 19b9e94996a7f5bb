"""Tests whether groups differ: all of them together, in their spreads, and pair by pair."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.core.permanova import Design, Outcome, Spreads, holm, permanova, permanova_with_spreads
from pcaviz.model.analysis.compared_rows import ComparedRows, column_to_test, rows_to_compare
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import Phrase

LEVEL = 0.05  # a p under this counts as a difference
FEW_ROWS = 100
SHUFFLES, SHUFFLES_OF_FEW_ROWS = 999, 9999
ROUGH_SHUFFLES = (9, 99)
SLOW_VALUES = 200_000  # more values than this get rough results first
MOST_PAIRED = 10  # with more groups, 999 shuffles could give no adjusted p under LEVEL
BEYOND_SPREADS = 20  # so many times the share that spreads give on average is not due to them


class Pair(NamedTuple):
    """The test of two groups, on their own rows."""

    groups: tuple[int, int]
    outcome: Outcome
    adjusted_p: float
    least_p: float  # the least adjusted p that so few rows allow


@dataclass(frozen=True, eq=False)
class GroupTest:
    """What the test has found so far."""

    rows: ComparedRows
    outcome: Outcome
    spreads: Spreads | None
    pairs: list[Pair] | None = None  # None until they are tested; empty for two groups, or many

    @property
    def shuffles(self) -> int:
        """Return how many shuffles have been made."""
        return len(self.outcome.shuffled)

    @property
    def is_rough(self) -> bool:
        """Tell whether there are shuffles still to come."""
        return self.shuffles < shuffles_for(self.rows)

    @property
    def spreads_may_differ(self) -> bool:
        """Tell whether either test of the spreads finds a difference."""
        return bool(self.spreads and min(self.spreads.plain.p, self.spreads.adjusted.p) < LEVEL)

    @property
    def is_beyond_spreads(self) -> bool:
        """Tell whether the groups explain far more than their spreads alone could."""
        return bool(
            self.spreads and self.outcome.share > BEYOND_SPREADS * self.spreads.share_expected
        )


def shuffles_for(rows: ComparedRows) -> int:
    """Return how many shuffles the finished test has."""
    return SHUFFLES_OF_FEW_ROWS if len(rows.values) <= FEW_ROWS else SHUFFLES


def sharpening_tests(rows: ComparedRows) -> Iterator[GroupTest]:
    """Yield the finished test. On large data, rough ones come first, and the pairs last."""
    if rows.values.size > SLOW_VALUES:
        for shuffles in (*ROUGH_SHUFFLES, shuffles_for(rows)):
            yield GroupTest(rows, *_of_all_groups(rows, shuffles))
    yield finished_test(rows)


def finished_test(rows: ComparedRows) -> GroupTest:
    return GroupTest(rows, *_of_all_groups(rows, shuffles_for(rows)), _of_pairs(rows))


def reported_test(state: State, dataset: Dataset, pca: PCA) -> GroupTest | Phrase | None:
    """Return the test for Results and the exports, or why it cannot be made.

    It is None, and costs nothing, unless the user has asked for one.
    """
    if dataset.matrix or not asks_for_test(state):
        return None
    rows = rows_to_compare(state, dataset, pca, column_to_test(state))
    return finished_test(rows) if isinstance(rows, ComparedRows) else rows


def asks_for_test(state: State) -> bool:
    """Tell whether the test is on show, or the user has chosen to report it."""
    settings = state.overview
    if (state.view, settings.mode) == ("overview", "test"):
        return True
    return settings.report_test and settings.test == column_to_test(state)


@cached_with_owner(len(ROUGH_SHUFFLES) + 1)
def _of_all_groups(rows: ComparedRows, shuffles: int) -> tuple[Outcome, Spreads | None]:
    checkpoint()
    return permanova_with_spreads(rows.values, rows.design, shuffles)


@cached_with_owner(1)
def _of_pairs(rows: ComparedRows) -> list[Pair]:
    """Test each pair of groups. With subjects, a pair that shares fewer than two is passed over."""
    if not 2 < len(rows.names) <= MOST_PAIRED:
        return []
    tested, outcomes, least = [], [], []
    for pair in combinations(range(len(rows.names)), 2):
        checkpoint()
        own = np.isin(rows.design.groups, pair)
        design = Design.of(rows.design.groups[own], rows.design.strata[own])
        if min(design.freedom) > 0:
            tested.append(pair)
            outcomes.append(permanova(rows.values[own], design, shuffles_for(rows)))
            least.append(design.least_p)
    adjusted = holm([outcome.p for outcome in outcomes]).tolist()
    return list(map(Pair, tested, outcomes, adjusted, holm(least).tolist()))
