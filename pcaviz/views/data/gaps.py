"""Where the gaps are in the rows that were chosen, for Prepare to show."""

from dataclasses import dataclass

import numpy as np

from pcaviz.io.table import Table
from pcaviz.model.data.dataset import Dataset, extract
from pcaviz.model.data.rows_used import rows_lost_to_gaps
from pcaviz.model.data.setup import Subset, TableSetup
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint

QUICK_VALUES = 200_000
MOST_RUNS = 200


@dataclass(frozen=True, eq=False)
class Runs:
    """The rows in equal runs, few enough to draw, with how much each lacks of each feature."""

    starts: np.ndarray  # the number of each run's first row in the table
    length: int
    shares: np.ndarray  # a row for each run

    @classmethod
    def of(cls, rows: np.ndarray, missing: np.ndarray) -> "Runs":
        """Sum up a mask of the missing cells in the rows with these numbers."""
        length = 1 + int(rows[-1] - rows[0]) // MOST_RUNS
        runs, firsts, sizes = np.unique(
            (rows - rows[0]) // length, return_index=True, return_counts=True
        )
        shares = np.add.reduceat(missing, firsts, dtype=int) / sizes[:, None]
        return cls(rows[0] + length * runs, length, shares)


@dataclass(frozen=True, eq=False)
class Gaps:
    """The fitted rows and any that were left out for their gaps, in the order of the table.

    A category has one column here, which is that of its first level.
    """

    rows: np.ndarray  # their numbers in the table
    values: np.ndarray  # before any transform, with the estimates if there are any
    missing: np.ndarray  # a mask of the cells that the table has no value for
    by_feature: np.ndarray  # how many of those each feature has
    incomplete: np.ndarray  # a mask of the rows that have any
    runs: Runs

    @property
    def count(self) -> int:
        return int(self.by_feature.sum())


def asks_for_gaps(state: State) -> bool:
    """Tell whether the figure is to show the gaps, if there are any, in place of the scaling."""
    return state.mode == "prepare" and state.data_view.show == "gaps"


def rows_drawn(state: State) -> np.ndarray:
    """Return the rows that Prepare draws although they are not fitted."""
    return _lost_rows(state.data) if asks_for_gaps(state) else np.arange(0)


def _lost_rows(data: TableSetup) -> np.ndarray:
    """Return the rows that are left out for their gaps, less any that the user has deleted."""
    return np.setdiff1d(rows_lost_to_gaps(data), list(data.subset.edits.deleted), True)


def gaps_of(data: TableSetup, dataset: Dataset) -> Gaps | None:
    """Return the gaps behind a fit, or None if there are none."""
    return _gaps(data.table, data.subset, dataset.given)


@cached_with_owner(1)
def _gaps(table: Table, subset: Subset, given: Dataset) -> Gaps | None:
    if given.values.size > QUICK_VALUES:
        checkpoint()
    rows, values, missing = given.rows, given.values, given.estimated
    if missing is None:
        lost = extract(table, subset, _lost_rows(TableSetup(table, subset)), given.columns)
        order = np.argsort(np.append(rows, lost.rows))
        rows, values = np.append(rows, lost.rows)[order], np.vstack([values, lost.values])[order]
        missing = ~np.isfinite(values)
    columns = given.levels.firsts()  # a blank category is one gap, however many levels it has
    values, missing = values[:, columns], missing[:, columns]
    by_feature, incomplete = missing.sum(axis=0), np.asarray(missing.any(axis=1))
    gaps = Gaps(rows, values, missing, by_feature, incomplete, Runs.of(rows, missing))
    return gaps if gaps.count else None
