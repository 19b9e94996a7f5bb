"""Qt models of an imported table and of its features. They fetch only the cells in view."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractListModel,
    QAbstractTableModel,
    Qt,
)
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from pcaviz.core.labels import plain
from pcaviz.core.wording import fixed, shortened, tr, written
from pcaviz.model.data.rows import role_of
from pcaviz.model.data.setup import TableSetup
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.tables import LEFT, NO_PARENT, RIGHT, Index, Role


@safe_overrides
class Preview(QAbstractTableModel):
    """A table as it was understood, with each column's role under its name."""

    def __init__(self) -> None:
        super().__init__()
        self.content: TableSetup | None = None
        self._features: frozenset[int] = frozenset()
        self._moved: dict[tuple[int, int], float] = {}

    def show_data(self, data: TableSetup | None) -> None:
        old, self.content = self.content, data
        if data is old:
            return
        if data:
            self._features = frozenset(data.subset.roles.features)
            self._moved = {(row, column): value for row, column, value in data.subset.edits.moved}
        same_table = data and old and data.table is old.table
        if data and old and same_table and data.subset.edits.added == old.subset.edits.added:
            last = self.index(self.rowCount() - 1, self.columnCount() - 1)
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, last.column())
            self.dataChanged.emit(self.index(0, 0), last)
        else:
            self.beginResetModel()
            self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.content.table) + self.content.subset.edits.added if self.content else 0

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.content.table.columns) if self.content else 0

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        across = side == Qt.Orientation.Horizontal
        if self.content and role == Role.TextAlignmentRole:
            return LEFT if across and not self.content.table.is_numeric(section) else RIGHT
        if role != Role.DisplayRole or self.content is None:
            return None
        if not across:
            return fixed(section + 1)
        table, roles = self.content.table, self.content.subset.roles
        part = tr("feature") if section in self._features else role_of(table, roles, section)
        return f"{shortened(table.columns[section], 19)}\n{part}"

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if self.content is None:
            return None
        table, row, column = self.content.table, index.row(), index.column()
        if role == Role.DisplayRole:
            if (row, column) in self._moved:
                return written(self._moved[row, column], ".6g")
            if row >= len(table) or table.is_unsaved(row):
                return ""
            text = table.cell(row, column)
            if column in self._features:
                value = table.numbers[row, table.positions[column]].item()
                return (
                    plain(float(f"{value:.12g}")) if np.isfinite(value) else text or tr("missing")
                )
            return text
        if role == Role.TextAlignmentRole and table.is_numeric(column):
            return RIGHT
        if role == Role.ForegroundRole and not self._is_used(row, column):
            return QApplication.palette().color(QPalette.ColorRole.PlaceholderText)
        if role == Role.BackgroundRole and (selection := self.content.selection):
            place = np.searchsorted(selection.rows, row)
            if place < len(selection.rows) and selection.rows[place] == row:
                return QApplication.palette().color(QPalette.ColorRole.Midlight)
        return None

    def _is_used(self, row: int, column: int) -> bool:
        assert self.content
        table = self.content.table
        if column not in self._features or row in self.content.subset.edits.deleted:
            return False
        return row >= len(table) or bool(np.isfinite(table.numbers[row, table.positions[column]]))


@safe_overrides
class FeatureList(QAbstractListModel):
    """The numeric columns, ticked where they are features."""

    def __init__(self, on_change: Callable[[tuple[int, ...]], object]) -> None:
        super().__init__()
        self._on_change = on_change
        self._data: TableSetup | None = None
        self._columns: list[int] = []
        self._features: frozenset[int] = frozenset()

    def show_data(self, data: TableSetup) -> None:
        old, self._data = self._data, data
        if old is data:
            return
        self._features = frozenset(data.subset.roles.features)
        if old and old.table is data.table:
            self.layoutChanged.emit()
        else:
            self.beginResetModel()
            self._columns = np.flatnonzero(data.table.positions >= 0).tolist()
            self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self._columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column = self._columns[index.row()]
        if role == Role.DisplayRole and self._data:
            return shortened(self._data.table.columns[column])
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if column in self._features else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self._on_change(tuple(sorted(self._features ^ {self._columns[index.row()]})))
        return True
