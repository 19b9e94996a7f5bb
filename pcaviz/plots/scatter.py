"""What the scatter plots of several views have in common."""

import math

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.dots import MOST_SYMBOLS, Dots, dot_size
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.tiles import as_pictures
from pcaviz.drawing.words import Tooltip
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.data.all_rows import FITTED, LEFT_OUT, PROJECTED
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.shades import Shades
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.plots.point_styles import PointStyles
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import ntr, tr

MOST_LINES = 600  # rows that can each have a line of their own
# The colour and shape of the hollow points for rows that were not fitted.
UNFITTED = {LEFT_OUT: ("ink", 0), PROJECTED: ("other", 3)}
BOX = 1  # the shape around a row that is mostly estimated


def point_styles_of(result: ScatterResult, area: Area) -> PointStyles:
    """Return the colours, shapes and legend for a result's rows, whose groups can be hidden."""
    return PointStyles(result.colouring, result.state.figure_edits, area, hiding=True)


def map_point_size(result: ScatterResult, area: Area) -> float | None:
    """Return a size of point that leaves room for the rows' names, or None for a crowd."""
    count = len(result.dataset)
    return min(dot_size(count, area), 11) if count <= MOST_SYMBOLS else None


def row_marks(
    result: ScatterResult,
    point_styles: PointStyles,
    points: Coordinates,
    size: float | None = None,
    fading: bool = True,
    firm: np.ndarray | None = None,
) -> list[Mark]:
    """Return the dots for all the rows. Those that were not fitted are hollow.

    Those that are mostly estimated are boxed.
    With `fading`, a selection fades the other fitted rows. Those not in a mask `firm` fade too.
    """
    count, selected = len(result.dataset), result.selected if fading else None
    marks: list[Mark] = [
        *point_styles.dots(points.first(count).values, selected, size, result.shown_fitted, firm)
    ]
    for use, span in list(result.all_rows.spans.items())[1:]:
        colour, shape = UNFITTED[use]
        unfitted_size = size or (12 if span.stop - span.start < 100 else None)
        marks.append(
            Dots(
                points.values[span],
                (colour,),
                None,
                unfitted_size,
                (shape,),
                True,
                1,
                obstacle=True,
            )
        )
    if len(estimated := result.mostly_estimated):
        around = (size or 12) + 8 if count < 1000 else 12
        marks.append(Dots(points.values[estimated], ("muted",), None, around, (BOX,), True))
    selected_unfitted = result.selected_places[result.selected_places >= count]
    if len(selected_unfitted):
        marks.append(Dots(points.values[selected_unfitted], ("ink",), size=5, opacity=1))
    return marks


def row_keys(result: ScatterResult, point_styles: PointStyles) -> list[Key]:
    """Return the legend: the groups' keys, and then one for each special kind of row."""
    keys, unfitted = list(point_styles.keys), list(result.all_rows.parts)[1:]
    if unfitted and not (point_styles.keys or point_styles.bar):
        keys.append(Key(phrase(FITTED), "data"))
    for use in unfitted:
        colour, shape = UNFITTED[use]
        keys.append(Key(phrase(use), colour, "ring", shape))
    if len(result.mostly_estimated):
        keys.append(Key(phrase("mostly estimated"), "muted", "ring", BOX))
    return keys


def rows_to_give_lines(count: int) -> slice:
    """Return a slice of evenly spaced rows, few enough that each can be given a line."""
    return slice(None, None, max(math.ceil(count / MOST_LINES), 1))


def tip_for_place(
    result: ScatterResult, place: int, at: np.ndarray, lines: list[str]
) -> list[Mark]:
    """Return the ring and tip for a place among all the rows. It says if the row is not fitted."""
    use, part, row = result.all_rows.locate(place)
    if use != FITTED:
        lines = [tr(use), *lines]
    if (estimated := part.given.estimated) is not None and (count := int(estimated[row].sum())):
        lines = [*lines, ntr("{n} value filled in", "{n} values filled in", count)]
    return row_tip(part, row, at, lines, result.shades)


def row_tip(
    dataset: Dataset,
    row: int,
    at: np.ndarray,
    lines: list[str],
    shades: Shades = Shades(),
) -> list[Mark]:
    """Return a ring at a row's point, and a tip with its name, label, `lines` and any image."""
    label = dataset.labels[row] if dataset.labels else ""
    heading = " · ".join(filter(None, [dataset.name_of(row), label]))
    picture = as_pictures(dataset.values[row], dataset.image, shades)[0] if dataset.image else None
    return [ring_at(at), Tooltip(at, [heading, *lines], picture)]


def ring_at(spots: np.ndarray) -> Mark:
    """Return a mark that rings one spot, or each of several."""
    return Dots(spots.reshape(-1, 2), ("ink",), size=20, hollow=True)
