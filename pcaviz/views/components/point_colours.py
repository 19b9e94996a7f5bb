"""The colours and shapes of the rows' points, as Colour by and Shape by ask for them."""

from dataclasses import replace

from pcaviz.core.rotation import Basis
from pcaviz.model.analysis import colouring as colours
from pcaviz.model.analysis.colouring import Colouring, Shade
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.analysis.measures import cos2, distances_of, leading_scores
from pcaviz.model.data.all_rows import AllRows
from pcaviz.model.results.fit import FitResult
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.settings import clamped
from pcaviz.text.phrase import counted_phrase, phrase
from pcaviz.views.components.settings import COLOURS, QUALITIES


def chosen_colouring(
    fitted: FitResult, basis: Basis, axes: tuple[int, ...], points: Coordinates
) -> Colouring:
    """Return the colours and shapes that the settings give the fitted rows."""
    data, shape = fitted.state.data, fitted.state.components.shape
    colouring = _colours_alone(fitted, basis, axes, points)
    if shape:
        for column in colours.columns_to_shape_by(data):
            if data.table.columns[column] == shape:
                shapes = colours.labels_of(data, fitted.dataset, column)
                return replace(colouring, shape_title=shape, shapes=shapes)
    return colouring


def _colours_alone(
    fitted: FitResult, basis: Basis, axes: tuple[int, ...], points: Coordinates
) -> Colouring:
    """Return the colouring for Colour by. A column that the data lacks gives way to the label."""
    data, dataset, settings = fitted.state.data, fitted.dataset, fitted.state.components
    colour, features = settings.colour, dataset.given.features
    if colour == "none":
        return Colouring()
    if colour == "feature":
        return _by_feature(fitted, clamped(settings.feature, 0, len(features) - 1))
    if colour == "clusters":
        return Colouring(phrase("cluster"), fitted.clusters())
    if colour in QUALITIES:
        rotated = colour == "cos2" and min(axes) < basis.rotated
        shade = _quality_shade(fitted.all_rows, basis, points, colour, rotated)
        title = phrase(
            "cos2 in {components}", components=counted_phrase(basis.rotated, "component")
        )
        return Colouring(title if rotated else phrase(QUALITIES[colour]), shade=shade)
    if colour not in COLOURS and colour in features:
        return _by_feature(fitted, features.index(colour))
    if colour not in COLOURS and colour in data.table.columns:
        return colours.by_column(data, dataset, data.table.columns.index(colour))
    return colours.by_label(data, dataset)


def _by_feature(fitted: FitResult, feature: int) -> Colouring:
    """Return a colouring that shades each row by its value of one feature."""
    title = fitted.dataset.given.title_of(feature, fitted.state.data.preparation)
    return Colouring(title, shade=colours.feature_shade(fitted.dataset, feature))


@cached_with_owner(2)
def _quality_shade(
    rows: AllRows, basis: Basis, points: Coordinates, kind: str, rotated: bool
) -> Shade:
    """Shade each fitted row by its contribution to the axes on show, or by its cos2 on them.

    Rotated axes are not at right angles in the data, so their cos2 is taken over all of them.
    """
    pca = basis.pca
    if kind == "contribution":
        squares = (points.values[: pca.count] ** 2).sum(axis=1)
        return Shade.of(100 * squares / squares.sum())
    scores = leading_scores(rows, pca, basis.rotated) if rotated else points.values
    return Shade.of(cos2(scores, distances_of(rows, pca))[: pca.count].sum(axis=1))
