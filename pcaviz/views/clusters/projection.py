"""The two axes, of components or of features, that a clustering is drawn on."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.preparation import Preparation
from pcaviz.model.analysis.clustering import Space
from pcaviz.model.analysis.coordinates import Coordinates, axis_pair, component_name
from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import pc


@dataclass(frozen=True, eq=False)
class Projection:
    basis: np.ndarray  # a unit row for each axis, or zeros where the space has no second one
    offset: np.ndarray
    points: Coordinates
    axes: tuple[int, int]
    titles: tuple[str, str]
    choices: list[str]  # the names of all the axes that could be shown
    columns: tuple[int, int] | None  # the features, where the axes are features

    def shown(self, positions: np.ndarray) -> np.ndarray:
        return positions @ self.basis.T + self.offset


def projection_of(
    space: Space, dataset: Dataset, preparation: Preparation, x: int, y: int
) -> Projection:
    """Axes are numbered through the components, and then through the features of a table."""
    features = () if dataset.image or space.scores else tuple(dataset.features)
    return _projection(space, features, preparation, x, y)


@cached_with_owner(2)
def _projection(
    space: Space, features: tuple[str, ...], preparation: Preparation, x: int, y: int
) -> Projection:
    pca, values = space.pca, space.points.values
    scaled = preparation.scaled
    components = space.scores or (0 if len(features) in (1, 2) else pca.most)
    choices = [component_name(pca, n) if n < pca.rank else pc(n) for n in range(components)]
    choices += [
        preparation.axis_title(name) if scaled else preparation.feature_title(name)
        for name in features
    ]
    x, y = axis_pair(x, y, max(len(choices), 2))

    def direction(axis: int) -> np.ndarray:
        if axis < components and not space.scores:
            return pca.components[axis]
        place = axis if space.scores else axis - components
        return (np.arange(space.dimensions) == place).astype(float)

    basis = np.array([direction(axis) * (axis < len(choices)) for axis in (x, y)])
    is_feature = np.array([components <= axis < len(choices) for axis in (x, y)])
    offset = basis @ pca.mean * is_feature if is_feature.any() and not scaled else np.zeros(2)
    if values.size > 1_000_000:
        checkpoint()
    points = Coordinates.of(values @ basis.T + offset)
    first, second = ([*choices, ""][axis] for axis in (x, y))
    columns = (x - components, y - components) if is_feature.all() else None
    return Projection(basis, offset, points, (x, y), (first, second), choices, columns)
