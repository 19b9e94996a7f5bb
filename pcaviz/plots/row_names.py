"""Which rows are named, and in what order they get their places."""

import math
from collections.abc import Sequence

import numpy as np

from pcaviz.core.profiles import strongest
from pcaviz.drawing.handles import Editable
from pcaviz.drawing.names import Name, Names
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.figure_edits import Box, FigureEdits
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.support.cache import cached_with_owner

FEW = 12  # selected, left-out or new rows are named unasked if there are at most so many
MOST_NAMES = 200
ALL_NAMED = 60  # so many rows are all named unasked, if they have names
EXTREMES_NAMED = 10  # and so many of a larger table's
MOST_TRIED = 5000  # of the outermost rows, in the search for a few that lie far apart
EVERYWHERE = (-math.inf, math.inf, -math.inf, math.inf)  # a box that holds every point


def row_names(
    result: ScatterResult, first: Sequence[int] = (), zoom: str = "", most: int = MOST_NAMES
) -> list[Name]:
    """Return the names to draw beside rows, with the most important first.

    Those are the rows in `first`, those that the user named, and a few that stand apart. Given
    the name of a pane's `zoom`, the other rows in view follow: the selected ones, and then from the
    most extreme inwards, up to `most` of them. Just a few are taken from all sides of the cloud.
    """
    points, rows, figure_edits = result.points, result.all_rows, result.state.figure_edits
    chosen = np.flatnonzero(
        np.isin(rows.numbers, list(figure_edits.named)) if figure_edits.named else []
    )
    needed = dict.fromkeys([*first, *map(int, chosen[:MOST_NAMES]), *_named_unasked(result)])
    rest: list[int] = []
    if zoom:
        view: tuple[float, ...] = EVERYWHERE
        if len(rows) > MOST_NAMES:
            view = _rounded_out(dict(result.state.zooms).get(zoom))
        rest = _most_extreme(points, view, result.selected_places, result.shown)[:most]
        if most <= FEW and not (len(result.selected_places) or zoom in dict(result.state.zooms)):
            rest = _far_apart(points, result.shown, most)
    return [
        Name(
            points.values[n],
            rows.name_of(n) if rest else rows.short_name_of(n, 18),  # many are shortened together
            "ink" if n in needed or not len(result.selected_places) else "muted",
            pointing=False,
            needed=n in needed,
            editable=Editable.of(rows.shown_name(n), "row"),
            row=int(rows.numbers[n]),
        )
        for n in needed | dict.fromkeys(rest)
        if rows.numbers[n] not in figure_edits.unnamed and (result.shown is None or result.shown[n])
    ]


def usual_name_count(result: ScatterResult) -> int:
    """Return how many rows are named unasked: all of a few, the extremes of many, or none."""
    return _name_count(None, result.dataset, len(result.all_rows))


def names_as_chosen(
    result: ScatterResult,
    chosen: bool | None,
    zoom: str,
    first: Sequence[int] = (),
    crowded: bool = False,
) -> Names:
    """Return the mark that names rows as the setting Row names says, which is `chosen`.

    The rows that `row_names` always gives are named in any case. A `crowded` plot, whose ordinary
    rows lie in a heap, names only the extreme ones unless all are asked for.
    """
    most = _name_count(chosen, result.dataset, len(result.all_rows))
    if crowded and chosen is None:
        most = min(most, EXTREMES_NAMED)
    names = row_names(result, first, zoom if most else "", most)
    return Names(names, avoiding=True, rows=points_to_name(result) if chosen else None)


def fitted_row_names(
    dataset: Dataset, points: Coordinates, chosen: bool | None, figure_edits: FigureEdits
) -> list[Name]:
    """Return names as the setting Row names says, for a plot of the fitted rows in any units.

    Those furthest from the mean come first.
    """
    most = _name_count(chosen, dataset, len(dataset))
    if not most:
        return []
    spreads = np.where(points.high > points.low, points.values.std(axis=0), 1)
    sizes = np.hypot(*((points.values - points.values.mean(axis=0)) / spreads).T)
    return [
        Name(
            points.values[n],
            str(dataset.shown_name(n)),
            pointing=False,
            needed=False,
            editable=Editable.of(dataset.shown_name(n), "row"),
            row=int(dataset.rows[n]),
        )
        for n in _largest(sizes, np.arange(len(sizes)))[:most]
        if dataset.rows[n] not in figure_edits.unnamed
    ]


