"""Keeps selections as named groups, in a column of the table that serves like any label."""

from dataclasses import replace
from itertools import count

import numpy as np

from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.io.table import Grouping, Roles, Table, distinct
from pcaviz.model.data.overlay import overlaid
from pcaviz.model.data.setup import TableSetup
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr


def column_of_groups(table: Table) -> int | None:
    """Return the column that holds the kept groups, or None if none has been kept."""
    return table.columns.index(table.groupings[-1].column) if table.groupings else None


def kept_groups(table: Table) -> Labels:
    """Return the kept group of each of a table's rows. A row that is in none has the code -1."""
    column = column_of_groups(table)
    if column is None:
        return Labels(np.full(len(table), -1), [])
    groups = table.labels(column).without(UNKNOWN)
    return replace(groups, codes=np.where(table.saved_rows, groups.codes, -1))


def next_group_name(table: Table) -> str:
    """Return a name that no kept group has yet."""
    taken = set(kept_groups(table).names)
    names = (tr("group {number}", number=number) for number in count(len(taken) + 1))
    return next(name for name in names if name not in taken)


def with_group(data: TableSetup, rows: np.ndarray, name: str | None) -> TableSetup:
    """Return the data with some rows put into the group of this name, or (None) into no group.

    A row is in one group at most. The groups become the label, unless the present label is what
    chooses the rows that are fitted.
    """
    table, rows = data.table, rows[rows < len(data.table)]
    if not len(rows):
        raise InputError(tr("Only the table’s own rows can be kept as a group."))
    if name is not None and name.strip() in UNKNOWN:
        raise InputError(tr("“{name}” would be taken for no group. Give another name.", name=name))
    if (column := column_of_groups(table)) is None:
        column, heading = len(table.columns), distinct([*table.columns, tr("kept group")])[-1]
        table = replace(table, steps=(*table.steps, Grouping(heading)))
    else:
        heading = table.columns[column]
    cell = Labels.of_text([(name or "").strip()])
    source = Table("", (heading,), np.empty((1, 0)), np.array([-1]), {0: cell}, Roles(()))
    taken = np.full(len(table), -1)
    taken[rows] = 0
    table = replace(overlaid(table, source, {heading: 0}, taken), sample=None)
    data = replace(data, table=table, is_default=False)
    return data if data.subset.classes else data.with_role([column], "label")
