"""Gives a dataset a new file: reads it as the old one was read, and repeats the steps on it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

import numpy as np

from pcaviz.io.read import read
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import Correction, Renaming, Table
from pcaviz.io.versions import Version
from pcaviz.model.data.annotations import joined_again
from pcaviz.model.data.corrections import renamed, steps_renamed, with_strays_recounted
from pcaviz.model.data.names import matches
from pcaviz.model.data.overlay import overlaid
from pcaviz.model.data.revision import Revision
from pcaviz.model.data.row_matching import Pair, RowMatch, matched_rows
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

NEARLY_ALL = 0.75


@dataclass(frozen=True, eq=False)
class Replacement:
    """A new file made into the next version of a dataset."""

    revision: Revision
    match: RowMatch
    shared: list[Pair]  # the file's columns that the old table has too
    gained: list[int]  # and those that it lacks
    overruled: list[
        tuple[Correction, str]
    ]  # each correction that was repeated, and the file's cell

    @classmethod
    def of(
        cls,
        old: Table,
        fresh: Table,
        row_names: int | None,
        matched: Mapping[str, str] | None = None,
        keep_corrections: bool = True,
    ) -> "Replacement":
        """Match a table that has just been read with an old one, whose rows `row_names` names.

        `matched` gives the file's heading for any old column that has another name there.
        """
        table = _with_renamings(fresh, old)
        columns = _matched_columns(old, table, matched or {})
        shared = [(ours, theirs) for ours, theirs in enumerate(columns.tolist()) if theirs >= 0]
        gained = np.setdiff1d(range(len(table.columns)), columns).tolist()
        names = next((pair for pair in shared if pair[0] == row_names), None)
        added = old.added_columns
        own = [pair for pair in shared if old.columns[pair[0]] not in added]
        if old.is_matrix and table.is_matrix:  # each row goes where its column does
            match = RowMatch(columns.copy(), np.zeros(len(old), bool))
        else:
            match = matched_rows(old, table, own, names)

        # From here on the old table goes by the new names, so that its steps do too.
        new_names = {old.columns[ours]: table.columns[theirs] for ours, theirs in shared}
        earlier = replace(
            old,
            columns=tuple(new_names.get(name, name) for name in old.columns),
            steps=steps_renamed(old.steps, new_names),
        )
        rows = match.certain
        table = _with_added_columns(table, earlier, rows)
        for name in added - new_names.keys():
            if name in table.columns:
                columns[old.columns.index(name)] = table.columns.index(name)
        overruled: list[tuple[Correction, str]] = []
        if keep_corrections:
            table, overruled = _with_corrections(table, earlier, rows)
        table = replace(table, version=Version(old.version, rows, columns))
        return cls(Revision(old, table, rows, columns), match, shared, gained, overruled)


def read_like(old: Table, source: Source) -> Table:
    """Read a new file with the import settings of an old table. The source's own settings win.

    The file may have been saved in another way, so if the old layout loses columns, the reader
    finds the layout afresh.
    """
    understood = old.understood
    meaning = {
        "coding": understood.coding,
        "missing_codes": understood.missing_codes,
        "detection_limit": understood.detection_limit,
        "matrix": old.options.matrix,
        "photo": False,
    }
    layout = _given(options_for_next_file(old))
    tables, problems = list[Table](), list[InputError]()
    for carried in (layout | meaning, meaning, meaning | {"coding": None}):
        options = ReadOptions(**carried | _given(source.options))  # type: ignore[arg-type]
        try:
            table = read(replace(source, options=options))
        except InputError as problem:
            problems.append(problem)
            if problem.answers and not tables:
                raise
            continue
        if not isinstance(table, Table):
            raise InputError(tr("{name}: It is a photo, not a table.", name=source.name))
        if table.is_matrix != old.is_matrix:
            raise InputError(
                tr(
                    "{name}: A matrix and rows of data cannot replace each other, so open it as new"
                    " data.",
                    name=source.name,
                )
            )
        tables.append(table)
        if _shared_share(old, table) > 0.5:
            return table
    if not tables:
        raise problems[0]
    return max(tables, key=lambda table: _shared_share(old, table))


def options_for_next_file(table: Table) -> ReadOptions:
    """Return the user's import settings for a table, with its orientation and its chosen part."""
    understood = table.understood
    options = replace(table.options, transpose=understood.transpose)
    if len(table.parts) > 1:
        return replace(options, sheet=understood.sheet, variable=understood.variable)
    return options


