"""Clusters: K-means on points, one half step at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.kmeans import Start, silhouette
from pcaviz.core.labels import Labels
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import counted, number
from pcaviz.model.clustering import (
    MOST_CLUSTERS,
    Clustering,
    Space,
    clustering_of,
    fresh_run,
    space_of,
)
from pcaviz.model.dataset import Dataset, dataset_of
from pcaviz.model.memory import remembered
from pcaviz.model.motion import Motion
from pcaviz.model.scene import (
    Coordinates,
    Scene,
    axis_pair,
    clamped,
    component_name,
    groups_of,
    selected_in,
    shades_of,
    status_of,
)
from pcaviz.model.state import State


@dataclass(frozen=True, eq=False)
class Sheet:
    """The two axes that a space is drawn on."""

    basis: np.ndarray  # a unit row for each axis, or zeros where the space has no second one
    offset: np.ndarray
    points: Coordinates
    axes: tuple[int, int]
    titles: tuple[str, str]
    choices: list[str]  # the names of all the axes that could be shown
    columns: tuple[int, int] | None  # the features, where the axes are features

    def shown(self, positions: np.ndarray) -> np.ndarray:
        return positions @ self.basis.T + self.offset


@dataclass(frozen=True, eq=False, kw_only=True)
class ClustersScene(Scene):
    dataset: Dataset
    space: Space
    sheet: Sheet
    clustering: Clustering
    step: int  # 0 is the start; odd steps assign and even ones move
    last_step: int
    centres: np.ndarray
    labels: Labels | None
    selected: np.ndarray | None
    shades: tuple[float, float]
    curve: dict[int, tuple[float, float]]  # cost and silhouette, by K
    crossed: np.ndarray | None  # counts, by cluster and label

    @property
    def motion(self) -> Motion | None:
        steps, pace = range(self.last_step + 1), clamped(10_000 // self.last_step, 80, 900)
        return None if self.state.mode == "elbow" else Motion("clusters.step", list(steps), pace)

    def with_centre(self, index: int | None, target: np.ndarray) -> State:
        """Start again from the centres on show, with one moved to a spot or a new one there."""
        centres = self.centres.copy()
        if index is None:  # off the sheet, a new centre takes after the nearest point
            twin = self.sheet.points.nearest(target, np.inf)
            centres = np.vstack([centres, self.space.points.values[twin]])[-MOST_CLUSTERS:]
            index = -1
        centres[index] += (target - self.sheet.shown(centres[index])) @ np.linalg.pinv(
            self.sheet.basis
        ).T
        return self._starting_from(centres)

    def without_centre(self, index: int) -> State:
        return self._starting_from(np.delete(self.centres, index, axis=0))

    def with_point(self, target: np.ndarray) -> State:
        assert self.sheet.columns
        data, row = (
            self.state.data,
            self.space.to_rows((target - self.sheet.offset) @ self.sheet.basis),
        )
        cells = {data.choice.roles.features[c]: row[c] for c in self.sheet.columns}
        edits = data.choice.edits.add(len(data.table), cells)
        return self._starting_from(self.centres).set("data.choice.edits", edits)

    def without_point(self, index: int) -> State:
        edits = self.state.data.choice.edits.delete(int(self.dataset.rows[index]))
        return self._starting_from(self.centres).set("data.choice.edits", edits)

    def _starting_from(self, centres: np.ndarray) -> State:
        placed = tuple(map(tuple, self.space.to_rows(centres).tolist()))
        return self.state.updated(
            {"clusters.k": len(centres), "clusters.placed": placed, "clusters.step": 1}
        )


def scenes(state: State) -> Iterator[ClustersScene]:
    data, settings = state.data, state.clusters
    dataset, space, clustering = dataset_of(data), space_of(state), clustering_of(state)
    last = 2 * len(clustering.run) - 1
    step = (
        last
        if settings.step is None or settings.mode == "elbow"
        else clamped(settings.step, 0, last)
    )
    iteration = clustering.run[step // 2]
    labels = clustering.labels((step - 1) // 2) if step else None
    cost = (
        iteration.assigned_cost
        if step % 2 or not step
        else clustering.run[step // 2 - 1].moved_cost
    )
    scene = ClustersScene(
        state=state,
        sentence=_sentence(clustering, step, cost),
        readouts={
            "Moves": f"{step // 2} of {last // 2}",
            "Cost": number(cost, 5) if step else "–",
        },
        status=status_of(data, dataset, space.pca),
        dataset=dataset,
        space=space,
        sheet=_sheet(
            space,
            tuple(dataset.features),
            bool(dataset.image),
            data.standardize,
            settings.x,
            settings.y,
        ),
        clustering=clustering,
        step=step,
        last_step=last,
        centres=iteration.centres,
        labels=labels,
        selected=selected_in(dataset, data.selection),
        shades=shades_of(dataset) if dataset.image else (0, 1),
        curve={},
        crossed=None,
    )
    if settings.mode == "elbow":
        yield from _elbow(scene)
    elif settings.mode == "centres" and step == last:
        kind = (
            "picture: the mean of its images" if dataset.image else "profile: the mean of its rows"
        )
        yield replace(
            scene,
            sentence=(
                f"Each of the {counted(len(iteration.centres), 'centre')} is a {kind}. The cost is"
                f" {number(cost)}."
            ),
        )
    else:
        yield _against_labels(scene) if settings.mode == "labels" else scene


def _sentence(clustering: Clustering, step: int, cost: float) -> str:
    iteration, k = clustering.run[step // 2], len(clustering.run[0].centres)
    if step == 0:
        return f"Start with {counted(k, 'centre')}. No point belongs to one yet."
    if step % 2 == 0:
        empty = (
            " An empty cluster starts again at a far point."
            if clustering.run[step // 2 - 1].reseeded
            else ""
        )
        return (
            "Move: each centre goes to the mean of its points. The cost falls to"
            f" {number(cost)}.{empty}"
        )
    if not iteration.changed:
        return (
            f"Settled after {counted(len(clustering.run) - 1, 'move')}. The cost, the mean squared"
            f" distance to a centre, is {number(cost)}."
        )
    changed = (
        f" {counted(int(iteration.changed), 'point changes', 'points change')} cluster."
        if step > 1
        else ""
    )
    return f"Assign: each point joins its nearest centre.{changed} The cost is {number(cost)}."


@remembered(2)
def _sheet(
    space: Space, features: tuple[str, ...], images: bool, standardize: bool, x: int, y: int
) -> Sheet:
    pca, names = space.pca, [f"{name}, standardised" if standardize else name for name in features]
    components = space.scores or (pca.rank if images or len(features) > 2 else 0)
    choices = [component_name(pca, n) for n in range(components)] + (
        [] if space.scores or images else names
    )
    x, y = axis_pair(x, y, max(len(choices), 2))

    def direction(axis: int) -> np.ndarray:
        if axis < components and not space.scores:
            return pca.components[axis]
        return (np.arange(space.dimensions) == axis - (0 if space.scores else components)).astype(
            float
        )

    basis = np.array([direction(axis) * (axis < len(choices)) for axis in (x, y)])
    is_feature = np.array([components <= axis < len(choices) for axis in (x, y)])
    offset = basis @ pca.mean * is_feature if is_feature.any() and not standardize else np.zeros(2)
    if space.points.values.size > 1_000_000:
        checkpoint()
    points = Coordinates.of(
        space.points.values @ basis.T.astype(space.points.values.dtype) + offset
    )
    first, second = ([*choices, ""][axis] for axis in (x, y))
    columns = (x - components, y - components) if is_feature.all() else None
    return Sheet(basis, offset, points, (x, y), (first, second), choices, columns)


def _elbow(scene: ClustersScene) -> Iterator[ClustersScene]:
    settings, curve = scene.state.clusters, {}
    most = min(max(10, len(scene.centres) + 3), MOST_CLUSTERS, len(scene.dataset))
    for k in range(1, most + 1):
        curve[k] = _quality(scene.space, k, settings.start, abs(settings.seed))
        best = max(curve, key=lambda count: curve[count][1])
        sentence = "The cost always falls as K grows, so look for the bend."
        if k > 1:
            highest = "highest" if k == most else "highest so far"
            sentence += f" The silhouette is {highest} at K = {best}: {number(curve[best][1], 3)}."
        yield replace(scene, sentence=sentence, curve=dict(curve), readouts={})


@remembered(2 * MOST_CLUSTERS)
def _quality(space: Space, k: int, start: Start, seed: int) -> tuple[float, float]:
    """The best of a few starts, so that one unlucky run does not put a bump in the curve."""
    checkpoint()
    tries = 5 if space.points.values.size < 100_000 else 1
    runs = [fresh_run(space, k, start, seed + n) for n in range(tries)]
    best = min(runs, key=lambda clustering: clustering.run[-1].assigned_cost)
    return best.run[-1].assigned_cost, silhouette(space.points.values, best.final_labels().codes)


def _against_labels(scene: ClustersScene) -> ClustersScene:
    groups = groups_of(scene.dataset)
    if groups is None:
        raise InputError(
            "This table needs a label column with at most 100 values. Choose one in Data."
        )
    labels, width = scene.labels or scene.clustering.labels(0), len(groups.names)
    counts = np.bincount(labels.codes * width + groups.codes, minlength=len(scene.centres) * width)
    crossed = counts.reshape(-1, width)
    agreement = crossed.max(axis=1).sum() / crossed.sum()
    chance = crossed.sum(axis=0).max() / crossed.sum()
    sentence = (
        f"{agreement:.1%} of the rows have their cluster’s commonest label. With no clustering, it"
        f" would be {chance:.1%}."
    )
    return replace(scene, crossed=crossed, sentence=sentence)
