"""Typing into a table. Each change makes a new table, and is recorded among its steps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.core.preparation import Preparation
from pcaviz.io.meaning.scales import is_no_answer
from pcaviz.io.table import Correction, Join, Renaming, Step, Stray, Table, distinct, matrix_table
from pcaviz.io.tables.cells import Kind, kind_of, number_in, value_of
from pcaviz.model.data.setup import Subset, TableSetup
from pcaviz.support.errors import InputError
from pcaviz.text.wording import shortened, tr

MOST_BYTES = 2 * 10**8  # each correction copies the numbers


def new_table() -> TableSetup:
    """Return a blank table of two columns that are only centred, as in a textbook."""
    table = matrix_table(tr("New table"), np.full((1, 2), np.nan), names=["x", "y"])
    table = replace(table, typed=True)
    return TableSetup(table, Subset(table.roles, "drop"), Preparation.of(False))


def new_matrix() -> TableSetup:
    """Return a blank 2×2 covariance matrix."""
    table = matrix_table(tr("New matrix"), np.full((2, 2), np.nan), names=["x1", "x2"])
    return TableSetup.of(replace(table, typed=True, is_matrix=True))


def with_cell(data: TableSetup, row: int, column: int, text: str) -> TableSetup:
    """Return the data with text typed into a cell.

    One past the last row or column makes the table grow.
    """
    table, edits, text = data.table, data.subset.edits, text.strip()
    outside = row >= len(table) + edits.added or column >= len(table.columns)
    if outside and not text:
        return data
    if table.numbers.nbytes > MOST_BYTES:
        raise InputError(
            tr("Only tables of up to {most} MB can be corrected here.", most=MOST_BYTES // 10**6)
        )
    if table.is_matrix:
        return _with_matrix_cell(data, row, column, text)
    if column >= len(table.columns):
        data, column = _with_column(data, numeric=kind_of(text) != Kind.WORD), len(table.columns)
        table = data.table
    if edits.added and row >= len(table):
        return _with_added_cell(data, row, column, text)
    table = _with_rows(table, row + 1)
    numbers, texts, before = table.numbers, dict(table.texts), table.cell(row, column)
    if table.is_numeric(column):
        value = _typed_number(table, column, text)
        with np.errstate(invalid="ignore"):
            fits = np.array(value).astype(numbers.dtype) == value
        numbers = numbers.astype(numbers.dtype if fits else np.float64)
        numbers[row, table.positions[column]] = value
    if old := texts.get(column):
        names = list(old.names) if text in old.names else [*old.names, text]
        codes = old.codes.astype(np.intp)
        codes[row] = names.index(text)
        texts[column] = Labels(codes, names, old.ordered).compacted()
    table = replace(table, numbers=numbers, texts=texts)
    step = Correction(row, table.columns[column])
    if not table.typed and step not in table.steps and table.cell(row, column) != before:
        table = replace(table, steps=(*table.steps, step))
    moved = tuple(cell for cell in edits.moved if cell[:2] != (row, column))
    subset = replace(data.subset, edits=replace(edits, moved=moved))
    return _with_edited_table(replace(data, subset=subset), with_strays_recounted(table, column))


def with_cells(data: TableSetup, cells: Sequence[tuple[int, int, str]]) -> TableSetup:
    """Return the data with several cells typed in, each given as row, column and text."""
    if len(cells) > 1 and len(cells) * (data.table.numbers.nbytes + 20_000) > MOST_BYTES:
        raise InputError(tr("That is too many cells to change at once."))
    if data.table.is_matrix:  # the blanks of a pasted triangle must not erase their mirror images
        cells = sorted(cells, key=lambda cell: bool(cell[2].strip()))
    for cell in cells:
        data = with_cell(data, *cell)
    return data


def with_column_renamed(data: TableSetup, column: int, name: str) -> TableSetup:
    """Return the data with a column renamed. A blank name is ignored, and a repeat is numbered."""
    table = data.table
    others = table.columns[:column] + table.columns[column + 1 :]
    name = distinct([*others, name.strip() or table.columns[column]])[-1]
    return _with_edited_table(data, renamed(table, table.columns[column], name))


def renamed(table: Table, old: str, new: str) -> Table:
    """Return a table with one column renamed, in its steps too, and with that recorded."""
    steps = steps_renamed(table.steps, {old: new})
    if old not in table.added_columns:
        earlier = [step for step in steps if isinstance(step, Renaming) and step.column == new]
        heading = earlier[0].heading if earlier else old
        steps = tuple(step for step in steps if step not in earlier)
        if heading != new:
            steps += (Renaming(heading, new),)
    columns = tuple(new if name == old else name for name in table.columns)
    return replace(table, columns=columns, steps=steps)


def steps_renamed(steps: Sequence[Step], names: dict[str, str]) -> tuple[Step, ...]:
    """Return the steps with new names for some columns, given by their old ones."""

    def one_renamed(step: Step) -> Step:
        if not isinstance(step, Join):
            return replace(step, column=names.get(step.column, step.column))
        columns = {names.get(name, name): heading for name, heading in step.columns.items()}
        return replace(step, key=names.get(step.key, step.key), columns=columns)

    return tuple(map(one_renamed, steps))


def _with_edited_table(data: TableSetup, table: Table) -> TableSetup:
    """Give the data a table that was edited by hand, and so is no longer what any file holds."""
    return replace(data, table=replace(table, pasted=True, sample=None), is_default=False)


def _typed_number(table: Table, column: int, text: str) -> float:
    """Return the number that text stands for in a numeric column, or raise an InputError."""
    if words := table.texts.get(column):  # it may be a coded answer
        same = np.array([name.lower() == text.lower() for name in words.names])[words.codes]
        known = table.numbers[same, table.positions[column]]
        if np.isfinite(known).any():
            return float(known[0])
    if kind_of(text) == Kind.WORD:
        name = shortened(table.columns[column])
        raise InputError(
            tr(
                "“{text}” is not a number, and “{name}” holds numbers.",
                text=shortened(text),
                name=name,
            )
        )
    point, comma = number_in(text, "."), number_in(text, ",")
    if table.understood.decimal == "," and comma is not None:
        return comma
    if "," in text and None not in (point, comma):
        raise InputError(
            tr("{text} could have decimals or thousands. Type it without the comma.", text=text)
        )
    return value_of(text)


def _with_matrix_cell(data: TableSetup, row: int, column: int, text: str) -> TableSetup:
    """Type into a cell of a matrix, and into its mirror image. The matrix grows both ways."""
    while len(data.table.columns) <= max(row, column):
        grown = _with_column(data, numeric=True)
        table = _with_rows(grown.table, len(grown.table.columns))
        data = replace(data, table=table).with_roles(features=grown.subset.roles.features)
    table, numbers = data.table, data.table.numbers.copy()
    numbers[row, column] = numbers[column, row] = _typed_number(table, column, text)
    steps = table.steps
    if not (table.typed or np.array_equal(numbers, table.numbers, equal_nan=True)):
        both = Correction(row, table.columns[column]), Correction(column, table.columns[row])
        steps += tuple(step for step in dict.fromkeys(both) if step not in steps)
    return _with_edited_table(data, replace(table, numbers=numbers, steps=steps))


def _with_added_cell(data: TableSetup, row: int, column: int, text: str) -> TableSetup:
    """Type into a row past the table's last, where points were added with the mouse.

    Such points are not part of the table, and hold only numbers.
    """
    table, edits = data.table, data.subset.edits
    value = _typed_number(table, column, text) if table.is_numeric(column) else np.nan
    if not np.isfinite(value):
        raise InputError(tr("A point that was added in a figure can only hold numbers."))
    if row < len(table) + edits.added:
        edits = edits.move(row, {column: value})
    else:
        edits = edits.add(len(table), {column: value})
    return replace(data, subset=replace(data.subset, edits=edits))


def _with_rows(table: Table, count: int) -> Table:
    """Return the table with blank rows added, so that it has at least `count`."""
    if (more := count - len(table)) <= 0:
        return table
    texts = {
        column: text.or_blank(np.pad(np.arange(len(text)), (0, more), constant_values=-1))
        for column, text in table.texts.items()
    }
    numbers = np.vstack([table.numbers, np.full((more, table.numbers.shape[1]), np.nan)])
    unsaved = None if table.unsaved_rows is None else np.pad(table.unsaved_rows, (0, more))
    return replace(table, numbers=numbers, texts=texts, unsaved_rows=unsaved)


def _with_column(data: TableSetup, numeric: bool) -> TableSetup:
    """Add a blank column.

    A numeric one becomes a feature, and one of text the label if there is none.
    """
    table, roles, column = data.table, data.subset.roles, len(data.table.columns)
    name = distinct([*table.columns, f"x{column + 1}" if numeric else "label"])[-1]
    if not numeric:
        table = table.with_text(name, Labels.of_text([""] * len(table)))
        data = replace(data, table=table)
        return data.with_roles(label=column) if roles.label is None else data
    table = replace(
        table,
        columns=(*table.columns, name),
        numbers=np.column_stack([table.numbers, np.full(len(table), np.nan)]),
        positions=np.append(table.positions, table.numbers.shape[1]),
    )
    # Until the column is filled in, most rows have a gap.
    subset = replace(data.subset, missing=data.subset.missing or "drop")
    return replace(data, table=table, subset=subset).with_role([column], "feature")


def with_strays_recounted(table: Table, column: int) -> Table:
    """Bring the record of the words among a column's numbers up to date after an edit."""
    if column not in table.strays:
        return table
    text, strays = table.texts[column], dict(table.strays)
    words = np.array([kind_of(n) >= Kind.NUMBER and not is_no_answer(n) for n in text.names])
    rows = np.flatnonzero(words[text.codes] & np.isnan(table.values(column)))
    del strays[column]
    if len(rows):
        strays[column] = Stray(int(rows[0]) + 1, text[rows[0]], len(rows))
    return replace(table, strays=strays)
