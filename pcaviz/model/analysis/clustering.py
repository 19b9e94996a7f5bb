"""K-means on a table or an image set: the space that it runs in, and the run."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from pcaviz.core.kmeans import (
    MOST_CLUSTERS,
    MOST_ITERATIONS,
    QUICK_WORK,
    Iteration,
    lloyd,
    starting_centres,
)
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.matching import steady_order
from pcaviz.core.pca import PCA
from pcaviz.core.points import Points
from pcaviz.core.restarts import best_start
from pcaviz.io import limits
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.rows import labels_in
from pcaviz.model.settings.view_settings import Rows
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.support.settings import clamped
from pcaviz.text.wording import ntr, tr

USUAL_CLUSTERS = 3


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
        """Convert positions in this space to rows in the dataset's units."""
        back = self.pca.inverse_transform if self.scores else self.pca.denormalize
        return back(positions)

    def of_rows(self, rows: np.ndarray) -> np.ndarray:
        """Convert rows in the dataset's units to positions in this space."""
        return self.pca.transform(rows, self.scores) if self.scores else self.pca.normalize(rows)


@dataclass(frozen=True, eq=False)
class Clustering:
    """A run of K-means. `centres` and `labels` follow the clusters' numbers, and `run` need not."""

    points: Points
    run: tuple[Iteration, ...]
    # For each cluster by number, its place among the run's centres. The run itself is never
    # reordered, because a point that is equally near two centres goes to the first.
    order: np.ndarray

    @classmethod
    def of(cls, points: Points, iterations: Iterable[Iteration]) -> "Clustering":
        """Return a run whose clusters are numbered in the order of its starting centres."""
        run = tuple(iterations)
        return cls(points, run, np.arange(len(run[0].centres)))

    def centres(self, iteration: int) -> np.ndarray:
        """Return the centres at one iteration."""
        return self.run[iteration].centres[self.order]

    @cached_with_owner(4)
    def labels(self, iteration: int) -> Labels:
        """Return each point's cluster at one iteration. Clusters are named from "1"."""
        centres = self.run[iteration].centres
        codes = np.argsort(self.order)[self.points.nearest(centres)]
        return Labels(codes, [str(n + 1) for n in range(len(centres))])

    @property
    def cost(self) -> float:
        """Return the cost at the last iteration."""
        return self.run[-1].assigned_cost

    def final_labels(self) -> Labels:
        return self.labels(len(self.run) - 1)


def space_of(state: State, dataset: Dataset, pca: PCA) -> Space:
    """Return the space that the settings ask K-means to run in. Images use scores by default."""
    on_scores = state.clusters.space == "scores" if state.clusters.space else bool(dataset.image)
    scores = clamped(state.data.k, 1, pca.rank) if on_scores else None
    return _space(dataset, pca, scores)


def clustering_of(state: State, space: Space) -> Clustering:
    """Run K-means as the settings say: from centres placed by hand, or else from their start."""
    if placed := _placed_centres(state, space):
        return _run_from(space, placed, None)
    settings = state.clusters
    run = run_of if settings.numbered_as_found else _numbered_run
    return run(space, cluster_count(state), settings.start, settings.seed, settings.thorough)


def first_iteration_of(state: State, space: Space) -> Clustering | None:
    """Run only the first iteration, if that is on show and a whole run would slow a drag.

    Return None unless centres were placed by hand among many points.
    """
    placed = _placed_centres(state, space)
    slow = space.points.values.size * len(placed) > QUICK_WORK
    return _run_from(space, placed, 1) if slow and state.clusters.step == 1 else None


def notes_on_clusters(space: Space, clustering: Clustering) -> list[str]:
    """Return notes that say if K-means ran on scores, or stopped before it settled."""
    notes = []
    if space.scores:
        notes.append(
            ntr(
                "K-means ran on the first {n} PCA score.",
                "K-means ran on the first {n} PCA scores.",
                space.scores,
            )
        )
    if not clustering.run[-1].settled:
        notes.append(iteration_limit_note())
    return notes


def iteration_limit_note() -> str:
    """Say that K-means was stopped at its limit of iterations."""
    return tr(
        "K-means was stopped at its limit of {most} iterations, before it had settled.",
        most=MOST_ITERATIONS,
    )


def _placed_centres(state: State, space: Space) -> Rows:
    """Return the centres that were placed by hand, or none if they do not fit the features.

    They are kept in the dataset's units, so they stay put as points change.
    """
    placed = state.clusters.centres[:MOST_CLUSTERS]
    return placed if all(len(centre) == len(space.pca.mean) for centre in placed) else ()


def cluster_count(state: State) -> int:
    """Return K: the user's choice, or else the number of classes if it is 2 to 12, or else 3."""
    if state.clusters.k is not None:
        return state.clusters.k
    data = state.data
    label = data.subset.roles.label
    if label is None:
        return USUAL_CLUSTERS
    names = data.subset.classes or labels_in(data.table, label).names
    count = len(names) - sum(mark in names for mark in UNKNOWN)
    return count if 2 <= count <= 12 else USUAL_CLUSTERS


@cached_with_owner(3)
def _space(dataset: Dataset, pca: PCA, scores: int | None) -> Space:
    """Return the rows as points: their first so many `scores`, or (None) their scaled features."""
    if dataset.values.size > QUICK_WORK:
        checkpoint()
    if scores:
        points = Points(pca.transform(dataset.values, scores))
    else:
        limits.check_values(dataset.values.shape)
        points = Points(dataset.values, mapping=pca.normalize)
    return Space(points, pca, scores)


@cached_with_owner(2 * MOST_CLUSTERS)
def run_of(space: Space, k: int, start: str, seed: int, thorough: bool = False) -> Clustering:
    """Run K-means from a start of this kind: "best", "kmeans++" or "random"."""
    points = space.points
    if start == "best":
        centres = best_start(points, k, seed, thorough)
    else:
        centres = starting_centres(points, k, start, seed)
    return Clustering.of(points, lloyd(points, centres))


@cached_with_owner(MOST_CLUSTERS)
def _numbered_run(space: Space, k: int, start: str, seed: int, thorough: bool) -> Clustering:
    """Run K-means, and give its clusters numbers that outlast a change of K."""
    found = run_of(space, k, start, seed, thorough)
    return replace(found, order=steady_order(space.points, found.run[-1].centres, thorough))


@cached_with_owner(4)
def _run_from(space: Space, rows: Rows, iterations: int | None) -> Clustering:
    """Run K-means from these centres, for at most so many iterations or (None) to the end."""
    run = lloyd(space.points, space.of_rows(np.array(rows)))
    return Clustering.of(space.points, islice(run, iterations))
