"""The caption and the tables of numbers that go with a saved map of Overview."""

import numpy as np

from pcaviz.reports.bootstrap import tie_sentences
from pcaviz.reports.caption import points_caption
from pcaviz.reports.categories import levels_caption
from pcaviz.reports.numbers import Tables, level_tables, number_table, row_table, variance_tables
from pcaviz.text.phrase import in_english
from pcaviz.text.wording import counted, english, tr
from pcaviz.views.overview.result import MapResult


def caption(result: MapResult, pane: str) -> list[str]:
    """Describe the named pane, or all three."""
    x, y = (result.state.figure_edits.text(result.basis.title(axis)) for axis in result.axes)
    ties = tie_sentences(result.intervals, result.intervals.axes) if result.intervals else []
    sentences = {
        "map": [
            tr("Scores on {x} and {y}.", x=x, y=y),
            *points_caption(result),
            *levels_caption(result.pca.levels),
            *ties,
        ],
        "side": [_side_caption(result)],
        "scree": [tr("The small bars are the leading components’ shares of the variance.")],
    }
    return sentences[pane] if pane else [text for own in sentences.values() for text in own]


def _side_caption(result: MapResult) -> str:
    if result.feature:
        return tr("The side panel shows the values of {name}.", name=result.feature.name)
    if result.row:
        name = result.all_rows.name_of(result.row.place)
        return tr("The side panel compares {name} with the fitted rows.", name=name)
    if result.comparison:
        return tr(
            "The side panel compares {selected}, chosen by eye, with {others}.",
            selected=counted(len(result.comparison.rows), "row"),
            others=counted(len(result.comparison.others), "row"),
        )
    if result.dataset.image:
        return tr("The pictures lie two standard deviations from the mean along each component.")
    return tr("The side panel shows the features’ correlations with the two components.")


def numbers(result: MapResult) -> Tables:
    """Return the scores, the features' correlations, the variances and any comparison."""
    headings = [result.basis.name(axis, english) for axis in result.axes]
    correlations = np.column_stack([reading.correlations for reading in result.readings])
    tables = {
        "scores": row_table(result, headings, result.points.values, [str(result.colouring.title)]),
        "correlations": number_table("feature", result.dataset.features, headings, correlations),
    }
    if result.comparison:
        strips = result.comparison.strips
        names = [": ".join(filter(None, map(in_english, (s.name, s.level)))) for s in strips]
        values = [(strip.mean, strip.other_mean, strip.v_test) for strip in strips]
        tables["comparison"] = number_table(
            "feature", names, ["mean", "other mean", "v-test"], values
        )
    return tables | level_tables(result.basis, result.axes) | variance_tables(result)
