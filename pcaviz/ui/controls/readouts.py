"""The live numbers beside a figure."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from pcaviz.text.wording import tr
from pcaviz.ui.controls.widgets import clear, label, row, with_properties

CELL_WIDTH = 78


class Readouts(QWidget):
    """A box of named numbers. Tabs in a value make columns, and line breaks make rows."""

    def __init__(self) -> None:
        super().__init__()
        with_properties(self, objectName="readouts", accessibleName=tr("Read-outs"))
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._lines = QVBoxLayout(self)
        self._lines.setContentsMargins(10, 8, 10, 8)
        self._lines.setSpacing(5)
        self._shape: list[tuple[str, int]] = []
        self._cells: list[QLabel] = []

    def show_values(self, readouts: dict[str, tuple[str, str]]) -> None:
        """Show each read-out's name and value, or hide the box if there are none."""
        lines: list[tuple[str, list[str]]] = []
        for name, value in readouts.values():
            rows = [line.split("\t") for line in value.split("\n")]
            cramped = len(rows[0]) > 1 and max(len(cell) for cells in rows for cell in cells) > 9
            if cramped:  # the name gets a line of its own
                lines.append((name, []))
            lines += [("" if n or cramped else name, cells) for n, cells in enumerate(rows)]
        if (shape := [(name, len(cells)) for name, cells in lines]) != self._shape:
            self._rebuild(shape)
        bold = self.font()
        bold.setBold(True)
        metrics = QFontMetrics(bold)
        texts = (text for _, cells in lines for text in cells)
        for cell, text in zip(self._cells, texts, strict=True):
            cell.setText(text)
            # Only a label of fixed size can change without the whole window being laid out again.
            cell.setFixedSize(
                max(metrics.horizontalAdvance(text) + 1, CELL_WIDTH), metrics.height()
            )
        self.setVisible(bool(lines))

    def blank(self) -> None:
        """Replace every value with an ellipsis."""
        for cell in self._cells:
            cell.setText("…")

    def _rebuild(self, shape: list[tuple[str, int]]) -> None:
        """Make the labels anew. `shape` gives each line's name and its number of cells."""
        clear(self._lines)
        self._shape, self._cells = shape, []
        for name, count in shape:
            cells = [label(kind="figure") for _ in range(count)]
            for cell in cells:
                cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self._cells += cells
            self._lines.addWidget(row(label(name, "quiet"), None, *cells, spacing=0))
