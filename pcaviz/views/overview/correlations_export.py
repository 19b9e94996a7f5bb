"""The caption, the numbers and the code that go with the Correlations tab of Overview."""

import numpy as np

from pcaviz.reports import fit_script as fit
from pcaviz.reports.caption import points_caption
from pcaviz.reports.numbers import Tables, number_table, row_table
from pcaviz.reports.script import Script
from pcaviz.text.phrase import in_english
from pcaviz.text.wording import tr
from pcaviz.views.overview.correlations_result import STRONG, CorrelationsResult
from pcaviz.views.overview.correlations_words import written_r
from pcaviz.views.overview.search import name_of_feature


def caption(result: CorrelationsResult, pane: str) -> list[str]:
    """Describe the named pane, or both."""
    sentences = []
    if pane != "pair":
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
        return in_english(preparation.feature_title(result.dataset.features[place]))

    lines = result.shown_features(len(matrix.features))
    names, values = [title(matrix.features[n]) for n in lines], matrix.values[np.ix_(lines, lines)]
    tables = {"correlations": number_table("feature", names, names, values)}
    if result.pair:
        headings = list(map(title, result.pair))
        tables["pair"] = row_table(result, headings, result.points.values)
    return tables


def script(result: CorrelationsResult) -> Script:
    """Return code that prints the matrix, and the correlation of the pair on show."""
    matrix = result.matrix
    code = fit.fitted(result.state.data, result.dataset, result.pca).then(f"""
        features = {matrix.features}  # counted from 0, the most telling first
        correlations = np.atleast_2d(np.corrcoef(X[:, features].T))
        print("correlations", correlations, sep="\\n")
    """)
    if result.pair is None:
        return code
    return code.then(f"""
        compared = {matrix.compared}
        pairs = np.corrcoef(X[:, compared].T)[np.triu_indices(len(compared), 1)]
        strong = {min(max(STRONG, matrix.chance), 1)}  # {STRONG}, or more if chance could give that
        print("features compared", len(compared), "lowest", pairs.min(), "highest", pairs.max())
        print("beyond", strong, "besides the closest", max((abs(pairs) > strong).sum() - 1, 0))
        print("r", np.corrcoef(X[:, {list(result.pair)}].T)[0, 1])
    """)
