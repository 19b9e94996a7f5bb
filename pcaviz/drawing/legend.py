"""Lays out and paints legends: above or beside the plot, or wherever they were dragged."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pcaviz.drawing.area import Area
from pcaviz.drawing.dots import Symbols
from pcaviz.drawing.handles import Editable, Handle
from pcaviz.drawing.surface import LINE, Surface, fitted, text_width
from pcaviz.drawing.theme import EM, Colour
from pcaviz.model.data.figure_edits import FigureEdits, Words
from pcaviz.text.markup import Printable
from pcaviz.text.phrase import AnyText

STROKES = {"line": (3, 1), "hairline": (1.2, 0.45), "dashes": (2, 1)}  # width and opacity
NARROWEST = 7 * EM  # the least width that an entry's text is shortened to


@dataclass(frozen=True)
class Key:
    """One item that a legend explains: a symbol and its text, or a heading."""

    text: AnyText
    colour: Colour = "ink"
    look: Literal["dot", "ring", "line", "hairline", "dashes", "whisker", "heading"] = "dot"
    shape: int = 0
    group: Words | None = None  # the group of rows that it stands for, if any
    shows: tuple[str, ...] = ()  # which of "colour" and "shape" stand for that group

    @property
    def words(self) -> Words:
        """Return the identifier under which the user's wording for this item is stored."""
        return self.group or Words.of(self.text)

    @property
    def symbol_width(self) -> float:
        return EM * (1.7 if self.look in STROKES else {"heading": 0}.get(self.look, 1.1))


@dataclass(frozen=True)
class Entry:
    """A key with its final text and its position in a legend."""

    key: Key
    text: Printable
    left: float = 0
    top: float = 0

    @property
    def width(self) -> float:
        colon = 0.3 * EM if self.key.look == "heading" else 0
        return self.key.symbol_width + text_width(self.text) + colon


