"""A scene's read-outs, as a small table among its words."""

from pcaviz.drawing.surface import LINE, Surface, text_width
from pcaviz.drawing.theme import EM
from pcaviz.drawing.words import Label
from pcaviz.lessons.scene_text import Rows

# The least width of a column of numbers, so that the columns stay put as the numbers change.
CELL = 3.4 * EM


class NumbersTable:
    """Read-outs laid out at a `size` of text, or as much smaller as the width needs."""

    def __init__(self, rows: Rows, width: float, size: float) -> None:
        needed = max(_table_width(rows), 1)
        self._size = min(size, width / needed)
        self._labels, depth = _table(rows, min(width / self._size, 1.3 * needed))
        self.height = depth * self._size

    def paint(self, surface: Surface, x: float, y: float) -> None:
        with surface.scaled(self._size, x, y):
            for label in self._labels:
                label.paint(surface)


def _cell_width(rows: Rows) -> float:
    """Return the width of each column of numbers, in a table of read-outs."""
    texts = (text for _, cells in rows if len(cells) > 1 for text in cells)
    return max([CELL, *(text_width(text, True) for text in texts)]) + 0.6 * EM


def _table_width(rows: Rows) -> float:
    """Return the width that the widest row of read-outs needs."""
    cell = _cell_width(rows)
    widths = (
        text_width(name) + max(cell * len(cells), text_width(cells[0], True) + EM)
        for name, cells in rows
    )
    return max(widths, default=0)


def _table(rows: Rows, width: float) -> tuple[list[Label], float]:
    """Lay out read-outs with names at the left and numbers at the right.

    Return the labels and their total height.
    """
    labels, y, cell = list[Label](), 0.0, _cell_width(rows)
    for name, cells in rows:
        if name and y:  # a gap before each read-out but the first
            y += 0.35 * EM
        labels.append(Label(0, y + LINE / 2, name, colour="muted", align=0))
        for number, text in enumerate(reversed(cells)):
            labels.append(Label(width - number * cell, y + LINE / 2, text, align=1, bold=True))
        y += LINE
    return labels, y
