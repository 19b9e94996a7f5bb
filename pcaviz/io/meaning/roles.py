"""Guesses which columns are features, which is the label and which names the rows."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.wording import tr
from pcaviz.io.meaning.scales import with_answers_coded
from pcaviz.io.table import DIGIT, Roles, Table

Declared = Mapping[str, str]  # what a file says of some columns, by name: "label" or "other"

LABEL_NAME = re.compile(r"label|class|target|.* \(label\)", re.I)
# These are classes only if they hold a few whole numbers.
CLASS_NAME = re.compile(
    r"(?!(?:n|no|nr|nb|num|number|total|count)[ _.])(?:\w+[ _.])?(?:label|class|outcome|group"
    r"|cluster|category|diagnosis|species|cultivar|variety|condition|batch|type)"
    r"|labels|classes|(?:class|label|target|group)[ _.]?(?:label|code|no|nr|num|number)",
    re.I,
)
ID_NAME = re.compile(
    r"(?:.*[ _.]|user|customer|patient|subject|sample|passenger|record|item|order)?id"
    r"|.*(?-i:[a-z]I[dD])|Unnamed: \d(?:\.\d)?|.* \(id\)",
    re.I,
)
# What survey sites record about each response. The second kind is also found in other tables.
FROM_A_SURVEY_SITE = re.compile(
    r"ip ?address|duration \(in seconds\)|location ?(?:latitude|longitude|accuracy)|recipient.*"
    r"|distribution ?channel|(?:user|start) ?language|external.*reference|collector ?id|last ?page"
    r"|datestamp|.*_(?:first click|last click|page submit|click count)",
    re.I,
)
ADMINISTRATIVE = re.compile(
    r"(?:start|end|recorded|submit)[ _]?date|status|progress|finished|seed|Q_\w+|SC\d+", re.I
)
# What HTSeq and STAR list among the genes.
UNCOUNTED_READS = re.compile(
    r"__(?:no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)"
    r"|N_(?:unmapped|multimapping|noFeature|ambiguous)"
)
# These may be measurements, unless they simply count the rows.
COUNTER_NAME = re.compile(
    r"index|idx|#|(?:\w+[ .]+)?(?:no|nr|num|number)\.?|row\w*|obs\w*|sample|subject|patient|case"
    r"|respondent|participant",
    re.I,
)
DATE_NAME = re.compile(r"(?:(?!.* to ).*[ _.])?(?:date|datum|datetime|timestamp|time period)", re.I)
MOST_CLASSES = 30
CONTACT_NAME = re.compile(r".*(?:mail|phone|address).*|tel|mobile", re.I)
EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


def as_label(name: str) -> str:
    """A heading under which numbers are read back as labels."""
    return name if LABEL_NAME.fullmatch(name) else f"{name} (label)"


def as_identifier(name: str) -> str:
    return name if ID_NAME.fullmatch(name) else f"{name} (id)"


def with_meaning(table: Table, unnamed: Sequence[int], declared: Declared | None) -> Table:
    """With its answers coded and its roles guessed."""
    table = with_answers_coded(table, table.understood.coding)
    if not (table.numbers.shape[1] or table.understood.annotations):
        raise InputError(tr("It has no column of numbers."))
    return replace(table, roles=guess_roles(table, unnamed, declared))


def guess_roles(
    table: Table, unnamed: Sequence[int] = (), declared: Declared | None = None
) -> Roles:
    """`unnamed` lists the columns that the header leaves blank."""
    if roles := _roles_in_results(table):
        return roles
    said = (
        {c: declared[n] for c, n in enumerate(table.columns) if n in declared} if declared else {}
    )
    unwanted = administrative_columns(table)
    columns = [c for c in range(len(table.columns)) if c not in unwanted]
    named = [c for c, role in said.items() if role == "label"]
    text = [c for c in np.flatnonzero(table.positions < 0).tolist() if c not in unwanted]
    likely = sorted({*_near_the_ends(columns), *text})
    named += [c for c in likely if LABEL_NAME.fullmatch(table.columns[c])]
    # pandas and R leave the heading of their row names blank, and those of an index's levels.
    index = [
        c
        for place, c in enumerate(unnamed)
        if c == place and (c in text or _is_whole(table, c) or _all_differ(table, c))
    ]
    if len(index) >= len(columns) - 1:
        index = index[:1]
    ends = list(filter(table.is_numeric, _near_the_ends(columns)))
    ids = index + [c for c in ends if c not in index and _is_id(table, c, bool(index))]
    dates = [c for c in ends if _is_date(table, c)]
    # Labels and row names are stored and exported unasked, so contact details are never guessed.
    harmless = [c for c in text if c not in named and not _is_contact(table, c)]
    unique = [c for c in harmless if _all_differ(table, c)]
    if not (index or unique or ids):
        unique = [c for c in harmless if _nearly_all_differ(table, c)][:1]
    row_names = next(iter(index + unique + ids), None)
    others = {*named, *text, *ids, *dates, *said}
    features = [c for c in columns if c not in others]
    # Columns that group the rows make better labels than ones where most rows stand alone.
    groups = sorted((c for c in harmless if c not in unique), key=lambda c: _unlikeness(table, c))
    classes = classes_among(table, features, has_label=bool(named or groups))
    for column in classes:
        features.remove(column)
    categories = [c for c in said if c not in (*text, *ids) and is_few_valued(table, c)]
    if table.understood.transpose:  # of many rows of annotation, one in words is the best label
        candidates = groups + named + classes
    else:
        candidates = named + classes + groups + categories + dates
    label = next((c for c in candidates if c != row_names), None)
    if len(features) == DIGIT.size + 1 and _are_pixels(table, features[1:-1]):
        ends = [features[0], features[-1]]
        # A corner pixel is nearly always blank, or else takes many values.
        label = max(ends, key=lambda c: _label_likeness(table.values(c)))
        features.remove(label)
    image = DIGIT if len(features) == DIGIT.size and _are_pixels(table, features) else None
    return Roles(tuple(features), label, row_names, image)


def _near_the_ends(columns: list[int]) -> list[int]:
    """Deep among thousands of genes, one that is called like an id or a date is still a gene."""
    return columns[:1000] + columns[1000:][-1000:]


def administrative_columns(table: Table) -> set[int]:
    names, every = dict(enumerate(table.columns[:2000])), range(len(table.columns))
    if not (sure := {c for c, name in names.items() if FROM_A_SURVEY_SITE.fullmatch(name)}):
        return {c for c in (*every[:6], *every[-6:]) if UNCOUNTED_READS.fullmatch(table.columns[c])}
    found = sure | {c for c, name in names.items() if ADMINISTRATIVE.fullmatch(name)}
    return found if len(found) >= 3 else set()


def classes_among(table: Table, numeric: list[int], has_label: bool) -> list[int]:
    """The columns of numbers that only say which group a row is in."""
    found = [
        c
        for c in _near_the_ends(numeric)
        if CLASS_NAME.fullmatch(table.columns[c]) and is_few_valued(table, c)
    ]
    if table.understood.transpose:  # rows of annotation come first, and one in words ends them
        last_text = max((c for c in table.texts if not table.is_numeric(c)), default=0)
        end = min(last_text, 30)
        found += [c for c in numeric if c < end and c not in found and is_few_valued(table, c, 1)]
    elif len(numeric) > 2 and not (found or has_label):
        ends = [
            c
            for c in (numeric[-1], numeric[0])
            if is_in_runs(table, c) and not is_an_item(table, c, numeric)
        ]
        found = ends[:1] or (numeric[-1:] if ends_in_a_flag(table, numeric) else [])
    return found if len(numeric) - len(found) >= 2 else []


def is_few_valued(table: Table, column: int, least: int = 2) -> bool:
    values = table.values(column)
    if (values[:100] % 1 > 0).any() or not _is_whole(table, column):
        return False
    return least <= len(np.unique(values[values == values])) <= min(MOST_CLASSES, len(values) / 2)


def is_in_runs(table: Table, column: int) -> bool:
    """Whether it counts up from 0 or 1, with several rows at each number."""
    values = table.values(column).astype(np.float64, copy=False)
    if values[0] not in (0, 1) or len(values) < 20 or not (np.diff(values) >= 0).all():
        return False
    return is_few_valued(table, column) and values[-1] <= min(MOST_CLASSES, len(values) / 5)


def is_an_item(table: Table, column: int, numeric: list[int]) -> bool:
    """Whether most columns have its range, as the items of a test do when the rows are sorted."""
    others = table.numbers[:5000, table.positions[numeric[:50]]]
    return bool(
        (np.fmax.reduce(others) <= table.values(column)[-1]).mean() > 0.5
        and (others % 1 > 0).any(axis=0).mean() < 0.5
    )


def ends_in_a_flag(table: Table, numeric: list[int]) -> bool:
    """Whether a file with no header has two values in its last column, and many in the others."""
    if table.understood.header != 0 or not is_few_valued(table, numeric[-1]) or len(table) < 20:
        return False
    *counts, last = (len(np.unique(table.values(c)[:5000])) for c in numeric[-50:])
    return last == 2 and min(counts) > 10


def _unlikeness(table: Table, column: int) -> tuple[bool, bool]:
    count = len(table.texts[column].names)
    return count == 1, count > 20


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


def _all_differ(table: Table, column: int) -> bool:
    if table.is_numeric(column) and column not in table.strays:
        values = table.values(column)
        return len(np.unique(values)) == len(values)
    return bool(table.texts[column].counts().max() <= 1)


def _nearly_all_differ(table: Table, column: int) -> bool:
    """A name that happens to repeat makes no groups."""
    return len(table.texts[column].names) >= max(0.85 * len(table), 8)


def _is_contact(table: Table, column: int) -> bool:
    emails = any(EMAIL.search(name[:200]) for name in table.texts[column].names[:3])
    return emails or bool(
        CONTACT_NAME.fullmatch(table.columns[column]) and len(table.texts[column].names) > 5
    )


def _is_whole(table: Table, column: int) -> bool:
    return not (table.values(column) % 1 > 0).any()


def _is_id(table: Table, column: int, beside_index: bool) -> bool:
    name, values = table.columns[column], table.values(column)
    if ID_NAME.fullmatch(name):
        return _is_whole(table, column)
    if name.endswith("ID") and _is_whole(table, column):  # PID, or the gene PPID
        rising, distinct = bool((values[1:] >= values[:-1]).all()), _all_differ(table, column)
        crowded = 0 < np.ptp(values) < 3 * len(values)
        return bool((crowded and (rising or distinct)) or (column == 0 and rising and distinct))
    if name in ("row", "row number"):  # those of saved results skip the rows that were left out
        return _is_whole(table, column) and bool((values[1:] > values[:-1]).all())
    index_saved_twice = beside_index and name == "X"  # as R does
    counter = COUNTER_NAME.fullmatch(name) or index_saved_twice
    return bool(counter) and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _is_date(table: Table, column: int) -> bool:
    """Serial days or seconds under such a name, or whole numbers that all read as YYYYMMDD."""
    values = table.values(column)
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
    if (distinct % 1).any() or len(distinct) > 100:
        return -1
    return float(1 - counts.max() / len(values))
