"""Turns the columns that are fitted as categories into 0-or-1 features, one for each level."""

from collections.abc import Sequence

import numpy as np

from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.levels import NO_LEVELS, Category, Levels, level_name
from pcaviz.io import limits
from pcaviz.io.meaning.categories import FEWEST_CATEGORIES, MOST_LEVELS, columns_of_levels
from pcaviz.io.meaning.gaps import without_far_codes
from pcaviz.io.meaning.headings import names_a_label
from pcaviz.io.meaning.roles import holds_dates, is_contact
from pcaviz.io.table import Roles, Table
from pcaviz.model.data.spellings import respelled, respellings, spelling_key
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.lists import comma_separated
from pcaviz.text.wording import listed, ntr, shortened, tr

QUICK_ROWS = 50_000
MOST_SPELLINGS = 10 * MOST_LEVELS  # a column with more is refused as it stands
# A level is rare if it has under this share of the rows, or under FEWEST_ROWS of them, and also
# under RARE_OF_EVEN times the rows that each level would have if they were all equal.
RARE_SHARE, FEWEST_ROWS, RARE_OF_EVEN = 0.02, 5, 0.25


@cached_with_owner(200)
def category_in(table: Table, column: int) -> Labels:
    """Return a column's levels in a legend's order. A row that has none gets the code -1."""
    if len(table) > QUICK_ROWS:
        checkpoint()
    if column in table.texts:
        labels = table.texts[column]
        labels = respelled(labels) if len(labels.names) <= MOST_SPELLINGS else labels
    else:
        values = without_far_codes(table.values(column).astype(np.float64), table.gap_codes)
        labels = Labels.of_numbers(np.where(np.isfinite(values), values, np.nan))
    # A gap code of 0 is meant for measurements, and "none" is no code at all.
    codes = set(comma_separated(table.understood.missing_codes or "")) - {"0", "none"}
    is_refused = len(labels.names) > MOST_LEVELS + len(UNKNOWN)  # and so is not worth sorting
    return (labels.compacted() if is_refused else labels.tidy()).without([*UNKNOWN, *codes])


def check_categories(table: Table, roles: Roles) -> None:
    """Raise an InputError for the first category that has too many levels, or too few."""
    for column in roles.categories:
        name, count = table.columns[column], len(category_in(table, column).names)
        answers = {tr("Leave the column out"): {"exclude": (name,)}}
        if count > MOST_LEVELS:
            text = tr(
                "“{name}” has {count} different values, and a category can have at most {most}.",
                name=shortened(name),
                count=count,
                most=MOST_LEVELS,
            )
        elif table.unsaved_rows is not None:  # its other rows may have had other levels
            continue
        elif count < 2:
            text = tr(
                "“{name}” has fewer than two levels, so it cannot be a category.",
                name=shortened(name),
            )
        elif count == len(table) > 2:
            text = tr(
                "“{name}” is different in every row, so it cannot be a category.",
                name=shortened(name),
            )
        else:
            continue
        raise InputError(text, answers)


def blanks_in(table: Table, columns: Sequence[int]) -> np.ndarray:
    """Return a mask of the rows that lack a level in any of these categories."""
    blanks = np.zeros(len(table), bool)
    for column in columns:
        blanks |= category_in(table, column).codes < 0
    return blanks


def levels_among(table: Table, columns: Sequence[int], rows: np.ndarray, start: int) -> Levels:
    """Return the levels that these rows have in some categories, as features from `start` on."""
    categories = []
    for column in columns:
        labels, name = category_in(table, column), table.columns[column]
        present = np.flatnonzero(np.bincount(labels.codes[rows] + 1)[1:]).tolist()
        if len(rows) and not present:
            raise InputError(
                tr("“{name}” is blank in every row that is used.", name=shortened(name)),
                {tr("Leave the column out"): {"exclude": (name,)}},
            )
        categories.append(Category(name, tuple(labels.names[code] for code in present)))
    return Levels(start, tuple(categories)) if categories else NO_LEVELS


