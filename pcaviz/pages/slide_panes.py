"""A figure's panes as a scene shows them: perhaps only some, and under one legend."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace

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


def without(panes: list[Pane], left_out: Container[str], area: Area) -> list[Pane]:
    """Return the panes but for those named, grown to fill the area. All cannot be left out."""
    kept = [pane for pane in panes if pane.name not in left_out]
    if len(kept) in (0, len(panes)):
        return panes
    if len(kept) == 1:
        return [alone(kept[0], area)]
    return filling(kept, area)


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
