"""The Algebra figures: rows of matrices, drawn so that d and k are to the same scale."""

from typing import NamedTuple

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.matrix import FEW, colour_limit_of, diagonal_colour_limit, matrix_marks, size_of
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.prose import FormulaMark, with_formula
from pcaviz.drawing.surface import LINE, elided, text_width
from pcaviz.drawing.theme import EM
from pcaviz.drawing.words import Text
from pcaviz.text.wording import tr
from pcaviz.views.algebra.matrices import Matrix
from pcaviz.views.algebra.result import AlgebraResult

SIGN = 1.3 * EM  # the room for the sign before a matrix
ABOVE, BELOW = 1.4 * LINE, 1.1 * LINE  # the room for its symbol and shape, and for its meaning


class Term(NamedTuple):
    """Describes one matrix in an equation, with the words around it."""

    name: str  # of its pane
    sign: str  # written before it, such as × or =
    symbol: str  # written above it, in LaTeX
    matrix: Matrix
    meaning: str  # written below it
    reach: float = 0  # the value with the strongest colour, or 0 to take it from the matrix
    of_data: bool = False  # it has a row for each sample
    kept: float = 1  # the share of its columns that is not faded


def basis_panes(result: AlgebraResult, area: Area) -> list[Pane]:
    """Draw Σ, V, Λ and B above their formulas, with the columns beyond k faded."""
    area, formula = with_formula(area, result.formula)
    matrices, kept = result.matrices, result.k / result.pca.rank
    reach, strongest = (
        colour_limit_of(matrices["vectors"].values),
        diagonal_colour_limit(matrices["values"].values.diagonal()),
    )
    # Documents store the names of panes, so "u" and "s" keep the letters that they once showed.
    terms = [
        Term("covariance", "", r"\Sigma", matrices["covariance"], tr("covariances")),
        Term("u", "→", "V", matrices["vectors"], tr("eigenvectors"), reach, kept=kept),
        Term("s", "", r"\Lambda", matrices["values"], tr("eigenvalues"), strongest, kept=kept),
        Term("b", "", "B", matrices["b"], tr("the basis"), reach),
    ]
    features = len(result.dataset.features)
    roomy = features <= FEW and area.height > 2 * (ABOVE + BELOW + 1.2 * LINE * features)
    rows = [terms[:2], terms[2:]] if roomy or area.aspect <= 2.2 else [terms]
    return _term_panes(rows, area, features) + formula


def shapes_panes(result: AlgebraResult, area: Area) -> list[Pane]:
    """Draw the product X B = Z, and below it Z Bᵀ = X̂, or either of them alone."""
    matrices, reach = result.matrices, colour_limit_of(result.matrices["x"].values)
    scores = Term("z", "=", "Z", matrices["z"], tr("scores"), of_data=True)
    part = result.state.algebra.part
    again = tr("scores again") if part == "all" else scores.meaning
    rows = [
        [
            Term("x", "", "X", matrices["x"], tr("data"), reach, of_data=True),
            Term("b", "×", "B", matrices["b"], tr("components")),
            scores,
        ],
        [
            scores._replace(name="scores", sign="", meaning=again),
            Term("back", "×", r"B^{\top}", matrices["b"].transposed(), tr("transposed")),
            Term(
                "rebuilt",
                "=",
                r"\hat{X}",
                matrices["rebuilt"],
                tr("rebuilt"),
                reach,
                of_data=True,
            ),
        ],
    ]
    if part != "all":
        rows = _wrapped(rows[0] if part == "scores" else rows[1], area)
    return _term_panes(rows, area, len(result.dataset.features))


def projection_panes(result: AlgebraResult, area: Area) -> list[Pane]:
    """Draw B, BᵀB and P above the formula for P."""
    area, formula = with_formula(area, result.formula)
    products = result.matrices["products"]
    terms = [
        Term("b", "", "B", result.matrices["b"], tr("the basis")),
        Term("products", "", r"B^{\top} B", products, tr("dot products"), products.values.max()),
        Term("p", "", "P", result.matrices["p"], tr("the projection")),
    ]
    return _term_panes(_wrapped(terms, area), area, len(result.dataset.features)) + formula


def _wrapped(terms: list[Term], area: Area) -> list[list[Term]]:
    """Return three terms as one row or, if the area is narrow, with the last under the others."""
    return [terms] if area.aspect > 1.6 else [terms[:2], terms[2:]]


def _term_panes(rows: list[list[Term]], area: Area, features: int) -> list[Pane]:
    """Lay out rows of terms, giving every term the same width. A shorter row is centred."""
    panes, longest = [], max(map(len, rows))
    for row, band in zip(rows, area.rows(*[1] * len(rows)), strict=True):
        beside_data = any(term.of_data for term in row)
        spare = (longest - len(row)) / longest * band.width / 2
        slots = band.inset(left=spare, right=spare).columns(*[1] * len(row))
        for term, slot in zip(row, slots, strict=True):
            panes.append(_term_pane(term, slot, features, beside_data))
    return panes


def _term_pane(term: Term, slot: Area, features: int, beside_data: bool) -> Pane:
    """Draw one matrix in its slot, with its sign, symbol, shape and meaning.

    The scale is set by the number of features, d. So when k changes, only the sides of length k
    grow or shrink.
    """
    (rows, columns), values = term.matrix.shape, term.matrix.values
    room = slot.inset(SIGN, ABOVE, 0, BELOW)
    tall = room.height / (1.25 if beside_data else 1)
    with_numbers = features <= FEW and tall >= 0.85 * LINE * features
    unit = np.full(2, min(room.width, tall)) / features
    if with_numbers:
        unit = np.minimum([room.width / features, tall / features], [5 * EM, 2.4 * LINE])
    size = np.maximum(unit * [columns, rows], 0.35 * EM)
    if term.of_data and with_numbers:
        values = values[: int(room.height / unit[1] + 1e-9)]
        size[1] = unit[1] * len(values)
    elif term.of_data:
        size[1] = np.clip(size[1], 2 * LINE, room.height)
    across, down = values.shape[::-1]
    cell = size / [across, down]
    left, top = (room.middle - size / 2 - [slot.left, slot.top]) / -cell
    dropped = (term.kept * across, across, down, 0) if term.kept < 1 else ()
    meaning = term.meaning
    if with_numbers and down < rows:
        meaning = tr("{name}: first {some} rows", name=meaning, some=down)
        if text_width(meaning) > room.width:
            meaning = tr("first {some} rows", some=down)
    number_width = cell[0] if with_numbers else 0
    sign_at = (left - 0.6 * SIGN / cell[0]) / 2  # it follows a narrow matrix half of the way in
    marks = [
        *matrix_marks(values, term.reach or colour_limit_of(values), number_width, dropped),
        FormulaMark(
            (across / 2, 0), f"${term.symbol}$   {size_of(rows, columns)}", 1.1, -0.7 * LINE
        ),
        Text((across / 2, down), str(elided(meaning, room.width)), "muted", down=0.6 * LINE),
        Text((sign_at, down / 2), term.sign, size=1.4),
    ]
    box = (left, left + slot.width / cell[0], top + slot.height / cell[1], top)
    return Pane(term.name, slot, box, marks, clipped=False, label=term.meaning)
