"""Clusters: K-means on points, one half step at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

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
    opening_of,
    space_of,
)
from pcaviz.model.memory import remembered
from pcaviz.model.motion import Motion
from pcaviz.model.scene import (
    clamped,
    groups_of,
)
from pcaviz.model.scenes.fit import FitScene, fit_scene
from pcaviz.model.sheet import Sheet, sheet_of
from pcaviz.model.state import State


@dataclass(frozen=True, eq=False, kw_only=True)
class ClustersScene(FitScene):
    space: Space
    sheet: Sheet
    clustering: Clustering
    step: int  # 0 is the start; odd steps assign and even ones move
    last_step: int | None  # None until the run is over
    centres: np.ndarray
    labels: Labels | None
    curve: dict[int, tuple[float, float]] = field(default_factory=dict)  # cost and silhouette, by K
    crossed: np.ndarray | None = None  # counts, by cluster and label

    @property
    def motion(self) -> Motion | None:
        if self.state.mode == "elbow" or self.last_step is None:
            return None
        pace = clamped(10_000 // self.last_step, 80, 900)
        return Motion("clusters.step", range(self.last_step + 1), pace)

    def with_centre(self, index: int | None, target: np.ndarray) -> State:
        """Start again from the centres on show, with one moved to a spot or a new one there."""
        centres = self.centres.copy()
        if index is None:  # off the sheet, a new centre takes after the nearest point
            twin = self.sheet.points.nearest(target, np.inf)
            centres = np.vstack([centres, self.space.points.values[twin]])[-MOST_CLUSTERS:]
            index = -1
        shift = target - self.sheet.shown(centres[index])
        centres[index] += np.linalg.pinv(self.sheet.basis) @ shift
        return self._starting_from(centres)

    def without_centre(self, index: int) -> State:
        return self._starting_from(np.delete(self.centres, index, axis=0))

    def with_point(self, target: np.ndarray) -> State:
        assert self.sheet.columns
        data = self.state.data
        row = self.space.to_rows((target - self.sheet.offset) @ self.sheet.basis)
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
    """Each sentence says if the space is one of scores, since its costs differ from the data's."""
    for scene in _stages(state):
        if scores := scene.space.scores:
            note = f"This is on the first {counted(scores, 'PCA score')}."
            scene = replace(scene, sentence=f"{scene.sentence} {note}")
        yield scene


def _stages(state: State) -> Iterator[ClustersScene]:
    if state.mode == "steps" and (opening := opening_of(state)):
        scene = _scene_of(state, opening)
        yield replace(scene, last_step=None, readouts=scene.readouts | {"Moves": "0 of …"})
    scene = _scene_of(state, clustering_of(state))
    if state.mode == "elbow":
        yield from _elbow(scene)
    else:
        yield _against_labels(scene) if state.mode == "labels" else scene


def _scene_of(state: State, clustering: Clustering) -> ClustersScene:
    fitted, settings = fit_scene(state), state.clusters
    dataset, space = fitted.dataset, space_of(state)
    step = last = 2 * len(clustering.run) - 1
    if settings.step is not None and settings.mode != "elbow":
        step = clamped(settings.step, 0, last)
    iteration = clustering.run[step // 2]
    just_moved = step > 0 and step % 2 == 0
    cost = clustering.run[step // 2 - 1].moved_cost if just_moved else iteration.assigned_cost
    sentence = _sentence(clustering, step, cost)
    if settings.mode == "centres" and step == last:
        centres = counted(len(iteration.centres), "centre")
        kind, members = ("picture", "images") if dataset.image else ("profile", "rows")
        sentence = (
            f"Each of the {centres} is a {kind}: the mean of its {members}."
            f" The cost is {number(cost)}."
        )
    readouts = {"Moves": f"{step // 2} of {last // 2}", "Cost": number(cost, 5) if step else "–"}
    return ClustersScene(
        **vars(replace(fitted, sentence=sentence, readouts=readouts)),
        space=space,
        sheet=sheet_of(space, dataset, state.data.standardize, settings.x, settings.y),
        clustering=clustering,
        step=step,
        last_step=last,
        centres=iteration.centres,
        labels=clustering.labels((step - 1) // 2) if step else None,
    )


def _sentence(clustering: Clustering, step: int, cost: float) -> str:
    iteration, k = clustering.run[step // 2], len(clustering.run[0].centres)
    if step == 0:
        return f"Start with {counted(k, 'centre')}. No point belongs to one yet."
    if step % 2 == 0:
        moved = (
            f"Move: each centre goes to the mean of its points. The cost falls to {number(cost)}."
        )
        reseeded = clustering.run[step // 2 - 1].reseeded
        return f"{moved} An empty cluster starts again at a far point." if reseeded else moved
    if not iteration.changed:
        return (
            f"Settled at step {step}, after {counted(len(clustering.run) - 1, 'move')}. The cost,"
            f" the mean squared distance to a centre, is {number(cost)}."
        )
    assigned = "Assign: each point joins its nearest centre."
    if step > 1:
        assigned += f" {counted(int(iteration.changed), 'point changes', 'points change')} cluster."
    return f"{assigned} The cost is {number(cost)}."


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
    labels = scene.labels or scene.clustering.labels(0)
    width = len(groups.names)
    counts = np.bincount(labels.codes * width + groups.codes, minlength=len(scene.centres) * width)
    crossed = counts.reshape(-1, width)
    agreement = crossed.max(axis=1).sum() / crossed.sum()
    chance = crossed.sum(axis=0).max() / crossed.sum()
    sentence = (
        f"{agreement:.1%} of the rows have their cluster’s commonest label. With no clustering, it"
        f" would be {chance:.1%}."
    )
    return replace(scene, crossed=crossed, sentence=sentence)
