"""The captions and the tables of numbers that go with a saved figure of Plane."""

from pcaviz.reports.numbers import Tables, row_table, variance_tables
from pcaviz.reports.tables import table_of
from pcaviz.text.wording import msg, tr
from pcaviz.views.plane.result import PlaneResult

LAYERS = {
    "arrows": msg("Arrows are the components, two standard deviations long."),
    "ellipse": msg("The ellipse is the covariance, at two standard deviations."),
    "dashes": msg("Dashes join each point to its projection on PC1."),
}


def explore_caption(result: PlaneResult, only: str) -> list[str]:
    """Name the two features, explain the layers that are drawn, and give the finding."""
    layers = [tr(text) for layer, text in LAYERS.items() if layer in result.layers]
    if result.fan_drawn:
        layers.append(tr("Each faint line is PC1 in one bootstrap resample of the points."))
    return [_features_sentence(result), *layers, result.sentence]


def caption(result: PlaneResult, only: str) -> list[str]:
    """Name the two features, and give the finding."""
    return [_features_sentence(result), result.sentence]


def _features_sentence(result: PlaneResult) -> str:
    x, y = result.dataset.features
    return tr("PCA of two features alone, {x} and {y}.", x=x, y=y)


def numbers(result: PlaneResult) -> Tables:
    """Return the tables of the plotted points, the loadings and the variances."""
    tables = {"loadings": table_of(result, "loadings", 2)} | variance_tables(result)
    if result.dataset.matrix:
        return tables
    return {"points": row_table(result, result.dataset.features, result.points.values)} | tables
