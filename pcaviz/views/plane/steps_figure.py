"""The figure of Plane's Steps tab, which moves smoothly from each step to the next."""

from dataclasses import replace

import numpy as np

from pcaviz.core.geometry import direction, ellipse
from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.marks import InfiniteLine, Line, Mark
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.prose import with_formula
from pcaviz.drawing.theme import EM
from pcaviz.model.analysis.colouring import Colouring
from pcaviz.plots.features import LEVEL, UPRIGHT
from pcaviz.plots.point_styles import PointStyles
from pcaviz.plots.scatter import rows_to_give_lines
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import tr
from pcaviz.views.plane.marks import (
    ORIGIN,
    component_arrows,
    gap_dashes,
    rebuilt_dots,
)
from pcaviz.views.plane.result import STEP_NAMES, StepsResult


def steps_panes(result: StepsResult, area: Area) -> list[Pane]:
    """Draw the points at any fraction of the way between two steps, with the step's formula."""
    plane, pca = result.plane, result.plane.pca
    step = min(max(result.state.plane.step, 0), len(STEP_NAMES) - 1)
    # How far each step after the first has got, from 0 to 1.
    centre, scale, spread, vectors, project, rebuild = (step - np.arange(6)).clip(0, 1)
    rows = rows_to_give_lines(len(result.dataset))
    normalized = pca.normalize(result.dataset.values[rows])
    # Projecting slides the points onto PC1, and then brings PC1 level. Rebuilding tilts it back,
    # and then restores the original units.
    slide = min(2 * project, 1)
    level = max(2 * project - 1, 0) - min(2 * rebuild, 1)
    restore = max(2 * rebuild - 1, 0)
    cos, sin = direction(-level * np.degrees(np.arctan2(*plane.axes[0][::-1])))

    def shown(fitted: np.ndarray) -> np.ndarray:
        """Convert normalised positions to where they are drawn at this moment."""
        levelled = fitted @ np.array([[cos, sin], [-sin, cos]])
        return levelled * pca.scale ** (1 - scale + restore) + pca.mean * (1 - centre + restore)

    points, mean = shown(normalized), shown(ORIGIN)
    on_pc1 = np.outer(normalized @ plane.axes[0], plane.axes[0])
    projected = shown(normalized + slide * (on_pc1 - normalized))
    marks: list[Mark] = [LEVEL, UPRIGHT]
    if spread and not project:
        marks.append(Line(shown(ellipse(ORIGIN, spread * plane.arrows)), "muted", 2, fill=0.08))
    if project:
        marks += [
            InfiniteLine(mean, shown(plane.axes[0]) - mean, "pc1", 2),
            gap_dashes(points, projected),
        ]
    groups = result.colouring.groups
    opacity = 0.9 - 0.7 * (slide - rebuild)
    colouring = Colouring(result.colouring.title, groups.take(rows) if groups else None)
    point_styles = PointStyles(colouring, result.state.figure_edits, area)
    marks += [replace(dots, opacity=opacity) for dots in point_styles.dots(points)]
    if project:
        marks.append(rebuilt_dots(result, points, projected, area))
    elif vectors:
        marks += component_arrows(result, mean, shown(vectors * plane.arrows))
    marks.append(Dots(projected[:1], ("ink",), size=22, hollow=True))  # rings the point followed
    preparation = result.state.data.preparation
    prepared_so_far = preparation if scale else replace(preparation, scale="center")
    title_of = prepared_so_far.axis_title if centre and not restore else preparation.feature_title
    x, y = map(title_of, result.dataset.features) if level < 0.5 else (phrase("score on PC1"), "")
    wide = area.width > max(1.9 * area.height, 56 * EM)  # a square plot, beside its formula
    plot, formula = with_formula(area, result.formula, beside=wide)
    origin = [] if preparation.scaled else [ORIGIN]
    box = box_around(points, shown(ellipse(ORIGIN, plane.arrows)), *origin)
    return [
        Pane("plane", plot, box, marks, x=Axis(x), y=Axis(y), equal="widen", label=tr("Plane")),
        *formula,
    ]
