"""Says how a new file differs from the data that it is to replace, and what cannot carry over."""

from collections.abc import Iterator

import numpy as np

from pcaviz.model.data.kept_groups import kept_groups
from pcaviz.model.data.row_matching import fingerprints
from pcaviz.model.data.rows import rows_listed
from pcaviz.model.state.data_update import DataUpdate
from pcaviz.text.wording import listed, ntr, plural, shortened, tr

ROWS = {
    "added": plural("{n} row is added: {names}.", "{n} rows are added: {names}."),
    "removed": plural("{n} row is removed: {names}.", "{n} rows are removed: {names}."),
    "changed": plural("{n} row has changed: {names}.", "{n} rows have changed: {names}."),
}
COLUMNS = {
    "gained": plural("{n} column is new: {names}.", "{n} columns are new: {names}."),
    "lost": plural("{n} column is gone: {names}.", "{n} columns are gone: {names}."),
}


def differences(update: DataUpdate) -> list[str]:
    """Return a sentence for each way in which the new table differs, or one that says none."""
    old, new, replacement = update.old, update.new, update.replacement
    rows, names_now = replacement.match.rows, update.revision.column_now(update.row_names)
    stored = old.saved_rows
    kept, is_added = np.flatnonzero(rows >= 0), np.ones(len(new), bool)
    is_added[rows[kept]] = False
    before, after = fingerprints(old, new, replacement.shared)
    found = {
        "added": (new, names_now, np.flatnonzero(is_added)),
        "removed": (old, update.row_names, np.flatnonzero((rows < 0) & stored)),
        "changed": (new, names_now, rows[kept[before[kept] != after[rows[kept]]]]),
    }
    sentences = [
        ntr(*ROWS[kind], len(which), names=rows_listed(table, column, which))
        for kind, (table, column, which) in found.items()
        if len(which)
    ]
    has_names = names_now is not None or new.is_matrix
    if len(found["added"][2]) and len(found["removed"][2]) and not has_names:
        sentences.append(
            tr("The rows have no names, so a changed row counts as removed and added.")
        )
    if (np.diff(rows[kept]) < 0).any():
        sentences.append(tr("The rows are in another order."))
    headings = {
        "gained": [new.columns[column] for column in replacement.gained],
        "lost": [old.columns[column] for column in np.flatnonzero(update.revision.columns < 0)],
    }
    sentences += [
        ntr(*COLUMNS[kind], len(names), names=listed(names))
        for kind, names in headings.items()
        if names
    ]
    if is_added.any() and not stored.all():
        sentences.append(
            ntr(
                "The document was saved without {n} unused row, which may be among those added.",
                "The document was saved without {n} unused rows, which may be among those added.",
                int((~stored).sum()),
            )
        )
    return sentences or [tr("It has the same rows and columns, with the same values.")]


def warnings(update: DataUpdate, annotations: bool = True) -> list[str]:
    """Return sentences on the user's work that has no place in the new table, or overrules it.

    With `annotations`, they also name the new rows that have none.
    """
    notes = [str(note) for join in update.new.joins for note in join.notes] if annotations else []
    return [*_lost_work(update), *notes, *_overruled(update)]


def missing_sentence(names: list[str]) -> str:
    """Say that the analysis uses these columns, and that the new table cannot give them."""
    return ntr(
        "It lacks {n} column that the analysis uses, or has no numbers in it: {names}.",
        "It lacks {n} columns that the analysis uses, or has no numbers in them: {names}.",
        len(names),
        names=listed(names),
    )


def _lost_work(update: DataUpdate) -> Iterator[str]:
    """Name the rows that the user picked out, noted or changed, and that cannot be found."""
    old, setups = update.old, update.setups
    excluded = [row for data in setups for row in data.subset.edits.deleted]
    for left_out in {data.subset.left_out for data in setups}:
        excluded += left_out.rows.tolist() if left_out else []
    selections = {data.subset.only for data in setups}
    alone = [row for only in selections if only for row in only.rows.tolist()]
    panes = [pane for data in setups for pane in data.figure_edits.panes]
    noted = [note.row for pane in panes for note in pane.notes if note.row is not None]
    changed = [row for data in setups for row, _, _ in data.subset.edits.moved]
    changed += [step.row for step in old.corrections]
    messages = [
        plural(
            "{n} row that you left out cannot be found with certainty: {names}. If it is still"
            " there, it is fitted again.",
            "{n} rows that you left out cannot be found with certainty: {names}. Any that are still"
            " there are fitted again.",
        ),
        plural(
            "{n} row of the selection that is fitted alone cannot be found with certainty:"
            " {names}.",
            "{n} rows of the selection that is fitted alone cannot be found with certainty:"
            " {names}.",
        ),
        plural(
            "{n} row with a note cannot be found with certainty, so its note is removed: {names}.",
            "{n} rows with notes cannot be found with certainty, so their notes are removed:"
            " {names}.",
        ),
        plural(
            "{n} row of a kept group cannot be found with certainty: {names}.",
            "{n} rows of kept groups cannot be found with certainty: {names}.",
        ),
        plural(
            "{n} row that you changed by hand cannot be found with certainty: {names}.",
            "{n} rows that you changed by hand cannot be found with certainty: {names}.",
        ),
    ]
    grouped = np.flatnonzero(kept_groups(old).codes >= 0).tolist()
    for message, marked in zip(messages, (excluded, alone, noted, grouped, changed), strict=True):
        rows = np.unique(np.array(marked, np.int64))
        lost = rows[update.revision.rows_now(rows) < 0]
        if len(lost):
            yield ntr(*message, len(lost), names=rows_listed(old, update.row_names, lost))


def _overruled(update: DataUpdate) -> Iterator[str]:
    """Say which of the file's values give way to what the user typed or moved."""
    new, overruled = update.new, update.replacement.overruled
    names_now = update.revision.column_now(update.row_names)
    cells = [
        tr(
            "{column} of {row} is {typed}, not {given}",
            column=shortened(step.column, 16),
            row=rows_listed(new, names_now, np.array([step.row])),
            typed=shortened(new.cell(step.row, new.columns.index(step.column)), 12) or "–",
            given=shortened(in_file, 12) or "–",
        )
        for step, in_file in overruled[:3]
    ]
    if overruled:
        yield ntr(
            "{n} cell that you corrected is corrected again: {cells}.",
            "{n} cells that you corrected are corrected again, among them: {cells}.",
            len(overruled),
            cells="; ".join(cells),
        )
    if moved := moved_points(update):
        yield ntr(
            "{n} point that you moved stays where you put it.",
            "{n} points that you moved stay where you put them.",
            moved,
        )


def moved_points(update: DataUpdate) -> int:
    """Count the rows of the new table whose points stay where they were moved by hand."""
    rows = {row for data in update.setups for row, _, _ in data.subset.edits.moved}
    found = [
        row for row in rows if row < len(update.old) and update.revision.row_now(row) is not None
    ]
    return len(found) if update.choices.keep_corrections else 0
