"""What the scatter plots of several views have in common."""

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.tiles import as_pictures
from pcaviz.drawing.words import Tip
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.data.all_rows import FITTED, LEFT_OUT, PROJECTED
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.shades import Shades
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.plots.point_styles import PointStyles
from pcaviz.text.wording import tr

MOST_LINES = 600
UNFITTED = {LEFT_OUT: ("ink", 0), PROJECTED: ("other", 3)}  # a colour and a shape, both hollow


def point_styles_of(result: ScatterResult, area: Area) -> PointStyles:
    return PointStyles(result.colouring, result.state.figure_edits, area, hiding=True)


def row_marks(
    result: ScatterResult,
    point_styles: PointStyles,
    points: Coordinates,
    size: float | None = None,
    fading: bool = True,
) -> list[Mark]:
    """Rows that were not fitted are hollow."""
    count, selected = len(result.dataset), result.selected if fading else None
    marks: list[Mark] = [
        *point_styles.dots(points.first(count).values, selected, size, result.shown_fitted)
    ]
    for use, span in list(result.all_rows.spans.items())[1:]:
        colour, shape = UNFITTED[use]
        few = size or (12 if span.stop - span.start < 100 else None)
        marks.append(
            Dots(points.values[span], (colour,), None, few, (shape,), True, 1, obstacle=True)
        )
    others = result.selected_places[result.selected_places >= count]
    return (
        [*marks, Dots(points.values[others], ("ink",), size=5, opacity=1)] if len(others) else marks
    )


def row_keys(result: ScatterResult, point_styles: PointStyles) -> list[Key]:
    uses = list(result.all_rows.parts)
    plain = len(uses) > 1 and not (point_styles.keys or point_styles.bar)
    others = [Key(tr(use), UNFITTED[use][0], "ring", UNFITTED[use][1]) for use in uses[1:]]
    return point_styles.keys + [Key(tr(FITTED), "data")] * plain + others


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
