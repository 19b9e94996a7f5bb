"""Takes the rows and columns that no scene uses out of a lesson, and changes no number on show."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pcaviz.core.labels import UNKNOWN
from pcaviz.core.levels import level_name
from pcaviz.io.meaning.categories import MOST_LEVELS
from pcaviz.io.table import Correction, Join, Roles, Step, Table, positions_of
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.usage import Usage, partly_used
from pcaviz.model.analysis.clustering import cluster_count
from pcaviz.model.data.figure_edits import FigureEdits
from pcaviz.model.data.rows import usable_rows
from pcaviz.model.data.rows_used import counted_as, deleted_in_use
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError


def without_unused(document: Document) -> Document:
    """Return the lesson without the rows and columns of the user's tables that no scene uses."""
    usages = {usage.table: usage for usage in partly_used(document)}
    # A file of new rows may have none that is placed.
    tables = {
        table: _trimmed_table(usage) if usage.rows.any() else None
        for table, usage in usages.items()
    }

    def trimmed_data(data: TableSetup) -> TableSetup:
        """Point a setup at the trimmed copies of its table and its new rows."""
        if data.projected in tables:
            data = replace(data, projected=tables[data.projected])
        table = tables.get(data.table)
        return data if table is None else _setup_on_trimmed(data, usages[data.table], table)

    def trimmed(state: State) -> State:
        """Point a state at the trimmed tables, and keep its number of clusters."""
        before = state
        for slot, data in state.setups.items():
            state = replace(state, **{slot: trimmed_data(data)})  # type: ignore[arg-type]
        # K follows the number of labels, and the rows that have gone may have had others.
        if isinstance(state.content, TableSetup) and cluster_count(state) != cluster_count(before):
            state = replace(state, clusters=replace(state.clusters, k=cluster_count(before)))
        return state

    return document.mapped(trimmed)


def _trimmed_table(usage: Usage) -> Table:
    """Return a table without its unused columns, and with its unused rows overwritten.

    Those rows are not removed, so that the others keep their numbers.
    """
    table, used, columns = usage.table, usage.rows, sorted(usage.columns)
    numeric = table.positions[columns] >= 0
    numbers = table.numbers[:, table.positions[columns][numeric]]
    numbers[~used] = numbers[used.argmax()]  # a repeat brings no new label
    texts, strays = {}, {}
    for place, column in enumerate(columns):
        if text := table.texts.get(column):
            codes = np.where(used, text.codes, text.codes[used.argmax()])
            texts[place] = replace(text, codes=codes).compacted()
            if column in table.strays and table.strays[column].word in texts[place].names:
                strays[place] = table.strays[column]
    trimmed = replace(
        table,
        columns=tuple(table.columns[column] for column in columns),
        numbers=numbers,
        positions=positions_of(numeric),
        texts=texts,
        strays=strays,
        set_aside={n: table.set_aside[c] for n, c in enumerate(columns) if c in table.set_aside},
        roles=_renumbered(table.roles, usage),
        unsaved_rows=None if used.all() else ~used,
        steps=tuple(_steps_in_use(usage)),
    )
    return _with_only_rows(trimmed, columns) if table.is_matrix else trimmed


def _with_only_rows(matrix: Table, rows: list[int]) -> Table:
    """Return a matrix without the rows of the columns that it has lost, so that it is square."""
    steps = tuple(
        replace(step, row=rows.index(step.row)) if isinstance(step, Correction) else step
        for step in matrix.steps
    )
    return replace(matrix, numbers=matrix.numbers[rows], unsaved_rows=None, steps=steps)


def _steps_in_use(usage: Usage) -> Iterator[Step]:
    """Yield a table's steps, without any word of the rows and columns that are not used."""
    used = {usage.table.columns[column] for column in usage.columns}
    for step in usage.table.steps:
        if isinstance(step, Join):
            if columns := {name: own for name, own in step.columns.items() if name in used}:
                yield replace(step, key=step.key if step.key in used else "", columns=columns)
        elif step.column in used and (not isinstance(step, Correction) or usage.rows[step.row]):
            yield step


def _new_column_numbers(usage: Usage) -> dict[int | None, int]:
    """Map each used column's number to its number in the trimmed table."""
    return {column: place for place, column in enumerate(sorted(usage.columns))}


def _renumbered(roles: Roles, usage: Usage) -> Roles:
    """Return the roles with the columns numbered as in the trimmed table."""
    places = _new_column_numbers(usage)
    features = tuple(places[column] for column in roles.features if column in places)
    image = roles.image if len(features) == len(roles.features) else None
    beside = tuple(places[column] for column in roles.supplementary)
    label, row_names = places.get(roles.label), places.get(roles.row_names)
    categories = tuple(places[column] for column in roles.categories)
    return Roles(features, label, row_names, image, beside, categories=categories)


def _setup_on_trimmed(data: TableSetup, usage: Usage, table: Table) -> TableSetup:
    """Return a setup that gives the same results on the trimmed `table` as `data` does."""
    subset, edits, places = data.subset, data.subset.edits, _new_column_numbers(usage)
    moved = tuple(
        (row, places[column], value)
        for row, column, value in edits.moved
        if column in places and row not in edits.deleted
    )
    subset = replace(
        subset, roles=_renumbered(subset.roles, usage), edits=replace(edits, moved=moved)
    )
    new = replace(data, table=table, subset=subset)
    new = replace(new, k=min(new.k, new.most_k))
    if data.figure_edits:
        gone = _words_in(data.table) - _words_in(table)
        new = replace(new, figure_edits=_without_words(data.figure_edits, gone))
    with suppress(InputError):  # data that cannot be analysed has no numbers to keep
        usable = usable_rows(data)
        if subset.count:
            count = int(usage.rows[np.append(usable.fitted, usable.left_out)].sum())
            subset = replace(subset, count=count)
        added = {row for row in edits.deleted if row >= len(table)}
        edits = replace(subset.edits, deleted=deleted_in_use(data) | added)
        new = counted_as(replace(new, subset=replace(subset, edits=edits)), data)
    return new


def _words_in(table: Table) -> set[str]:
    """Return a table's column names, every text in its cells, and their names as levels."""
    levels = (
        level_name(table.columns[column], level)
        for column, text in table.texts.items()
        if len(text.names) <= MOST_LEVELS + len(UNKNOWN)
        for level in text.names
    )
    return set(table.columns).union(levels, *(text.names for text in table.texts.values()))


def _without_words(figure_edits: FigureEdits, gone: set[str]) -> FigureEdits:
    """Drop the figure edits that are stored under any of the names that are `gone`."""
    panes = tuple(
        replace(pane, moved=tuple(entry for entry in pane.moved if entry[0].key not in gone))
        for pane in figure_edits.panes
    )
    return replace(
        figure_edits,
        words=tuple(entry for entry in figure_edits.words if entry[0].key not in gone),
        groups=tuple(
            group for group in figure_edits.groups if not {group.name, group.column} & gone
        ),
        panes=panes,
    )
