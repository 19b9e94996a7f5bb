"""A value for each feature: as bars for the largest, or as a curve where they lie along an axis."""

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.marks import Bars, InfiniteLine, Line, Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.theme import EM, Colour
from pcaviz.drawing.words import Tooltip
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.kinds import FeatureAxis
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import number

# The horizontal and the vertical line through the origin.
LEVEL, UPRIGHT = InfiniteLine((0, 0), (1, 0), "muted", 1), InfiniteLine((0, 0), (0, 1), "muted", 1)


def bars_that_fit(area: Area, features: int, spare_lines: int = 4) -> int:
    """Return how many features get a bar, with some lines of text spared. Room for 3 is assumed."""
    return min(features, max(int(area.height / (1.4 * EM)) - spare_lines, 3))


def bar_marks(values: np.ndarray, colour: Colour, opacity: float | np.ndarray = 1) -> list[Mark]:
    """Return a horizontal bar for each value, at y = 0, 1, 2 and so on, and the line at zero."""
    y = np.arange(len(values))
    return [
        Bars(np.column_stack([np.zeros(len(y)), values, y - 0.33, y + 0.33]), [colour], opacity),
        UPRIGHT,
    ]


def names_axis(names: list[str], which: np.ndarray) -> Axis:
    """Return an axis that names the features numbered `which`, to go beside their bars."""
    return Axis(
        ticks=[(place, names[n]) for place, n in enumerate(which)],
        grid=False,
        named=True,
    )


def plot_axis_for(axis: FeatureAxis) -> Axis:
    """Return a plot axis titled with what the features lie along, or just “feature”."""
    return Axis(axis.title or phrase("feature"))


def curve_pane(
    name: str, area: Area, dataset: Dataset, axis: FeatureAxis, values: np.ndarray, colour: Colour
) -> Pane:
    """Plot a value for each feature along the features' axis.

    The values are joined in a curve. If features were dropped, or are separate peaks, each is
    drawn as a spike instead.
    """
    points = np.column_stack([axis.places[dataset.kept], values])
    joined = axis.smooth and len(points) == len(axis.places)
    curve = Line(points, colour) if joined else Segments(points * [1, 0], points, colour)

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        """Show the name and value of the feature nearest the pointer."""
        near = int(np.abs(points[:, 0] - spot[0]).argmin())
        tip = Tooltip(points[near], [dataset.features[near], number(values[near], 5)])
        return {name: [Dots(points[near][None], (colour,), size=11, opacity=1), tip]}

    ends = np.array([[axis.places.min(), 0], [axis.places.max(), 0]])
    left, right, _, _ = box_around(ends, margin=0.01)
    _, _, bottom, top = box_around(points[:, [1, 1]], np.zeros((1, 2)))
    box = (left, right, bottom, top)
    return Pane(name, area, box, [LEVEL, curve], x=plot_axis_for(axis), y=Axis(), hover=hover)
