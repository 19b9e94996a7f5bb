"""X = U S Vᵀ as pictures of the matrices, over the rank-k product and what it leaves."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.marks import Line, Mark
from pcaviz.drawing.matrix import FEW, colour_limit_of, diagonal_colour_limit, matrix_marks, size_of
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import LINE, text_width
from pcaviz.text.markup import marked
from pcaviz.text.phrase import AnyText, giveaway, phrase
from pcaviz.text.wording import tr
from pcaviz.views.routes.result import SvdResult

MOST_ROWS_ALONE = 5  # of numbers, in a half that has the whole figure, and is for reading from afar


def svd_panes(result: SvdResult, area: Area) -> list[Pane]:
    """Draw X with its factors, or the rank-k product with what it leaves, or one over the other."""
    part = result.state.routes.part
    above, below = area.rows(1, 1)
    if part == "factors":
        return _factor_panes(result, [*above.columns(1, 1), *below.columns(1, 1)])
    if part == "residual":
        return _residual_panes(result, [*above.columns(1, 1), below])
    factors = _factor_panes(result, above.columns(1, 1, 1, 1))
    return factors + _residual_panes(result, below.columns(1, 1, 1))


def _rows_shown(result: SvdResult, area: Area) -> int:
    """Return how many rows of X to draw in an area: all, unless their numbers are written."""
    count, width = result.svd.x.shape
    if width > FEW:
        return count
    most = count if result.state.routes.part == "all" else min(count, MOST_ROWS_ALONE)
    return min(most, max(int(area.height / LINE) - 4, 2))


def _factor_panes(result: SvdResult, areas: list[Area]) -> list[Pane]:
    """Draw X, U, S and Vᵀ in four areas, with all that lies beyond k faded."""
    svd, k, shown = result.svd, result.k, _rows_shown(result, areas[0])
    (count, width), rank = svd.x.shape, len(svd.s)
    x, u = svd.x[:shown], svd.u[:shown]
    panes = [
        _matrix_pane("x", areas[0], x, colour_limit_of(x)),
        _matrix_pane("u", areas[1], u, colour_limit_of(u), (k, rank, shown, 0)),
        _matrix_pane(
            "s", areas[2], np.diag(svd.s), diagonal_colour_limit(svd.s), (k, rank, rank, 0)
        ),
        _matrix_pane("vt", areas[3], svd.vt, colour_limit_of(svd.vt), (0, width, rank, k)),
    ]
    about_x: AnyText = result.state.data.preparation.units
    if shown < count:
        about_x = giveaway(tr("first {some} rows", some=shown))
    gram, covariance = tr("Gram eigenvectors"), tr("covariance eigenvectors")
    if text_width(covariance) > areas[3].width:
        gram, covariance = tr("from Gram"), tr("from covariance")
    words = [
        ("*X* = *U* *S* *V*ᵀ", size_of(count, width), about_x),
        ("*U*", size_of(count, rank), gram),
        ("*S*", size_of(rank, rank), tr("singular values")),
        ("*V*ᵀ", size_of(rank, width), covariance),
    ]
    return [
        replace(pane, title=marked(symbol), caption=[giveaway(size), meaning])
        for pane, (symbol, size, meaning) in zip(panes, words, strict=True)
    ]


def _residual_panes(result: SvdResult, areas: list[Area]) -> list[Pane]:
    """Draw the rank-k product, what it leaves of X and the singular values, in three areas."""
    svd, k, shown = result.svd, result.k, _rows_shown(result, areas[0])
    x, product = svd.x[:shown], svd.product(k, slice(shown))
    rebuilt = _matrix_pane("product", areas[0], product, colour_limit_of(x))
    residual = _matrix_pane("residual", areas[1], x - product, colour_limit_of(x))
    about = tr("rebuilt from the first k")
    if result.state.routes.part == "residual" and shown < len(svd.x):  # X is not there to say so
        about = tr("{name}: first {some} rows", name=tr("rebuilt"), some=shown)
    return [
        replace(rebuilt, title=phrase("Rank {k}", k=k), caption=[about]),
        replace(residual, title=phrase("Residual"), caption=[tr("what it leaves of X")]),
        _singular_value_pane(svd.s, k, areas[2]),
    ]


def _matrix_pane(
    name: str, area: Area, values: np.ndarray, reach: float, dropped: tuple[int, ...] = ()
) -> Pane:
    """Draw a matrix. `reach` gets the strongest colour, and the box `dropped` is faded."""
    rows, columns = values.shape
    number_width = area.width / columns if columns <= FEW else 0
    marks = matrix_marks(values, reach, number_width, dropped)
    return Pane(name, area, (0, columns, rows, 0), marks, clipped=False)


def _singular_value_pane(s: np.ndarray, k: int, area: Area) -> Pane:
    """Plot the singular values, with those beyond the first k in grey."""
    points, size = np.column_stack([np.arange(len(s)) + 1, s]), 11 if len(s) <= 30 else 6
    marks: list[Mark] = [
        Line(points, "muted", 1.5),
        Dots(points[k:], ("muted",), size=size, rim=None),
        Dots(points[:k], size=size, rim=None),
    ]
    margin = max(0.5, 0.03 * len(s))
    box = (1 - margin, len(s) + margin, -0.04 * s[0], 1.1 * s[0])
    x, y = Axis(phrase("component"), whole=True), Axis(phrase("singular value"))
    return Pane("values", area, box, marks, x=x, y=y, label=tr("Singular values"))
