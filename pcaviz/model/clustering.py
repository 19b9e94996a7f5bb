"""K-means on a table or an image set: the space that it runs in, and the run."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from pcaviz.core.kmeans import (
    MOST_ITERATIONS,
    QUICK_WORK,
    Iteration,
    Start,
    lloyd,
    starting_centres,
)
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.pca import PCA
from pcaviz.core.points import Points
from pcaviz.core.restarts import best_start
from pcaviz.core.wording import counted
from pcaviz.io import limits
from pcaviz.model.dataset import Dataset
from pcaviz.model.memory import remembered
from pcaviz.model.rows import labels_in
from pcaviz.model.scene import clamped
from pcaviz.model.state import State

MOST_CLUSTERS = 50
USUAL_CLUSTERS = 3
CAPPED = f"K-means was stopped at its limit of {MOST_ITERATIONS} iterations, before it had settled."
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


def space_of(state: State, dataset: Dataset, pca: PCA) -> Space:
    on_scores = state.clusters.space == "scores" if state.clusters.space else bool(dataset.image)
    return _space(dataset, pca, clamped(state.data.k, 1, pca.rank) if on_scores else None)


def clustering_of(state: State, space: Space) -> Clustering:
    if placed := _placed(state, space):
        return _run_from(space, placed, None)
    return run_of(space, cluster_count(state), state.clusters.start, abs(state.clusters.seed))


def opening_of(state: State, space: Space) -> Clustering | None:
    """The first iteration alone, if centres are being dragged over too many points for a run."""
    placed = _placed(state, space)
    slow = space.points.values.size * len(placed) > QUICK_WORK
    return _run_from(space, placed, 1) if slow and state.clusters.step == 1 else None


def notes_on_clusters(space: Space, clustering: Clustering) -> list[str]:
    """What a reader of the cluster numbers could not know otherwise."""
    notes = []
    if space.scores:
        notes.append(f"K-means ran on the first {counted(space.scores, 'PCA score')}.")
    if not clustering.run[-1].settled:
        notes.append(CAPPED)
    return notes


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
    if scores:
        return Space(Points(pca.transform(dataset.values, scores)), pca, scores)
    limits.check_values(dataset.values.shape)
    return Space(Points(dataset.values, mapping=pca.normalize), pca, None)


@remembered(2 * MOST_CLUSTERS)
def run_of(space: Space, k: int, start: Start | Literal["best"], seed: int) -> Clustering:
    points = space.points
    centres = (
        best_start(points, k, seed) if start == "best" else starting_centres(points, k, start, seed)
    )
    return Clustering(points, tuple(lloyd(points, centres)))


@remembered(4)
def _run_from(space: Space, rows: Rows, iterations: int | None) -> Clustering:
    run = lloyd(space.points, space.of_rows(np.array(rows)))
    return Clustering(space.points, tuple(islice(run, iterations)))
