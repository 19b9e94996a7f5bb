"""The Data figure: the values before and after they are prepared, or some of the images."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.marks import Bars, Line, Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.table import MOST_COLUMNS, rows_that_fit, table_pane
from pcaviz.drawing.theme import EM
from pcaviz.drawing.tiles import as_pictures, tile_pane
from pcaviz.drawing.words import Text
from pcaviz.model.data.kinds import FeatureAxis
from pcaviz.model.data.matrix import scaled_matrix
from pcaviz.plots.features import UPRIGHT, plot_axis_for
from pcaviz.text.phrase import AnyText, Phrase, counted_phrase, giveaway, joined, nphrase, phrase
from pcaviz.text.wording import percent, tr, written
from pcaviz.views.data.gaps_figure import gap_panes
from pcaviz.views.data.result import DataResult

MOST_CURVES = 40  # rows that are drawn as curves
CURVE_POINTS = 1000  # features, at most, in a curve
POOLED = 200_000  # values, at most, in a histogram
BINS = 40


def table_panes(result: DataResult, area: Area) -> list[Pane]:
    """Draw the top left corner of the table or, if its rows are images, some of those."""
    if result.dataset.matrix:
        return [_matrix_pane(result, area)]
    return [_some_images(result, area) if result.dataset.image else _first_rows(result, area)]


def preparation_panes(result: DataResult, area: Area) -> list[Pane]:
    """Plot the values before and after they are prepared or, for images, draw some of those.

    If the gaps are asked for, draw those instead.
    """
    if result.dataset.matrix:
        return [_matrix_pane(result, area)]
    if result.gaps:
        return gap_panes(result, result.gaps, area)
    if result.dataset.image:
        return [_some_images(result, area)]
    if result.quartiles:
        return _box_plots(result, area, *result.quartiles)
    return _stage_panes(result, area)


def _some_images(result: DataResult, area: Area) -> Pane:
    """Draw up to 32 images, taken evenly through the set, with their labels."""
    dataset = result.dataset
    assert dataset.image
    rows = np.linspace(0, len(dataset) - 1, min(len(dataset), 32)).astype(int)
    labels = [[dataset.labels[row]] for row in rows] if dataset.labels else []
    pictures = as_pictures(dataset.values[rows], dataset.image, result.shades)
    return tile_pane("images", area, pictures, labels=labels)


def _first_rows(result: DataResult, area: Area) -> Pane:
    """Draw as many of the first rows and features as fit, with their values as given."""
    dataset = result.dataset.given
    rows = range(min(len(dataset), rows_that_fit(area)))
    columns = [["", *map(dataset.name_of, rows)]]
    if dataset.labels:
        columns.append([tr("label"), *(dataset.labels[row] for row in rows)])
    text_columns, first = len(columns), dataset.values[: len(rows), :MOST_COLUMNS].T
    columns += [
        [name, *_aligned(values)] for name, values in zip(dataset.features, first, strict=False)
    ]
    pane, shown = table_pane(
        area, [[(cell, False) for cell in cells] for cells in columns], text_columns
    )
    caption = phrase(
        "{some} of {rows} and {few} of {features} are shown",
        some=len(rows),
        rows=counted_phrase(len(dataset), "row"),
        few=max(shown - text_columns, 0),
        features=counted_phrase(len(dataset.features), "feature"),
    )
    return replace(pane, caption=[giveaway(caption)])


def _matrix_pane(result: DataResult, area: Area) -> Pane:
    """Draw as much of the scaled matrix as fits."""
    names = result.dataset.features
    down = names[: rows_that_fit(area)]
    corner = scaled_matrix(result.dataset, result.pca.scale)[: len(down), :MOST_COLUMNS]
    columns = [["", *down]]
    columns += [[name, *_aligned(cells)] for name, cells in zip(names, corner.T, strict=False)]
    pane, shown = table_pane(area, [[(cell, False) for cell in cells] for cells in columns], 1)
    if min(len(down), shown - 1) == len(names):
        return pane
    return replace(pane, caption=[tr("Only a corner of the matrix is shown.")])


def _aligned(values: np.ndarray) -> list[str]:
    """Write a column's values with equally many decimals: what six digits need, up to six.

    If any value needs an exponent, each is written to six significant digits instead.
    """
    cells = [format(value, ".6g") for value in values]
    decimals = min(max(len(cell.partition(".")[2]) for cell in cells), 6)
    form = ".6g" if any("e" in cell for cell in cells) else f".{decimals}f"
    return [written(value, form) for value in values]


def _title_of_steps(steps: list[Phrase]) -> Phrase:
    """Join steps of preparation into a title."""
    return replace(joined(steps, ", "), is_capitalised=True)


def _box_plots(
    result: DataResult, area: Area, given: np.ndarray, prepared: np.ndarray
) -> list[Pane]:
    """Return box plots of the features that fit: as given on the left, prepared on the right."""
    features, preparation = result.dataset.features, result.state.data.preparation
    count = min(len(features), max(int(area.height / (1.25 * EM)) - 5, 1))
    cut_title = nphrase("As given (first feature)", "As given (first {n} features)", count)
    before, after = area.columns(1.4, 1)
    names = Axis(ticks=list(enumerate(features[:count])), grid=False, named=True)
    shares = result.pca.mean[result.dataset.levels.start : count]
    first = _box_plot_pane(
        "given",
        before,
        given[:, :count],
        shares,
        phrase("As given") if count == len(features) else cut_title,
    )
    if len(shares):
        left, right, *heights = first.box
        right = max(right, 2)  # which leaves room for the shares, beside the discs at 1
        marks = [*first.marks, *_written_shares(shares, count, right)]
        first = replace(first, marks=marks, box=(left, right, heights[0], heights[1]))
    title = _title_of_steps([preparation.outcome])
    if preparation.transformed or len(shares):
        title = phrase("Prepared")
    return [
        replace(first, y=names),
        _box_plot_pane("scaled", after, prepared[:, :count], shares, title),
    ]


def _written_shares(shares: np.ndarray, lines: int, right: float) -> list[Mark]:
    """Write each level's share of the rows at the right of its line. They are the last lines."""
    return [
        Text((right, line), giveaway(percent(share, 1)), "muted", 1)
        for line, share in enumerate(shares.tolist(), lines - len(shares))
    ]