def level_values(table: Table, levels: Levels, rows: np.ndarray) -> np.ndarray:
    """Return a 0-or-1 column for each level, from the table's columns of the categories' names.

    A blank is a gap in all of its category's levels. A level that is not among them is 0 in all.
    """
    limits.check_values((len(rows), len(levels.pairs)))
    blocks = [np.zeros((len(rows), 0))]
    for category in levels.categories:
        labels = category_in(table, table.columns.index(category.name))
        keys = list(map(spelling_key, category.levels))
        lookup = [[spelling_key(name) == key for key in keys] for name in labels.names]
        gaps = [np.nan] * len(category.levels)  # the last, for the code -1
        blocks.append(np.array([*lookup, gaps], float)[labels.codes[rows]])
    return np.hstack(blocks)


def notes_on_spellings(table: Table, roles: Roles) -> list[str]:
    """Return a note on the levels that were spelled in several ways, if there are any."""
    pairs = [
        f"{shortened(rarer)} = {shortened(usual)}"
        for column in roles.categories
        if column in table.texts
        for rarer, usual in respellings(table.texts[column]).items()
    ]
    note = tr("Other spellings of a level were taken as that level: {pairs}.", pairs=listed(pairs))
    return [note] if pairs else []


def notes_on_rare_levels(table: Table, roles: Roles, rows: np.ndarray) -> list[str]:
    """Return a note on the levels that very few of these rows have, if there are any."""
    rare = []
    for column in roles.categories:
        labels = category_in(table, column)
        counts = np.bincount(labels.codes[rows] + 1, minlength=len(labels.names) + 1)[1:]
        even = len(rows) / max(int(np.count_nonzero(counts)), 1)
        bar = min(max(RARE_SHARE * len(rows), FEWEST_ROWS), RARE_OF_EVEN * even)
        for code in np.flatnonzero((counts > 0) & (counts < bar)).tolist():
            name = shortened(level_name(table.columns[column], labels.names[code]))
            rare.append(ntr("{name} ({n} row)", "{name} ({n} rows)", int(counts[code]), name=name))
    note = ntr(
        "{n} level is very rare, and may make a component by itself: {names}.",
        "{n} levels are very rare, and each may make a component by itself: {names}.",
        len(rare),
        names=listed(rare),
    )
    return [note] if rare else []


def notes_on_unfitted_levels(values: np.ndarray, levels: Levels) -> list[str]:
    """Return a note for each category in which some of these rows have a level never fitted."""
    return [
        ntr(
            "{n} row has a level of “{name}” that no fitted row has. It is placed as if it were"
            " average in that.",
            "{n} rows have levels of “{name}” that no fitted row has. They are placed as if they"
            " were average in that.",
            count,
            name=shortened(category.name),
        )
        for category, span in zip(levels.categories, levels.spans, strict=True)
        if (count := int((~values[:, span].any(axis=1)).sum()))
    ]


def categories_to_offer(table: Table, roles: Roles) -> tuple[str, ...]:
    """Return the names of the columns that look like categories, if the table is mostly those.

    A label counts among them only if nothing but its few levels made it the label.
    """
    if roles.categories or roles.image:
        return ()
    taken = {roles.row_names, *roles.supplementary}
    if roles.label is not None and (
        roles.label != table.roles.label or names_a_label(table.columns[roles.label])
    ):
        taken.add(roles.label)
    names = tuple(
        table.columns[column]
        for column in columns_of_levels(table)
        if not (column in taken or holds_dates(table, column) or is_contact(table, column))
    )
    return names if len(names) >= max(len(roles.features) + 1, FEWEST_CATEGORIES) else ()


def offer_sentence(names: Sequence[str]) -> str:
    """Say that these columns could be fitted as categories."""
    return tr(
        "This table is mostly categories, which are fitted only if you ask: {names}.",
        names=listed([shortened(name, 22) for name in names], 8),
    )


def offer_answers(names: Sequence[str]) -> dict[str, dict[str, tuple[str, ...]]]:
    """Return the answer that fits these columns as categories, as an InputError takes it."""
    return {tr("Fit the categories"): {"categories": tuple(names)}}


def lack_of_features(table: Table, roles: Roles) -> InputError:
    """Return the error for a table with no feature, which offers any categories that it has."""
    if names := categories_to_offer(table, roles):
        return InputError(offer_sentence(names), offer_answers(names))
    return InputError(tr("No column is chosen as a feature."))
