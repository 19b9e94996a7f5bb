"""Draws as much of a table's top left corner as fits in a pane."""

from collections.abc import Collection, Sequence

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.marks import Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import LINE, elided, text_width
from pcaviz.drawing.theme import EM
from pcaviz.drawing.words import Text
from pcaviz.text.phrase import giveaway

MOST_COLUMNS = 30
ROW, COLUMN_GAP, WIDEST_TEXT = 1.45 * EM, 1.3 * EM, 14 * EM

Cell = tuple[str, bool]  # its text, and whether it is faded


def rows_that_fit(area: Area) -> int:
    """Return how many rows of a table fit in an area, besides its headings."""
    return max(int((area.height - 1.5 * LINE) / ROW) - 1, 1)


def table_pane(
    area: Area, columns: Sequence[Sequence[Cell]], texts: int, giveaways: Collection[int] = ()
) -> tuple[Pane, int]:
    """Return a pane with as many of the columns as fit, and how many that is.

    Each column starts with its heading. The first `texts` columns are aligned left, and the rest
    right. A question that hides numbers hides the cells of the columns numbered in `giveaways`.
    """
    marks: list[Mark] = []
    edge, shown = 0.0, 0
    for cells in columns:
        words = [str(elided(text, WIDEST_TEXT, bold=n == 0)) for n, (text, _) in enumerate(cells)]
        width = max(text_width(word, bold=n == 0) for n, word in enumerate(words))
        if edge + width > area.width:
            break
        x, align = (edge, 0) if shown < texts else (edge + width, 1)
        for n, (word, (_, faded)) in enumerate(zip(words, cells, strict=True)):
            text = giveaway(word) if word and n > 0 and shown in giveaways else word
            marks.append(Text((x, n + 0.5), text, "faint" if faded else "ink", align, bold=n == 0))
        edge, shown = edge + width + COLUMN_GAP, shown + 1
    marks.append(Segments(np.array([[0, 1]]), np.array([[edge - COLUMN_GAP, 1]]), "muted", 1))
    box = (0, area.width, (area.height - LINE - 4) / ROW, 0)
    return Pane("table", area, box, marks), shown
