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
from pcaviz.model.analysis.row_limits import fitted_limits, limit_text, new_limits
from pcaviz.model.data.all_rows import FITTED, PROJECTED, AllRows
from pcaviz.model.results.base import Readouts
from pcaviz.model.results.fit import fit_result
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.settings import clamped
from pcaviz.text.wording import counted, fixed, ntr, number, tr


@dataclass(frozen=True, eq=False)
class Oddness:
    points: Coordinates
    limits: Limits  # for the fitted rows
    new_limits: Limits | None  # for the rows that are left out or new, if there are any
    excess: np.ndarray  # each row's larger measure, in units of its limit
    beyond: np.ndarray  # the places of the rows that pass a limit


@dataclass(frozen=True, eq=False, kw_only=True)
class OutliersResult(ScatterResult):
    oddness: Oddness
    examined: int  # a place among all the rows
    parts: np.ndarray  # each feature's, of that row's T² and Q

    @property
    def slider(self) -> Slider | None:
        return self.k_slider(1)

    @property
    def least_lines(self) -> int:
        return 2

    @property
    def fitted_beyond(self) -> np.ndarray:
        return self.oddness.beyond[self.oddness.beyond < len(self.dataset)]


def results(state: State) -> Iterator[OutliersResult]:
    fitted = fit_result(state)
    rows, pca, k = fitted.all_rows, fitted.pca, clamped(state.data.k, 1, fitted.pca.rank)
    odd, chosen = _oddness(rows, state.data.preparation, pca, k), fitted.selected_places
    colouring = by_label(state.data, fitted.dataset)
    shown = ScatterResult(**vars(fitted), points=odd.points, colouring=colouring).shown
    excess = odd.excess if shown is None else np.where(shown, odd.excess, -1)
    examined = int(chosen[excess[chosen].argmax()] if len(chosen) else excess.argmax())
    _, part, row = rows.locate(examined)
    result = OutliersResult(
        **vars(replace(fitted, k=k)),
        points=odd.points,
        colouring=colouring,
        oddness=odd,
        examined=examined,
        parts=contributions(part.values[row], pca, k),
    )
    yield _described(result)


@cached_with_owner(4)
def _oddness(rows: AllRows, preparation: Preparation, pca: PCA, k: int) -> Oddness:
    values, dataset = oddness(rows, pca, k), rows.parts[FITTED]
    limits, for_new_rows = fitted_limits(dataset, pca, k), None
    excess = _excess(values, limits)
    if len(rows) > len(dataset):
        for_new_rows = new_limits(dataset, preparation, pca, k)
        excess[len(dataset) :] = _excess(values[len(dataset) :], for_new_rows)
    beyond = np.flatnonzero(excess > 1)
    return Oddness(Coordinates.of(values), limits, for_new_rows, excess, beyond)


def _excess(values: np.ndarray, limits: Limits) -> np.ndarray:
    t2, q = values.T
    return np.maximum(t2 / (limits.t2 or np.inf), q / (limits.q or np.inf))


def _described(result: OutliersResult) -> OutliersResult:
    odd, rows, count = result.oddness, result.all_rows, len(result.fitted_beyond)
    said = [
        ntr(
            "With {components}, {n} of {rows} is beyond a 95% limit.",
            "With {components}, {n} of {rows} are beyond a 95% limit.",
            count,
            components=counted(result.k, "component"),
            rows=counted(len(result.dataset), "row"),
        )
    ]
    if span := rows.spans.get(PROJECTED):
        new = int((odd.beyond >= span.start).sum())
        said.append(
            ntr(
                "Of the new rows, {n} is beyond a solid line.",
                "Of the new rows, {n} are beyond a solid line.",
                new,
            )
        )
    if odd.limits.t2 is None:
        said.append(tr("With this many components, all fitted rows have the same T² and no Q."))
    elif odd.limits.q is None:
        said.append(tr("Q has no limit, since all the components leave nothing out."))
    else:
        said.append(tr("A high T² is an extreme of the usual pattern, and a high Q breaks it."))
    return replace(result, sentence=" ".join(said), readouts=_readouts(result))


def _readouts(result: OutliersResult) -> Readouts:
    odd = result.oddness
    readouts = {
        "t2_limit": (tr("T² limit"), limit_text(odd.limits.t2)),
        "q_limit": (tr("Q limit"), limit_text(odd.limits.q)),
    }
    if odd.new_limits:
        readouts["t2_limit_new"] = (tr("T² limit, not fitted"), limit_text(odd.new_limits.t2))
        readouts["q_limit_new"] = (tr("Q limit, not fitted"), limit_text(odd.new_limits.q))
    t2, q = odd.points.values[result.examined]
    name = result.all_rows.short_name_of(result.examined, 14)
    return readouts | {
        "beyond": (tr("Beyond a limit"), fixed(len(result.fitted_beyond))),
        "t2": (tr("T² of {row}", row=name), number(t2, 5)),
        "q": (tr("Q of {row}", row=name), number(q, 5)),
    }
