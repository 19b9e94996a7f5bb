"""The two axes, of components or of features, that a clustering is drawn on."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.preparation import Preparation
from pcaviz.model.analysis.clustering import Space
from pcaviz.model.analysis.coordinates import Coordinates, axis_pair, component_name
from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import AnyText, phrase
from pcaviz.text.wording import pc


@dataclass(frozen=True, eq=False)
class Projection:
    """A linear map from the space that K-means runs in to the plot."""

    basis: np.ndarray  # a unit row for each axis, or zeros where the space has no second one
    offset: np.ndarray  # puts the mean back on an axis that is an unscaled feature
    points: Coordinates  # the rows, as plotted
    axes: tuple[int, int]  # indices among `choices`
    titles: tuple[AnyText, AnyText]
    choices: list[str]  # the names of all the axes that could be shown
    columns: tuple[int, int] | None  # the indices of the features, if both axes are features

    def shown(self, positions: np.ndarray) -> np.ndarray:
        """Convert positions in the clustering's space to positions in the plot."""
        return positions @ self.basis.T + self.offset


def projection_of(
    space: Space, dataset: Dataset, preparation: Preparation, x: int, y: int
) -> Projection:
    """Return the projection onto axes x and y.

    Axes are numbered through the components, and then through the features of a table.
    """
    features = () if dataset.image or space.scores else tuple(dataset.features)
    return _projection(space, features, preparation, x, y)


@cached_with_owner(2)
def _projection(
    space: Space, features: tuple[str, ...], preparation: Preparation, x: int, y: int
) -> Projection:
    """Work out `projection_of`, from arguments that can be cached."""
    pca, values = space.pca, space.points.values
    scaled = preparation.scaled
    if space.scores:
        components = space.scores
    elif len(features) in (1, 2):
        components = 0  # the features themselves show everything
    else:
        components = pca.most
    choices = [component_name(pca, n) if n < pca.rank else pc(n) for n in range(components)]
    choices += [
        preparation.axis_title(name) if scaled else preparation.feature_title(name)
        for name in features[: pca.levels.start]
    ]
    choices += [phrase("{name}, weighted", name=name) for name in pca.levels.names]
    x, y = axis_pair(x, y, max(len(choices), 2))

    def direction(axis: int) -> np.ndarray:
        """Return the axis as a unit vector in the space, or zeros if there is no such axis."""
        if axis >= len(choices):
            return np.zeros(space.dimensions)
        if axis < components and not space.scores:
            return pca.components[axis]
        place = axis if space.scores else axis - components
        return (np.arange(space.dimensions) == place).astype(float)

    basis = np.array([direction(axis) for axis in (x, y)])
    measured = len(features[: pca.levels.start])
    is_feature = np.array([components <= axis < components + measured for axis in (x, y)])
    offset = basis @ pca.mean * is_feature if is_feature.any() and not scaled else np.zeros(2)
    if values.size > 1_000_000:
        checkpoint()
    points = Coordinates.of(values @ basis.T + offset)
    first, second = (choices[axis] if axis < len(choices) else "" for axis in (x, y))
    columns = (x - components, y - components) if is_feature.all() else None
    return Projection(
        basis, offset, points, (x, y), (first, second), list(map(str, choices)), columns
    )
