"""Recognises a table whose rows are pictures."""

import math

import numpy as np

from pcaviz.io.table import DIGIT, Table


def digit_columns(table: Table, numeric: list[int]) -> tuple[list[int], int | None] | None:
    """Return the pixel columns of a table of 28×28 pictures, and its label's column if it has one.

    Any other table gives None.
    """
    if len(numeric) == DIGIT.size and _are_pixels(table, numeric):
        return numeric, None
    if len(numeric) == DIGIT.size + 1 and _are_pixels(table, numeric[1:-1]):
        # A corner pixel is nearly always blank, or else takes many values.
        label = max(numeric[0], numeric[-1], key=lambda end: _label_likeness(table.values(end)))
        return [column for column in numeric if column != label], label
    return None


def square_image(rows: np.ndarray) -> int | None:
    """Return the side of the square pictures that the rows seem to be, or None if they do not."""
    side = math.isqrt(rows.shape[1])
    if side * side != rows.shape[1] or side < 8:
        return None
    sample = np.nan_to_num(rows[:200].astype(np.float64), posinf=0, neginf=0).clip(-1e100, 1e100)

    def change(step: int) -> float:
        """Return the mean difference between values that are `step` columns apart."""
        return float(np.abs(sample[:, step:] - sample[:, :-step]).mean())

    # In a picture, values a whole line apart are neighbours, and so are alike.
    return side if change(side) < 0.8 * change(side // 2) else None


def _are_pixels(table: Table, columns: list[int]) -> bool:
    """Tell whether the first rows of these columns look like the pixels of pictures."""
    sample = table.numbers[:200][:, table.positions[columns]]
    in_range = not ((sample < 0) | (sample > 255)).any()
    return (
        (in_range and not (sample % 1 > 0).any())
        or square_image(sample) is not None
        or (in_range and (sample == 0).mean() > 0.2)
    )


def _label_likeness(values: np.ndarray) -> float:
    """Score a column as a label: the share of rows outside its commonest value.

    The score is -1 if it has fractions or more than 100 distinct values.
    """
    distinct, counts = np.unique(values, return_counts=True)
    if (distinct % 1).any() or len(distinct) > 100:
        return -1
    return float(1 - counts.max() / len(values))