def _box_plot_pane(
    name: str, area: Area, quartiles: np.ndarray, shares: np.ndarray, title: AnyText
) -> Pane:
    """Return a pane with a horizontal box plot for each column of `quartiles`.

    The last columns are levels with these `shares`, and get a disc at each of their two values.
    """
    lines = quartiles.shape[1]
    boxed, levels = np.hsplit(quartiles, [lines - len(shares)])
    least, lower, median, upper, greatest = boxed
    y = np.arange(len(median))
    half = min(0.3, 0.06 * lines)
    marks: list[Mark] = [
        UPRIGHT,
        Segments(np.column_stack([least, y]), np.column_stack([greatest, y]), "data", 2),
        Bars(np.column_stack([lower, upper, y - half, y + half]), ["data"]),
        Segments(
            np.column_stack([median, y - half]), np.column_stack([median, y + half]), "ink", 2.5
        ),
    ]
    for line, (values, share) in enumerate(zip(levels.T, shares, strict=True), len(y)):
        ends = np.array([[values[0], line], [values[-1], line]])
        marks.append(Line(ends, "faint", 1))
        for end, part in zip(ends, np.clip([1 - share, share], 0.05, 1), strict=True):
            marks.append(Dots(end[None], ("data",), size=18 * part**0.5, opacity=1))
    left, right, _, _ = box_around(np.array([[quartiles.min(), 0], [quartiles.max(), 0]]))
    box = (left, right, lines - 0.4, -0.6)
    return Pane(name, area, box, marks, title, x=Axis(phrase("range and quartiles")))


