"""A figure's panes as a scene shows them: perhaps only some, and under one legend."""

from collections import Counter
from collections.abc import Callable, Set
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.legend import Key, Legend
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import LINE, Surface


@dataclass(frozen=True)
class SharedLegend:
    """The keys that several panes have, shown once above them all."""

    legend: Legend

    @property
    def bounds(self) -> Area:
        return self.legend.area.grown(GAP / 2)

    def looks_like(self, other: "SharedLegend") -> bool:
        return self == other

    def paint(self, surface: Surface) -> None:
        self.legend.paint(surface)


def without(lay_out: Callable[[Area], list[Pane]], left_out: Set[str], area: Area) -> list[Pane]:
    """Return a figure's panes but for those named, grown to fill the area. Some must remain.

    The figure is laid out again, so large that the others get about that area and suit themselves
    to it. If it then arranges them in another way, the first layout is stretched instead.
    """
    panes = lay_out(area)
    kept = [pane for pane in panes if pane.name not in left_out]
    if len(kept) in (0, len(panes)):
        return panes
    across, down = _stretch(kept, area)
    larger = replace(area, width=across * area.width, height=down * area.height)
    again = [pane for pane in lay_out(larger) if pane.name not in left_out]
    if [pane.name for pane in again] == [pane.name for pane in kept]:
        kept = min(again, kept, key=lambda own: np.abs(np.log(_stretch(own, area))).sum())
    return [alone(kept[0], area)] if len(kept) == 1 else filling(kept, area)


def _stretch(panes: list[Pane], area: Area) -> tuple[float, float]:
    """Return by how much the panes must be stretched to fill an area: across, and down."""
    before, after = panes[0].area, filling(panes, area)[0].area
    return after.width / before.width, after.height / before.height


def alone(pane: Pane, area: Area) -> Pane:
    """Return a pane as it is drawn without its neighbours, in the whole area."""
    return replace(pane, area=area, y=pane.y or pane.alone)


def filling(panes: list[Pane], area: Area) -> list[Pane]:
    """Stretch the panes to fill an area, after closing up any rows or columns that none is in."""
    across = _spread([(pane.area.left, pane.area.right) for pane in panes], area.left, area.width)
    down = _spread([(pane.area.top, pane.area.bottom) for pane in panes], area.top, area.height)
    return [
        replace(pane, area=Area(left, top, right - left, bottom - top))
        for pane, (left, right), (top, bottom) in zip(panes, across, down, strict=True)
    ]


def _spread(
    spans: list[tuple[float, float]], start: float, length: float
) -> list[tuple[float, float]]:
    """Close the gaps of more than GAP between some spans, and scale them to fill a length."""
    reach, closed, moved = min(spans)[0] - GAP, 0.0, {}
    first = reach + GAP
    for low, high in sorted(spans):
        closed += max(low - reach - GAP, 0)
        moved[low, high] = low - first - closed, high - first - closed
        reach = max(reach, high)
    scale = length / (reach - first - closed)
    return [(start + scale * moved[span][0], start + scale * moved[span][1]) for span in spans]


def repeated_keys(panes: list[Pane]) -> list[Key]:
    """Return the keys that are in the legends of two or more panes, in their first order."""
    counts = Counter(key for pane in panes for key in dict.fromkeys(pane.legend))
    repeated = [key for key, count in counts.items() if count > 1]
    return repeated if any(key.look != "heading" for key in repeated) else []


def without_lone_key(pane: Pane) -> Pane:
    """Drop a legend that only says that the points are the data.

    Its room is kept, so that the plot stays put when an answer brings more keys.
    """
    if [(key.colour, key.look, key.group) for key in pane.legend] != [("data", "dot", None)]:
        return pane
    return replace(pane, legend=(), area=pane.area.inset(top=LINE))
