"""The page of Overview: the map, a side pane for whatever is being looked at, and a scree plot."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.colour_bar import ShadeKey
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Bars, Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import LINE
from pcaviz.drawing.theme import EM
from pcaviz.drawing.words import Text, Tooltip
from pcaviz.model.data.figure_edits import FigureEdits
from pcaviz.plots.features import LEVEL, UPRIGHT
from pcaviz.plots.levels import level_marks
from pcaviz.plots.point_styles import PointStyles
from pcaviz.plots.row_names import map_names
from pcaviz.plots.scatter import (
    map_point_size,
    point_styles_of,
    ring_at,
    row_keys,
    row_marks,
    tip_for_place,
)
from pcaviz.text.phrase import giveaway, phrase
from pcaviz.text.wording import percent, tr
from pcaviz.views.overview.details import POORLY_SHOWN, row_detail
from pcaviz.views.overview.result import MapResult, coloured_by_feature
from pcaviz.views.overview.side_figure import AXIS_COLOURS, covering, row_pane, side_pane
from pcaviz.views.overview.words import axis_ends

SCREE_HEIGHT = 6.2 * EM
MOST_BARS = 8
QUICK_VALUES = 2_000_000  # the nearest rows in so many values can be found while the mouse moves


def map_panes(result: MapResult, area: Area) -> list[Pane]:
    """Return the map, with the side pane and the scree plot beside it or, on a tall page, below."""
    if area.aspect >= 1:
        side_width = float(np.clip(0.31 * area.width, 13 * EM, 24 * EM))
        plot, rest = area.columns(max(area.width - side_width, side_width), side_width)
        side, scree = rest.inset(left=EM / 2).with_footer(
            max(SCREE_HEIGHT, min(0.24 * area.height, 10 * EM))
        )
    else:
        plot, rest = area.rows(1.7, 1)
        side, scree = rest.columns(1.6, 1)
        scree = replace(scree, height=min(scree.height, 1.4 * SCREE_HEIGHT))
    beside = side_pane(result, side)

    def hover_side(spot: np.ndarray, _reach: np.ndarray) -> dict[str, list[Mark]]:
        """Colour the map by the feature under the pointer."""
        place = beside.pick(spot) if beside.pick else None
        return {} if place is None else {"map": _recoloured(result, place, plot)}

    return [
        _map_pane(result, plot, side),
        replace(beside, hover=hover_side) if beside.pick else beside,
        _scree_pane(result, scree),
    ]


def _map_pane(result: MapResult, area: Area, side: Area) -> Pane:
    """Plot the rows on the two axes, with their names, and with words at each end of each axis."""
    points, point_styles = result.points, point_styles_of(result, area)
    size, keys = map_point_size(result, area), row_keys(result, point_styles)
    marks = [LEVEL, UPRIGHT, *row_marks(result, point_styles, points, size, fading=not result.row)]
    if result.second is not None:
        second = points.values[: len(result.second)][result.second]
        marks.append(Dots(second, ("other",), size=size and size + 6, hollow=True, opacity=1))
        keys.append(Key(phrase("compared with"), "other", "ring"))
    if result.row:
        marks += [
            *_links(result, result.row.place, result.row.nearest),
            ring_at(points.values[result.row.place]),
        ]
    levels, of_rows = level_marks(result.basis, result.axes), map_names(result)
    marks += [*levels.marks, replace(of_rows, names=[*levels.names, *of_rows.names])]

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        """Ring the row under the pointer, link it to its nearest, and show it in the side pane."""
        if (place := result.place_near(spot, reach)) is None:
            return {}
        detail = row_detail(result, place, result.dataset.values.size <= QUICK_VALUES)
        lines = [tr("poorly shown on this map")] if detail.cos2 < POORLY_SHOWN else []
        tip = tip_for_place(result, place, points.values[place], lines)
        return {
            "map": [*_links(result, place, detail.nearest), *tip],
            "side": [covering(side, row_pane(result, detail, side), result.state)],
        }

    x, y = (
        Axis(result.basis.title(axis), grid=False, component=axis, ends=axis_ends(result, place))
        for place, axis in enumerate(result.axes)
    )
    return Pane(
        "map",
        area,
        box_around(points.low, points.high, margin=0.09),
        marks,
        caption=levels.caption,
        x=x,
        y=y,
        equal="widen",
        legend=keys + levels.keys,
        bar=point_styles.bar,
        zoom="map",
        hover=hover,
        label=tr("Map"),
    )


def _links(result: MapResult, place: int, nearest: list[int]) -> list[Mark]:
    """Return lines from a row's point to those of its nearest rows."""
    ends = result.points.values[nearest]
    starts = np.broadcast_to(result.points.values[place], ends.shape)
    return [Segments(starts, ends, "ink", 1.2, dashed=True)] if nearest else []


def _recoloured(result: MapResult, feature: int, area: Area) -> list[Mark]:
    """Return marks that cover the map's points with their shades of one feature."""
    styles = PointStyles(coloured_by_feature(result, feature), FigureEdits(), area)
    points, size = result.points.first(len(result.dataset)), map_point_size(result, area)
    everywhere = np.array([[-1e300, 1e300, -1e300, 1e300]])
    dots = styles.dots(points.values, size=size and size + 3, shown=result.shown_fitted)
    veil = Bars(everywhere, ["paper"], 0.55 if size else 0.95)
    return [veil, *(replace(own, opacity=1) if size else own for own in dots), ShadeKey(styles.bar)]


def _scree_pane(result: MapResult, area: Area) -> Pane:
    """Draw a bar for each leading component's share. Those on the map have their axes' colours."""
    count = min(result.pca.rank, max(int(area.width / (2.3 * EM)), 2), MOST_BARS)
    shares = result.basis.shares[:count]
    heights, x = shares / shares.max(), np.arange(count)
    colour_of = dict(zip(result.axes, AXIS_COLOURS, strict=True))
    boxes = np.column_stack([x - 0.36, x + 0.36, np.zeros(count), heights])
    marks: list[Mark] = [Bars(boxes, [colour_of.get(n, "faint") for n in range(count)])]
    for n, (share, height) in enumerate(zip(shares.tolist(), heights.tolist(), strict=True)):
        colour = "ink" if n in colour_of else "muted"
        text = giveaway(percent(share, 0 if share >= 0.01 else 1))
        marks.append(Text((n, height), text, colour, down=-0.5 * LINE, size=0.85))
        marks.append(Text((n, 0), result.basis.name(n), colour, down=0.55 * LINE, size=0.85))
    unit = max(area.height - 3.3 * LINE, EM)  # the height of the tallest bar

    def pick(spot: np.ndarray) -> int | None:
        """Return the component whose bar is under the pointer."""
        return round(spot[0]) if 0 <= round(spot[0]) < count else None

    def hover(spot: np.ndarray, _reach: np.ndarray) -> dict[str, list[Mark]]:
        """Say what a click on a bar does."""
        lines = [tr("Click to put it up the side"), tr("Shift-click to put it across")]
        return {} if pick(spot) is None else {"scree": [Tooltip(spot, lines)]}

    return Pane(
        "scree",
        area,
        (-0.5, max(count, 4) - 0.5, -LINE / unit, 1 + LINE / unit),
        marks,
        phrase("Share of the variance"),
        hover=hover,
        pick=pick,
        clipped=False,
    )
