"""Small distributions: the values of some rows, against those of others."""

from dataclasses import dataclass

import numpy as np

from pcaviz.text.phrase import AnyText

MOST_DRAWN = 2000  # values of each side; an even sample of more shows the same shape


@dataclass(frozen=True, eq=False)
class Strip:
    """One line of a comparison. For a category, the means are shares and there are no values."""

    name: AnyText
    mean: float
    other_mean: float | None  # of the rows that they are compared with, if that is to be shown
    values: np.ndarray | None = None  # an even sample
    others: np.ndarray | None = None
    column: int | None = None  # of the table, if it shows one
    level: AnyText = ""  # the category, within that column
    v_test: float = 0


def even_sample(rows: np.ndarray) -> np.ndarray:
    """Return at most MOST_DRAWN of some rows, evenly spaced."""
    return rows[:: 1 + (len(rows) - 1) // MOST_DRAWN] if len(rows) else rows
