"""The Algebra figure: matrices in a row, with their sides of d and of k to one scale."""

from typing import NamedTuple

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.matrix import FEW, diagonal_reach, matrix_marks, reach_of, size_of
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.prose import Working, with_formula
from pcaviz.drawing.surface import LINE, elided, text_width
from pcaviz.drawing.theme import EM
from pcaviz.drawing.words import Text
from pcaviz.text.wording import tr
from pcaviz.views.algebra.matrices import Matrix
from pcaviz.views.algebra.result import AlgebraResult

SIGN = 1.3 * EM  # the room for the sign before a matrix
ABOVE, BELOW = 1.4 * LINE, 1.1 * LINE  # for its name and shape, and for what it is


class Term(NamedTuple):
    name: str
    sign: str
    symbol: str
    matrix: Matrix
    meaning: str
    reach: float = 0
    of_data: bool = False  # it has a row for each sample
    kept: float = 1  # the share of its columns that is not faded


def panes(result: AlgebraResult, area: Area) -> list[Pane]:
    area, formula = with_formula(area, result.formula)
    modes = {"basis": _basis, "shapes": _shapes, "projection": _projection}
    rows = modes[result.state.mode](result, area)
    return [
        _pane(term, slot, len(result.dataset.features), any(t.of_data for t in row))
        for row, band in zip(rows, area.rows(*[1] * len(rows)), strict=True)
        for term, slot in zip(row, band.columns(*[1] * len(row)), strict=True)
    ] + formula


def _basis(result: AlgebraResult, area: Area) -> list[list[Term]]:
    m, kept = result.matrices, result.k / result.pca.rank
    reach, strongest = reach_of(m["u"].values), diagonal_reach(m["s"].values.diagonal())
    terms = [
        Term("covariance", "", r"\Sigma", m["covariance"], tr("covariances")),
        Term("u", "→", "U", m["u"], tr("eigenvectors"), reach, kept=kept),
        Term("s", "", "S", m["s"], tr("eigenvalues"), strongest, kept=kept),
        Term("b", "", "B", m["b"], tr("the basis"), reach),
    ]
    features = len(result.dataset.features)
    roomy = features <= FEW and area.height > 2 * (ABOVE + BELOW + 1.2 * LINE * features)
    return [terms[:2], terms[2:]] if roomy or area.aspect <= 2.2 else [terms]


def _shapes(result: AlgebraResult, area: Area) -> list[list[Term]]:
    m, reach = result.matrices, reach_of(result.matrices["x"].values)
    scores = Term("z", "=", "Z", m["z"], tr("scores"), of_data=True)
    return [
        [
            Term("x", "", "X", m["x"], tr("data"), reach, True),
            Term("b", "×", "B", m["b"], tr("components")),
            scores,
        ],
        [
            scores._replace(name="scores", sign="", meaning=tr("scores again")),
            Term("back", "×", r"B^{\top}", m["b"].transposed(), tr("transposed")),
            Term("rebuilt", "=", r"\hat{X}", m["rebuilt"], tr("rebuilt"), reach, True),
        ],
    ]


def _projection(result: AlgebraResult, area: Area) -> list[list[Term]]:
    m = result.matrices
    products = m["products"]
    return [
        [
            Term("b", "", "B", m["b"], tr("the basis")),
            Term(
                "products", "", r"B^{\top} B", products, tr("dot products"), products.values.max()
            ),
            Term("p", "", "P", m["p"], tr("the projection")),
        ]
    ]


def _pane(term: Term, slot: Area, features: int, beside_data: bool) -> Pane:
    """A side of d is as long as the slot allows, whatever k is, so only the sides of k move."""
    (rows, columns), values = term.matrix.shape, term.matrix.values
    room = slot.inset(SIGN, ABOVE, 0, BELOW)
    tall = room.height / (1.25 if beside_data else 1)
    written = features <= FEW and tall >= 0.85 * LINE * features
    unit = np.full(2, min(room.width, tall)) / features
    if written:
        unit = np.minimum([room.width / features, tall / features], [5 * EM, 2.4 * LINE])
    size = np.maximum(unit * [columns, rows], 0.35 * EM)
    if term.of_data and written:
        values = values[: int(room.height / unit[1] + 1e-9)]
        size[1] = unit[1] * len(values)
    elif term.of_data:
        size[1] = np.clip(size[1], 2 * LINE, room.height)
    across, down = values.shape[::-1]
    cell = size / [across, down]
    left, top = (room.middle - size / 2 - [slot.left, slot.top]) / -cell
    dropped = (term.kept * across, across, down, 0) if term.kept < 1 else ()
    meaning = term.meaning
    if written and down < rows:
        meaning = tr("{name}: first {some} rows", name=meaning, some=down)
        meaning = (
            meaning if text_width(meaning) <= room.width else tr("first {some} rows", some=down)
        )
    marks = [
        *matrix_marks(values, term.reach or reach_of(values), cell[0] * written, dropped),
        Working((across / 2, 0), f"${term.symbol}$   {size_of(rows, columns)}", 1.1, -0.7 * LINE),
        Text((across / 2, down), elided(meaning, room.width), "muted", down=0.6 * LINE),
        Text((left + 0.2 * SIGN / cell[0], down / 2), term.sign, size=1.4),
    ]
    box = (left, left + slot.width / cell[0], top + slot.height / cell[1], top)
    return Pane(term.name, slot, box, marks, clipped=False, label=term.meaning)
