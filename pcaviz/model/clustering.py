"""K-means on a table or an image set: the space that it runs in, and the run."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from pcaviz.core.kmeans import QUICK_WORK, Iteration, Start, lloyd, starting_centres
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.pca import PCA
from pcaviz.core.points import Points
from pcaviz.model.dataset import Dataset, dataset_of, fit, normalized
from pcaviz.model.memory import remembered
from pcaviz.model.rows import labels_in
from pcaviz.model.scene import clamped
from pcaviz.model.state import State

MOST_CLUSTERS = 50
USUAL_CLUSTERS = 3
EXACT_VALUES = 10_000_000  # a larger space is held in float32
Rows = tuple[tuple[float, ...], ...]


@dataclass(frozen=True, eq=False)
class Space:
    """Rows as centred points: normalised features, or the first `scores` scores."""

    points: Points
    pca: PCA
    scores: int | None

    @property
    def dimensions(self) -> int:
        return int(self.points.values.shape[1])

    def to_rows(self, positions: np.ndarray) -> np.ndarray:
        """Positions in this space as rows in original units."""
        back = self.pca.inverse_transform if self.scores else self.pca.denormalize
        return back(positions)

    def of_rows(self, rows: np.ndarray) -> np.ndarray:
        return self.pca.transform(rows, self.scores) if self.scores else self.pca.normalize(rows)


@dataclass(frozen=True, eq=False)
class Clustering:
    points: Points
    run: tuple[Iteration, ...]

    @remembered(4)
    def labels(self, iteration: int) -> Labels:
        centres = self.run[iteration].centres
        return Labels(self.points.nearest(centres), [str(n + 1) for n in range(len(centres))])

    def final_labels(self) -> Labels:
        return self.labels(len(self.run) - 1)


def space_of(state: State) -> Space:
    data = state.data
    dataset, pca = dataset_of(data), fit(data)
    on_scores = state.clusters.space == "scores" if state.clusters.space else bool(dataset.image)
    return _space(dataset, pca, clamped(data.k, 1, pca.rank) if on_scores else None)


def clustering_of(state: State) -> Clustering:
    settings, space = state.clusters, space_of(state)
    if placed := _placed(state, space):
        return _run_from(space, placed, None)
    return run_of(space, cluster_count(state), settings.start, abs(settings.seed))


def opening_of(state: State) -> Clustering | None:
    """The first iteration alone, if centres are being dragged over too many points for a run."""
    space = space_of(state)
    placed = _placed(state, space)
    slow = space.points.values.size * len(placed) > QUICK_WORK
    return _run_from(space, placed, 1) if slow and state.clusters.step == 1 else None


def _placed(state: State, space: Space) -> Rows:
    """Centres placed by hand are kept in original units, so they stay put as points change."""
    placed = state.clusters.placed[:MOST_CLUSTERS]
    return placed if all(len(centre) == len(space.pca.mean) for centre in placed) else ()


def cluster_count(state: State) -> int:
    if state.clusters.k is not None:
        return clamped(state.clusters.k, 1, MOST_CLUSTERS)
    data = state.data
    label = data.choice.roles.label
    names = () if label is None else data.choice.classes or labels_in(data.table, label).names
    count = len(names) - sum(mark in names for mark in UNKNOWN)
    return count if 2 <= count <= 12 else USUAL_CLUSTERS


@remembered(3)  # a lesson's scene and its two neighbours
def _space(dataset: Dataset, pca: PCA, scores: int | None) -> Space:
    width = scores or len(pca.mean)
    dtype = np.float64 if len(dataset) * width <= EXACT_VALUES else np.float32
    values = pca.transform(dataset.values, scores) if scores else normalized(dataset, pca, dtype)
    return Space(Points(values, dtype=dtype), pca, scores)


def fresh_run(space: Space, k: int, start: Start, seed: int) -> Clustering:
    centres = starting_centres(space.points, k, start, seed)
    return Clustering(space.points, tuple(lloyd(space.points, centres)))


run_of = remembered(16)(fresh_run)


@remembered(4)
def _run_from(space: Space, rows: Rows, iterations: int | None) -> Clustering:
    run = lloyd(space.points, space.of_rows(np.array(rows)))
    return Clustering(space.points, tuple(islice(run, iterations)))
