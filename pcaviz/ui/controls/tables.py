"""The look of a table."""

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from pcaviz.ui.controls.style import TEXT_PIXELS
from pcaviz.ui.controls.widgets import with_properties

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
MOST_FITTED = 30  # columns; measuring more would make a wide table slow to open
NARROWEST = 82  # so that most columns keep their width when their role changes
ROW = 1.86  # times the size of the text: a row's height, and a column's margins
NO_PARENT = QModelIndex()


def table_view(
    name: str, model: QAbstractTableModel, header: QHeaderView | None = None
) -> QTableView:
    """Return a view of `model` in the program's style. `name` is what a screen reader calls it."""
    view = with_properties(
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
    view.verticalHeader().setDefaultSectionSize(round(ROW * TEXT_PIXELS))
    view.horizontalHeader().setDefaultSectionSize(104)
    model.modelReset.connect(lambda: fit_columns(view, NARROWEST))
    view.horizontalHeader().setHighlightSections(False)
    return view


def fit_columns(view: QTableView, narrowest: int) -> None:
    """Set the widths of the first columns to fit their headings and their first rows."""
    model, pixels = view.model(), view.font().pixelSize()
    most = 16 * pixels if model.columnCount() > 1 else 2000
    for column in range(min(model.columnCount(), MOST_FITTED)):
        cells = [model.index(row, column).data() or "" for row in range(min(model.rowCount(), 25))]
        heading = model.headerData(column, Qt.Orientation.Horizontal).split("\n")
        widest = max(narrowest, *map(view.fontMetrics().horizontalAdvance, [*cells, *heading]))
        view.setColumnWidth(column, min(widest + round(ROW * pixels), most))
