"""Outliers: T² against Q, and the features that make one row odd."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.outliers import contributions, q_limit, t2_limit
from pcaviz.core.pca import PCA
from pcaviz.core.settings import clamped
from pcaviz.core.wording import counted, fixed, ntr, number, tr
from pcaviz.model.analysis.colouring import by_label
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.analysis.measures import oddness
from pcaviz.model.data.all_rows import PROJECTED, AllRows
from pcaviz.model.state.state import State
from pcaviz.model.views.fit import fit_result
from pcaviz.model.views.scatter import ScatterResult
from pcaviz.model.views.slider import Slider


@dataclass(frozen=True, eq=False)
class Oddness:
    points: Coordinates
    limits: tuple[float | None, float | None]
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
    odd, chosen = _oddness(rows, pca, k), fitted.selected_places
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
def _oddness(rows: AllRows, pca: PCA, k: int) -> Oddness:
    values, limits = oddness(rows, pca, k), (t2_limit(pca, k), q_limit(pca, k))
    excess = np.maximum(
        *(column / (limit or np.inf) for column, limit in zip(values.T, limits, strict=True))
    )
    return Oddness(Coordinates.of(values), limits, excess, np.flatnonzero(excess > 1))


def why_no_q_limit(pca: PCA, k: int) -> str:
    if k >= pca.rank:
        return tr("Q has no limit, since all the components leave nothing out.")
    return tr("Q has no limit here: the other eigenvalues are too uneven for its formula.")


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
        said.append(ntr("Of the new rows, {n} is.", "Of the new rows, {n} are.", new))
    if odd.limits[1] is None:
        said.append(why_no_q_limit(result.pca, result.k))
    else:
        said.append(tr("A high T² is an extreme of the usual pattern, and a high Q breaks it."))
    t2, q = odd.points.values[result.examined]
    t2_at, q_at = ("–" if limit is None else number(limit, 5) for limit in odd.limits)
    readouts = {
        "t2_limit": (tr("T² limit"), t2_at),
        "q_limit": (tr("Q limit"), q_at),
        "beyond": (tr("Beyond a limit"), fixed(count)),
        "t2": (
            tr("T² of {row}", row=(name := rows.short_name_of(result.examined, 14))),
            number(t2, 5),
        ),
        "q": (tr("Q of {row}", row=name), number(q, 5)),
    }
    return replace(result, sentence=" ".join(said), readouts=readouts)
