"""The captions and the tables of numbers that go with a saved figure of Space."""

from pcaviz.reports.numbers import Tables, fit_tables, row_table
from pcaviz.text.wording import listed, tr
from pcaviz.views.space.result import SpaceResult


def caption(result: SpaceResult, only: str) -> list[str]:
    """Name the three features, and give the finding."""
    names = listed(result.dataset.features)
    return [tr("PCA of three features alone: {names}.", names=names), result.sentence]


def numbers(result: SpaceResult) -> Tables:
    """Return the tables of the normalised points, the scores, the loadings and the variances."""
    points = row_table(result, result.dataset.features, result.pca.normalize(result.dataset.values))
    return {"points": points} | fit_tables(result, result.components_shown)
