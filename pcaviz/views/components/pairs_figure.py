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
    placed_tip,
    point_styles_of,
    ring_at,
    row_keys,
    row_marks,
)
from pcaviz.text.wording import number
from pcaviz.views.components.result import ComponentsResult

GAP = 0.02  # of a cell


def pairs_panes(result: ComponentsResult, area: Area) -> list[Pane]:
    grid = result.pairs
    assert grid
    side, count, point_styles = (
        len(result.axes) - 1,
        len(result.dataset),
        point_styles_of(result, area),
    )
    corners = np.array([(x, side - y) for x, y in grid.cells])
    low, high = corners + GAP, corners + 1 - GAP
    zeros = np.array(
        [(grid.across(x, np.zeros(())), grid.up(y, np.zeros(()))) for x, y in grid.cells]
    )
    marks: list[Mark] = [
        Bars(np.column_stack([low, high])[:, [0, 2, 1, 3]], ["panel"], outline="grid")
    ]
    for along in (np.array([True, False]), np.array([False, True])):
        marks.append(
            Segments(
                np.where(along, low, zeros), np.where(along, high, zeros), "muted", 1, opacity=0.5
            )
        )
    size = min(dot_size(count, Area(0, 0, area.width / side, area.height / side)), 11)
    for layer in grid.layers:
        marks += row_marks(result, point_styles, layer, size)

    def axis(
        axes: range, placed: Callable[[int, np.ndarray], np.ndarray], room: float, first: float
    ) -> Axis:
        ticks: list[Tick] = []
        for n in (n for n in axes if grid.high[n] > grid.low[n]):
            own = Axis().ticks_between(grid.low[n], grid.high[n], room / side / (4 * EM))
            ticks += [(float(placed(n, np.array(value))), text) for value, text in own]
        titles = [
            (abs(first - place) + 0.5, result.basis.title(n), result.basis.name(n))
            for place, n in enumerate(axes)
        ]
        return Axis(
            ticks=sorted(ticks, key=lambda tick: tick[1] != "0"), grid=False, sections=titles
        )

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        if (place := result.place_near(spot, reach)) is None:
            return {}
        spots = np.array([layer.values[place] for layer in grid.layers])
        scores = zip(result.axes, result.points.values[place], strict=True)
        lines = [f"{result.basis.name(n)} {number(score, 5)}" for n, score in scores]
        at = spots[np.hypot(*(spots - spot).T).argmin()]
        return {"pairs": [ring_at(spots), *placed_tip(result, place, at, lines)]}

    return [
        Pane(
            "pairs",
            area,
            (0, side, 0, side),
            marks,
            x=axis(range(side), grid.across, area.width, 0),
            y=axis(range(1, side + 1), grid.up, area.height, side - 1),
            legend=row_keys(result, point_styles),
            bar=point_styles.bar,
            hover=hover,
        )
    ]
