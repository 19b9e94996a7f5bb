"""A table of results. It fetches only the cells in view, and leaves sorting to the model."""

import textwrap
from collections.abc import Callable
from html import escape
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QItemSelectionRange,
    Qt,
)
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QVBoxLayout, QWidget

from pcaviz.drawing.surface import FIGURES
from pcaviz.model.analysis.sorted_listing import SortedListing
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.style import TEXT_PIXELS, text_pixels_in
from pcaviz.ui.controls.tables import (
    LEFT,
    NO_PARENT,
    RIGHT,
    ROW,
    Index,
    Role,
    fit_columns,
    table_view,
)
from pcaviz.ui.controls.widgets import label

PAGE = (64, 16)  # rows and columns that are worked out together
PAGES_KEPT = 16
SMALLEST_TEXT = 12  # pixels; a table that would need less is scrolled


@safe_overrides
class ListingModel(QAbstractTableModel):
    """Gives Qt the headings and cells of a SortedListing."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: SortedListing | None = None
        self._pages: dict[tuple[int, int], list[list[tuple[str, bool]]]] = {}

    def show(self, shown: SortedListing) -> None:
        """Show a listing. If its columns and length are unchanged, the scrolling is kept."""
        old = self.shown
        if old and (old.keys, len(old.order)) == (shown.keys, len(shown.order)):
            self.layoutAboutToBeChanged.emit()
            self.shown, self._pages = shown, {}
            self.layoutChanged.emit()
        else:
            self.beginResetModel()
            self.shown, self._pages = shown, {}
            self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.shown.order) if self.shown else 0

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.shown.keys) if self.shown else 0

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if not self.shown or side == Qt.Orientation.Vertical:
            named = self.shown and role == Role.DisplayRole
            return shortened(self._cell(section, 0)[0]) if named else None
        if role != Role.DisplayRole:
            return self._alignment(section) if role == Role.TextAlignmentRole else None
        heading, mark = shortened(self.shown.headings[section]), ""
        if section == self.shown.sorted_by:
            mark = " ▼" if self.shown.descending else " ▲"
        width = max(7, *map(len, heading.split(" ")), len(heading) // 3)
        return "\n".join(textwrap.wrap(heading, width, break_on_hyphens=False)) + mark

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role not in (Role.DisplayRole, Role.ForegroundRole):
            return None
        text, faded = self._cell(index.row(), index.column())
        if role == Role.DisplayRole:
            return shortened(text, 300)
        faint = QApplication.palette().color(QPalette.ColorRole.PlaceholderText)
        faint.setAlphaF(0.5)
        return faint if faded else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        """Align the columns that describe a row to the left, and the results to the right."""
        return LEFT if self.shown and column < len(self.shown.listing.beside) else RIGHT

    def _cell(self, row: int, column: int) -> tuple[str, bool]:
        """Return a cell's text and whether it is faded.

        Cells are fetched and cached a page at a time.
        """
        assert self.shown
        top, left = row - row % PAGE[0], column - column % PAGE[1]
        corner = top, left
        if corner not in self._pages:
            columns = range(self.columnCount())[left : left + PAGE[1]]
            self._pages = dict(list(self._pages.items())[-PAGES_KEPT:])
            self._pages[corner] = self.shown.cells(self.shown.order[top : top + PAGE[0]], columns)
        return self._pages[corner][row - top][column - left]


@safe_overrides
class ResultsTable(QWidget):
    def __init__(self, name: str, sort: Callable[[str, bool], object]) -> None:
        """Make an empty table.

        A click on a heading calls `sort` with the column's key, and whether the smallest go first.
        """
        super().__init__()
        self.model, self._sort = ListingModel(), sort
        self.view, self._sentence = table_view(name, self.model), label(kind="sentence", wrap=True)
        self._sentence.setTextFormat(Qt.TextFormat.RichText)
        self.view.verticalHeader().hide()
        self.view.horizontalScrollBar().valueChanged.connect(self._keep_names_in_sight)
        self.view.horizontalHeader().sectionPressed.disconnect()  # or a sort would select it all
        self.view.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.horizontalHeader().setToolTip(tr("Click a heading to sort by it"))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._sentence)
        layout.addWidget(self.view, 1)
        self.setFocusProxy(self.view)

    def show_table(self, shown: SortedListing, sentence: str) -> None:
        """Show a listing under its sentence, whose numbers are in bold."""
        parts = zip(FIGURES.split(sentence), [*FIGURES.findall(sentence), ""], strict=True)
        self._sentence.setText(
            "".join(f"{escape(words)}<b>{figure}</b>" for words, figure in parts)
        )
        if (old := self.model.shown) is not shown:
            if old and not np.array_equal(old.order[:1000], shown.order[:1000]):
                self.view.clearSelection()
                self.view.scrollToTop()
            if old and (old.keys[0], len(old.order)) != (shown.keys[0], len(shown.order)):
                self.view.horizontalScrollBar().setValue(0)
            self.model.show(shown)
            self._fit_text_size()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Fit the size of the table's text to the new room."""
        if self.model.shown:
            self._fit_text_size()

    def selected(self) -> tuple[np.ndarray, list[int]] | None:
        """Return the selected rows, in the order on show, and the selected columns; or None."""
        ranges: list[QItemSelectionRange] = self.view.selectionModel().selection().toList()
        if not (ranges and self.model.shown):
            return None
        lines, columns = np.zeros(self.model.rowCount(), bool), set[int]()
        for part in ranges:
            lines[part.top() : part.bottom() + 1] = True
            columns.update(range(part.left(), part.right() + 1))
        return self.model.shown.order[lines], sorted(columns)

    def select(self, rows: np.ndarray) -> None:
        """Select these rows of the listing, and scroll to the first."""
        assert self.model.shown
        chosen, last = QItemSelection(), self.model.columnCount() - 1
        lines = np.flatnonzero(np.isin(self.model.shown.order, rows)).tolist()
        for line in lines:
            chosen.select(self.model.index(line, 0), self.model.index(line, last))
        self.view.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.view.scrollTo(self.model.index(lines[0], 0))

    def _fit_text_size(self) -> None:
        """Choose the size of the text, and fit the columns to it.

        A short table has text as large as a figure's, unless it would then run off the page.
        """
        largest, view = text_pixels_in(self), self.view
        _set_text_size(self._sentence, round(1.2 * largest))
        fit_columns(view, narrowest=40)
        current = view.font().pixelSize()
        fits_across = current * (self.width() - 24) / max(view.horizontalHeader().length(), 1)
        fits_down = 0.7 * self.height() / ROW / (self.model.rowCount() + 2)
        wanted = max(min(max(fits_down, 0.7 * largest), largest), TEXT_PIXELS)
        pixels = int(min(fits_across, wanted)) if fits_across >= SMALLEST_TEXT else TEXT_PIXELS
        if pixels != current:
            _set_text_size(view, pixels)
            view.verticalHeader().setDefaultSectionSize(round(ROW * pixels))
            fit_columns(view, narrowest=40)

    def _keep_names_in_sight(self, scrolled: int) -> None:
        """Repeat the first column as row headings once it has been scrolled away."""
        self.view.verticalHeader().setFixedWidth(self.view.columnWidth(0))
        self.view.verticalHeader().setVisible(scrolled > 0)

    def _sort_by(self, column: int) -> None:
        """Sort by a column, or reverse its order.

        At first, names go from A and numbers from the largest.
        """
        if shown := self.model.shown:
            again = column == shown.sorted_by
            self._sort(
                shown.keys[column],
                shown.descending if again else column < len(shown.listing.beside),
            )


def _set_text_size(widget: QWidget, pixels: int) -> None:
    if widget.font().pixelSize() != pixels:
        widget.setStyleSheet(f"* {{ font-size: {pixels}px; }}")
        widget.ensurePolished()
