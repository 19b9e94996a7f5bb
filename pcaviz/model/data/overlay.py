"""Copies cells from one table into another, for annotations and for corrections."""

from dataclasses import replace

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io import limits
from pcaviz.io.table import Table, positions_of
from pcaviz.model.data.rows import numbers_at


def overlaid(table: Table, source: Table, columns: dict[str, int], rows: np.ndarray) -> Table:
    """Return the table with cells of `source` in the named columns, which are added if need be.

    `columns` has the source's column for each name. `rows` has the source's row for each of the
    table's, or -1 where a cell is to stay as it is.
    """
    names, texts = list(table.columns), dict(table.texts)
    values: dict[int, np.ndarray | None] = {}
    taken = rows >= 0
    for name, theirs in columns.items():
        is_new = name not in names
        if is_new:
            names.append(name)
        ours = names.index(name)
        keeps_cells = not (is_new or taken.all())
        numeric = source.is_numeric(theirs) and (not keeps_cells or table.is_numeric(ours))
        values[ours] = None
        if numeric:
            given = numbers_at(source, theirs, np.where(taken, rows, len(source)))
            values[ours] = np.where(taken, given, table.values(ours)) if keeps_cells else given
        texts.pop(ours, None)
        if not numeric or theirs in source.texts or (keeps_cells and ours in table.texts):
            text = source.labels(theirs).or_blank(rows)
            texts[ours] = _mixed(text, table.labels(ours), taken) if keeps_cells else text
    numbers, positions = _with_values(table, values, len(names))
    return replace(table, columns=tuple(names), numbers=numbers, positions=positions, texts=texts)


def _mixed(given: Labels, present: Labels, taken: np.ndarray) -> Labels:
    """Return the `given` text for the rows in the mask `taken`, and the `present` for the rest."""
    merged = Labels.of_text([*present.names, *given.names])
    codes = np.where(taken, given.codes.astype(np.intp) + len(present.names), present.codes)
    return Labels(merged.codes[codes], merged.names, present.ordered).compacted()


def _with_values(
    table: Table, values: dict[int, np.ndarray | None], width: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return the `numbers` and `positions` of a table of `width` columns, with new values in some.

    None stands for a column that now holds only text.
    """
    before = np.pad(table.positions, (0, width - len(table.positions)), constant_values=-1)
    if all(own is None and before[column] < 0 for column, own in values.items()):
        return table.numbers, before
    numeric = before >= 0
    numeric[list(values)] = [own is not None for own in values.values()]
    positions = positions_of(numeric)
    limits.check_values((len(table), int(numeric.sum())))
    numbers = np.empty((len(table), numeric.sum()))
    kept = numeric & (before >= 0)
    numbers[:, positions[kept]] = table.numbers[:, before[kept]]
    for column, own in values.items():
        if own is not None:
            numbers[:, positions[column]] = own
    return numbers, positions
