"""Joins a second table, such as a sample sheet, by row name."""

from dataclasses import replace

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io import limits
from pcaviz.io.meaning.evidence import MOST_CLASSES
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.io.table import Join, Table, distinct
from pcaviz.model.data.join_keys import Key, key_for
from pcaviz.model.data.rows import numbers_at
from pcaviz.model.data.setup import TableSetup
from pcaviz.support.errors import InputError, about
from pcaviz.text.phrase import Phrase, nphrase, phrase
from pcaviz.text.wording import listed, ntr, plural, tr

NOTES = {
    "unannotated": plural(
        "{n} row is not in {file}, and has no annotations: {names}.",
        "{n} rows are not in {file}, and have no annotations: {names}.",
    ),
    "spare": plural(
        "{n} name in {file} matches no row: {names}.", "{n} names in {file} match no row: {names}."
    ),
    "loose": plural(
        "{n} name is written a little differently in {file}: {names}.",
        "{n} names are written a little differently in {file}: {names}.",
    ),
    "shared": plural(
        "{n} name is repeated in the data, and its rows get the same from {file}: {names}.",
        "{n} names are repeated in the data, and their rows get the same from {file}: {names}.",
    ),
    "twice": plural(
        "{n} name is repeated in {file}, with the same annotations: {names}.",
        "{n} names are repeated in {file}, with the same annotations: {names}.",
    ),
}


def annotated(data: TableSetup, source: Source) -> TableSetup:
    """Read a sheet of annotations from a file, and join it to the data."""
    source = source.with_options(annotations=True, transpose=False, coding="none")
    sheet = read(source)
    with about(source.name):
        if not isinstance(sheet, Table) or len(sheet.columns) < 2:
            raise InputError(tr("Annotations need a column of row names, and at least one more."))
        return joined(data, sheet)


def joined(data: TableSetup, sheet: Table) -> TableSetup:
    """Return the data with the sheet's columns added. If it has no label, it takes the sheet's."""
    roles, key = data.subset.roles, key_for(data, sheet)
    others = [c for c in range(len(sheet.columns)) if c != key.theirs]
    _refuse_conflicts(sheet, key, others)
    table, added = _with_columns(data.table, sheet, others, key.rows)
    summary = phrase(
        "Joined {file} by matching its column “{theirs}” with “{ours}” in the data.",
        file=sheet.name,
        theirs=sheet.columns[key.theirs],
        ours=table.columns[key.ours],
    )
    notes = (summary, *sheet.notes, *_matching_notes(key, sheet.name))
    join = Join(sheet, key.theirs, dict(zip(others, added, strict=True)), notes)
    earlier = [old for old in table.joins if not set(old.columns.values()) <= set(added)]
    data = replace(data, table=replace(table, joins=(*earlier, join)), is_default=False)
    data = data.with_role(
        [c for c in added if not table.is_numeric(c) and c in roles.features], "none"
    )
    sheet_label = [new for new, old in zip(added, others, strict=True) if old == sheet.roles.label]
    groups = sheet_label + [
        c for c in added if not table.is_numeric(c) and _forms_groups(table.texts[c])
    ]
    if groups and roles.label in (None, key.ours):
        row_names = key.ours if roles.row_names is None else roles.row_names
        return data.with_roles(row_names=row_names, label=groups[0])
    return data


def _forms_groups(text: Labels) -> bool:
    """Tell whether a column of text sorts the rows into a few groups."""
    return 1 < len(text.names) <= min(len(text) - 1, MOST_CLASSES)


def _refuse_conflicts(sheet: Table, key: Key, columns: list[int]) -> None:
    """Raise an InputError if the sheet repeats a row's name with different annotations."""
    keys = key.keys
    firsts, used = key.first_rows[keys.codes], np.isin(keys.codes, key.codes)
    repeats = np.flatnonzero(used & (firsts != np.arange(len(sheet)))).tolist()
    conflicting = dict.fromkeys(
        keys[row]
        for row in repeats
        if any(sheet.cell(row, column) != sheet.cell(firsts[row], column) for column in columns)
    )
    if conflicting:
        raise InputError(
            ntr(
                "{n} name is repeated, with different annotations: {names}.",
                "{n} names are repeated, with different annotations: {names}.",
                len(conflicting),
                names=listed(list(conflicting)),
            )
        )


def _with_columns(
    table: Table, sheet: Table, columns: list[int], rows: np.ndarray
) -> tuple[Table, list[int]]:
    """Return the table with some of the sheet's columns added, and where each of them went.

    `rows` has the sheet's row for each of the table's, or -1. A column that was joined before under
    the same name is replaced.
    """
    numbers, positions, texts = [table.numbers], table.positions.tolist(), dict(table.texts)
    names, places = list(table.columns), []
    before = {
        old.sheet.columns[in_sheet]: c for old in table.joins for in_sheet, c in old.columns.items()
    }
    for column in columns:
        place = before.get(sheet.columns[column], len(names))
        places.append(place)
        if place == len(names):
            names.append(sheet.columns[column])
            positions.append(-1)
        positions[place] = -1
        texts.pop(place, None)
        if text := sheet.texts.get(column):
            texts[place] = text.or_blank(rows)
        if sheet.is_numeric(column):
            positions[place] = table.numbers.shape[1] + len(numbers) - 1
            beyond_if_absent = np.where(rows < 0, len(sheet), rows)
            numbers.append(numbers_at(sheet, column, beyond_if_absent)[:, None])
    if len(numbers) > 1:
        limits.check_values(table.numbers.shape)
    joined = np.hstack(numbers) if len(numbers) > 1 else table.numbers
    table = replace(table, columns=distinct(names), numbers=joined, positions=np.array(positions))
    return replace(table, texts=texts, sample=None), places


def _matching_notes(key: Key, file: str) -> tuple[Phrase, ...]:
    """Return notes on the names that did not match, matched loosely, or are repeated."""
    names, keys, codes = key.names, key.keys, key.codes
    ours, theirs = np.array(names.names, object), np.array(keys.names, object)
    matched, used = codes >= 0, np.isin(range(len(theirs)), codes)
    found = {
        "unannotated": ours[~matched],
        "spare": theirs[~used & (theirs != "")],
        "loose": ours[matched & (ours != theirs[codes])],
        "shared": ours[matched & (names.counts() > 1)],
        "twice": theirs[used & (keys.counts() > 1)],
    }
    return tuple(
        nphrase(*NOTES[kind], len(affected), file=file, names=listed(affected.tolist()))
        for kind, affected in found.items()
        if len(affected)
    )
