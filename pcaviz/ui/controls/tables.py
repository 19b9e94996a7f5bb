"""The look of a table, and a model of numbers that can be sorted."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from pcaviz.core.wording import tr, written
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.widgets import having

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
MOST_FITTED = 30  # columns; measuring more would make a wide table slow to open
NO_PARENT = QModelIndex()


def table_view(
    name: str, model: QAbstractTableModel, header: QHeaderView | None = None
) -> QTableView:
    view = having(
        QTableView(wordWrap=False),
        accessibleName=name,
        alternatingRowColors=True,
        tabKeyNavigation=False,
    )
    if header:
        view.setHorizontalHeader(header)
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
        cells = [model.index(row, column).data() or "" for row in range(min(model.rowCount(), 25))]
        heading = model.headerData(column, Qt.Orientation.Horizontal).split("\n")
        widest = max(
            map(view.fontMetrics().horizontalAdvance, [*cells, *heading, tr("row names") + " ▾"])
        )
        view.setColumnWidth(column, min(widest + 26, 220 if model.columnCount() > 1 else 2000))


@safe_overrides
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
        wanted = role == Role.DisplayRole and side == Qt.Orientation.Horizontal
        return list(self._columns)[section] if wanted else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column = self._order[index.row()], index.column()
        if role == Role.DisplayRole and column:
            form = list(self._columns.values())[column]
            return written(self._values[row, column - 1], form)
        if role == Role.DisplayRole:
            return self._names[row]
        return RIGHT if role == Role.TextAlignmentRole and column else None

    def _arrange(self) -> None:
        column, order = self._sorting
        self._order = np.arange(len(self._names))
        if 0 <= column < len(self._columns):
            keys = self._values[:, column - 1] if column else np.char.lower(list(self._names))
            self._order = np.argsort(keys, kind="stable")
            if order == Qt.SortOrder.DescendingOrder:
                self._order = self._order[::-1]
