"""The Qt model of an imported table. It fetches only the cells in view."""

import html
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from pcaviz.core.labels import UNKNOWN, plain
from pcaviz.io.tables.cells import Kind, kind_of
from pcaviz.model.data.rows import role_of
from pcaviz.model.data.setup import TableSetup
from pcaviz.text.wording import fixed, shortened, tr, written
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.tables import LEFT, NO_PARENT, RIGHT, Index, Role

SPARE_ROWS = 8  # blank ones, under a table that can grow
GROWS_UP_TO = 1000  # rows; a smaller table that is in no file has blank cells to type into


@safe_overrides
class TableModel(QAbstractTableModel):
    """A table as it was understood, with each column's role under its name."""

    typed = Signal(object)  # a list of cells, each with its row, the table's column and its text

    def __init__(self) -> None:
        super().__init__()
        self.content: TableSetup | None = None
        self.editable = True
        self.columns: list[int] = []  # those that the search finds
        self._sought, self._shape = "", (0, 0)
        self._features: frozenset[int] = frozenset()
        self._moved: dict[tuple[int, int], float] = {}  # dragged values, by row and column

    def show_data(self, data: TableSetup | None, editable: bool) -> None:
        """Show this data. An edit of the table on show keeps the current cell; others reset."""
        old, self.content, self.editable = self.content, data, editable
        if data is old:
            return
        if data:
            self._features = frozenset(data.subset.roles.measurements)
            self._moved = {(row, column): value for row, column, value in data.subset.edits.moved}
        # A reset would lose the cell that is being typed in.
        typed = data and old and data.table.name == old.table.name and not data.table.source
        if data and old and (data.table is old.table or typed):
            self._resize(*self._columns_and_shape())
        else:
            self.find(self._sought)

    def find(self, text: str) -> None:
        """Show only the columns whose names contain the text, in either case."""
        self.beginResetModel()
        self._sought = text.strip().lower()
        self.columns, self._shape = self._columns_and_shape()
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return self._shape[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        saved = self.content and not self.content.table.is_unsaved(index.row())
        return flags | Qt.ItemFlag.ItemIsEditable if self.editable and saved else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        """Report a changed cell through `typed`. The model itself changes nothing."""
        editable = index.isValid() and Qt.ItemFlag.ItemIsEditable in self.flags(index)
        changed = editable and value != (self.data(index, Role.EditRole) or "")
        if changed:
            self.typed.emit([(index.row(), self.column_at(index.column()), value)])
        return changed

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        """Give Qt the rows' numbers, and the columns' names with their roles."""
        if self.content and self.content.table.is_matrix and side == Qt.Orientation.Vertical:
            name = "".join(self.content.table.columns[section : section + 1])
            return shortened(name, 19) if role == Role.DisplayRole else None
        if self.content is None or side == Qt.Orientation.Vertical:
            return {Role.DisplayRole: fixed(section + 1), Role.TextAlignmentRole: RIGHT}.get(
                Role(role)
            )
        table, column = self.content.table, self.column_at(section)
        if column >= len(table.columns):
            return "" if role == Role.DisplayRole else None
        if role == Role.TextAlignmentRole:
            return RIGHT if table.is_numeric(column) else LEFT
        name = table.columns[column]
        if role == Role.ToolTipRole and len(name) > 19:
            return f"<p>{html.escape(shortened(name, 300))}</p>"
        if role != Role.DisplayRole:
            return None
        if not self.editable:
            return shortened(name, 19)
        roles = self.content.subset.roles
        column_role = tr("feature") if column in self._features else role_of(table, roles, column)
        return f"{shortened(name, 19)}\n{column_role} ▼"

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """Give Qt a cell's text and look: unused cells are grey, and selected rows shaded."""
        row, column = index.row(), self.column_at(index.column())
        if self.content is None or column >= len(self.content.table.columns):
            return None
        table = self.content.table
        if role in (Role.DisplayRole, Role.EditRole):
            return self._cell_text(row, column, role == Role.EditRole)
        if role == Role.TextAlignmentRole and table.is_numeric(column):
            return RIGHT
        if role == Role.ForegroundRole and not self._is_used(row, column):
            return QApplication.palette().color(QPalette.ColorRole.PlaceholderText)
        if role == Role.BackgroundRole and row in (self.content.selection or ()):
            return QApplication.palette().color(QPalette.ColorRole.Midlight)
        return None

    def _cell_text(self, row: int, column: int, exact: bool) -> str:
        """Return a cell's text: as the table has it if `exact`, and otherwise tidied to show."""
        assert self.content
        table = self.content.table
        if (row, column) in self._moved:
            return written(self._moved[row, column], ".6g")
        if row >= len(table) or table.is_unsaved(row):
            return ""
        text = table.cell(row, column)
        if exact:
            return text
        if column not in self._features:
            return shortened(text, 300)
        value = table.measured[row, table.positions[column]].item()
        if not np.isfinite(value):
            return text or (tr("missing") if table.source else "")
        shown = plain(float(f"{value:.12g}"))
        return f"{text} = {shown}" if kind_of(text) == Kind.WORD else shown

    def column_at(self, section: int) -> int:
        """Return the table's column at a place in the view. The spare one follows the last."""
        return self.columns[section] if section < len(self.columns) else section

    def _columns_and_shape(self) -> tuple[list[int], tuple[int, int]]:
        """Return the columns that the search finds, and the view's counts of rows and columns."""
        if not self.content:
            return [], (0, 0)
        table = self.content.table
        found = [n for n, name in enumerate(table.columns) if self._sought in name.lower()]
        in_no_file = table.pasted or not (table.source or table.sample)
        grows = self.editable and in_no_file and len(table) < GROWS_UP_TO and not self._sought
        rows = len(table) + self.content.subset.edits.added
        if grows:
            return found, (rows + (1 if table.is_matrix else SPARE_ROWS), len(found) + 1)
        return found, (rows, len(found))

    def _resize(self, columns: list[int], shape: tuple[int, int]) -> None:
        """Take on these columns and this shape without a reset, and have every cell redrawn."""
        self.columns = columns
        (old_height, old_width), (height, width) = self._shape, shape
        if height > old_height:
            self.beginInsertRows(NO_PARENT, old_height, height - 1)
            self._shape = (height, old_width)
            self.endInsertRows()
        elif height < old_height:
            self.beginRemoveRows(NO_PARENT, height, old_height - 1)
            self._shape = (height, old_width)
            self.endRemoveRows()
        if width > old_width:
            self.beginInsertColumns(NO_PARENT, old_width, width - 1)
            self._shape = shape
            self.endInsertColumns()
        elif width < old_width:
            self.beginRemoveColumns(NO_PARENT, width, old_width - 1)
            self._shape = shape
            self.endRemoveColumns()
        if height and width:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, width - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, height - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(height - 1, width - 1))

    def _is_used(self, row: int, column: int) -> bool:
        """Tell whether a cell's value goes into the fit."""
        assert self.content
        table, subset = self.content.table, self.content.subset
        if row in subset.edits.deleted or row in (subset.left_out or ()):
            return False
        if column in subset.roles.categories:
            return row < len(table) and table.cell(row, column) not in UNKNOWN
        if column not in self._features or (table.is_matrix and row not in self._features):
            return False
        return row >= len(table) or bool(np.isfinite(table.measured[row, table.positions[column]]))
