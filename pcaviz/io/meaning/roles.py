"""Guesses which columns are features, which is the label and which names the rows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Literal

import numpy as np

from pcaviz.core.labels import UNKNOWN
from pcaviz.io.meaning.bookkeeping import bookkeeping_columns
from pcaviz.io.meaning.categories import FEWEST_CATEGORIES, columns_of_levels
from pcaviz.io.meaning.dates import look_like_dates
from pcaviz.io.meaning.evidence import FEWEST_ROWS, MOST_CLASSES, MOST_JUDGED, Column, judge_columns
from pcaviz.io.meaning.headings import names_a_label, names_an_identifier, names_groups
from pcaviz.io.meaning.pixels import digit_columns
from pcaviz.io.meaning.scales import with_answers_coded
from pcaviz.io.table import DIGIT, Aside, Roles, Table
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

# What a file says of some columns, by name. A category is no feature, but may be the label.
DeclaredRole = Literal["label", "category", "unused"]
Declared = Mapping[str, DeclaredRole]

NEARLY_ALL = 0.85  # of the rows; a name that happens to repeat makes no groups
EASY_LEGEND = 20  # groups
CONTACT_NAME = re.compile(r".*(?:mail|phone|address).*|tel|mobile", re.I)
EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


def with_meaning(table: Table, unnamed: Sequence[int], declared: Declared | None) -> Table:
    """Return the table with its answers coded and its roles guessed."""
    table = with_answers_coded(table, table.understood.coding)
    can_be_fitted = table.numbers.shape[1] or len(columns_of_levels(table)) >= FEWEST_CATEGORIES
    if not (can_be_fitted or table.understood.annotations):
        raise InputError(tr("It has no column of numbers."))
    return with_roles_guessed(table, unnamed, declared)


def with_roles_guessed(
    table: Table, unnamed: Sequence[int] = (), declared: Declared | None = None
) -> Table:
    """Return the table with its roles. `unnamed` lists the columns that the header leaves blank."""
    if roles := _roles_in_results(table):
        return replace(table, roles=roles)
    given_roles = _declared_roles(table, declared or {})
    index = _index_columns(table, unnamed)
    taken = {*given_roles, *index}
    numeric = [c for c in np.flatnonzero(table.positions >= 0).tolist() if c not in taken]
    # Labels and row names are stored and exported unasked, so contact details are never guessed.
    text = [
        column
        for column in np.flatnonzero(table.positions < 0).tolist()
        if given_roles.get(column) not in ("label", "unused") and not is_contact(table, column)
    ]
    named_labels = [column for column, role in given_roles.items() if role == "label"]
    aside: dict[int, Aside] = {}
    doubtful: tuple[int, ...] = ()
    digits = digit_columns(table, numeric)
    if not digits:
        verdict = judge_columns(table, numeric)
        aside, doubtful = verdict.set_aside, verdict.doubtful
        numeric = [column for column in numeric if column not in aside]
        digits = digit_columns(table, numeric)
    if digits:
        numeric, class_column = digits
        named_labels = named_labels if class_column is None else [class_column]
    table = replace(table, set_aside=aside)
    settled = [column for column in aside if column not in doubtful]
    row_names = _choose_row_names(table, index, text, settled)
    categories = [column for column, role in given_roles.items() if role == "category"]
    others = sorted({*text, *settled, *categories, *index} - {row_names})
    label = _choose_label(table, [column for column in named_labels if column != row_names], others)
    image = DIGIT if digits else None
    return replace(table, roles=Roles(tuple(numeric), label, row_names, image, undecided=doubtful))


def holds_dates(table: Table, column: int) -> bool:
    """Tell whether a column holds dates, as numbers or as text."""
    if table.is_numeric(column):
        return table.set_aside.get(column) == "date"
    return column in table.texts and look_like_dates(table.texts[column])


def makes_a_legend(table: Table, column: int) -> bool:
    """Tell whether the column puts the rows into few enough groups to give each a colour."""
    return (
        2
        <= _count_distinct(table, column)
        <= min(MOST_CLASSES, max(len(table) / 2, 3), len(table) - 1)
    )


def _declared_roles(table: Table, declared: Declared) -> dict[int, DeclaredRole]:
    """Return the roles that the file gives outright, by its format or by a heading."""
    given_roles: dict[int, DeclaredRole] = {}
    if declared:
        given_roles = {
            c: declared[name] for c, name in enumerate(table.columns) if name in declared
        }
    every = range(len(table.columns))
    for column in sorted({*every[:MOST_JUDGED], *every[-MOST_JUDGED:], *table.texts}):
        if names_a_label(table.columns[column]):
            given_roles[column] = "label"
    if table.understood.transpose:  # whatever lies above a row of words describes the samples too
        last_words = max((c for c in every[:MOST_CLASSES] if not table.is_numeric(c)), default=0)
        for column in every[1:last_words]:
            if len(table) >= FEWEST_ROWS or _count_distinct(table, column) <= len(table) / 2:
                given_roles.setdefault(column, "category")
    return given_roles | dict.fromkeys(bookkeeping_columns(table), "unused")


def _index_columns(table: Table, unnamed: Sequence[int]) -> list[int]:
    """Return the leading columns with blank headings that name the rows.

    pandas and R leave the heading of their row names blank, and those of an index's levels.
    """
    index = [
        column
        for place, column in enumerate(unnamed)
        if column == place
        and (
            not table.is_numeric(column)
            or Column(table, column).is_whole
            or _count_distinct(table, column) == len(table)
        )
    ]
    return index[:1] if len(index) >= len(table.columns) - 1 else index


def _choose_row_names(
    table: Table, index: list[int], text: list[int], aside: list[int]
) -> int | None:
    """Choose the column that tells a reader most about each row. Words tell more than numbers."""
    if index and (not table.is_numeric(index[0]) or table.understood.transpose):
        return index[0]

    def differing(columns: list[int], enough: float) -> Iterator[int]:
        """Yield the columns that have at least `enough` distinct values."""
        return (column for column in columns if _count_distinct(table, column) >= enough)

    nearly_all = max(NEARLY_ALL * len(table), 8)
    identifiers = [c for c in aside if names_an_identifier(table.columns[c])]
    numbers = [c for c in aside if table.set_aside[c] != "coordinate"]
    # Of codes such as FID and IID, the later is the finer.
    codes = [c for c in reversed(text) if table.columns[c].endswith("ID")]
    words = [c for c in text if c not in codes and not holds_dates(table, c)]
    candidates = chain(
        differing(words + codes + identifiers, len(table)),
        differing(words, nearly_all),
        (column for column in index[:1] if not Column(table, column).counts_the_rows),
        differing(text + numbers, min(nearly_all, len(table))),
        index,
        (column for column in identifiers if not makes_a_legend(table, column)),
    )
    return next(candidates, None)


def _choose_label(table: Table, named: list[int], others: list[int]) -> int | None:
    """Choose the label: a `named` column, or else one fit for a legend, or else one of dates.

    In a transposed table, a column of words that is fit for a legend comes before them all.
    """
    dates = [column for column in others if holds_dates(table, column)]
    groups = [c for c in others if c not in dates and makes_a_legend(table, c)]

    def unlikeness(column: int) -> tuple[bool, bool, bool]:
        """Return a key that sorts the likeliest label first."""
        unexplained = table.is_numeric(column) and not names_groups(table.columns[column])
        return (
            _is_mostly_blank(table, column),
            unexplained,
            _count_distinct(table, column) > EASY_LEGEND,
        )

    groups.sort(key=unlikeness)
    if table.understood.transpose:  # of many rows of annotation, one in words is the best label
        named = [column for column in groups if not table.is_numeric(column)] + named
    return next(iter(named + groups + [c for c in dates if _count_distinct(table, c) > 1]), None)


def _roles_in_results(table: Table) -> Roles | None:
    """Return the roles in a table of scores or loadings, or None for any other table.

    Such a table ends with PC1, PC2 and so on. Before them come names and labels.
    """
    if "PC1" not in table.columns[1:]:
        return None
    first = table.columns.index("PC1")
    features = tuple(range(first, len(table.columns)))
    numbered = all(table.columns[c] == f"PC{c - first + 1}" for c in features)
    if not (numbered and all(map(table.is_numeric, features))) or _count_distinct(table, 0) < len(
        table
    ):
        return None
    if table.is_numeric(0) and table.columns[0] != "feature" and not Column(table, 0).is_whole:
        return None
    return Roles(features, label=1 if first > 1 else None, row_names=0)


def _count_distinct(table: Table, column: int) -> int:
    """Count the distinct values in a column, other than the marks for a gap."""
    if table.is_numeric(column) and column not in table.strays:
        values = table.values(column)
        return len(np.unique(values[np.isfinite(values)]))
    names = table.texts[column].names
    return len(names) - (sum(name in UNKNOWN for name in names) if len(names) < 1000 else 0)


def _is_mostly_blank(table: Table, column: int) -> bool:
    text = table.texts.get(column)
    return text is not None and bool((text.without(UNKNOWN).codes < 0).mean() > 0.5)


def is_contact(table: Table, column: int) -> bool:
    """Tell whether a column of text holds email addresses or other contact details."""
    emails = any(EMAIL.search(name[:200]) for name in table.texts[column].names[:3])
    return emails or bool(
        CONTACT_NAME.fullmatch(table.columns[column]) and len(table.texts[column].names) > 5
    )
