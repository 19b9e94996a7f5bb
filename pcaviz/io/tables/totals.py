"""Finds rows of totals and statistics. A name alone proves nothing: the numbers must agree."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pcaviz.io.table import Table

Measure = Callable[[np.ndarray], object]  # gives the value, or the few values, that would be right

TOTAL = re.compile(r"\b(?:sub-?)?(?:tota(?:ls?|le|al)|sum(?:me|a)?|(?:ins)?gesamt|somme)\b", re.I)
LAST_ROWS = 12  # at most this many rows of statistics are looked for under a table


def _spreads(values: np.ndarray) -> np.ndarray:
    """Return the standard deviation in both of its forms, with n and with n - 1."""
    return np.array([values.std(), values.std(ddof=1)])


def _sum_or_mean(values: np.ndarray) -> object:
    """Return both the sum and the mean, since a row such as "All" may hold either."""
    return [values.sum(), values.mean()]


STATISTICS: dict[str, Measure] = {
    r"means?|averages?|avg|all|overall|moyenne|mittelwert": _sum_or_mean,
    r"median|[257][05]%": lambda values: np.percentile(values, [25, 50, 75]),
    r"s\.?d\.?|std|st(?:d|andard)?\.? ?dev\w*": _spreads,
    r"s\.?e\.?m?|st(?:d|andard)?\.? ?err\w*": lambda values: _spreads(values) / len(values) ** 0.5,
    r"var|variance": lambda values: _spreads(values) ** 2,
    r"min|minimum": np.min,
    r"max|maximum": np.max,
    r"range": np.ptp,
    r"count|n": len,
}


def find_totals(
    numbers: list[np.ndarray],
    rows: np.ndarray,
    name_of: Callable[[int], str | None],
    named: np.ndarray,
) -> list[int]:
    """Return those of `rows` that are totals or statistics of the others.

    `numbers` holds the columns, and `named` is a mask of the rows that are called a total.
    """
    data_rows, tail = rows[~named[rows]], dict[int, Measure]()
    while len(data_rows) > 3 and len(tail) < LAST_ROWS:
        measure = _measure_for(name_of(data_rows[-1]))
        if measure is None:
            break
        tail[int(data_rows[-1])] = measure
        data_rows = data_rows[:-1]
    if not len(data_rows):
        return []
    found = [row for row, measure in tail.items() if _agrees(numbers, row, data_rows, measure)]
    marks = np.flatnonzero(named[rows])
    edges = [-1, *marks, len(rows)]
    for above, place, below in zip(edges, edges[1:], edges[2:], strict=False):
        row, last = int(rows[place]), rows[place] > data_rows[-1]
        groups = [rows[above + 1 : place], rows[place + 1 : below]]
        if last or place == 0:
            groups.append(data_rows)
        adds_up = any(_agrees(numbers, row, group, np.sum) for group in groups)
        # A last total may hold means, or cover rows that are not listed.
        if adds_up or (
            last
            and (
                _agrees(numbers, row, data_rows, _sum_or_mean) or _exceeds(numbers, row, data_rows)
            )
        ):
            found.append(row)
    return found + _unnamed_totals(numbers, data_rows, name_of) if len(data_rows) > 4 else found


def without_total_feature(table: Table) -> Table:
    """Drop the first or last feature, if it is named as a total and is the sum of the others.

    That is what a row of totals becomes when a table is transposed.
    """
    features = table.roles.features
    if len(features) <= 3:
        return table
    for column in (features[0], features[-1]):
        if TOTAL.search(table.columns[column]):
            others = tuple(other for other in features if other != column)
            sample = table.numbers[:20]
            sums = np.nansum(sample[:, table.positions[list(others)]], axis=1, dtype=np.float64)
            if np.isclose(sample[:, table.positions[column]], sums, 0.02).mean() > 0.5:
                return replace(table, roles=replace(table.roles, features=others))
    return table


def _unnamed_totals(
    numbers: list[np.ndarray], rows: np.ndarray, name_of: Callable[[int], str | None]
) -> list[int]:
    """Return the first or last row, or both, if they are totals without being called so.

    The match must be too good for chance, or the row must stand apart.
    """
    found = []
    for row, others in ((int(rows[-1]), rows[:-1]), (int(rows[0]), rows[1:])):
        apart = row > others[-1] and (name_of(row) == "" or row > others[-1] + 1)
        beyond_chance = len(numbers) > 1 and len(others) * len(numbers) >= 15
        # Most rows are seen at once to be too small, which spares summing a large table.
        small = all(
            abs(column[row]) <= 1.5 * float(np.abs(column[others[:50]]).max()) for column in numbers
        )
        measure = _sum_or_mean if apart else np.sum
        if (apart or (beyond_chance and not small)) and _agrees(
            numbers, row, others, measure, strictly=True
        ):
            found.append(row)
    return found


def _measure_for(name: str | None) -> Measure | None:
    """Return the statistic that a row's name, such as "Mean", stands for, or None."""
    for names, measure in STATISTICS.items():
        if re.fullmatch(rf"(?:{names})\W*", name or "", re.I):
            return measure
    return None


def _agrees(
    numbers: list[np.ndarray],
    row: int,
    others: np.ndarray,
    measure: Measure,
    strictly: bool = False,
) -> bool:
    """Tell whether the row holds this measure of the others in half its cells (strictly: all)."""
    # A column of zeros agrees with everything, and so shows nothing.
    filled = [
        column
        for column in numbers
        if np.isfinite(column[row]) and (column[row] or column[others].any())
    ]
    matches = 0
    for column in filled:
        values = column[others].astype(np.float64)
        values = values[np.isfinite(values)]
        rounding = (0.002 if strictly else 0.03) * values.std() if len(values) else 0
        right = np.asarray(measure(values) if len(values) else np.nan)
        close = bool(np.isclose(column[row], right, 1e-3 if strictly else 0.02, rounding).any())
        if strictly and not close:
            return False
        if close:
            matches += 1
    return matches >= max(len(filled) / 2, 2 if strictly else 1)


def _exceeds(numbers: list[np.ndarray], row: int, others: np.ndarray) -> bool:
    """Tell whether some cell of the row is about the sum of the `others` in its column, or more."""
    return any(
        0 < 0.98 * np.nansum(column[others], dtype=np.float64) <= column[row] for column in numbers
    )