def _stage_panes(result: DataResult, area: Area) -> list[Pane]:
    """Return a pane for each stage: as given, after any transform, and after scaling.

    Features along a smooth axis are drawn as curves. Others are pooled in a histogram.
    """
    dataset, pca, axis = result.dataset, result.pca, result.axis
    curves = axis is not None and axis.smooth
    rows = _even_sample(
        len(dataset), MOST_CURVES if curves else POOLED // min(len(dataset.features), 500)
    )
    most = CURVE_POINTS if curves else POOLED // len(dataset.rows[rows])
    whole, kept = (_even_sample(len(part.features), most) for part in (dataset.given, dataset))
    *steps, outcome = result.state.data.preparation.steps(dataset.given.measured.shape[1])
    chosen = dataset.values[rows, kept]
    stages = {"given": (phrase("As given"), dataset.given.values[rows, whole])}
    if steps:
        stages["transformed"] = _title_of_steps(steps), chosen
    stages["scaled"] = _title_of_steps([outcome]), (chosen - pca.mean[kept]) / pca.scale[kept]
    plots = []
    for (name, (title, values)), part in zip(
        stages.items(), area.rows(*[1] * len(stages)), strict=True
    ):
        if axis and curves:
            places = axis.places[whole] if name == "given" else axis.places[dataset.kept][kept]
            plots.append(_curves_pane(name, part, axis, places, values, title))
        else:
            plots.append(_histogram_pane(name, part, values, title))
    if (rows.step, whole.step) != (1, 1):
        plots[-1] = replace(plots[-1], caption=[tr("An even sample is shown")])
    return plots


def _even_sample(count: int, most: int) -> slice:
    """Return a slice that takes at most `most` of `count` items, evenly spaced."""
    return slice(None, None, 1 + (count - 1) // most)


def _curves_pane(
    name: str, area: Area, axis: FeatureAxis, places: np.ndarray, rows: np.ndarray, title: AnyText
) -> Pane:
    """Plot each row as a curve along the features' axis, broken where features were dropped."""
    step = np.abs(np.diff(axis.places)).max() * (1 + len(axis.places) // CURVE_POINTS)
    runs = np.split(np.arange(len(places)), 1 + np.flatnonzero(np.abs(np.diff(places)) > 2 * step))
    marks = [
        Line(np.column_stack([places[run], row[run]]), "data", 0.7) for row in rows for run in runs
    ]
    ends = np.array([[axis.places.min(), rows.min()], [axis.places.max(), rows.max()]])
    box = (*box_around(ends, margin=0.01)[:2], *box_around(ends)[2:])
    return Pane(
        name,
        area,
        box,
        marks,
        title,
        x=plot_axis_for(axis) if name == "scaled" else Axis(),
        y=Axis(),
    )


def _histogram_pane(name: str, area: Area, values: np.ndarray, title: AnyText) -> Pane:
    """Return a histogram of all the values, with heights in percent."""
    left, right, _, _ = box_around(
        np.array([[values.min()] * 2, [values.max()] * 2], float), margin=0.01
    )
    counts = np.bincount(
        ((values.ravel() - left) / (right - left) * BINS).astype(int), minlength=BINS
    )
    edges, shares = np.linspace(left, right, BINS + 1), 100 * counts[:BINS] / values.size
    # Even the lowest bar has some height, so that a long thin tail can be seen.
    heights = np.maximum(shares, 0.015 * shares.max() * (shares > 0))
    bars = Bars(
        np.column_stack([edges[:-1], edges[1:], np.zeros(BINS), heights])[shares > 0],
        ["data"],
        outline="paper",
    )
    box = (left, right, 0, 1.05 * shares.max())
    return Pane(name, area, box, [bars], title, x=Axis(), y=Axis(phrase("of values"), unit="%"))
