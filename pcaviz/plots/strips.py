"""Draws strips: small distributions, one under another, each with its name and its means."""

from collections.abc import Sequence

import numpy as np

from pcaviz.drawing.dots import Dots
from pcaviz.drawing.marks import Bars, Line, Mark, Segments
from pcaviz.drawing.surface import LINE, elided, text_width
from pcaviz.drawing.theme import EM, Colour
from pcaviz.drawing.words import Text
from pcaviz.model.analysis.strips import Strip
from pcaviz.model.data.figure_edits import FigureEdits, Words
from pcaviz.text.phrase import giveaway
from pcaviz.text.wording import number, percent, tr

STRIP_HEIGHT = 2.9 * EM
SHAPE_HEIGHT = 1.15 * EM
MOST_DOTS = 15  # more values than this are drawn as a shape
BINS = 60
SMALL = 0.85  # the relative size of the numbers at a strip's ends


def strip_marks(
    strips: Sequence[Strip],
    width: float,
    top: float,
    figure_edits: FigureEdits,
    colours: tuple[Colour, Colour] = ("data", "muted"),
) -> list[Mark]:
    """Return the marks for strips from `top` downwards, in page units with y running down.

    `colours` are for a strip's own rows, and for those that they are compared with.
    """
    ranges = list(map(_range_of, strips))
    ends = [text_width(_short(end)) * SMALL for both in ranges for end in both or ()]
    margin = min(max(ends, default=0), width / 4) + 0.4 * EM
    marks: list[Mark] = []
    for place, (strip, span) in enumerate(zip(strips, ranges, strict=True)):
        y = top + place * STRIP_HEIGHT
        marks += _heading(strip, width, y + LINE / 2, figure_edits, colours)
        base, across = y + LINE + SHAPE_HEIGHT, (margin, width - margin)
        if span:
            marks += _distributions(strip, span, across, base, colours)
        else:
            marks += _shares(strip, across, base, colours)
    return marks


def _short(value: float) -> str:
    """Write a number to three digits, without the zeros that would only pad it."""
    digits = next(
        n for n in (1, 2, 3) if n == 3 or float(f"{value:.{n}g}") == float(f"{value:.6g}")
    )
    return number(value, digits)


def _range_of(strip: Strip) -> tuple[float, float] | None:
    """Return the least and the greatest value that a strip draws, or None for a category."""
    if strip.values is None:
        return None
    every = np.concatenate([part for part in (strip.values, strip.others) if part is not None])
    return float(every.min()), float(every.max())


def _heading(
    strip: Strip, width: float, y: float, edits: FigureEdits, colours: tuple[Colour, Colour]
) -> list[Mark]:
    """Return a strip's name on the left, and its mean and the others' on the right."""
    means = [mean for mean in (strip.mean, strip.other_mean) if mean is not None]
    texts = [percent(mean, 0) if strip.values is None else _short(mean) for mean in means]
    marks: list[Mark] = []
    right = width
    for text, colour in reversed(list(zip(texts, colours, strict=False))):
        is_own = colour == colours[0]
        marks.append(Text((right, y), giveaway(text), colour, 1, bold=is_own))
        right -= max(text_width(text, is_own), 2 * EM) + 0.7 * EM
    name = str(edits.text(strip.name))
    if strip.level:
        level = edits.text(strip.level, Words.of(strip.level, "group", strip.name))
        name = tr("{column}: {group}", column=name, group=level)
    return [Text((0, y), str(elided(name, right)), align=0), *marks]


def _distributions(
    strip: Strip,
    span: tuple[float, float],
    across: tuple[float, float],
    base: float,
    colours: tuple[Colour, Colour],
) -> list[Mark]:
    """Return both sides' values along one line, with the least and the greatest at its ends."""
    (low, high), (left, right) = span, across
    marks: list[Mark] = [
        Segments(np.array([[left, base]]), np.array([[right, base]]), "faint", 1),
        Text((left - 0.4 * EM, base - 0.4 * EM), _short(low), "muted", 1, size=SMALL),
        Text((right + 0.4 * EM, base - 0.4 * EM), _short(high), "muted", 0, size=SMALL),
    ]
    for values, colour, is_own in (
        (strip.others, colours[1], False),
        (strip.values, colours[0], True),
    ):
        if values is None or not len(values):
            continue
        shares = (values - low) / (high - low) if high > low else np.full(len(values), 0.5)
        if len(values) <= MOST_DOTS:
            spots = np.column_stack(
                [left + shares * (right - left), np.full(len(shares), base - 5)]
            )
            marks.append(Dots(spots, (colour,), size=10 if is_own else 8, opacity=0.9))
        else:
            x = np.linspace(left, right, BINS)
            outline = np.column_stack([x, base - SHAPE_HEIGHT * _density(shares)])
            shape = np.vstack([[left, base], outline, [right, base]])
            marks.append(Line(shape, colour, 0, fill=0.45 if is_own else 0.28))
            if is_own:
                marks.append(Line(outline, colour, 1.2))
    return marks


def _density(shares: np.ndarray) -> np.ndarray:
    """Return a smoothed histogram of numbers from 0 to 1, in BINS steps and with its peak at 1."""
    counts = np.bincount(np.rint(shares * (BINS - 1)).astype(int), minlength=BINS)
    reach = max(0.7 * shares.std() * len(shares) ** -0.2 * BINS, 0.8)  # near Silverman's rule
    steps = np.arange(BINS)
    smooth = np.exp(-0.5 * ((steps[:, None] - steps) / reach) ** 2) @ counts
    return smooth / smooth.max()


def _shares(
    strip: Strip, across: tuple[float, float], base: float, colours: tuple[Colour, Colour]
) -> list[Mark]:
    """Return a bar for the share of each side that is in a category."""
    left, right = across
    thickness, marks = 0.45 * SHAPE_HEIGHT, list[Mark]()
    tops = (base - SHAPE_HEIGHT, base - thickness)
    shares = [share for share in (strip.mean, strip.other_mean) if share is not None]
    for share, colour, top in zip(shares, colours, tops, strict=False):
        ends = (right, left + share * (right - left))
        boxes = np.array([[left, end, top + thickness, top] for end in ends])
        marks.append(Bars(boxes, ["grid", colour], np.array([0.6, 0.75])))
    return marks
