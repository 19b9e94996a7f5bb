"""Legends, in rows above the plot so that they never cover data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from pcaviz.core.wording import ntr
from pcaviz.figures.drawing.dots import Style
from pcaviz.figures.drawing.surface import LINE, Surface, elided, text_width
from pcaviz.figures.drawing.theme import EM, Colour

MOST_ROWS = 3


@dataclass(frozen=True)
class Key:
    text: str
    colour: Colour = "ink"
    look: Literal["dot", "ring", "line", "dashes", "none"] = "dot"
    shape: int = 0

    @property
    def symbol_width(self) -> float:
        return EM * {"none": 0, "line": 1.7, "dashes": 1.7}.get(self.look, 1.1)

    @property
    def width(self) -> float:
        return self.symbol_width + text_width(self.text) + EM


def legend_rows(keys: Sequence[Key], width: float) -> list[list[Key]]:
    rows: list[list[Key]] = []
    for done, key in enumerate(keys):
        key = Key(elided(key.text, min(16 * EM, width - 3 * EM)), key.colour, key.look, key.shape)
        if not rows or sum(other.width for other in rows[-1]) + key.width > width + EM:
            if len(rows) == MOST_ROWS:
                dropped = len(rows[-1][-2:])
                rows[-1][-2:] = [
                    Key(ntr("{n} more", "{n} more", len(keys) - done + dropped), "muted", "none")
                ]
                break
            rows.append([])
        rows[-1].append(key)
    return rows


def paint_legend(
    surface: Surface, rows: list[list[Key]], top: float, middle: Callable[[float], float]
) -> None:
    for number, row in enumerate(rows):
        width = sum(key.width for key in row) - EM
        x, y = middle(width) - width / 2, top + (number + 0.5) * LINE
        for key in row:
            if key.look in ("line", "dashes"):
                surface.stroke(key.colour, 3 if key.look == "line" else 2, key.look == "dashes")
                surface.line((x, y), (x + 1.3 * EM, y))
            elif key.look != "none":
                style = Style((key.colour,) * (key.shape + 1), 12, True, key.look == "ring")
                style.paint(surface, key.shape, x + 0.4 * EM, y)
            surface.text(
                x + key.symbol_width, y, key.text, key.colour if key.look == "none" else "ink"
            )
            x += key.width
