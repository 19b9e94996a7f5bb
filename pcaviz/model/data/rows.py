"""Which of a table's rows can be analysed, their labels, and notes on what was left out."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcaviz.core.labels import Labels, plain
from pcaviz.io.meaning.gaps import note_on_codes, without_far_codes
from pcaviz.io.table import Roles, Table
from pcaviz.model.data.categories import (
    blanks_in,
    categories_to_offer,
    check_categories,
    lack_of_features,
    notes_on_rare_levels,
    notes_on_spellings,
    offer_sentence,
)
from pcaviz.model.data.detection_limits import ask_about_limits, limit_sentences
from pcaviz.model.data.set_aside import KINDS, question_about
from pcaviz.model.data.setup import (
    WAYS_WITH_GAPS,
    PointEdits,
    Subset,
    TableSetup,
    answers_about_gaps,
)
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.text.wording import listed, ntr, shortened, tr

BLOCK_VALUES = 1 << 19
QUICK_ROWS = 200_000  # a pass over a column or two of this many fits in a frame


@dataclass(frozen=True, eq=False)
class UsableRows:
    """The numbers of a table's rows, by what becomes of them."""

    fitted: np.ndarray
    held_out: np.ndarray  # those beyond the chosen count
    left_out: np.ndarray  # those that the user has taken out of the fit
    with_gaps: int  # how many of the chosen rows have missing values
    notes: tuple[str, ...]


def usable_rows(data: TableSetup) -> UsableRows:
    """Sort the table's rows into fitted, held out and left out, ignoring edits by hand."""
    return rows_of(data.table, replace(data.subset, edits=PointEdits()))


@cached_with_owner(4)
def labels_in(table: Table, column: int) -> Labels:
    """Return a column as labels, in a legend's order unless it has thousands of names."""
    labels = text_in(table, column)
    return labels.tidy() if len(labels.names) < 5000 else labels


@cached_with_owner(4)
def text_in(table: Table, column: int) -> Labels:
    """Return a column as labels, cached, in the order that the table has them."""
    if len(table) > 100_000 and column not in table.texts:
        checkpoint()
    return table.labels(column)


@cached_with_owner(4)
def rows_of(table: Table, subset: Subset) -> UsableRows:
    """Sort a table's rows into fitted, held out and left out, with notes on what was done.

    Raise an InputError if the user must first decide something about the columns or the gaps.
    """
    roles = subset.roles
    if roles.undecided:
        raise question_about(table, roles.undecided)
    if not roles.features:
        raise lack_of_features(table, roles)
    check_categories(table, roles)
    if roles.image and roles.image.size != len(roles.features):
        raise InputError(
            ntr(
                "Pictures of that shape have {size} values, but {n} feature is chosen.",
                "Pictures of that shape have {size} values, but {n} features are chosen.",
                len(roles.features),
                size=roles.image.size,
            )
        )
    notes = [*_code_notes(table, roles), *_role_notes(table, subset)]
    notes += [*_stray_notes(table, subset), *_repeated_name_notes(table, roles)]
    gaps = gaps_in(table, roles)
    stored = np.ones(len(table), bool) if table.unsaved_rows is None else ~table.unsaved_rows
    if unsaved := len(table) - int(stored.sum()):
        notes.append(
            ntr(
                "The document was saved without {n} unused row.",
                "The document was saved without {n} unused rows.",
                unsaved,
            )
        )
    asked_for = rows_asked_for(table, subset)
    chosen = stored & asked_for
    with_gaps, keep = int((gaps & chosen).sum()), chosen if subset.fills else chosen & ~gaps
    total = int(asked_for.sum())
    if subset.missing is None and with_gaps > total / 2:
        raise _too_many_gaps(table, subset, with_gaps, total)
    if with_gaps:
        notes.append(_note_on_gaps(subset, with_gaps))
    if subset.classes is not None and roles.label is not None:
        notes.append(
            tr("Used only the rows labelled {names}.", names=listed(sorted(subset.classes), 10))
        )
    if subset.only:
        notes.append(
            ntr("Used only a selection of {n} row.", "Used only a selection of {n} rows.", total)
        )
    fitted, rest = np.split(np.flatnonzero(keep), [subset.count or len(table)])
    if len(rest):
        notes.append(
            ntr(
                "Did not fit the {n} row after the first {fitted}.",
                "Did not fit the {n} rows after the first {fitted}.",
                len(rest),
                fitted=len(fitted),
            )
        )
    left_out = fitted[:0]
    if subset.left_out:
        out = np.isin(fitted, subset.left_out.rows)
        fitted, left_out = fitted[~out], fitted[out]
    if len(left_out):
        notes.append(
            ntr(
                "Left {n} row out of the fit: {names}.",
                "Left {n} rows out of the fit: {names}.",
                len(left_out),
                names=rows_listed(table, roles.row_names, left_out),
            )
        )
    notes += limit_sentences(table, roles.measurements, fitted)
    notes += notes_on_spellings(table, roles)
    notes += notes_on_rare_levels(table, roles, fitted)
    if offered := categories_to_offer(table, roles):
        notes.append(offer_sentence(offered))
    return UsableRows(fitted, rest, left_out, with_gaps, tuple(notes))


