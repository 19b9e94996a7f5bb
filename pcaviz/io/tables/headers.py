"""Judges whether a first row of numbers names the columns, as years or wavelengths do."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pcaviz.io.tables.cells import Kind, Row, kind_of, text_of, value_of

# What stands above a column of row names.
CORNER = re.compile(
    r"(?:\w+[ _.])?(?:name|id|label|class|sample|gene|country|region|state|city|store|product|item"
    r"|subject|respondent|patient|species|group|date|time|year|wavelength)s?",
    re.I,
)


def are_years(values: np.ndarray) -> bool:
    """Tell whether all the values are whole numbers from 1700 to 2200."""
    return bool(((values >= 1700) & (values <= 2200) & (values % 1 == 0)).all())


def are_ordered(values: np.ndarray) -> np.ndarray:
    """Tell whether values only rise or only fall. For a matrix, tell it of each row."""
    return np.abs(np.sign(np.diff(values)).sum(axis=-1)) == values.shape[-1] - 1


def numbers_are_names(row: Row, below: Sequence[Row], numeric: list[int]) -> bool | None:
    """Tell whether a row of numbers is the header, or return None if only the user can say.

    It is compared with the rows `below` it, in the columns listed in `numeric`.
    """
    columns = [column for column in numeric if kind_of(row[column]) == Kind.NUMBER]
    if not below or len(columns) < 2:
        return False
    values = np.array([[value_of(cells[column]) for column in columns] for cells in [row, *below]])
    run, rest, steps = values[0], values[1:], np.diff(values)
    ordered = are_ordered(values)
    if are_years(run) and np.mean([are_years(other) for other in rest]) < 0.5:
        in_order = ordered[0] and abs(steps[0]).max() <= 10
        return True if in_order or _has_corner(row, below) or _stands_out(run, rest) else None
    if len(set(run.tolist())) < len(run):
        return False
    whole = all(text_of(row[column]).isdigit() for column in columns)
    unlike = _stands_out(run, rest) or (whole and bool(((rest % 1 > 0).mean(axis=0) > 0.7).all()))
    counting = whole and bool((steps[0] == 1).all()) and run[0] in (0, 1)
    has_words = any(kind_of(row[column]) == Kind.WORD for column in numeric)
    if _has_corner(row, below) or (counting and (has_words or not text_of(row[0]))):
        return True
    if ordered[0] and len(run) >= 8:
        even = np.ptp(steps, axis=1) <= 0.02 * np.abs(steps).max(axis=1)
        return bool(ordered[1:].mean() < 0.5 or (even[0] and not even[1:].any()) or unlike)
    if counting and unlike and (len(run) > 2 or run[0] == 0):
        return True
    doubtful = (unlike and (ordered[0] or whole) and len(rest) > 2) or (
        counting and run[0] == 0 and len(run) > 2 and (steps[1] != 1).any()
    )
    return None if doubtful else False


def joined_names(rows: Sequence[Row]) -> tuple[str, ...] | None:
    """Return the names from a survey's header of two rows, or None if there is no such header.

    The upper row names the questions, and the lower one only their parts.
    """
    for upper, lower in pairwise([text_of(cell) for cell in row] for row in rows):
        parts = ["" if cell.endswith("Response") else cell for cell in lower]
        if len(upper) == len(lower) > 2 and all(upper[:2]) and not any(lower[:2]):
            names = tuple(part or whole for whole, part in zip(upper, parts, strict=True))
            if all(names) and not all(upper):
                return names
    return None


def is_second_axis(rows: Sequence[Row]) -> bool:
    """Tell whether the first row is an axis, as of wavelengths, above the samples."""
    columns = [n for n, cell in enumerate(rows[0]) if kind_of(cell) == Kind.NUMBER] if rows else []
    below = [row for row in rows[1:50] if columns and len(row) > columns[-1]]
    if len(columns) < 8 or len(below) < 3:
        return False
    run = np.array([value_of(rows[0][n]) for n in columns])
    if not are_ordered(run):
        return False
    rest = np.array([[value_of(row[n]) for n in columns] for row in below])
    return _stands_out(run, rest) and are_ordered(rest).mean() < 0.5


def _has_corner(row: Row, below: Sequence[Row]) -> bool:
    """Tell whether the first cell is a heading, or nothing at all, above a column of names."""
    corner, names = text_of(row[0]), [text_of(cells[0]) for cells in below]
    over_words = all(kind_of(name) == Kind.WORD for name in names)
    is_heading = bool(CORNER.fullmatch(corner)) and not any(map(CORNER.fullmatch, names))
    return is_heading or (over_words and not corner)


def _stands_out(run: np.ndarray, rest: np.ndarray) -> bool:
    """Tell whether most values of `run` lie far outside the range of their columns in `rest`."""
    low, high = np.fmin.reduce(rest), np.fmax.reduce(rest)
    reach = 3 * np.where(high > low, high - low, np.abs(high) + 1)
    return bool(((run < low - reach) | (run > high + reach)).mean() > 0.6)
