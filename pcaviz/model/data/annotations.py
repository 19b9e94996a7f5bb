"""Joins a second table, such as a sample sheet, by row name."""

from dataclasses import replace

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io.meaning.evidence import MOST_CLASSES
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.io.table import Correction, Join, Table, distinct, matrix_table
from pcaviz.model.data.join_keys import Key, key_for
from pcaviz.model.data.matrix import refuse_matrix
from pcaviz.model.data.names import matches
from pcaviz.model.data.overlay import overlaid
from pcaviz.model.data.rows import rows_listed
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
    refuse_matrix(data)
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
    if conflicting := _conflicting_names(sheet, key, others):
        raise InputError(
            ntr(
                "{n} name is repeated, with different annotations: {names}.",
                "{n} names are repeated, with different annotations: {names}.",
                len(conflicting),
                names=listed(conflicting),
            )
        )
    columns = dict(zip(_names_for(data.table, sheet, others), others, strict=True))
    table = overlaid(_without_earlier_copy(data.table, sheet), sheet, columns, key.rows)
    summary = phrase(
        "Joined {file} by matching its column “{theirs}” with “{ours}” in the data.",
        file=sheet.name,
        theirs=sheet.columns[key.theirs],
        ours=table.columns[key.ours],
    )
    join = Join(
        sheet.name,
        table.columns[key.ours],
        sheet.columns[key.theirs],
        {name: sheet.columns[column] for name, column in columns.items()},
        sheet,
        (summary, *sheet.notes, *_matching_notes(key, sheet.name)),
    )
    table = replace(table, steps=(*table.steps, join), sample=None)
    table = _without_corrections(table, list(columns), key.rows >= 0)
    data = replace(data, table=table, is_default=False)
    added = list(map(table.columns.index, columns))
    data = data.with_role(
        [c for c in added if not table.is_numeric(c) and c in roles.measurements], "none"
    )
    sheet_label = [new for new, old in zip(added, others, strict=True) if old == sheet.roles.label]
    groups = sheet_label + [
        c for c in added if not table.is_numeric(c) and _forms_groups(table.texts[c])
    ]
    if groups and roles.label in (None, key.ours):
        row_names = key.ours if roles.row_names is None else roles.row_names
        return data.with_roles(row_names=row_names, label=groups[0])
    return data


def joined_again(table: Table, join: Join, old: Table, old_rows: np.ndarray) -> Table:
    """Give a new version of a table the annotations that its old version had from one sheet.

    `old_rows` has the old row for each new one, or -1. A row is annotated as the old row with its
    key was, or else from the sheet, if that is still at hand.
    """
    if join.key in table.columns and join.key in old.columns:
        key = Key.of(table, table.columns.index(join.key), old, old.columns.index(join.key))
        keeps_its_key = (old_rows >= 0) & (key.keys.codes[old_rows] == key.codes[key.names.codes])
        old_rows = np.where(keeps_its_key, old_rows, key.rows)
    if old.unsaved_rows is not None:  # they hold another row's values
        old_rows = np.where(old.unsaved_rows[old_rows], -1, old_rows)
    table = overlaid(table, old, {name: old.columns.index(name) for name in join.columns}, old_rows)
    lacking, sheet = old_rows < 0, join.sheet
    if sheet is not None and join.key in table.columns:
        columns = {name: sheet.columns.index(heading) for name, heading in join.columns.items()}
        key = Key.of(
            table, table.columns.index(join.key), sheet, sheet.columns.index(join.sheet_key)
        )
        conflicting = set(_conflicting_names(sheet, key, list(columns.values())))
        unclear = np.array([name in conflicting for name in key.keys.names])[key.keys.codes]
        rows = np.where(lacking & ~unclear[key.rows], key.rows, -1)
        table = overlaid(table, sheet, columns, rows)
        lacking &= rows < 0
    return replace(table, steps=(*table.steps, replace(join, notes=_lacking(table, join, lacking))))


def _lacking(table: Table, join: Join, mask: np.ndarray) -> tuple[Phrase, ...]:
    """Return a note that names the rows in a mask as having no annotations, if there are any."""
    rows = np.flatnonzero(mask)
    key = table.columns.index(join.key) if join.key in table.columns else None
    note = nphrase(
        "{n} new row has no annotations from {file}: {names}. Join a sheet that has it.",
        "{n} new rows have no annotations from {file}: {names}. Join a sheet that has them.",
        len(rows),
        file=join.file,
        names=rows_listed(table, key, rows),
    )
    return (note,) if len(rows) else ()


def _names_for(table: Table, sheet: Table, columns: list[int]) -> list[str]:
    """Return the name in the table for each of some columns of a sheet.

    A column that was joined before under the same heading is used again.
    """
    earlier = {heading: name for join in table.joins for name, heading in join.columns.items()}
    headings, names = [sheet.columns[column] for column in columns], list(earlier.values())
    unused = distinct([*table.columns, *headings])[len(table.columns) :]
    places = matches(headings, list(earlier)).tolist()
    return [name if place < 0 else names[place] for name, place in zip(unused, places, strict=True)]


def _without_earlier_copy(table: Table, sheet: Table) -> Table:
    """Blank what an earlier copy of this sheet gave, so that a corrected copy leaves none of it.

    A column that another sheet also filled is left as it is.
    """
    copies = [join for join in table.joins if join.file == sheet.name]
    shared = {name for join in table.joins if join.file != sheet.name for name in join.columns}
    stale = [
        name
        for join in copies
        for name, heading in join.columns.items()
        if heading in sheet.columns and name not in shared
    ]
    if stale:
        blank = matrix_table("", np.full((1, 1), np.nan))
        table = overlaid(table, blank, dict.fromkeys(stale, 0), np.zeros(len(table), int))
    superseded = [join for join in copies if set(join.columns.values()) <= set(sheet.columns)]
    return replace(table, steps=tuple(step for step in table.steps if step not in superseded))


def _without_corrections(table: Table, columns: list[str], rows: np.ndarray) -> Table:
    """Forget the corrections that a sheet overwrote, in these columns and this mask of rows."""
    gone = {step for step in table.corrections if step.column in columns and rows[step.row]}
    steps = (step for step in table.steps if not (isinstance(step, Correction) and step in gone))
    return replace(table, steps=tuple(steps))


def _forms_groups(text: Labels) -> bool:
    """Tell whether a column of text sorts the rows into a few groups."""
    return 1 < len(text.names) <= min(len(text) - 1, MOST_CLASSES)


def _conflicting_names(sheet: Table, key: Key, columns: list[int]) -> list[str]:
    """List the rows' names that the sheet repeats with different annotations."""
    keys = key.keys
    firsts, used = key.first_rows[keys.codes], np.isin(keys.codes, key.codes)
    repeats = np.flatnonzero(used & (firsts != np.arange(len(sheet)))).tolist()
    conflicting = dict.fromkeys(
        keys[row]
        for row in repeats
        if any(sheet.cell(row, column) != sheet.cell(firsts[row], column) for column in columns)
    )
    return list(conflicting)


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
