"""Clusters: K-means on points, one half step at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.kmeans import SILHOUETTE_POINTS, Start, silhouette
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import counted, listed, number
from pcaviz.model.clustering import (
    CAPPED,
    MOST_CLUSTERS,
    Clustering,
    Space,
    clustering_of,
    opening_of,
    run_of,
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

SINGLE_STARTS, SINGLE_STARTS_BELOW = 5, 100_000  # values


@dataclass(frozen=True, eq=False)
class Quality:
    """Of the run for one K."""

    start: np.ndarray
    cost: float
    silhouette: float
    settled: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class ClustersScene(FitScene):
    space: Space
    sheet: Sheet
    clustering: Clustering
    step: int  # 0 is the start; odd steps assign and even ones move
    last_step: int | None  # None until the run is over
    centres: np.ndarray
    labels: Labels | None
    curve: dict[int, Quality] = field(default_factory=dict)
    crossed: np.ndarray | None = None  # counts, by cluster and label
    classes: Labels | None = None  # those labels; a row that has none has the code -1

    def clusters(self) -> Labels:
        if self.labels is None:
            raise InputError("At step 0, no row is in a cluster yet. Go to a later step.")
        return self.labels

    def cluster_notes(self) -> list[str]:
        early = f"These are the clusters at step {self.step}, before the end of the run."
        return super().cluster_notes() + [early] * (self.step != self.last_step)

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
    fitted = fit_scene(state)
    space = space_of(state, fitted.dataset, fitted.pca)
    if state.mode == "steps" and (opening := opening_of(state, space)):
        scene = _scene_of(fitted, space, opening)
        yield replace(scene, last_step=None, readouts=scene.readouts | {"Moves": "0 of …"})
    scene = _scene_of(fitted, space, clustering_of(state, space))
    if not scene.clustering.run[-1].settled:
        scene = _with_note(scene, CAPPED)
    if state.mode == "elbow":
        yield from _elbow(scene)
    else:
        yield _against_labels(scene) if state.mode == "labels" else scene


def _with_note(scene: ClustersScene, note: str) -> ClustersScene:
    notes = tuple(dict.fromkeys((*scene.status.notes, note)))
    return replace(scene, status=replace(scene.status, notes=notes))


def _scene_of(fitted: FitScene, space: Space, clustering: Clustering) -> ClustersScene:
    state, dataset, settings = fitted.state, fitted.dataset, fitted.state.clusters
    step = last = 2 * len(clustering.run) - 1
    if settings.step is not None and settings.mode != "elbow":
        step = clamped(settings.step, 0, last)
    iteration = clustering.run[step // 2]
    just_moved = step > 0 and step % 2 == 0
    cost = clustering.run[step // 2 - 1].moved_cost if just_moved else iteration.assigned_cost
    measured = f"{number(cost)} in {state.data.units}"
    sentence = _sentence(clustering, step, measured)
    if step == 0 and settings.start == "best" and not settings.placed:
        sentence += " Of many starts that were tried, this one ends best."
    if settings.mode == "centres" and step == last:
        centres = counted(len(iteration.centres), "centre")
        kind, members = ("picture", "images") if dataset.image else ("profile", "rows")
        sentence = (
            f"Each of the {centres} is a {kind}: the mean of its {members}. The cost is {measured}."
        )
    if step == last and len(clustering.run) > 1 and not iteration.settled:
        sentence += f" {CAPPED}"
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


def _sentence(clustering: Clustering, step: int, cost: str) -> str:
    iteration, k = clustering.run[step // 2], len(clustering.run[0].centres)
    if step == 0:
        return f"Start with {counted(k, 'centre')}. No point belongs to one yet."
    if step % 2 == 0:
        moved = f"Move: each centre goes to the mean of its points. The cost falls to {cost}."
        reseeded = clustering.run[step // 2 - 1].reseeded
        return f"{moved} An empty cluster starts again at a far point." if reseeded else moved
    if not iteration.changed:
        return (
            f"Settled at step {step}, after {counted(len(clustering.run) - 1, 'move')}. The cost,"
            f" the mean squared distance to a centre, is {cost}."
        )
    assigned = "Assign: each point joins its nearest centre."
    if step > 1:
        assigned += f" {counted(int(iteration.changed), 'point changes', 'points change')} cluster."
    return f"{assigned} The cost is {cost}."


def _elbow(scene: ClustersScene) -> Iterator[ClustersScene]:
    settings, curve = scene.state.clusters, dict[int, Quality]()
    most = min(max(10, len(scene.centres) + 3), MOST_CLUSTERS, len(scene.dataset))
    if len(scene.dataset) > SILHOUETTE_POINTS:
        scene = _with_note(scene, f"Silhouettes are of a sample of {SILHOUETTE_POINTS:,} rows.")
    tries = 1
    if settings.start != "best" and scene.space.points.values.size < SINGLE_STARTS_BELOW:
        tries = SINGLE_STARTS  # or one unlucky start would put a bump in the curve
    for k in range(1, most + 1):
        curve[k] = _quality(scene.space, k, settings.start, abs(settings.seed), tries)
        best = max(curve, key=lambda count: curve[count].silhouette)
        sentence = "The cost always falls as K grows, so look for the bend."
        if k > 1:
            highest = "highest" if k == most else "highest so far"
            peak = number(curve[best].silhouette, 3)
            sentence += f" The silhouette is {highest} at K = {best}: {peak}."
        if tries > 1:
            sentence += f" Each K has the best of {tries} starts."
        if capped := [count for count, quality in curve.items() if not quality.settled]:
            sentence += f" At K = {listed(capped)}, the run was stopped before it had settled."
        here = curve.get(len(scene.centres))
        readouts = {
            "Cost": number(here.cost, 5) if here else "…",
            "Silhouette": number(here.silhouette, 3) if here else "…",
        }
        yield replace(scene, sentence=sentence, curve=dict(curve), readouts=readouts)


@remembered(2 * MOST_CLUSTERS)
def _quality(
    space: Space, k: int, start: Start | Literal["best"], seed: int, tries: int
) -> Quality:
    checkpoint()
    runs = [run_of(space, k, start, seed + n).run for n in range(tries)]
    run = min(runs, key=lambda run: run[-1].assigned_cost)
    widths = silhouette(space.points.values, space.points.nearest(run[-1].centres))
    return Quality(run[0].centres, run[-1].assigned_cost, widths, run[-1].settled)


def _against_labels(scene: ClustersScene) -> ClustersScene:
    groups = groups_of(scene.dataset)
    if groups is None or not (classes := groups.without(UNKNOWN)).names:
        raise InputError(
            "This table needs a label column with at most 100 values. Choose one in Data."
        )
    labels, known = scene.labels or scene.clustering.labels(0), classes.codes >= 0
    width = len(classes.names)
    cells = labels.codes[known] * width + classes.codes[known]
    crossed = np.bincount(cells, minlength=len(scene.centres) * width).reshape(-1, width)
    agreement = crossed.max(axis=1).sum() / max(crossed.sum(), 1)
    chance = crossed.sum(axis=0).max() / max(crossed.sum(), 1)
    sentence = (
        f"{agreement:.1%} of the rows have their cluster’s commonest label. With no clustering, it"
        f" would be {chance:.1%}."
    )
    if blank := int((~known).sum()):
        sentence += f" This leaves out {counted(blank, 'row')} with no label."
    return replace(scene, crossed=crossed, classes=classes, sentence=sentence)
