"""The figure of the gaps: where they are, and the filled values among the known ones."""

from dataclasses import replace

import numpy as np

from pcaviz.core.gaps import known_means
from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import Dots, scattered
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Bars
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.theme import EM
from pcaviz.model.data.filling import FillRule
from pcaviz.plots.features import UPRIGHT
from pcaviz.plots.point_styles import ESTIMATED
from pcaviz.text.phrase import AnyText, nphrase, phrase
from pcaviz.views.data.gaps import Gaps
from pcaviz.views.data.result import DataResult

MOST_FEATURES = 40
MOST_DOTS = 4000


def gap_panes(result: DataResult, gaps: Gaps, area: Area) -> list[Pane]:
    """Draw a line for each feature, or for those with the most gaps if they do not all fit."""
    given = result.dataset.given
    names = given.levels.column_names(given.features)
    room = min(max(int(area.height / (1.25 * EM)) - 7, 1), MOST_FEATURES)
    features = np.sort(np.argsort(-gaps.by_feature, kind="stable")[:room])
    title = phrase("Where the gaps are")
    if room < len(names):
        title = nphrase("The feature with most gaps", "The {n} features with most gaps", room)
    stacked = area.aspect < 1.1 and len(features) < room / 3  # a few lines gain from the width
    first, second = area.rows(1, 1.3) if stacked else area.columns(1.15, 1)
    y = Axis(ticks=list(enumerate(names[n] for n in features.tolist())), grid=False, named=True)
    if not given.levels.start:  # only measurements have values to plot
        return [replace(_map(gaps, features, area, title), y=y)]
    where, values = _map(gaps, features, first, title), _values(result, gaps, features, second)
    return [replace(where, y=y), replace(values, y=y if stacked else None, alone=y)]


def _map(gaps: Gaps, features: np.ndarray, area: Area, title: AnyText) -> Pane:
    """Mark each missing cell. In a long table, a mark stands for a run of rows, and may be pale."""
    first, end, runs = gaps.rows[0], gaps.rows[-1] + 1, gaps.runs
    shares = runs.shares[:, features]
    across, down = np.nonzero(shares)
    left, lines = runs.starts[across] + 0.5, np.arange(len(features))
    half, ends = _half_height(len(features)), np.tile([first + 0.5, end + 0.5], (len(lines), 1))
    marks = [
        Bars(np.column_stack([ends, lines - half, lines + half]), ["grid"]),
        Bars(
            np.column_stack([left, left + runs.length, down - half, down + half]),
            [ESTIMATED],
            0.2 + 0.8 * shares[across, down],
        ),
    ]
    box = (first + 0.5, end + 0.5, len(features) - 0.4, -0.6)
    keys = [Key(phrase("missing"), ESTIMATED, shape=1)]
    return Pane("gaps", area, box, marks, title, x=Axis(phrase("row"), whole=True), legend=keys)


def _values(result: DataResult, gaps: Gaps, features: np.ndarray, area: Area) -> Pane:
    """Plot each feature's known values above its filled ones, or above those that go unused."""
    data, rows = (
        result.state.data,
        slice(None, None, 1 + len(gaps.rows) * len(features) // MOST_DOTS),
    )
    rule = FillRule(True, preparation=data.preparation)
    values, missing = rule.transformed(gaps.values[rows])[:, features], gaps.missing[rows, features]
    values -= known_means(np.where(missing, np.nan, values))
    spreads = np.sqrt(known_means(np.where(missing, np.nan, values**2)))
    values /= np.where(spreads > 0, spreads, 1)
    if data.subset.fills:
        title, below = phrase("Filled values among the known"), missing
        keys = [Key(phrase("known"), "data"), Key(phrase("filled in"), ESTIMATED)]
    else:
        title, below = phrase("Values lost with their rows"), gaps.incomplete[rows, None] & ~missing
        keys = [Key(phrase("fitted"), "data"), Key(phrase("not used"), "muted")]
    is_measured = features < result.dataset.given.levels.start  # a category has no such scale
    row, line = np.nonzero(np.isfinite(values) & is_measured)
    codes = below[row, line].astype(np.uint8)
    offsets = (0.15 + 0.8 * scattered(row)) * _half_height(len(features))
    points = np.column_stack([values[row, line], line + np.where(codes, offsets, -offsets)])
    size = 7 if len(points) < 700 else 5
    dots = Dots(points, [key.colour for key in keys], codes, size, opacity=0.7, rim=None)
    box = (*box_around(np.vstack([points, [[-1, 0], [1, 0]]]))[:2], len(features) - 0.4, -0.6)
    x = Axis(phrase("standard deviations from the mean"))
    pane = Pane("filled", area, box, [UPRIGHT, dots], title, x=x, legend=keys)
    return (
        pane if rows.step == 1 else replace(pane, title=phrase("{title} (a sample)", title=title))
    )


def _half_height(lines: int) -> float:
    """Return half the height of a feature's line, which keeps a few lines from looking heavy."""
    return min(0.38, 0.09 * lines)
