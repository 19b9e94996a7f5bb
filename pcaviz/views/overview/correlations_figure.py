"""The page of the Correlations tab: the matrix, and beside it the rows on one pair of features."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import MOST_SYMBOLS, Dots, dot_size
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.heatmap import Heatmap, fitting_heatmap, heatmap_pane
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.theme import EM
from pcaviz.drawing.words import Tooltip
from pcaviz.plots.scatter import point_styles_of, row_keys, row_marks, tip_for_place
from pcaviz.text.phrase import giveaway, phrase
from pcaviz.text.wording import counted, ntr, tr, written
from pcaviz.views.overview.correlations_result import CorrelationsResult
from pcaviz.views.overview.correlations_words import written_r
from pcaviz.views.overview.search import (
    name_of_feature,
    search_notes,
    short_name_of_feature,
)


def correlations_panes(result: CorrelationsResult, area: Area) -> list[Pane]:
    """Return the matrix, and the scatter of its chosen pair if there is one."""
    if result.pair is None:
        return [_matrix_pane(result, area)]
    matrix, scatter = area.parts(1.3, 1, beside_from=1)
    if scatter.aspect < 1:
        scatter = scatter.fitted(max(scatter.aspect, 0.85))
    pair = _pair_pane(result, result.pair, scatter)
    return [_matrix_pane(result, matrix), _in_piles(pair, *result.piles) if result.piles else pair]


def _matrix_pane(result: CorrelationsResult, area: Area) -> Pane:
    """Draw as many features as fit. A cell picks y × the number of fitted features + x."""
    matrix = result.matrix
    heatmap = fitting_heatmap(area, len(matrix.features), lambda count: _heatmap(result, count))
    pane = heatmap_pane("matrix", area, heatmap, tr("Correlations"))
    features = [matrix.features[line] for line in result.shown_features(len(heatmap.lines))]

    def pick(spot: np.ndarray) -> int | None:
        """Return the number of the pair under the pointer. A feature with itself is no pair."""
        if not pane.pick or (cell := pane.pick(spot)) is None:
            return None
        y, x = (features[n] for n in divmod(cell, len(features)))
        return None if x == y else y * len(result.dataset.features) + x

    return replace(pane, pick=pick)


def _heatmap(result: CorrelationsResult, count: int) -> Heatmap:
    """Return the heatmap of so many features."""
    lines = result.shown_features(count)
    features = [result.matrix.features[line] for line in lines]
    values = result.matrix.values[np.ix_(lines, lines)]
    names = [name_of_feature(result, place) for place in features]
    ringed = None
    if result.pair and set(result.pair) <= set(features):
        ringed = features.index(result.pair[1]), features.index(result.pair[0])
    return Heatmap(
        values,
        names,
        names,
        ("r = −1", "+1"),
        lambda line: list(map(written_r, values[line].tolist())),
        lambda line, column: [f"r = {written_r(values[line, column])}", names[line], names[column]],
        [" ".join(_notes(result, count))],
        ringed=ringed,
        square=True,
    )


def _notes(result: CorrelationsResult, shown: int) -> list[str]:
    """Say which features are on show, if not all are."""
    notes, varying = search_notes(result, result.found), result.matrix.varying
    counts = {"some": shown, "all": varying}
    if shown < varying and result.found:
        name = short_name_of_feature(result, result.found[0])
        notes.append(tr("These were found, or correlate most with {name}.", name=name))
    elif shown < varying and result.is_of_curves:
        notes.append(tr("These are {some} of {all} features, evenly spaced.", **counts))
    elif shown < varying:
        notes.append(tr("These are the {some} most telling of {all} features.", **counts))
    if result.dataset.levels:
        notes.append(
            tr(
                "A level is 1 or 0. The finding passes over pairs within one category, and those"
                " that rest on a few rows."
            )
        )
    if constant := len(result.dataset.features) - varying:
        notes.append(
            ntr(
                "{n} constant feature is left out.", "{n} constant features are left out.", constant
            )
        )
    return notes


def _pair_pane(result: CorrelationsResult, pair: tuple[int, int], area: Area) -> Pane:
    """Plot the rows on two features, in the colours of their labels."""
    points, styles, count = result.points, point_styles_of(result, area), len(result.dataset)
    titles = [result.dataset.title_of(n, result.state.data.preparation) for n in pair]
    size = min(dot_size(count, area), 9) if count <= MOST_SYMBOLS else None

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        """Name the row under the pointer, and give its two values."""
        if (place := result.place_near(spot, reach)) is None:
            return {}
        at = points.values[place]
        lines = [
            f"{result.state.figure_edits.text(title)}: {written(value, ',.6g')}"
            for title, value in zip(titles, at.tolist(), strict=True)
        ]
        return {"pair": tip_for_place(result, place, at, lines)}

    answers = [(0, tr("no")), (1, tr("yes"))]
    x, y = (
        Axis(title, ticks=answers) if place in result.dataset.levels else Axis(title)
        for title, place in zip(titles, pair, strict=True)
    )
    return Pane(
        "pair",
        area,
        box_around(points.low, points.high),
        row_marks(result, styles, points, size),
        phrase("r = {r}", r=giveaway(written_r(result.r))),
        x=x,
        y=y,
        legend=row_keys(result, styles),
        bar=styles.bar,
        hover=hover,
    )


def _in_piles(pane: Pane, spots: np.ndarray, counts: np.ndarray) -> Pane:
    """Return the scatter plot with one disc for all the rows at each spot."""
    levels = max(len(np.unique(column)) for column in spots.T)
    largest = min(0.6 * min(pane.area.width, pane.area.height) / (levels + 1), 3 * EM)
    sizes = np.maximum(largest * np.sqrt(counts / counts.max()), 2).tolist()

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        """Give the number of rows in the nearest disc."""
        near = int(np.hypot(*((spots - spot) / reach).T).argmin())
        return {"pair": [Tooltip(spots[near], [counted(int(counts[near]), "row")])]}

    return replace(
        pane,
        box=box_around(spots, margin=0.13),
        marks=[Dots(spot[None], size=size) for spot, size in zip(spots, sizes, strict=True)],
        caption=[tr("A disc’s area shows its number of rows.")],
        legend=(),
        bar=None,
        hover=hover,
    )
