"""What the scatter plots of several views have in common."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.labels import Labels
from pcaviz.core.wording import tr
from pcaviz.figures.drawing.colour_bar import ColourBar
from pcaviz.figures.drawing.dots import Dots
from pcaviz.figures.drawing.legend import Key
from pcaviz.figures.drawing.marks import Mark
from pcaviz.figures.drawing.names import Name
from pcaviz.figures.drawing.theme import Colour, class_colours
from pcaviz.figures.drawing.tiles import as_pictures, colour_map
from pcaviz.figures.drawing.words import Tip
from pcaviz.model.analysis.colouring import SHADES, Colouring, Shade
from pcaviz.model.data.all_rows import FITTED, LEFT_OUT, PROJECTED
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.shades import Shades
from pcaviz.model.views.scatter import ScatterResult

MOST_LINES = 600
FEW = 12  # so many rows that stand apart are named unasked
UNFITTED = {LEFT_OUT: ("ink", 0), PROJECTED: ("other", 3)}  # a colour and a shape, both hollow


def class_dots(
    points: np.ndarray, groups: Labels | None, selected: np.ndarray | None = None
) -> list[Dots]:
    return coloured_dots(points, Colouring(groups=groups), selected)


def coloured_dots(
    points: np.ndarray,
    colouring: Colouring,
    selected: np.ndarray | None,
    size: float | None = None,
    plain: Colour = "data",
) -> list[Dots]:
    """The points, with all but the selected ones faded."""
    colours: tuple[Colour, ...] = (plain,)
    codes = None
    shapes: bool | tuple[int, ...] = bool(colouring.groups)
    if colouring.groups:
        colours, codes = class_colours(len(colouring.groups.names)), colouring.groups.codes
    elif colouring.shade:
        colours, codes = (*ramp(), "muted"), colouring.shade.codes
    if second := colouring.shapes:  # a symbol for each pair of a colour and a shape
        shapes = tuple(range(len(second.names))) * len(colours)
        colours = tuple(colour for colour in colours for _ in second.names)
        codes = second.codes if codes is None else _crossed(codes, second)
    if selected is None:
        return [Dots(points, colours, codes, size, shapes)]
    chosen = None if codes is None else _chosen(codes, selected)
    larger = size or (None if len(points) > 1000 else 11)
    return [
        Dots(points, colours, codes, size, shapes, opacity=0.2),
        Dots(_chosen(points, selected), colours, chosen, larger, shapes, opacity=1, rim="ink"),
    ]


@cached_with_owner(1)
def _crossed(codes: np.ndarray, second: Labels) -> np.ndarray:
    return codes.astype(np.intp) * len(second.names) + second.codes


@cached_with_owner(1)
def _chosen(values: np.ndarray, selected: np.ndarray) -> np.ndarray:
    """The same array in each frame, so that its density is counted once."""
    return np.asfortranarray(values[selected])


@cache
def ramp() -> tuple[Colour, ...]:
    """Viridis, less the ends that are lost on a dark or a white page."""
    return tuple(
        map(tuple, colour_map("viridis")[np.linspace(45, 235, SHADES).astype(int), :3].tolist())
    )


def bar_of(title: str, shade: Shade | None) -> ColourBar | None:
    return ColourBar(title, shade.low, shade.high, ramp()) if shade else None


def class_keys(
    groups: Labels | None, title: str = "", coloured: bool = True, shaped: bool = True
) -> list[Key]:
    if groups is None:
        return []
    keys = [
        Key(
            groups.names[n] or tr("(none)"), f"class {n}" if coloured else "muted", shape=n * shaped
        )
        for n in _present(groups)
    ]
    return [Key(f"{title}:", "muted", "none"), *keys] if title else keys


@cached_with_owner(1)
def _present(groups: Labels) -> list[int]:
    return np.flatnonzero(groups.counts()).tolist()


def row_marks(
    result: ScatterResult, points: np.ndarray, own: np.ndarray, size: float | None = None
) -> list[Mark]:
    """`own` are the fitted ones among the points. The others are hollow."""
    marks: list[Mark] = [*coloured_dots(own, result.colouring, result.selected, size)]
    for use, span in list(result.all_rows.spans.items())[1:]:
        colour, shape = UNFITTED[use]
        few = size or (12 if span.stop - span.start < 100 else None)
        marks.append(
            Dots(points[span], (colour,), size=few, shapes=(shape,), hollow=True, opacity=1)
        )
    others = result.selected_places[result.selected_places >= len(own)]
    return [*marks, Dots(points[others], ("ink",), size=5, opacity=1)] if len(others) else marks


def row_keys(result: ScatterResult) -> list[Key]:
    colouring = result.colouring
    twice = colouring.groups is colouring.shapes
    keys = class_keys(colouring.groups, colouring.title, shaped=twice or not colouring.shapes)
    keys += [] if twice else class_keys(colouring.shapes, colouring.shape_title, coloured=False)
    if colouring.shade and colouring.shade.gaps:
        keys.append(Key(tr("no value"), "muted"))
    if len(uses := list(result.all_rows.parts)) > 1 and not (keys or colouring.shade):
        keys.append(Key(tr(FITTED), "data"))
    return keys + [Key(tr(use), UNFITTED[use][0], "ring", UNFITTED[use][1]) for use in uses[1:]]


def apart(result: ScatterResult) -> list[int]:
    """The places of rows that are selected, left out or new, where there are only a few."""
    found = result.selected_places.tolist() if len(result.selected_places) <= FEW else []
    found *= bool(result.dataset.row_names) or len(found) == 1
    for span in list(result.all_rows.spans.values())[1:]:
        found.extend(range(span.start, span.stop) if span.stop - span.start <= FEW else ())
    return found


def row_names(result: ScatterResult, places: Iterable[int], colour: Colour = "ink") -> list[Name]:
    points, rows = result.points.values, result.all_rows
    return [Name(points[n], rows.name_of(n), colour, pointing=False) for n in dict.fromkeys(places)]


def some_rows(count: int) -> slice:
    """As many rows as can each be given a line."""
    return slice(None, None, -(-count // MOST_LINES))


def placed_tip(result: ScatterResult, place: int, at: np.ndarray, lines: list[str]) -> list[Mark]:
    use, part, row = result.all_rows.locate(place)
    return row_tip(part, row, at, [tr(use)] * (use != FITTED) + lines, result.shades)


def row_tip(
    dataset: Dataset,
    row: int,
    at: np.ndarray,
    lines: list[str],
    shades: Shades = Shades(),
) -> list[Mark]:
    label = dataset.labels[row] if dataset.labels else ""
    heading = " · ".join(filter(None, [dataset.name_of(row), label]))
    picture = as_pictures(dataset.values[row], dataset.image, shades)[0] if dataset.image else None
    return [ring_at(at), Tip(at, [heading, *lines], picture)]


def ring_at(spots: np.ndarray) -> Mark:
    return Dots(spots.reshape(-1, 2), ("ink",), size=20, hollow=True)
