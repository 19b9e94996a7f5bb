"""Outliers: T² against Q, and the features that make one row odd."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.control_limits import Limits
from pcaviz.core.outliers import contributions
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.model.analysis.colouring import by_label
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.analysis.measures import oddness
from pcaviz.model.analysis.row_limits import fitted_limits, new_limits
from pcaviz.model.data.all_rows import FITTED, AllRows
from pcaviz.model.results.fit import fit_result
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.settings import clamped


@dataclass(frozen=True, eq=False)
class Oddness:
    """The T² and Q of all the rows, with their 95% limits."""

    points: Coordinates  # each row's T² and Q
    limits: Limits  # for the fitted rows
    new_limits: Limits | None  # for the rows that are left out or new, if there are any
    excess: np.ndarray  # each row's larger measure, in units of its limit
    beyond: np.ndarray  # the places of the rows that pass a limit


@dataclass(frozen=True, eq=False, kw_only=True)
class OutliersResult(ScatterResult):
    ROW_PANE = "outliers"
    SHOWS_SIGNS = False

    oddness: Oddness
    examined: int  # the row whose parts are drawn, by its place among all the rows
    parts: np.ndarray  # a row for each feature: its part in that row's T², and in its Q

    @property
    def slider(self) -> Slider | None:
        return self.k_slider(1)

    @property
    def least_lines(self) -> int:
        return 2

    @property
    def fitted_beyond(self) -> np.ndarray:
        """Return the places of the fitted rows that pass a limit."""
        return self.oddness.beyond[self.oddness.beyond < len(self.dataset)]

    @property
    def shows_outlier_limits(self) -> bool:
        return True


def results(state: State) -> Iterator[OutliersResult]:
    """Yield every row's T² and Q, and the features' parts in those of one row.

    That row is the one furthest beyond its limits, among the selected rows if there are any.
    """
    fitted = fit_result(state)
    rows, pca, k = fitted.all_rows, fitted.pca, clamped(state.data.k, 1, fitted.pca.rank)
    measured = _oddness(rows, state.data.preparation, pca, k)
    colouring = by_label(state.data, fitted.dataset)
    shown = ScatterResult(**vars(fitted), points=measured.points, colouring=colouring).shown
    excess = measured.excess if shown is None else np.where(shown, measured.excess, -1)
    selected = fitted.selected_places
    examined = int(selected[excess[selected].argmax()] if len(selected) else excess.argmax())
    _, part, row = rows.locate(examined)
    yield OutliersResult(
        **vars(replace(fitted, k=k)),
        points=measured.points,
        colouring=colouring,
        oddness=measured,
        examined=examined,
        parts=contributions(part.values[row], pca, k),
    )


@cached_with_owner(4)
def _oddness(rows: AllRows, preparation: Preparation, pca: PCA, k: int) -> Oddness:
    """Measure every row's T² and Q against the limits for its kind: fitted, or not fitted."""
    values, dataset = oddness(rows, pca, k), rows.parts[FITTED]
    limits, for_new_rows = fitted_limits(dataset, pca, k), None
    excess = _excess(values, limits)
    if len(rows) > len(dataset):
        for_new_rows = new_limits(dataset, preparation, pca, k)
        excess[len(dataset) :] = _excess(values[len(dataset) :], for_new_rows)
    beyond = np.flatnonzero(excess > 1)
    return Oddness(Coordinates.of(values), limits, for_new_rows, excess, beyond)


def _excess(values: np.ndarray, limits: Limits) -> np.ndarray:
    """Return the larger of each row's T² and Q, as a multiple of its limit."""
    t2, q = values.T
    return np.maximum(t2 / (limits.t2 or np.inf), q / (limits.q or np.inf))
