"""The caption and the numbers that go with the Correlations tab of Overview."""

import numpy as np

from pcaviz.reports.caption import points_caption
from pcaviz.reports.numbers import Tables, number_table, row_table
from pcaviz.text.phrase import in_english
from pcaviz.text.wording import tr
from pcaviz.views.overview.correlations_result import CorrelationsResult
from pcaviz.views.overview.correlations_words import written_r
from pcaviz.views.overview.search import name_of_feature


def caption(result: CorrelationsResult, pane: str) -> list[str]:
    """Describe the named pane, or both."""
    sentences = []
    if result.dataset.matrix:
        sentences.append(tr("The correlations between features."))
    elif pane != "pair":
        sentences.append(tr("Pearson’s correlations between features, over the fitted rows."))
    if pane != "matrix" and result.pair:
        x, y = (name_of_feature(result, place) for place in result.pair)
        sentences.append(
            tr("The scatter plot shows {y} against {x} (r = {r}).", x=x, y=y, r=written_r(result.r))
        )
        sentences += (
            [tr("A disc’s area shows its number of rows.")]
            if result.piles
            else points_caption(result)
        )
    return sentences


def numbers(result: CorrelationsResult) -> Tables:
    """Return the matrix of all the features that a large page could show, and the pair's rows."""
    matrix, preparation = result.matrix, result.state.data.preparation

    def title(place: int) -> str:
        return in_english(result.dataset.title_of(place, preparation))

    lines = result.shown_features(len(matrix.features))
    names, values = [title(matrix.features[n]) for n in lines], matrix.values[np.ix_(lines, lines)]
    tables = {"correlations": number_table("feature", names, names, values)}
    if result.pair:
        headings = list(map(title, result.pair))
        tables["pair"] = row_table(result, headings, result.points.values)
    return tables
