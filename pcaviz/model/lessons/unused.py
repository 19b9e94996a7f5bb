"""Takes the rows and columns that no scene uses out of a lesson, and changes no number on show."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.errors import InputError
from pcaviz.core.wording import in_english
from pcaviz.io.table import Roles, Table, positions_of
from pcaviz.model.analysis.clustering import cluster_count
from pcaviz.model.data.new_rows import with_columns
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.rows import gaps_in, rows_in_classes, usable_rows
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.lessons.lesson import Document
from pcaviz.model.settings.components import COLOURS
from pcaviz.model.state.state import State


@dataclass(frozen=True, eq=False)
class Usage:
    table: Table
    columns: set[int]
    rows: np.ndarray  # a mask
    with_gaps: np.ndarray  # another

    @property
    def unused_columns(self) -> list[str]:
        return [name for n, name in enumerate(self.table.columns) if n not in self.columns]

    @property
    def unused_rows(self) -> int:
        gone = self.table.unsaved_rows
        return int((~self.rows if gone is None else ~self.rows & ~gone).sum())

    @property
    def names(self) -> set[str]:
        """What a user agrees to by choosing to store it all."""
        parts = self.unused_columns + [f"#{zlib.crc32(self.rows.data)}"] * bool(self.unused_rows)
        return {f"{in_english(self.table.name)}/{part}" for part in parts}


def partly_used(document: Document) -> list[Usage]:
    """The user's own tables that have more in them than the lesson needs."""
    usages: dict[Table, Usage] = {}
    for state in document.states():
        for _, data in _own_data(state):
            table, roles = data.table, data.subset.roles
            usage = usages.setdefault(table, Usage(table, set(), *np.zeros((2, len(table)), bool)))
            usage.columns.update(roles.features or table.roles.features)
            usage.columns.update(c for c in (roles.label, roles.row_names) if c is not None)
            usage.columns.update(roles.supplementary, _columns_on_show(state, table))
            usage.rows[_rows_used(state, data)] = True
            gaps = gaps_in(table, roles.features or table.roles.features)
            usage.with_gaps[gaps & rows_in_classes(table, data.subset)] = True
    return [usage for usage in usages.values() if usage.names]


def is_decided(usage: Usage, kept: frozenset[str] | None, saved: Document) -> bool:
    """A yes holds for just what was named. A no holds too for other tables that are on disk."""
    known = usage.table in saved.subjects()
    if kept:
        return known and usage.names <= kept
    return kept is not None and (known or not usage.table.pasted)


def without_unused(document: Document) -> Document:
    usages = {usage.table: (usage, _trimmed(usage)) for usage in partly_used(document)}

    def trimmed(state: State) -> State:
        before = state
        for slot, data in _own_data(state):
            if data.table in usages:
                state = replace(state, **{slot: _moved_to(data, *usages[data.table])})  # type: ignore[arg-type]
        # K follows the number of labels, and the rows that have gone may have had others.
        if isinstance(state.content, TableSetup) and cluster_count(state) != cluster_count(before):
            state = replace(state, clusters=replace(state.clusters, k=cluster_count(before)))
        return state

    scenes = tuple(scene.mapped(trimmed) for scene in document.scenes)
    return replace(document, scenes=scenes, screen=document.screen and trimmed(document.screen))


def _own_data(state: State) -> Iterator[tuple[str, TableSetup]]:
    for slot, data in (("table", state.table), ("images", state.images)):
        if data and not data.table.sample:
            yield slot, data


def _columns_on_show(state: State, table: Table) -> list[int]:
    names = {state.components.shape, *{state.components.colour} - COLOURS.keys()}
    return [table.columns.index(name) for name in names if name in table.columns]


def _rows_used(state: State, data: TableSetup) -> np.ndarray | slice:
    try:
        usable = usable_rows(data)
    except InputError:
        return slice(None)
    if state.classify.uses_deleted and state.content is data:
        return usable.fitted
    rows = np.append(usable.fitted, usable.left_out)
    rows = np.setdiff1d(rows, list(data.subset.edits.deleted), assume_unique=True)
    tested = data.slot == "images" and state.reconstruct.held_out
    return np.concatenate([rows, usable.held_out]) if tested else rows


def _trimmed(usage: Usage) -> Table:
    """Rows are emptied and not removed, so that the others keep their numbers."""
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
    return replace(
        table,
        columns=tuple(table.columns[column] for column in columns),
        numbers=numbers,
        positions=positions_of(numeric),
        texts=texts,
        strays=strays,
        set_aside={n: table.set_aside[c] for n, c in enumerate(columns) if c in table.set_aside},
        roles=_renumbered(table.roles, usage),
        unsaved_rows=None if used.all() else ~used,
        unsaved_with_gaps=table.unsaved_with_gaps + int((usage.with_gaps & ~used).sum()),
    )


def _places(usage: Usage) -> dict[int | None, int]:
    return {column: place for place, column in enumerate(sorted(usage.columns))}


def _renumbered(roles: Roles, usage: Usage) -> Roles:
    places = _places(usage)
    features = tuple(places[column] for column in roles.features if column in places)
    image = roles.image if len(features) == len(roles.features) else None
    beside = tuple(places[column] for column in roles.supplementary)
    return Roles(features, places.get(roles.label), places.get(roles.row_names), image, beside)


def _moved_to(data: TableSetup, usage: Usage, table: Table) -> TableSetup:
    subset, edits, places = data.subset, data.subset.edits, _places(usage)
    moved = tuple(
        (row, places[column], value)
        for row, column, value in edits.moved
        if column in places and row not in edits.deleted
    )
    subset = replace(
        subset, roles=_renumbered(subset.roles, usage), edits=replace(edits, moved=moved)
    )
    new = replace(data, table=table, subset=subset)
    new = replace(
        new, k=min(new.k, new.most_k), projected=data.projected and _narrowed(table, data.projected)
    )
    with suppress(InputError):  # data that cannot be analysed has no numbers to keep
        if subset.count:
            usable = usable_rows(data)
            count = int(usage.rows[np.append(usable.fitted, usable.left_out)].sum())
            new = replace(new, subset=replace(subset, count=count))
        if edits.deleted and (edits.added or subset.missing == "mean"):
            new = _with_values_of(data, new)
    return new


@cached_with_owner(2)
def _narrowed(like: Table, projected: Table) -> Table:
    """New rows keep only the columns that the data keeps."""
    kept, named = set(like.columns), projected.roles.row_names
    return with_columns(
        projected, [c for c, name in enumerate(projected.columns) if name in kept or c == named]
    )


def _with_values_of(old: TableSetup, new: TableSetup) -> TableSetup:
    """Deleted rows had a say in the means that fill gaps, so those cells are written out."""
    dataset, edits = dataset_of(old).given, new.subset.edits
    cells = tuple(
        (
            int(dataset.rows[row]),
            new.subset.roles.features[place],
            float(dataset.values[row, place]),
        )
        for row, place in np.argwhere(dataset.values != dataset_of(new).given.values)
    )
    return replace(new, subset=replace(new.subset, edits=replace(edits, moved=edits.moved + cells)))
