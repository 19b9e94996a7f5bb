"""The table on show: its headers set the columns' roles, and its cells can be typed in."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QHeaderView,
    QInputDialog,
    QLineEdit,
    QMenu,
    QVBoxLayout,
    QWidget,
)

from pcaviz.io.tables.cells import Kind, kind_of
from pcaviz.model.data.corrections import with_cells, with_column_renamed
from pcaviz.model.data.setup import TableSetup
from pcaviz.text.wording import counted, msg, ntr, shortened, tr
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.tables import table_view
from pcaviz.ui.controls.widgets import button, label, row, with_properties
from pcaviz.views.data.table_model import TableModel

ROLES = {
    "feature": msg("&Feature"),
    "category": msg("Feature, as a &category"),
    "label": msg("&Label"),
    "row_names": msg("Row &names"),
    "supplementary": msg("&Supplementary"),
    "none": msg("Left &out"),
}
MOST_CELLS = 20_000  # more than can be changed at once, so Delete need gather no more
Change = Callable[[TableSetup], TableSetup]


@safe_overrides
class RoleHeader(QHeaderView):
    """The table's header. A click on a name selects the column; one on its role opens a menu."""

    role_menu_wanted = Signal(int, QPoint)  # the section, and where on the screen to open it

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Ask for the role menu at a right-click or a click on the role. Otherwise select."""
        spot = event.position().toPoint()
        on_role = spot.y() > self.height() / 2 and not event.modifiers()
        resizing = self.cursor().shape() == Qt.CursorShape.SplitHCursor
        if (on_role and not resizing) or event.button() == Qt.MouseButton.RightButton:
            section = self.logicalIndexAt(spot)
            corner = QPoint(self.sectionViewportPosition(section), self.height())
            self.role_menu_wanted.emit(section, self.mapToGlobal(corner))
        else:
            super().mousePressEvent(event)


@safe_overrides
class TableEditor(QWidget):
    """The table, under a bar to find columns and set roles. It passes each edit to `apply`."""

    def __init__(self, apply: Callable[[Change], object]) -> None:
        super().__init__()
        self._apply, self.model = apply, TableModel()
        header = RoleHeader(Qt.Orientation.Horizontal)
        header.setSectionsClickable(True)
        self.view = table_view(tr("Table preview"), self.model, header)
        self._search = with_properties(
            QLineEdit(placeholderText=tr("Find columns"), clearButtonEnabled=True),
            accessibleName=tr("Find columns"),
            maximumWidth=220,
        )
        self._roles = button(tr("Set role"), self._role_menu_at_button)
        self._hint = label(kind="quiet")
        self._hint.setMinimumWidth(1)
        self._bar = row(self._search, self._roles, self._hint, None, margin=6, spacing=8)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._bar)
        layout.addWidget(self.view)
        self.view.installEventFilter(self)
        self.setFocusProxy(self.view)
        self.setTabOrder(self.view, self._search)
        self._menu = QMenu(self)
        header.role_menu_wanted.connect(self._role_menu_at_header)
        self._search.textChanged.connect(self.model.find)
        self.model.modelReset.connect(self._update_hint)
        self.model.typed.connect(lambda cells: apply(partial(with_cells, cells=cells)))
        self.view.itemDelegate().closeEditor.connect(self._move_down_after_enter)
        for key in ("Delete", "Backspace"):  # a Mac's delete key is the second
            QShortcut(key, self.view, self._clear_cells, context=Qt.ShortcutContext.WidgetShortcut)

    def show_data(self, data: TableSetup | None, editable: bool = True) -> None:
        """Show a table. Another table clears the search, and a blank new one takes the focus."""
        old = self.model.content
        if data and old and data.table.name != old.table.name:
            self._search.clear()
        self._bar.setVisible(editable)
        self.model.show_data(data, editable)
        if data and data is not old and data.table.typed and not data.table.pasted:
            self.view.setCurrentIndex(self.model.index(0, 0))  # a new table is there to be typed in
            self.view.setFocus()

    def _update_hint(self) -> None:
        """Say how many columns the search found or, with no search, that cells can be typed in."""
        found = ntr("{n} column found", "{n} columns found", len(self.model.columns))
        self._hint.setText(found if self._search.text() else tr("Type in a cell to change it."))

    def _selected_columns(self) -> list[int]:
        """Return the table's numbers for the columns in which any cell is selected."""
        ranges = self.view.selectionModel().selection().toList()
        sections = {n for part in ranges for n in range(part.left(), part.right() + 1)}
        return [self.model.columns[n] for n in sorted(sections) if n < len(self.model.columns)]

    def _role_menu_at_button(self) -> None:
        """Open the role menu for the selected columns or, if there are none, for all on show."""
        corner = self._roles.mapToGlobal(QPoint(0, self._roles.height()))
        self._show_role_menu(self._selected_columns() or self.model.columns, corner)

    def _role_menu_at_header(self, section: int, corner: QPoint) -> None:
        """Open the role menu for a column, or for all the selected ones if it is among them."""
        if self.model.editable and 0 <= section < len(self.model.columns):
            column, selected = self.model.columns[section], self._selected_columns()
            self._show_role_menu(selected if column in selected else [column], corner)

    def _show_role_menu(self, columns: list[int], corner: QPoint) -> None:
        """Open a menu that gives these columns a role, or renames a single one."""
        if not (columns and (data := self.model.content)):
            return
        self._menu.clear()
        single, names = len(columns) == 1, data.table.columns
        title = (
            shortened(names[columns[0]]).replace("&", "&&")
            if single
            else counted(len(columns), "column")
        )
        self._menu.addAction(title).setEnabled(False)
        usable = {"feature": any(map(data.table.is_numeric, columns))}
        usable |= {"supplementary": True, "none": True, "category": not data.subset.roles.image}
        if data.table.is_matrix:
            usable |= dict.fromkeys(("category", "label", "row_names", "supplementary"), False)
        for role, text in ROLES.items():
            change = partial(TableSetup.with_role, columns=columns, role=role)
            self._menu.addAction(tr(text), partial(self._apply, change)).setEnabled(
                usable.get(role, single)
            )
        if single:
            self._menu.addSeparator()
            self._menu.addAction(
                tr("&Rename…"), partial(self._rename, columns[0], names[columns[0]])
            )
        self._menu.popup(corner)

    def _rename(self, column: int, old: str) -> None:
        """Ask for a column's new name, and apply it."""
        name, accepted = QInputDialog.getText(self, tr("Rename column"), tr("Name"), text=old)
        if accepted and name != old:
            self._apply(partial(with_column_renamed, column=column, name=name))

    def _move_down_after_enter(
        self, _editor: QWidget, hint: QAbstractItemDelegate.EndEditHint
    ) -> None:
        """Go to the cell below when Enter ends an edit, as in a spreadsheet."""
        here = self.view.currentIndex()
        below = here.siblingAtRow(here.row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            self.view.setCurrentIndex(below)

    def _clear_cells(self) -> None:
        """Empty the selected cells, if the table can be edited."""
        ranges = self.view.selectionModel().selection().toList() if self.model.editable else []
        cells = (
            (row, self.model.column_at(section), "")
            for part in ranges
            for row in range(part.top(), part.bottom() + 1)
            for section in range(part.left(), part.right() + 1)
        )
        self.model.typed.emit(list(islice(cells, MOST_CELLS)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Paste numbers into the cells of a table that can grow, instead of opening them anew."""
        if not (isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)):
            return False
        here, rows = self.view.currentIndex(), QApplication.clipboard().text().splitlines()
        grows = self.model.columnCount() > len(self.model.columns)
        numbers = rows and Kind.NUMBER in map(kind_of, rows[0].split("\t"))
        if not (here.isValid() and grows and numbers and len(rows) < 200):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self.model.typed.emit(
                [
                    (here.row() + down, here.column() + across, text)
                    for down, line in enumerate(rows)
                    for across, text in enumerate(line.split("\t"))
                ]
            )
        return True
