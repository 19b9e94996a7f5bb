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
from pcaviz.text.markup import RichText, marked
from pcaviz.text.phrase import AnyText, giveaway, phrase
from pcaviz.text.wording import tr
from pcaviz.views.routes.result import SvdResult


def svd_panes(result: SvdResult, area: Area) -> list[Pane]:
    """Draw X, U, S and Vᵀ, above the rank-k product, its residual and the singular values."""
    svd, k = result.svd, result.k
    (count, width), rank = svd.x.shape, len(svd.s)
    above, below = (row.columns(*[1] * n) for row, n in zip(area.rows(1, 1), (4, 3), strict=True))
    shown = min(count, max(int(above[0].height / LINE) - 4, 2)) if width <= FEW else count
    x, product = svd.x[:shown], svd.product(k, slice(shown))
    reach = colour_limit_of(x)
    about_x: AnyText = result.state.data.preparation.units
    if shown < count:
        about_x = giveaway(tr("first {some} rows", some=shown))

    u = _matrix_pane(
        "u", above[1], svd.u[:shown], colour_limit_of(svd.u[:shown]), (k, rank, shown, 0)
    )
    s = _matrix_pane(
        "s", above[2], np.diag(svd.s), diagonal_colour_limit(svd.s), (k, rank, rank, 0)
    )
    vt = _matrix_pane("vt", above[3], svd.vt, colour_limit_of(svd.vt), (0, width, rank, k))
    whole, rebuilt, residual = (
        _matrix_pane(name, part, values, reach)
        for name, part, values in (
            ("x", above[0], x),
            ("product", below[0], product),
            ("residual", below[1], x - product),
        )
    )
    gram, covariance = tr("Gram eigenvectors"), tr("covariance eigenvectors")
    if text_width(covariance) > above[3].width:
        gram, covariance = tr("from Gram"), tr("from covariance")
    titled: list[tuple[Pane, AnyText | RichText, list[AnyText]]] = [
        (whole, marked("*X* = *U* *S* *V*ᵀ"), [giveaway(size_of(count, width)), about_x]),
        (u, marked("*U*"), [giveaway(size_of(count, rank)), gram]),
        (s, marked("*S*"), [giveaway(size_of(rank, rank)), tr("singular values")]),
        (vt, marked("*V*ᵀ"), [giveaway(size_of(rank, width)), covariance]),
        (rebuilt, phrase("Rank {k}", k=k), [tr("rebuilt from the first k")]),
        (residual, phrase("Residual"), [tr("what it leaves of X")]),
    ]
    panes = [replace(pane, title=title, caption=lines) for pane, title, lines in titled]
    return [*panes, _singular_value_pane(svd.s, k, below[2])]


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
