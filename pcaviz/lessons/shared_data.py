"""Lets a scene from elsewhere use the data that a document has already, in place of a copy.

Either table may have been saved without some rows and columns, so two tables count as the same
data if they have one name and one length, and agree in all the cells that both hold.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io import limits
from pcaviz.io.table import Picture, Table, positions_of
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.usage import usages_in
from pcaviz.model.analysis.clustering import cluster_count
from pcaviz.model.data.rows import BLOCK_VALUES, usable_rows
from pcaviz.model.data.rows_used import counted_as
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State, with_path
from pcaviz.support.errors import InputError
from pcaviz.support.progress import blocks, checkpoint


def same_picture(one: Picture, other: Picture) -> bool:
    """Tell whether two pictures have the same name and the same pixels."""
    if one.name != other.name or not np.array_equal(one.rgb, other.rgb):
        return False
    if one.alpha is None or other.alpha is None:
        return one.alpha is other.alpha
    return np.array_equal(one.alpha, other.alpha)


def same_data(ours: Table, theirs: Table, but_for_gaps: bool = False) -> bool:
    """Tell whether two tables can be parts of one dataset.

    With `but_for_gaps`, theirs may have values where ours has gaps, such as `united` leaves.
    """
    kinds = [(t.name, len(t), t.sample, t.gap_codes) for t in (ours, theirs)]
    places = _places_in(ours)
    pairs = [(places[name], c) for c, name in enumerate(theirs.columns) if name in places]
    if kinds[0] != kinds[1] or not pairs:
        return False
    if any(ours.is_numeric(a) != theirs.is_numeric(b) for a, b in pairs):
        return False
    rows = np.flatnonzero(ours.saved_rows & theirs.saved_rows)
    return _cells_agree(ours, theirs, rows, pairs, but_for_gaps)


def _cells_agree(
    ours: Table, theirs: Table, rows: np.ndarray, pairs: list[tuple[int, int]], but_for_gaps: bool
) -> bool:
    """Tell whether two tables have the same values in these rows, and these pairs of columns."""
    here = ours.positions[[a for a, _ in pairs if ours.is_numeric(a)]]
    there = theirs.positions[[b for _, b in pairs if theirs.is_numeric(b)]]
    texts = [(ours.labels(a), theirs.labels(b)) for a, b in pairs if not ours.is_numeric(a)]
    for part in blocks(len(rows), max(1, BLOCK_VALUES // (len(pairs) + 8))):
        some = rows[part]
        one, other = ours.numbers[some][:, here], theirs.numbers[some][:, there]
        excused = np.isnan(one) if but_for_gaps else np.isnan(one) & np.isnan(other)
        if not ((one == other) | excused).all():
            return False
        for our_text, their_text in texts:
            cells = zip(our_text.texts(some), their_text.texts(some), strict=True)
            if any(a != b and (a or not but_for_gaps) for a, b in cells):
                return False
    return True


def covers(ours: Table, theirs: Table) -> bool:
    """Tell whether our table is of the same data as theirs, and holds all that theirs does."""
    if not (set(theirs.columns) <= set(ours.columns) and same_data(ours, theirs)):
        return False
    return not (theirs.saved_rows & ~ours.saved_rows).any()


def united(ours: Table, theirs: Table) -> Table:
    """Return one table with all that two parts of a dataset hold. Our columns keep their numbers.

    A cell is a gap if its row is only in one part, and its column only in the other.
    """
    names = tuple(dict.fromkeys((*ours.columns, *theirs.columns)))
    parts = [(table, _places_in(table), table.saved_rows) for table in (ours, theirs)]
    saved, known = ours.saved_rows | theirs.saved_rows, set(ours.columns)
    holders = [[(t, at[name], rows) for t, at, rows in parts if name in at] for name in names]
    numeric = np.array([table.is_numeric(column) for (table, column, _), *_ in holders])
    shape, positions = (len(ours), int(numeric.sum())), positions_of(numeric)
    limits.check_values(shape)
    kind = np.result_type(ours.numbers, theirs.numbers)
    whole = set(ours.columns) == set(theirs.columns) or (ours.saved_rows == theirs.saved_rows).all()
    numbers = np.zeros(shape, kind) if whole else np.full(shape, np.nan, np.result_type(kind, "f4"))
    texts = {}
    for place, held in enumerate(holders):
        checkpoint(place / len(names))
        if numeric[place]:
            for table, column, rows in held:
                numbers[rows, positions[place]] = table.values(column)[rows]
        if any(column in table.texts for table, column, _ in held):
            texts[place] = _united_text([(t.labels(c), rows) for t, c, rows in held], saved)
    numbers[~saved] = numbers[saved.argmax()]
    added = {c: names.index(name) for c, name in enumerate(theirs.columns) if name not in known}
    return replace(
        ours,
        columns=names,
        numbers=numbers,
        positions=positions,
        texts=texts,
        strays=ours.strays | {added[c]: stray for c, stray in theirs.strays.items() if c in added},
        set_aside=ours.set_aside
        | {added[c]: why for c, why in theirs.set_aside.items() if c in added},
        unsaved_rows=None if saved.all() else ~saved,
        steps=(*ours.steps, *(step for step in theirs.steps if step not in ours.steps)),
    )


def _united_text(parts: list[tuple[Labels, np.ndarray]], saved: np.ndarray) -> Labels:
    """Join the parts of a column of text, each of which comes with a mask of the rows it holds."""
    names = Labels.of_text([*(name for text, _ in parts for name in text.names), ""])
    codes, start = np.full(len(saved), names.codes[-1]), 0
    for text, rows in parts:
        codes[rows] = names.codes[start:][text.codes[rows]]
        start += len(text.names)
    codes[~saved] = codes[saved.argmax()]
    return Labels(codes, names.names, all(text.ordered for text, _ in parts)).compacted()


def setup_on(data: TableSetup, table: Table) -> TableSetup:
    """Return a setup on another part of its dataset, which has at least the same columns."""
    by_name, roles, edits = _places_in(table), data.subset.roles, data.subset.edits
    places = [by_name[name] for name in data.table.columns]
    roles = replace(
        roles,
        features=tuple(places[column] for column in roles.features),
        label=None if roles.label is None else places[roles.label],
        row_names=None if roles.row_names is None else places[roles.row_names],
        supplementary=tuple(places[column] for column in roles.supplementary),
        undecided=tuple(places[column] for column in roles.undecided),
        categories=tuple(places[column] for column in roles.categories),
    )
    edits = replace(edits, moved=tuple((row, places[c], value) for row, c, value in edits.moved))
    moved = replace(data, table=table, subset=replace(data.subset, roles=roles, edits=edits))
    with suppress(InputError):  # data that cannot be analysed has no counts
        return counted_as(moved, data)
    return moved


def fits_alike_on(data: TableSetup, table: Table) -> bool:
    """Tell whether a setup would analyse the same rows on a fuller part of its dataset."""

    def analysed(setup: TableSetup) -> list[np.ndarray]:
        usable, deleted = usable_rows(setup), list(setup.subset.edits.deleted)
        return [np.setdiff1d(rows, deleted, True) for rows in (usable.fitted, usable.left_out)]

    try:
        return all(map(np.array_equal, analysed(data), analysed(setup_on(data, table))))
    except InputError:
        return False


def keeps_cells_of(state: State, old: Table, new: Table) -> bool:
    """Tell whether a table that has grown is as it was, in all the cells that a state uses."""
    return all(
        _cells_agree(old, new, np.flatnonzero(usage.rows), [(c, c) for c in usage.columns], False)
        for usage in usages_in(Document(screen=state))
        if usage.table is old
    )


def state_on(state: State, tables: dict[Table, Table]) -> State:
    """Return a state with each of these tables swapped for the fuller one, and with the same K."""
    before = state
    for slot in ("table", "images"):
        if (data := getattr(state, slot)) and data.table in tables:
            state = with_path(state, slot, setup_on(data, tables[data.table]))
    # K follows the number of labels, and the rows that have come may have others.
    if state.subject is not before.subject and cluster_count(state) != cluster_count(before):
        state = with_path(state, "clusters.k", cluster_count(before))
    return state


def _places_in(table: Table) -> dict[str, int]:
    return {name: place for place, name in enumerate(table.columns)}
