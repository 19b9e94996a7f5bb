"""Recognises the columns of text that hold a few levels, such as a region or a plan."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from pcaviz.core.labels import UNKNOWN
from pcaviz.io.table import Table

MOST_LEVELS = 60  # of a category that is fitted; the states of the USA are within it
FEWEST_CATEGORIES = 2  # for a table with no numbers to be worth opening


def are_levels(names: Collection[object], rows: int) -> bool:
    """Tell whether a column's distinct values are few enough for a category of so many rows."""
    most = min(MOST_LEVELS, rows / 2)
    return len(names) <= most + len(UNKNOWN) and 2 <= sum(n not in UNKNOWN for n in names) <= most


def columns_of_levels(table: Table) -> list[int]:
    """Return the columns of text that look like categories."""
    return [
        column
        for column, text in sorted(table.texts.items())
        if not table.is_numeric(column) and are_levels(text.names, len(table))
    ]


def hold_categories(rows: Sequence[Sequence[object]]) -> bool:
    """Tell whether some rows of words, under their header, are a table of categories."""
    columns = zip_longest(*rows[1:], fillvalue="")
    return sum(are_levels(set(cells), len(rows) - 1) for cells in columns) >= FEWEST_CATEGORIES


def starts_with_levels(rows: Sequence[Sequence[object]]) -> bool:
    """Tell whether the first row is no header, since most of its cells recur in their columns."""
    columns = list(zip_longest(*rows, fillvalue=""))
    return sum(cells[0] != "" and cells[0] in cells[1:] for cells in columns) > len(columns) / 2
