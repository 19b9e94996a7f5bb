"""The page of the Group test tab: the shuffles, the groups' spreads, and the pairs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcaviz.core.permanova import Spreads
from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import Dots, scattered
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Bars, Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import LINE, fitted, text_width
from pcaviz.drawing.table import COLUMN_GAP, WIDEST_TEXT, Cell, rows_that_fit, table_pane
from pcaviz.model.analysis.group_test import LEVEL, GroupTest, Pair
from pcaviz.model.analysis.strips import even_sample
from pcaviz.model.data.figure_edits import Words
from pcaviz.reports.group_test import note_on_pairs, written_p, written_share
from pcaviz.text.phrase import giveaway, phrase
from pcaviz.text.wording import probability, tr
from pcaviz.views.overview.empty_pane import empty_pane
from pcaviz.views.overview.group_test.result import GroupTestResult

MOST_BINS, BINS_ACROSS = 40, 120  # over the shuffles' range, and at most over the whole axis


def panes(result: GroupTestResult, area: Area) -> list[Pane]:
    """Return the histogram, with any spreads and pairs beside it or under it."""
    if not isinstance(test := result.test, GroupTest):
        return [empty_pane("shuffles", area, tr("No test"))]
    if not (test.spreads or test.pairs):
        return [_shuffles_pane(test, area)]
    main, rest = area.parts(1, 1, beside_from=1.3)
    areas = [rest]
    if test.spreads and test.pairs:
        areas = rest.rows(1.15, 1) if area.aspect >= 1.3 else rest.columns(1, 1.15)
    found = [_shuffles_pane(test, main)]
    if test.spreads:
        found.append(_spreads_pane(test, test.spreads, areas[0]))
    if test.pairs:
        found.append(_pairs_pane(result, test, test.pairs, areas[-1]))
    return found


def _shuffles_pane(test: GroupTest, area: Area) -> Pane:
    """Draw the real share against those of the shuffles, with the ones that reach it on top."""
    outcome = test.outcome
    real, shuffled = 100 * outcome.share, 100 * outcome.shuffled
    end = 1.06 * max(real, shuffled.max()) or 1
    reach = max(shuffled.max(), end / BINS_ACROSS)
    bins = min(round(BINS_ACROSS * reach / end), MOST_BINS)
    edges = np.linspace(0, reach, bins + 1)
    every, less = (np.histogram(own, edges)[0] for own in (shuffled, shuffled[~outcome.as_large]))
    top = 1.08 * every.max()
    lower = np.column_stack([edges[:-1], edges[1:], np.zeros(bins), less])
    upper = np.column_stack([edges[:-1], edges[1:], less, every])
    line = Segments(np.array([[real, 0]]), np.array([[real, top]]), "ink", 2.5)
    return Pane(
        "shuffles",
        area,
        (0, end, 0, top),
        [Bars(lower[less > 0], ["faint"]), Bars(upper[every > less], ["error"]), line],
        phrase(
            "Shuffles that explain as much: {some} of {all}",
            some=giveaway(int(outcome.as_large.sum())),
            all=test.shuffles,
        ),
        caption=[] if test.pairs else list(filter(None, [note_on_pairs(test)])),
        x=Axis(phrase("share of the variance explained"), unit="%", grid=False),
        y=Axis(phrase("shuffles"), whole=True),
        legend=[
            Key(phrase("real groups"), "ink", "line"),
            Key(phrase("shuffled"), "faint"),
            Key(phrase("shuffled, as large"), "error"),
        ],
        label=tr("Shuffles"),
        giveaways=[line],
    )


def _spreads_pane(test: GroupTest, spreads: Spreads, area: Area) -> Pane:
    """Draw each group's distances from its centroid as a strip, with their mean."""
    rows, distances = test.rows, spreads.distances
    groups, lines = rows.design.groups, np.arange(len(rows.names))
    drawn = np.concatenate([even_sample(np.flatnonzero(groups == line)) for line in lines])
    drawn = even_sample(drawn) if len(lines) > 10 else drawn
    heights = groups[drawn] + 0.5 * (scattered(np.arange(len(drawn))) - 0.5)
    means = np.bincount(groups, distances) / rows.design.sizes
    starts, ends = (np.column_stack([means, lines + step]) for step in (-0.4, 0.4))
    marks: list[Mark] = [
        Dots(np.column_stack([distances[drawn], heights]), size=6 if len(drawn) < 200 else 4),
        Segments(starts, ends, "ink", 2.5),
    ]
    caption = []
    if (spreads.plain.p < LEVEL) != (spreads.adjusted.p < LEVEL):
        caption = [phrase("Adjusted for size, {p}", p=giveaway(probability(spreads.adjusted.p)))]
    return Pane(
        "spreads",
        area,
        (0, 1.05 * max(distances[drawn].max(), means.max()) or 1, len(lines) - 0.5, -0.5),
        marks,
        phrase("Spreads: {p}", p=giveaway(probability(spreads.plain.p))),
        caption,
        x=Axis(phrase("distance from the centroid")),
        y=Axis("", list(enumerate(rows.names)), grid=False, named=True, column=rows.column),
        label=tr("Spreads"),
    )


def _pairs_pane(result: GroupTestResult, test: GroupTest, pairs: list[Pair], area: Area) -> Pane:
    """List as many pairs as fit, the clearest first. Those that chance could give are faded."""
    note = note_on_pairs(test)
    room = rows_that_fit(area.inset(bottom=LINE if note else 0))
    shown = sorted(pairs, key=lambda pair: (pair.adjusted_p, -pair.outcome.share))[:room]
    caption = [note] if note else []
    if len(shown) < len(pairs):
        caption.append(tr("The clearest {some} of {all} pairs", some=len(shown), all=len(pairs)))
    headings = tr("Pair"), "R²", tr("Adj. p")
    shares = [written_share(pair.outcome.share) for pair in shown]
    chances = [written_p(pair.adjusted_p) for pair in shown]
    taken = sum(
        COLUMN_GAP + max(text_width(text, bold=True) for text in (heading, *texts))
        for heading, texts in zip(headings[1:], (shares, chances), strict=True)
    )
    names = _pair_names(result, test, shown, min(area.width - taken, WIDEST_TEXT))
    faded = [pair.adjusted_p >= LEVEL for pair in shown]
    columns: list[list[Cell]] = [
        [(heading, False), *zip(texts, faded, strict=True)]
        for heading, texts in zip(headings, (names, shares, chances), strict=True)
    ]
    pane, _ = table_pane(area, columns, 1, giveaways=(1, 2))
    return replace(pane, name="pairs", caption=caption or [""], label=tr("Pairs"))


def _pair_names(
    result: GroupTestResult, test: GroupTest, pairs: list[Pair], width: float
) -> list[str]:
    """Name each pair as the user may have reworded its groups, cut to a width if need be."""

    def joined(names: Sequence[object]) -> list[str]:
        return [" – ".join(str(names[group]) for group in pair.groups) for pair in pairs]

    names = tuple(
        str(result.figure_edits.text(name, Words.of(name, "group", result.column)))
        for name in test.rows.names
    )
    if max(map(text_width, joined(names))) <= width:
        return joined(names)
    return joined(fitted(names, (width - text_width(" – ")) / 2))