@dataclass(frozen=True)
class Legend:
    entries: Sequence[Entry] = ()
    framed: bool = False  # whether it has a card behind it, as when it lies on the plot

    @classmethod
    def in_rows(cls, keys: Sequence[Key], room: Area, figure_edits: FigureEdits) -> "Legend":
        """Lay keys out in rows, to go above a plot. Texts are shortened if the rows are many."""
        width = room.width - 2 * EM
        for widest in (width - 2 * EM, 16 * EM, 11 * EM, NARROWEST):
            rows = _rows(_entries(keys, min(widest, width - EM), figure_edits), width)
            if len(rows) <= _most_rows(room):
                break
        entries = []
        # With one symbol to a row, the symbols line up as a list, clear of the first heading.
        listed = all(sum(e.key.look != "heading" for e in row) <= 1 for row in rows)
        indent = rows[0][0].width + EM if listed and rows and len(rows[0]) > 1 else 0
        listed &= all(indent + row[0].width <= width for row in rows)
        for number, row in enumerate(rows):
            if listed:
                left = 0 if row[0].key.look == "heading" else indent
            else:
                left = -(sum(entry.width + EM for entry in row) - EM) / 2
            for entry in row:
                entries.append(replace(entry, left=left, top=number * LINE))
                left += entry.width + EM
        return cls(entries)

    @classmethod
    def in_columns(cls, keys: Sequence[Key], room: Area, figure_edits: FigureEdits) -> "Legend":
        """Lay keys out in as few columns as the height allows, to go beside or on a plot."""
        lines = max(int(room.height / LINE) - 3, 1)
        column_count = math.ceil(len(keys) / lines)
        unplaced = _entries(
            keys, max(0.4 * room.width / max(column_count, 1) - 2 * EM, NARROWEST), figure_edits
        )
        entries, left = [], 0.0
        for start in range(0, len(unplaced), lines):
            column = unplaced[start : start + lines]
            entries += [replace(entry, left=left, top=n * LINE) for n, entry in enumerate(column)]
            left += max(entry.width for entry in column) + EM
        return cls(entries)

    @property
    def area(self) -> Area:
        """Return the smallest area that holds all the entries."""
        if not self.entries:
            return Area(0, 0, 0, 0)
        left, top = min(e.left for e in self.entries), min(e.top for e in self.entries)
        right, bottom = (
            max(e.left + e.width for e in self.entries),
            max(e.top for e in self.entries),
        )
        return Area(left, top, right - left, bottom + LINE - top)

    def centred_on(self, x: float, y: float) -> "Legend":
        """Return the legend, moved so that its middle is at this position on the page."""
        across, down = x - self.area.middle[0], y - self.area.middle[1]
        return replace(
            self, entries=[replace(e, left=e.left + across, top=e.top + down) for e in self.entries]
        )

    def handles(self) -> list[Handle]:
        """Return the parts that can be clicked: groups' symbols, entries, and the whole legend."""
        found = []
        for entry in self.entries:
            key, whole = entry.key, Area(entry.left, entry.top, entry.width, LINE)
            fellows = (e.key.group for e in self.entries if key.group and e.key.group)
            order = tuple(
                words.key for words in fellows if words and words.column == key.words.column
            )
            handle = Handle(
                whole, Editable(key.words, key.text), "legend", shows=key.shows, order=order
            )
            symbol = replace(handle, area=replace(whole, width=key.symbol_width), symbol=True)
            found += [symbol, handle] if key.group else [handle]
        return [*found, Handle(self.area, moves="legend")] if found else []

    def paint(self, surface: Surface) -> None:
        if self.framed and self.entries:
            surface.card(self.area.grown(0.3 * EM), "grid", 0.92)
        for entry in self.entries:
            key, x, y = entry.key, entry.left, entry.top + LINE / 2
            if key.look in STROKES:
                width, opacity = STROKES[key.look]
                surface.stroke(key.colour, width, key.look == "dashes", opacity)
                surface.line((x, y), (x + 1.3 * EM, y))
            elif key.look == "whisker":
                surface.stroke(key.colour, 1.6)
                middle = x + 0.4 * EM
                surface.line((middle, y - 7), (middle, y + 7))
                for end in (y - 7, y + 7):
                    surface.line((middle - 4, end), (middle + 4, end))
            elif key.look != "heading":
                Symbols((key.colour,), 12, (key.shape,), key.look == "ring").paint(
                    surface, 0, x + 0.4 * EM, y
                )
            surface.text(
                x + key.symbol_width, y, entry.text, "muted" if key.look == "heading" else "ink"
            )
            if key.look == "heading":
                surface.text(x + text_width(entry.text), y, ":", "muted")


def keys_that_fit(keys: Sequence[Key], room: Area) -> int:
    """Count the leading keys that fit above a plot when their texts are at their shortest.

    If not all of them fit, one row is left spare.
    """
    shortest = [Entry(key, fitted((str(key.text),), NARROWEST)[0]) for key in keys]
    rows, most = _rows(shortest, room.width - 2 * EM), _most_rows(room)
    if len(rows) <= most:
        return len(keys)
    return sum(map(len, rows[: most - 1]))


def _most_rows(room: Area) -> int:
    """Return how many rows a legend may take: a third of the height, but at least three."""
    return max(int(0.33 * room.height / LINE), 3)


def _entries(keys: Sequence[Key], widest: float, figure_edits: FigureEdits) -> list[Entry]:
    """Give each key its reworded and shortened text.

    A key that is reworded as nothing is left out, unless it stands for a group.
    """
    texts = fitted(tuple(figure_edits.text(key.text, key.words) for key in keys), widest)
    return [Entry(key, text) for key, text in zip(keys, texts, strict=True) if text or key.group]


def _rows(entries: list[Entry], width: float) -> list[list[Entry]]:
    """Wrap entries into rows of at most this width."""
    rows: list[list[Entry]] = []
    for n, entry in enumerate(entries):
        # A heading stays in the same row as the entry after it.
        following = entries[n + 1 : n + 2] if entry.key.look == "heading" else []
        if (
            not rows
            or sum(other.width + EM for other in [*rows[-1], entry, *following]) > width + EM
        ):
            rows.append([])
        rows[-1].append(entry)
    return rows
