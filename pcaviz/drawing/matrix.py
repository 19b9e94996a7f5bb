"""A matrix as a picture, with its numbers if they fit. Its marks count in columns and rows."""

import numpy as np

from pcaviz.core.colours import signed_levels
from pcaviz.drawing.marks import Bars, Mark
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.surface import text_width
from pcaviz.drawing.theme import EM
from pcaviz.drawing.tiles import colour_map
from pcaviz.drawing.words import Text
from pcaviz.text.wording import fixed

FEW = 6  # with at most this many features, the first rows have their numbers written out
DROPPED = 0.8  # how much the part beyond k is faded


def colour_limit_of(values: np.ndarray) -> float:
    """Return the magnitude that gets the strongest colour.

    It is the 99th percentile of a sample of the rows, or 1 if that is 0.
    """
    return float(np.percentile(np.abs(values[:: 1 + len(values) // 60]), 99)) or 1


def diagonal_colour_limit(diagonal: np.ndarray) -> float:
    """Return the value of a falling diagonal that gets the strongest colour.

    It is the first, unless there are more than FEW; then it is the one after those.
    """
    return float(diagonal[FEW if len(diagonal) > FEW else 0])


def size_of(rows: int, columns: int) -> str:
    """Write a matrix's shape, such as "150 × 4"."""
    return f"{fixed(rows)} × {fixed(columns)}"


def matrix_marks(
    values: np.ndarray, reach: float, cell: float, dropped: tuple[float, ...] = ()
) -> list[Mark]:
    """Return the marks that draw a matrix in colour, with its numbers if they fit.

    `reach` is the magnitude that gets the strongest colour, `cell` is the width that each number
    has on the page (0 for no numbers), and `dropped` is a box to fade.
    """
    whole = np.array([[0, values.shape[1], len(values), 0]])
    texts = _number_marks(values, cell) if cell else []
    marks: list[Mark] = [Raster(signed_levels(values, reach), table=colour_map())]
    if texts:  # paler, so that they can be read
        marks += [Bars(whole, ["paper"], 0.6), *texts]
    if dropped:
        marks.append(Bars(np.array([dropped]), ["paper"], 0.45 if texts else DROPPED))
    return [*marks, Bars(whole, ["paper"], 0, outline="muted")]


def _number_marks(values: np.ndarray, cell: float) -> list[Mark]:
    """Write each value in its cell, with up to three decimals.

    Return nothing if even one decimal is too wide.
    """
    noise = 1e-12 * np.abs(values).max()  # what is 0 but for rounding
    for decimals in (3, 2, 1):
        texts = {
            at: fixed(value, decimals) if abs(value) > noise else "0"
            for at, value in np.ndenumerate(values)
        }
        if max(map(text_width, texts.values())) + 0.3 * EM < cell:
            return [Text((column + 0.5, row + 0.5), text) for (row, column), text in texts.items()]
    return []
