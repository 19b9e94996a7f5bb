"""Qt's table and list models over pcaviz's data. They fetch only the cells in view."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractListModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from pcaviz.core.labels import plain
from pcaviz.core.wording import shortened
from pcaviz.model.data import Data
from pcaviz.ui.widgets import having

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
MOST_FITTED = 30  # columns; measuring more would make a wide table slow to open
NO_PARENT = QModelIndex()


def table_view(name: str, model: QAbstractTableModel) -> QTableView:
    view = having(
        QTableView(showGrid=False, wordWrap=False),
        accessibleName=name,
        alternatingRowColors=True,
        tabKeyNavigation=False,
    )
    model.setParent(view)
    view.setModel(model)
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setDefaultSectionSize(26)
    view.horizontalHeader().setDefaultSectionSize(104)
    model.modelReset.connect(lambda: _fit_columns(view))
    view.horizontalHeader().setHighlightSections(False)
    return view


def _fit_columns(view: QTableView) -> None:
    model = view.model()
    for column in range(min(model.columnCount(), MOST_FITTED)):
        cells = [model.index(row, column).data() for row in range(min(model.rowCount(), 25))]
        heading = model.headerData(column, Qt.Orientation.Horizontal).split("\n")
        widest = max(map(view.fontMetrics().horizontalAdvance, [*cells, *heading, "row names"]))
        view.setColumnWidth(column, min(widest + 20, 220))


class Preview(QAbstractTableModel):
    """A table as it was understood, with each column's role under its name."""

    def __init__(self) -> None:
        super().__init__()
        self.content: Data | None = None
        self._features: frozenset[int] = frozenset()
        self._moved: dict[tuple[int, int], float] = {}

    def show_data(self, data: Data | None) -> None:
        old, self.content = self.content, data
        if data is old:
            return
        if data:
            self._features = frozenset(data.choice.roles.features)
            self._moved = {(row, column): value for row, column, value in data.choice.edits.moved}
        if (
            data
            and old
            and data.table is old.table
            and data.choice.edits.added == old.choice.edits.added
        ):
            self.layoutChanged.emit()
        else:
            self.beginResetModel()
            self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.content.table) + self.content.choice.edits.added if self.content else 0

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.content.table.columns) if self.content else 0

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        across = side == Qt.Orientation.Horizontal
        if self.content and role == Role.TextAlignmentRole:
            return LEFT if across and not self.content.table.is_numeric(section) else RIGHT
        if role != Role.DisplayRole or self.content is None:
            return None
        if not across:
            return f"{section + 1:,}"
        table, roles = self.content.table, self.content.choice.roles
        parts = {roles.label: "label", roles.row_names: "row names"}
        other = "left out" if table.is_numeric(section) else "text"
        part = "feature" if section in self._features else parts.get(section, other)
        return f"{shortened(table.columns[section], 19)}\n{part}"

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if self.content is None:
            return None
        table, row, column = self.content.table, index.row(), index.column()
        if role == Role.DisplayRole:
            if (row, column) in self._moved:
                return f"{self._moved[row, column]:.6g}"
            text = table.cell(row, column) if row < len(table) else ""
            if column in self._features and row < len(table):
                value = table.numbers[row, table.positions[column]].item()
                return plain(float(f"{value:.12g}")) if np.isfinite(value) else text or "missing"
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
        if column not in self._features or row in self.content.choice.edits.deleted:
            return False
        return row >= len(table) or bool(np.isfinite(table.numbers[row, table.positions[column]]))


class FeatureList(QAbstractListModel):
    """The numeric columns, ticked where they are features."""

    def __init__(self, on_change: Callable[[tuple[int, ...]], object]) -> None:
        super().__init__()
        self._on_change = on_change
        self._data: Data | None = None
        self._columns: list[int] = []
        self._features: frozenset[int] = frozenset()

    def show_data(self, data: Data) -> None:
        old, self._data = self._data, data
        if old is data:
            return
        self._features = frozenset(data.choice.roles.features)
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


class Sortable(QAbstractTableModel):
    """Named rows of numbers."""

    def __init__(self) -> None:
        super().__init__()
        self._names: Sequence[str] = []
        self._columns: dict[str, str] = {}
        self._values, self._order = np.zeros((0, 0)), np.zeros(0, int)
        self._sorting = (-1, Qt.SortOrder.AscendingOrder)

    def show_values(
        self, names: Sequence[str], columns: dict[str, str], values: np.ndarray
    ) -> None:
        """`columns` gives each heading its format; the first is for the names."""
        if (
            names is not self._names
            or columns != self._columns
            or not np.array_equal(values, self._values)
        ):
            self.beginResetModel()
            self._names, self._columns, self._values = names, columns, values
            self._arrange()
            self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (column, order)
        self._arrange()
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self._names)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self._columns)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole:
            return RIGHT if section else LEFT
        return (
            list(self._columns)[section]
            if role == Role.DisplayRole and side == Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column = self._order[index.row()], index.column()
        if role == Role.DisplayRole and column:
            return format(
                self._values[row, column - 1], list(self._columns.values())[column]
            ).replace("-", "−")
        if role == Role.DisplayRole:
            return self._names[row]
        return RIGHT if role == Role.TextAlignmentRole and column else None

    def _arrange(self) -> None:
        column, order = self._sorting
        self._order = np.arange(len(self._names))
        if 0 <= column < len(self._columns):
            keys = (
                self._values[:, column - 1] if column else np.char.lower(np.array(self._names, str))
            )
            self._order = np.argsort(keys, kind="stable")[
                :: 1 if order == Qt.SortOrder.AscendingOrder else -1
            ]