def map_names(result: ScatterResult) -> Names:
    """Return the mark that names rows on the pane called "map", in smaller letters if many."""
    most = usual_name_count(result)
    names = row_names(result, zoom="map" if most else "", most=most)
    return Names(names, avoiding=True, size=0.85 if len(names) > FEW else 1)


def points_to_name(result: ScatterResult) -> np.ndarray:
    """Return the points that would be named if there were room: all not hidden or unnamed."""
    points, unnamed = result.points.values, result.state.figure_edits.unnamed
    if not unnamed and result.shown is None:
        return points
    wanted = ~np.isin(result.all_rows.numbers, list(unnamed))
    return points[wanted if result.shown is None else wanted & result.shown]


def _name_count(chosen: bool | None, dataset: Dataset, rows: int) -> int:
    """Return the most rows to name out of so many, given the setting Row names."""
    if chosen is not None:
        return MOST_NAMES if chosen else 0
    if not dataset.row_names:
        return 0
    if rows <= ALL_NAMED:
        return ALL_NAMED
    return 0 if dataset.levels else EXTREMES_NAMED  # the levels' names take their room


def _named_unasked(result: ScatterResult) -> list[int]:
    """Return the places of the rows that are selected, left out or new, where those are few.

    Several selected rows count only if the data has names for its rows.
    """
    selected, found = result.selected_places, []
    if len(selected) == 1 or (result.dataset.row_names and len(selected) <= FEW):
        found += selected.tolist()
    for span in list(result.all_rows.spans.values())[1:]:
        if span.stop - span.start <= FEW:
            found.extend(range(span.start, span.stop))
    return found


def _rounded_out(box: Box | None) -> tuple[float, ...]:
    """Widen a box to round edges, so that the choice of rows seldom changes in a pan."""
    if box is None:
        return EVERYWHERE
    step = 2.0 ** math.floor(math.log2((box[1] - box[0]) / 2))
    ends = zip((math.floor, math.ceil) * 2, box, strict=True)
    return tuple(step * rounded(edge / step) for rounded, edge in ends)


@cached_with_owner(4)
def _most_extreme(
    points: Coordinates, view: tuple[float, ...], selected: np.ndarray, shown: np.ndarray | None
) -> list[int]:
    """Return up to `MOST_NAMES` rows in view: selected first, then furthest from the origin."""
    (x, y), (left, right, bottom, top) = points.values.T, view
    seen = (x >= left) & (x <= right) & (y >= bottom) & (y <= top)
    sizes = np.hypot(x, y)
    sizes[selected] += 2 * sizes.max()
    return _largest(sizes, np.flatnonzero(seen if shown is None else seen & shown))


def _largest(sizes: np.ndarray, places: np.ndarray) -> list[int]:
    """Return up to `MOST_NAMES` of these places, from the largest size down."""
    return places[strongest(sizes[places], MOST_NAMES)].tolist()


@cached_with_owner(2)
def _far_apart(points: Coordinates, shown: np.ndarray | None, count: int) -> list[int]:
    """Return up to `count` rows from the outer half of the cloud, spread round all its sides.

    Each is the row that lies furthest from both the origin and the rows chosen before it.
    """
    distances = np.hypot(*points.values.T) * (1 if shown is None else shown)
    outer = min(len(distances) // 2, MOST_TRIED)
    places = np.sort(np.argpartition(-distances, outer)[:outer])
    spots, distances, chosen = points.values[places], distances[places], list[int]()
    while len(chosen) < count and distances.max(initial=0) > 0:
        furthest = distances.argmax()
        chosen.append(int(places[furthest]))
        distances = np.minimum(distances, np.hypot(*(spots - spots[furthest]).T))
    return chosen
