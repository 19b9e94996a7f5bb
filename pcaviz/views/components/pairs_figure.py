"""Every pair of the first few components."""

from collections.abc import Callable

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis, Tick
from pcaviz.drawing.dots import dot_size
from pcaviz.drawing.marks import Bars, Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.theme import EM
from pcaviz.plots.scatter import (
    point_styles_of,
    ring_at,
    row_keys,
    row_marks,
    tip_for_place,
)
from pcaviz.views.components.figure import score_lines
from pcaviz.views.components.tab_results import PairsResult

GAP = 0.02  # of a cell


def pairs_panes(result: PairsResult, area: Area) -> list[Pane]:
    """Plot the rows on every pair of the components on show, as the cells of one pane."""
    grid, count = result.grid, len(result.dataset)
    side = len(result.axes) - 1  # the number of cells along each side
    point_styles = point_styles_of(result, area)
    corners = np.array([(x, side - y) for x, y in grid.cells])
    low, high = corners + GAP, corners + 1 - GAP
    zeros = np.array(
        [(grid.across(x, np.zeros(())), grid.up(y, np.zeros(()))) for x, y in grid.cells]
    )
    marks: list[Mark] = [
        Bars(np.column_stack([low, high])[:, [0, 2, 1, 3]], ["panel"], outline="grid")
    ]
    # Each cell has a line across it and a line up it, through zero.
    for along in (np.array([True, False]), np.array([False, True])):
        marks.append(
            Segments(
                np.where(along, low, zeros), np.where(along, high, zeros), "muted", 1, opacity=0.5
            )
        )
    size = min(dot_size(count, Area(0, 0, area.width / side, area.height / side)), 11)
    for layer in grid.layers:
        marks += row_marks(result, point_styles, layer, size)

    def grid_axis(
        axes: range, position_of: Callable[[int, np.ndarray], np.ndarray], room: float, first: float
    ) -> Axis:
        """Return an axis with ticks and a title for each component along one side of the grid.

        `room` is that side's length on the page, and `first` is the first component's cell.
        """
        ticks: list[Tick] = []
        for n in (n for n in axes if grid.high[n] > grid.low[n]):
            score_ticks = Axis().ticks_between(grid.low[n], grid.high[n], room / side / (4 * EM))
            ticks += [(float(position_of(n, np.array(value))), text) for value, text in score_ticks]
        titles = [
            (abs(first - place) + 0.5, result.basis.title(n), result.basis.name(n))
            for place, n in enumerate(axes)
        ]
        return Axis(
            ticks=sorted(ticks, key=lambda tick: tick[1] != "0"), grid=False, sections=titles
        )

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        """Ring the row under the pointer in every cell, and show its scores."""
        if (place := result.place_near(spot, reach)) is None:
            return {}
        spots = np.array([layer.values[place] for layer in grid.layers])
        at = spots[np.hypot(*(spots - spot).T).argmin()]
        return {
            "pairs": [ring_at(spots), *tip_for_place(result, place, at, score_lines(result, place))]
        }

    return [
        Pane(
            "pairs",
            area,
            (0, side, 0, side),
            marks,
            x=grid_axis(range(side), grid.across, area.width, 0),
            y=grid_axis(range(1, side + 1), grid.up, area.height, side - 1),
            legend=row_keys(result, point_styles),
            bar=point_styles.bar,
            hover=hover,
        )
    ]
