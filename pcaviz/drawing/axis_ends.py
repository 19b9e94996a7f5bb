"""Lays out the words at the two ends of an axis, on either side of its title."""

import re
from collections.abc import Iterator, Sequence

from pcaviz.drawing.axes import Axis
from pcaviz.drawing.handles import Editable
from pcaviz.drawing.surface import elided, text_width, wrapped
from pcaviz.drawing.theme import EM
from pcaviz.model.data.figure_edits import FigureEdits
from pcaviz.text.markup import Printable
from pcaviz.text.phrase import AnyText

ARROW_ROOM = 1.3 * EM
BREAKS = re.compile(r"^\S+ |, |[、，]")
MOST_LINES = 2  # for the words at one end


def title_lines(axis: Axis | None, length: float, figure_edits: FigureEdits) -> int:
    """Return how many lines an axis of this length needs for its title, sections and ends."""
    if axis is None:
        return 0
    numbers = [number for _, number, _, _ in end_lines(axis, length, MOST_LINES, figure_edits)]
    return 1 + max(numbers, default=0) if numbers or axis.title or axis.sections else 0


def end_lines(
    axis: Axis, length: float, most_lines: int, figure_edits: FigureEdits
) -> Iterator[tuple[float, int, Printable, Editable | None]]:
    """Yield each piece of text for an axis of this length, with any arrow as a piece of its own.

    Before each comes its middle's distance from the low end of the axis, and its line's number.
    Words at one end alone are a remark on the whole axis, and so get no arrow.
    """
    if not (axis.ends and most_lines):
        return
    half = length / 2 - EM - ARROW_ROOM
    room = half - text_width(figure_edits.text(axis.title)) / 2
    # The title is on the first line only, so a second can reach nearly to the middle.
    widths = [room, half + EM / 2][:most_lines]
    has_arrows = all(axis.ends)
    indent = ARROW_ROOM if has_arrows else 0
    for forms, is_high in zip(axis.ends, (False, True), strict=False):
        if not forms or room < 2 * EM:
            continue
        editable = Editable.of(forms[0])
        lines = _lines_that_fit(forms, widths, figure_edits)
        pieces = [
            (indent + text_width(line) / 2, number, line, editable)
            for number, line in enumerate(lines)
        ]
        arrows = [(EM / 2, 0, "→" if is_high else "←", None)] if has_arrows else []
        for inwards, number, text, own in [*arrows, *pieces] if any(lines) else []:
            yield length - inwards if is_high else inwards, number, text, own


def _lines_that_fit(
    forms: Sequence[AnyText], widths: Sequence[float], figure_edits: FigureEdits
) -> Sequence[Printable]:
    """Return the lines of the user's own words, or else of the longest form that has room.

    `widths` has the room in each of one or two lines.
    """
    own = figure_edits.text(forms[0])
    if not isinstance(own, str):
        return [elided(own, widths[0])]
    for form in map(str, forms) if own == str(forms[0]) else [own]:
        for lines in _ways_to_break(form, len(widths)):
            if all(text_width(line) <= width for line, width in zip(lines, widths, strict=False)):
                return lines
    first, *rest = wrapped(form, widths[0]) or [""]
    lines = [first, form.strip().removeprefix(first).strip()] if rest and widths[1:] else [form]
    return [elided(line, width) for line, width in zip(lines, widths, strict=False)]


def _ways_to_break(words: str, most_lines: int) -> Iterator[list[str]]:
    """Yield some words on one line, and then on two with ever fewer on the first.

    A list is broken only after a comma or after its first word, so that each name stays whole.
    """
    yield [words]
    if most_lines > 1:
        for found in reversed(list(BREAKS.finditer(words))):
            yield [words[: found.end()].strip(), words[found.end() :]]