def has_columns_of(new: Table, old: Table) -> bool:
    """Tell whether a table has nearly all the numeric columns of another, under the same names."""
    return new.is_matrix == old.is_matrix and _shared_share(old, new) >= NEARLY_ALL


def _given(options: ReadOptions) -> dict[str, object]:
    """Return the options that have a value, by name."""
    return {name: value for name, value in asdict(options).items() if value is not None}


def _shared_share(old: Table, new: Table) -> float:
    """Return the share of an old table's numeric columns that a new one has too, with numbers."""
    added, new = old.added_columns, _with_renamings(new, old)
    ours, theirs = (
        [name for n, name in enumerate(table.columns) if table.is_numeric(n)]
        for table in (old, new)
    )
    ours = [name for name in ours if name not in added]
    return float((matches(ours, theirs) >= 0).mean()) if ours else 1


def _with_renamings(table: Table, old: Table) -> Table:
    """Rename the columns of a new table as the user renamed those of the old one."""
    for step in old.steps:
        if not isinstance(step, Renaming):
            continue
        if step.heading in table.columns and step.column not in table.columns:
            table = renamed(table, step.heading, step.column)
    return table


def _matched_columns(old: Table, new: Table, matched: Mapping[str, str]) -> np.ndarray:
    """Return the new column for each old one, or -1. They go by name, in any letter case."""
    columns = matches(old.columns, new.columns)
    for name, heading in matched.items():
        theirs = new.columns.index(heading)
        columns[columns == theirs] = -1
        columns[old.columns.index(name)] = theirs
    return columns


def _with_added_columns(table: Table, old: Table, rows: np.ndarray) -> Table:
    """Give a new table the old one's annotations and kept groups.

    `rows` has the new row for each old one. A column that the new file has for itself is left as
    the file has it.
    """
    in_file = set(table.columns)
    old_rows = np.full(len(table), -1)
    old_rows[rows[rows >= 0]] = np.flatnonzero(rows >= 0)
    for join in old.joins:
        columns = {name: heading for name, heading in join.columns.items() if name not in in_file}
        if columns and (join.key in in_file or (old_rows >= 0).any()):
            table = joined_again(table, replace(join, columns=columns), old, old_rows)
    for step in old.groupings:
        if step.column not in in_file:
            table = overlaid(table, old, {step.column: old.columns.index(step.column)}, old_rows)
            table = replace(table, steps=(*table.steps, step))
    return table


def _with_corrections(
    table: Table, old: Table, rows: np.ndarray
) -> tuple[Table, list[tuple[Correction, str]]]:
    """Correct a new table's cells as the old one's were. `rows` has the new row for each old one.

    Return the table, and each correction that changed a cell, with what the file had there. Where
    the file now agrees, there is no correction any more.
    """
    added = table.added_columns
    steps, overruled, old_rows = list(table.steps), [], dict[str, np.ndarray]()
    for step in old.corrections:
        row = int(rows[step.row])
        if row < 0 or step.column not in table.columns:
            continue
        in_file = table.cell(row, table.columns.index(step.column))
        if in_file != old.cell(step.row, old.columns.index(step.column)):
            overruled.append((Correction(row, step.column), in_file))
            old_rows.setdefault(step.column, np.full(len(table), -1))[row] = step.row
        elif step.column not in added:  # those have come from the old table, corrected
            continue
        steps.append(Correction(row, step.column))
    for name, taken in old_rows.items():
        table = overlaid(table, old, {name: old.columns.index(name)}, taken)
        table = with_strays_recounted(table, table.columns.index(name))
    return replace(table, steps=tuple(steps), pasted=table.pasted or bool(overruled)), overruled