def _note_on_gaps(subset: Subset, count: int) -> str:
    """Say what was done about the gaps in so many rows."""
    if subset.fills_by_pca:
        return ntr(
            "Estimated the missing values in {n} row by PCA.",
            "Estimated the missing values in {n} rows by PCA.",
            count,
        )
    if subset.fills:
        return ntr(
            "Filled in column means for the missing values in {n} row.",
            "Filled in column means for the missing values in {n} rows.",
            count,
        )
    return ntr(
        "Left out {n} row with missing values.", "Left out {n} rows with missing values.", count
    )


def rows_asked_for(table: Table, subset: Subset) -> np.ndarray:
    """Return a mask of the rows that have a chosen label, and are in any selection fitted alone."""
    if table.is_matrix:  # its lines are features
        return np.zeros(len(table), bool)
    mask = rows_in_classes(table, subset)
    return mask & np.isin(np.arange(len(table)), subset.only.rows) if subset.only else mask


def rows_in_classes(table: Table, subset: Subset) -> np.ndarray:
    """Return a mask of the rows that have one of the chosen labels, or of all if none is chosen."""
    if subset.classes is None or subset.roles.label is None:
        return np.ones(len(table), bool)
    labels = labels_in(table, subset.roles.label)
    return np.array([name in subset.classes for name in labels.names])[labels.codes]


def _code_notes(table: Table, roles: Roles) -> list[str]:
    """Return a note on how many of the features' cells hold a code for missing, if any do."""
    if not table.gap_codes:
        return []
    checkpoint()
    coded = np.isin(table.numbers[:, table.positions[list(roles.measurements)]], table.gap_codes)
    if table.unsaved_rows is not None:
        coded[table.unsaved_rows] = False
    codes = [plain(float(f"{code:.7g}")) for code in table.gap_codes]
    return [str(note_on_codes(int(coded.sum()), codes))] if coded.any() else []


def row_name(table: Table, roles: Roles, row: int) -> str:
    if table.is_matrix:
        return table.columns[row]
    if roles.row_names is None:
        return tr("row {number}", number=row + 1)
    return table.cell(row, roles.row_names)


def rows_listed(table: Table, column: int | None, rows: np.ndarray, most: int = 6) -> str:
    """List the first few of some rows in words, by their names in a column or else by number."""
    roles = Roles((), row_names=column)
    names = [
        row_name(table, roles, row) or row_name(table, Roles(()), row)
        for row in rows[:most].tolist()
    ]
    return listed(names, most, len(rows))


