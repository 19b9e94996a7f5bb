"""X = U S Vᵀ as pictures of the matrices, over the rank-k product and what it leaves."""

from dataclasses import replace

import numpy as np

from pcaviz.core.colours import signed_levels
from pcaviz.core.markup import escaped, marked
from pcaviz.core.wording import fixed, tr
from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.axes import Axis
from pcaviz.figures.drawing.dots import Dots
from pcaviz.figures.drawing.marks import Bars, Line, Mark
from pcaviz.figures.drawing.pane import Pane
from pcaviz.figures.drawing.raster import Raster
from pcaviz.figures.drawing.surface import LINE, text_width
from pcaviz.figures.drawing.theme import EM
from pcaviz.figures.drawing.tiles import colour_map
from pcaviz.figures.drawing.words import Text
from pcaviz.model.views.routes import RoutesResult

FEW = 6  # features; so few have their numbers written, in the first rows
DROPPED = 0.8  # how much the part beyond k is faded


def svd_panes(result: RoutesResult, area: Area) -> list[Pane]:
    assert result.svd
    svd, k = result.svd, result.k
    (count, width), rank = svd.x.shape, len(svd.s)
    above, below = (row.columns(*[1] * n) for row, n in zip(area.rows(1, 1), (4, 3), strict=True))
    shown = min(count, max(int(above[0].height / LINE) - 4, 2)) if width <= FEW else count
    x, product = svd.x[:shown], svd.product(k, slice(shown))
    reach = _reach(x)
    first = [tr("first {some} rows", some=shown)] * (shown < count)

    def size(rows: int, columns: int) -> str:
        return f"{fixed(rows)} × {fixed(columns)}"

    u = _matrix("u", above[1], svd.u[:shown], _reach(svd.u[:shown]), (k, rank, shown, 0))
    s = _matrix(
        "s", above[2], np.diag(svd.s), svd.s[min(FEW, rank - 1) * (rank > FEW)], (k, rank, rank, 0)
    )
    vt = _matrix("vt", above[3], svd.vt, _reach(svd.vt), (0, width, rank, k))
    whole, rebuilt, residual = (
        _matrix(name, part, values, reach)
        for name, part, values in (
            ("x", above[0], x),
            ("product", below[0], product),
            ("residual", below[1], x - product),
        )
    )
    gram, covariance = tr("Gram eigenvectors"), tr("covariance eigenvectors")
    if text_width(covariance) > above[3].width:
        gram, covariance = tr("from Gram"), tr("from covariance")
    titled = [
        (whole, "*X*", [size(count, width), *(first or [result.state.data.preparation.units])]),
        (u, "= *U*", [size(count, rank), gram]),
        (s, "*S*", [size(rank, rank), tr("singular values")]),
        (vt, "*V*ᵀ", [size(rank, width), covariance]),
        (rebuilt, escaped(tr("Rank {k}", k=k)), [tr("the product of the first k")]),
        (residual, escaped(tr("Residual")), [tr("what it leaves of X")]),
    ]
    panes = [replace(pane, title=marked(title), caption=lines) for pane, title, lines in titled]
    return [*panes, _values(svd.s, k, below[2])]


def _reach(values: np.ndarray) -> float:
    return float(np.percentile(np.abs(values[:: 1 + len(values) // 60]), 99)) or 1


def _matrix(
    name: str, area: Area, values: np.ndarray, reach: float, dropped: tuple[int, ...] = ()
) -> Pane:
    rows, columns = values.shape
    texts = _written(values, area) if columns <= FEW else []
    marks: list[Mark] = [Raster(signed_levels(values, reach), table=colour_map())]
    if texts:  # paler, so that they can be read
        marks += [Bars(np.array([[0, columns, rows, 0]]), ["paper"], 0.6), *texts]
    if dropped:
        marks.append(Bars(np.array([dropped]), ["paper"], 0.6 if texts else DROPPED))
    marks.append(Bars(np.array([[0, columns, rows, 0]]), ["paper"], 0, outline="muted"))
    return Pane(name, area, (0, columns, rows, 0), marks, clipped=False)


def _written(values: np.ndarray, area: Area) -> list[Mark]:
    """With as many decimals as there is room for, if any."""
    for decimals in (3, 2, 1):
        texts = {
            at: fixed(round(value, decimals) + 0.0, decimals)
            for at, value in np.ndenumerate(values)
        }
        if max(map(text_width, texts.values())) + 0.3 * EM < area.width / values.shape[1]:
            return [Text((column + 0.5, row + 0.5), text) for (row, column), text in texts.items()]
    return []


def _values(s: np.ndarray, k: int, area: Area) -> Pane:
    points, size = np.column_stack([np.arange(len(s)) + 1, s]), 11 if len(s) <= 30 else 6
    marks: list[Mark] = [
        Line(points, "muted", 1.5),
        Dots(points[k:], ("muted",), size=size, rim=None),
        Dots(points[:k], size=size, rim=None),
    ]
    margin = max(0.5, 0.03 * len(s))
    box = (1 - margin, len(s) + margin, -0.04 * s[0], 1.1 * s[0])
    x, y = Axis(tr("component"), whole=True), Axis(tr("singular value"))
    return Pane("values", area, box, marks, x=x, y=y, label=tr("Singular values"))
