"""Guesses which columns are features, which is the label and which names the rows."""

import math
import re

import numpy as np

from pcaviz.io.table import DIGIT, Roles, Table

LABEL_NAME = re.compile(r"label|class|target|.* \(label\)", re.I)
ID_NAME = re.compile(
    r"(?:.*[ _.]|user|customer|patient|subject|sample|passenger|record|item|order)?id"
    r"|.*[a-z](?-i:I[dD])|Unnamed: \d(?:\.\d)?|.* \(id\)",
    re.I,
)
# These may be measurements, unless they simply count the rows.
COUNTER_NAME = re.compile(
    r"index|idx|#|(?:\w+[ .]+)?(?:no|nr|num|number)\.?|row\w*|obs\w*|sample|subject|patient|case"
    r"|respondent|participant",
    re.I,
)
DATE_NAME = re.compile(r"(?:(?!.* to ).*[ _.])?(?:date|datum|datetime|timestamp)", re.I)
CONTACT_NAME = re.compile(r".*(?:mail|phone|address).*|tel|mobile", re.I)
EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


def as_label(name: str) -> str:
    """A heading under which numbers are read back as labels."""
    return name if LABEL_NAME.fullmatch(name) else f"{name} (label)"


def as_identifier(name: str) -> str:
    return name if ID_NAME.fullmatch(name) else f"{name} (id)"


def guess_roles(table: Table, unnamed: list[int]) -> Roles:
    """`unnamed` lists the columns that the header leaves blank."""
    if roles := _roles_in_results(table):
        return roles
    columns = range(len(table.columns))
    named = [c for c in columns if LABEL_NAME.fullmatch(table.columns[c])]
    text = [c for c in columns if not table.is_numeric(c)]
    # pandas and R leave the heading of their row names blank, and those of an index's levels.
    index = [
        c
        for place, c in enumerate(unnamed)
        if c == place and (c in text or _is_whole(table, c) or _all_differ(table, c))
    ]
    index = index[: len(index) if len(index) < len(columns) - 1 else 1]
    ids = index + [
        c
        for c in columns
        if table.is_numeric(c) and c not in index and _is_id(table, c, bool(index))
    ]
    dates = [c for c in columns if table.is_numeric(c) and _is_date(table, c)]
    # Labels and row names are stored and exported unasked, so contact details are never guessed.
    harmless = [c for c in text if c not in named and not _is_contact(table, c)]
    unique = [c for c in harmless if _all_differ(table, c)]
    row_names = next(iter(index + unique + ids), None)
    others = {*named, *text, *ids, *dates}
    features = [c for c in columns if c not in others]
    # Columns that group the rows make better labels than ones where most rows stand alone.
    groups = sorted(
        (c for c in harmless if c not in unique), key=lambda c: len(table.texts[c].names) > 20
    )
    label = next((c for c in named + groups + dates if c != row_names), None)
    if len(features) == DIGIT.size + 1 and _are_pixels(table, features[1:-1]):
        ends = (features[0], features[-1])
        # A corner pixel is nearly always blank, or else takes many values.
        label = max(ends, key=lambda c: _label_likeness(_values(table, c)))
        features.remove(label)
    image = DIGIT if len(features) == DIGIT.size and _are_pixels(table, features) else None
    return Roles(tuple(features), label, row_names, image)


def _roles_in_results(table: Table) -> Roles | None:
    """Scores and loadings end with PC1, PC2 and so on. Before them come names and labels."""
    if "PC1" not in table.columns[1:]:
        return None
    first = table.columns.index("PC1")
    features = tuple(range(first, len(table.columns)))
    numbered = all(table.columns[c] == f"PC{c - first + 1}" for c in features)
    if not (numbered and all(map(table.is_numeric, features)) and _all_differ(table, 0)):
        return None
    if table.is_numeric(0) and table.columns[0] != "feature" and not _is_whole(table, 0):
        return None
    return Roles(features, label=1 if first > 1 else None, row_names=0)


def square_image(rows: np.ndarray) -> int | None:
    """The side of the square pictures that the rows seem to be, if they do."""
    side = math.isqrt(rows.shape[1])
    if side * side != rows.shape[1] or side < 8:
        return None
    sample = np.nan_to_num(rows[:200].astype(np.float64), posinf=0, neginf=0).clip(-1e100, 1e100)

    def change(step: int) -> float:
        return float(np.abs(sample[:, step:] - sample[:, :-step]).mean())

    # In a picture, values a whole line apart are neighbours, and so are alike.
    return side if change(side) < 0.8 * change(side // 2) else None


def _values(table: Table, column: int) -> np.ndarray:
    return table.numbers[:, table.positions[column]]


def _all_differ(table: Table, column: int) -> bool:
    if table.is_numeric(column) and column not in table.strays:
        values = _values(table, column)
        return len(np.unique(values)) == len(values)
    return bool(table.texts[column].counts().max() <= 1)


def _is_contact(table: Table, column: int) -> bool:
    emails = any(map(EMAIL.search, table.texts[column].names[:3]))
    return emails or bool(
        CONTACT_NAME.fullmatch(table.columns[column]) and len(table.texts[column].names) > 5
    )


def _is_whole(table: Table, column: int) -> bool:
    return not (_values(table, column) % 1 > 0).any()


def _is_id(table: Table, column: int, beside_index: bool) -> bool:
    name, values = table.columns[column], _values(table, column)
    if ID_NAME.fullmatch(name):
        return _is_whole(table, column)
    if name in ("row", "row number"):  # those of saved results skip the rows that were left out
        return _is_whole(table, column) and bool((values[1:] > values[:-1]).all())
    index_saved_twice = beside_index and name == "X"  # as R does
    counter = COUNTER_NAME.fullmatch(name) or index_saved_twice
    return bool(counter) and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _is_date(table: Table, column: int) -> bool:
    """Serial days or seconds under such a name, or whole numbers that all read as YYYYMMDD."""
    values = _values(table, column)
    if DATE_NAME.fullmatch(table.columns[column]):
        return not (values < 1000).any()
    if len(values) < 5 or not 19000101 <= float(values[0]) <= 21001231:
        return False
    year, month, day = values // 10_000, values // 100 % 100, values % 100
    valid = (
        (year >= 1900) & (year <= 2100) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    )
    return bool((valid & (values % 1 == 0)).all())


def _are_pixels(table: Table, columns: list[int]) -> bool:
    sample = table.numbers[:200][:, table.positions[columns]]
    in_range = not ((sample < 0) | (sample > 255)).any()
    return (
        (in_range and not (sample % 1 > 0).any())
        or square_image(sample) is not None
        or (in_range and (sample == 0).mean() > 0.2)
    )


def _label_likeness(values: np.ndarray) -> float:
    distinct, counts = np.unique(values, return_counts=True)
    return (
        -1 if (distinct % 1).any() or len(distinct) > 100 else float(1 - counts.max() / len(values))
    )