def _too_many_gaps(table: Table, subset: Subset, with_gaps: int, total: int) -> InputError:
    """Return the error that asks what to do when most rows have gaps."""
    roles = subset.roles
    sample = table.measured[:: 1 + len(table) // 2000, table.positions[list(roles.measurements)]]
    sparse = dict(zip(roles.measurements, np.isfinite(sample).mean(axis=0) < 0.5, strict=True))
    sparse |= {column: blanks_in(table, [column]).mean() > 0.5 for column in roles.categories}
    names = [table.columns[column] for column in roles.features if sparse[column]]
    message = ntr(
        "{n} of its {total} rows has missing values.",
        "{n} of its {total} rows have missing values.",
        with_gaps,
        total=total,
    )
    answers = answers_about_gaps(*WAYS_WITH_GAPS)
    if 0 < len(names) < len(sparse):
        message += " " + tr("Mostly empty: {names}.", names=listed(names))
        answers[tr("Leave out what is mostly empty")] = {"exclude": tuple(names)}
    return InputError(message, answers)


def role_of(table: Table, roles: Roles, column: int) -> str:
    """Say in a word or two what a column that is not a fitted measurement is used for."""
    if column in roles.categories:
        return tr("category")
    if column == roles.label:
        return tr("label")
    if column == roles.row_names:
        return tr("row names")
    if column in roles.supplementary:
        return tr("supplementary")
    if column in roles.undecided:
        return tr("undecided")
    if column in table.set_aside:
        return tr(KINDS[table.set_aside[column]])
    return tr("unused") if table.is_numeric(column) else tr("text")


def _role_notes(table: Table, subset: Subset) -> list[str]:
    """Return a note that lists the columns that are not features, if there are any."""
    roles = subset.roles
    described = [
        f"{shortened(table.columns[column], 24)} ({role_of(table, roles, column)})"
        for column in sorted(set(range(len(table.columns))) - set(roles.features))
        if (column, table.columns[column]) != (roles.label, "label")  # that goes without saying
    ]
    return [tr("Not features: {names}.", names=listed(described, 10))] if described else []


def _repeated_name_notes(table: Table, roles: Roles) -> list[str]:
    """Return a note that lists the repeated row names, if there are any."""
    names = None if roles.row_names is None else table.texts.get(roles.row_names)
    if names is None or table.unsaved_rows is not None:
        return []
    codes = [code for code in np.flatnonzero(names.counts() > 1).tolist() if names.names[code]]
    examples = listed([names.names[code] for code in codes[:6]], total=len(codes))
    note = ntr(
        "{n} row name is repeated: {names}.",
        "{n} row names are repeated: {names}.",
        len(codes),
        names=examples,
    )
    return [note] if codes else []


def _stray_notes(table: Table, subset: Subset) -> list[str]:
    """Return notes on the words among the features' numbers, which count as missing.

    If the user has not yet agreed to that, raise an InputError that asks.
    """
    measurements = subset.roles.measurements
    if subset.missing is None:
        ask_about_limits(table, measurements)
    found = [(column, stray) for column, stray in table.strays.items() if column in measurements]
    notes = []
    for column, stray in found[:5]:
        name, word = shortened(table.columns[column]), shortened(stray.word)
        where = tr(
            "Row {row} of column “{name}” has “{word}”, which is not a number.",
            row=stray.line,
            name=name,
            word=word,
        )
        if stray.count > 1:
            where += " " + ntr(
                "There is {n} more like it.", "There are {n} more like it.", stray.count - 1
            )
        if subset.missing is None:
            answers: dict[str, dict[str, Any]] = {}
            if len(found) > 5:
                answers[tr("Swap rows and columns")] = {"transpose": True}
            else:
                answers[tr("Leave the column out")] = {"exclude": (table.columns[column],)}
            answers[tr("Treat it as missing")] = {"missing": "drop"}
            raise InputError(where, answers)
        notes.append(where + " " + tr("It counts as missing."))
    if len(found) > 5:
        notes.append(
            ntr(
                "Words in {n} more column count as missing too.",
                "Words in {n} more columns count as missing too.",
                len(found) - 5,
            )
        )
    return notes


def gaps_in(table: Table, roles: Roles) -> np.ndarray:
    """Return a mask of the rows that lack a number or a level in any of the features."""
    gaps = _gaps_in_numbers(table, roles.measurements)
    categories = [column for column in roles.categories if column in roles.features]
    return gaps | blanks_in(table, categories) if categories else gaps


@cached_with_owner(4)
def _gaps_in_numbers(table: Table, columns: tuple[int, ...]) -> np.ndarray:
    """Return a mask of the rows that have a missing or infinite value in these columns."""
    gaps = np.zeros(len(table), bool)
    if columns and table.measured.dtype.kind == "f":
        positions = as_slice(table.positions[list(columns)])
        for rows in blocks(len(table), max(1, BLOCK_VALUES // len(columns))):
            if not (finite := np.isfinite(table.measured[rows, positions])).all():
                gaps[rows] = ~finite.all(axis=1)
    return gaps


def as_slice(indices: np.ndarray) -> np.ndarray | slice:
    """Return indices as a slice if they are an unbroken run, and otherwise as they are."""
    if len(indices) and (np.diff(indices) == 1).all():
        return slice(indices[0], indices[-1] + 1)
    return indices


def count_leaving_a_test_set(data: TableSetup) -> int:
    """Return how many rows to fit so as to leave some for testing.

    Those are the data's own test set, the rows that are already held out, or else a quarter.
    """
    rows, test_from = usable_rows(data), data.table.test_from
    if test_from:
        return max(
            min(int(np.searchsorted(rows.fitted, test_from)), data.subset.count or test_from), 2
        )
    return max(len(rows.fitted) if len(rows.held_out) else len(rows.fitted) * 3 // 4, 2)


def text_at(text: Labels, rows: np.ndarray) -> Labels:
    """Return the labels of some rows.

    Those past the table's last, such as added points, get blanks.
    """
    if rows.max(initial=0) < len(text):
        return text.take(rows)
    blank = text.names.index("") if "" in text.names else len(text.names)
    codes = np.append(text.codes, blank).take(rows, mode="clip")
    return Labels(codes, [*text.names, ""][: max(blank + 1, len(text.names))])


def numbers_at(table: Table, column: int, rows: np.ndarray) -> np.ndarray:
    """Return some values of a column that is shown beside the fit. Added rows have none."""
    values = without_far_codes(table.values(column).astype(np.float64), table.gap_codes)
    return np.append(values, np.nan).take(rows, mode="clip")
