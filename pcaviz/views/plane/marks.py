"""The marks that several tabs of Plane draw."""

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.dots import Dots, dot_size
from pcaviz.drawing.handles import Editable
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Arrow, InfiniteLine, Mark, Segments
from pcaviz.drawing.names import Name, Names
from pcaviz.drawing.theme import Colour
from pcaviz.model.analysis.coordinates import component_name
from pcaviz.plots.point_styles import PointStyles
from pcaviz.plots.scatter import rows_to_give_lines
from pcaviz.text.phrase import phrase
from pcaviz.views.plane.fan import Fan
from pcaviz.views.plane.result import PlaneResult

ORIGIN = np.zeros(2)  # the mean, in normalised units
MOST_IN_FAN = 100  # lines; more would only blot out the points


def projections(result: PlaneResult, points: np.ndarray, along: np.ndarray) -> np.ndarray:
    """Project plotted points onto the line through the mean that has this unit direction."""
    return result.shown(np.outer(result.normalized(points) @ along, along))


def gap_dashes(points: np.ndarray, projected: np.ndarray) -> Mark:
    """Return the dashes that join each point to its projection."""
    return Segments(points, projected, "error", 1.6, dashed=True, grows=True)


def rebuilt_dots(
    result: PlaneResult, points: np.ndarray, projected: np.ndarray, area: Area
) -> Mark:
    """Return the dots of the projected points. If there are groups, they are rings in colour."""
    groups = result.colouring.groups
    size = 0.8 * dot_size(len(result.dataset), area)
    if groups is None:
        return Dots(projected, ("rebuilt",), size=size, opacity=1, source=points)
    codes = groups.codes[rows_to_give_lines(len(groups))]
    point_styles = PointStyles(result.colouring, result.state.figure_edits, area)
    return Dots(
        projected,
        point_styles.colours,
        codes,
        size,
        point_styles.shapes,
        hollow=True,
        source=points,
    )


def rebuilt_key(result: PlaneResult) -> Key:
    """Return the legend's entry for `rebuilt_dots`."""
    name = phrase("reconstruction")
    return Key(name, "ink", "ring") if result.colouring.groups else Key(name, "rebuilt")


def line_through_mean(result: PlaneResult, along: np.ndarray, colour: Colour, width: float) -> Mark:
    """Return a line across the plot, whose direction is given in normalised units."""
    shown_along = along * result.plane.pca.scale if result.original else along
    return InfiniteLine(result.shown(ORIGIN), shown_along, colour, width)


def fan_lines(result: PlaneResult, fan: Fan) -> Mark:
    """Return faint lines for the first resamples' PC1. They reach a little beyond the points."""
    corners = result.normalized(np.array([result.points.low, result.points.high]))
    means, halves = fan.means[:MOST_IN_FAN], fan.directions[:MOST_IN_FAN]
    halves = halves * 1.1 * np.hypot(*np.abs(corners).max(axis=0))
    starts, ends = result.shown(means - halves), result.shown(means + halves)
    return Segments(starts, ends, "pc1", 1.2, opacity=0.14)


def component_arrows(result: PlaneResult, start: np.ndarray, tips: np.ndarray) -> list[Mark]:
    """Return three marks: PC1's arrow, PC2's arrow, and the names of both."""
    colours = ("pc1", "pc2")
    # PC1's line runs on beyond its arrow, so its name stands to one side.
    (run, rise), second = tips - start
    sides = [np.array([run + 2 * rise, rise - 2 * run]), second]
    names = []
    for n, tip in enumerate(tips):
        text = component_name(result.plane.pca, n)
        # This fit is of two features alone, so words for the other views' PC1 do not suit it.
        editable = Editable.of(text, column="plane")
        names.append(Name(tip, text, colours[n], sides[n], bold=True, editable=editable))
    arrows = (Arrow(start, tip, colour) for tip, colour in zip(tips, colours, strict=True))
    return [*arrows, Names(names)]
