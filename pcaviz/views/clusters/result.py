"""Clusters: K-means on points, one half step at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pcaviz.core.kmeans import MOST_CLUSTERS, SILHOUETTE_POINTS, silhouette
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.transforms import TRANSFORMS
from pcaviz.model.analysis.clustering import (
    Clustering,
    Space,
    capped,
    clustering_of,
    opening_of,
    run_of,
    space_of,
)
from pcaviz.model.analysis.colouring import MOST_GROUPS
from pcaviz.model.data.setup import positions_named
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.results.motion import Motion
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.support.settings import clamped
from pcaviz.text.wording import (
    listed,
    ntr,
    number,
    pc,
    percent,
    plural,
    shortened,
    tr,
    written,
)
from pcaviz.views.clusters.projection import Projection, projection_of
from pcaviz.views.clusters.settings import TOOLS

CENTRES = {  # by whether the rows are images
    True: plural(
        "The {n} centre is a picture: the mean of its images.",
        "Each of the {n} centres is a picture: the mean of its images.",
    ),
    False: plural(
        "The {n} centre is a profile: the mean of its rows.",
        "Each of the {n} centres is a profile: the mean of its rows.",
    ),
}
WHOLE_RUNS = ("starts", "elbow")  # these tabs have no steps
RIVALS, MANY_RIVALS = 6, 30  # that are shown, and that small data can afford to try
NUMBER = re.compile(r"[-−+]?(?:\d{1,30}\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?")
SAME_COST = 1e-4  # costs that are closer may read alike in their five digits
FEW_FEATURES, FEW_CENTRES = 4, 8  # up to these, the centres' coordinates are printed
SINGLE_STARTS, SINGLE_STARTS_BELOW = 5, 100_000  # values


@dataclass(frozen=True, eq=False)
class Quality:
    """Of the run for one K."""

    start: np.ndarray
    cost: float
    silhouette: float
    settled: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class ClustersResult(FitResult):
    space: Space
    projection: Projection
    clustering: Clustering
    step: int  # 0 is the start; odd steps assign and even ones move
    last_step: int | None  # None until the run is over
    centres: np.ndarray
    labels: Labels | None
    curve: dict[int, Quality] = field(default_factory=dict)
    rivals: tuple[Clustering, ...] = ()  # from random starts, whose seeds count up
    on_show: tuple[int, ...] = ()  # places among those
    stuck: tuple[int, ...] = ()  # and of those that end above the best cost
    crossed: np.ndarray | None = None  # counts, by cluster and label
    classes: Labels | None = None  # those labels; a row that has none has the code -1

    @property
    def slider(self) -> Slider | None:
        if self.state.mode in WHOLE_RUNS:
            return None
        last, finished = self.last_step or 1, self.last_step is not None
        return Slider.of("clusters.step", self.step, high=last, steps=True, finished=finished)

    @property
    def usual_table(self) -> str:
        return "clusters"

    def clusters(self) -> Labels:
        if self.labels is None:
            raise InputError(tr("At step 0, no row is in a cluster yet. Go to a later step."))
        return self.labels

    def cluster_notes(self) -> list[str]:
        early = tr(
            "These are the clusters at step {step}, before the end of the run.", step=self.step
        )
        return super().cluster_notes() + [early] * (self.step != self.last_step)

    @property
    def motion(self) -> Motion | None:
        if self.state.mode in WHOLE_RUNS or self.last_step is None:
            return None
        pace = clamped(10_000 // self.last_step, 80, 900)
        return Motion("clusters.step", range(self.last_step + 1), pace)

    @property
    def least_lines(self) -> int:
        return 1 + (self.state.mode == "steps")

    @property
    def axes(self) -> tuple[int, int]:
        return self.projection.axes

    @property
    def axis_names(self) -> list[str]:
        return self.projection.choices

    @property
    def tools(self) -> list[str]:
        """A point can only be added where both axes are features."""
        movable = not TRANSFORMS[self.state.data.preparation.transform].by_row
        return [tool for tool in TOOLS if tool != "add" or (self.projection.columns and movable)]

    @property
    def tool(self) -> str:
        return self.state.clusters.tool if self.state.clusters.tool in self.tools else "move"

    def position_named(self, text: str, names: Sequence[str] | Mapping[str, str]) -> int:
        """The components come first, but a bare number means a feature if there are any."""
        features = [] if self.dataset.image or self.space.scores else self.dataset.features
        components = list(map(pc, range(len(names) - len(features))))
        if not features or text.upper() in components:
            return positions_named(components, text)[0]
        return len(components) + positions_named(features, text)[0]

    @property
    def coordinates(self) -> list[str]:
        """Of the centres, in the data's units, where there are few enough to print."""
        few = len(self.dataset.features) <= FEW_FEATURES and len(self.centres) <= FEW_CENTRES
        rows = self.space.to_rows(self.centres) if few else ()
        return [f"({', '.join(map(_coordinate, row))})" for row in rows]

    def from_rival(self, number: int) -> State:
        seed = self.state.clusters.seed + number
        changes = {"mode": "steps", "start": "random", "seed": seed, "centres": (), "step": 0}
        return self.state.updated({f"clusters.{name}": own for name, own in changes.items()})

    def from_typed(self, text: str) -> State:
        """Start from centres that were typed as "3, 3; 6, 2", or pasted from a spreadsheet."""
        cells = text.replace(",", ".") if "\t" in text else text  # between tabs, it is a decimal
        words, width = re.findall(r"[^\s,;()\[\]]+", cells), len(self.dataset.features)
        if not words:
            return self.state.reset("clusters.centres", "clusters.step")
        if stray := next((word for word in words if not NUMBER.fullmatch(word)), None):
            raise InputError(tr("“{text}” is not a number.", text=shortened(stray)))
        rows = [len(re.findall(r"[^\s,()\[\]]+", row)) for row in cells.split(";") if row.strip()]
        if len(words) % width or (len(rows) > 1 and set(rows) != {width}):
            raise InputError(
                ntr("Each centre needs {n} value.", "Each centre needs {n} values.", width)
            )
        centres = np.array([float(word.replace("−", "-")) for word in words]).reshape(-1, width)
        if len(centres) > MOST_CLUSTERS:
            raise InputError(tr("There can be at most {most} centres.", most=MOST_CLUSTERS))
        placed = tuple(map(tuple, centres.tolist()))
        return self.state.updated(
            {"clusters.k": len(centres), "clusters.centres": placed, "clusters.step": 0}
        )

    def with_centre(self, index: int | None, target: np.ndarray) -> State:
        """Start again from the centres on show, with one moved to a spot or a new one there."""
        centres = self.centres.copy()
        if index is None:  # off the plane on show, a new centre takes after the nearest point
            twin = self.projection.points.nearest(target, np.inf)
            centres = np.vstack([centres, self.space.points.values[twin]])[-MOST_CLUSTERS:]
            index = -1
        shift = target - self.projection.shown(centres[index])
        centres[index] += np.linalg.pinv(self.projection.basis) @ shift
        return self._starting_from(centres)

    def without_centre(self, index: int) -> State:
        return self._starting_from(np.delete(self.centres, index, axis=0))

    def with_point(self, target: np.ndarray) -> State:
        assert self.projection.columns
        data = self.state.data
        row = self.space.to_rows((target - self.projection.offset) @ self.projection.basis)
        row = self.dataset.in_own_units(row, slice(None))
        cells = {self.dataset.columns[c]: row[c] for c in self.projection.columns}
        edits = data.subset.edits.add(len(data.table), cells)
        return self._starting_from(self.centres).set("data.subset.edits", edits)

    def without_point(self, index: int) -> State:
        edits = self.state.data.subset.edits.delete(int(self.dataset.rows[index]))
        return self._starting_from(self.centres).set("data.subset.edits", edits)

    def _starting_from(self, centres: np.ndarray) -> State:
        placed = tuple(map(tuple, self.space.to_rows(centres).tolist()))
        return self.state.updated(
            {"clusters.k": len(centres), "clusters.centres": placed, "clusters.step": 1}
        )


def results(state: State) -> Iterator[ClustersResult]:
    """Each sentence says if the space is one of scores, since its costs differ from the data's."""
    for result in _stages(state):
        if scores := result.space.scores:
            note = ntr(
                "This is on the first {n} PCA score.",
                "This is on the first {n} PCA scores.",
                scores,
            )
            result = replace(result, sentence=f"{result.sentence} {note}")
        yield result


def _stages(state: State) -> Iterator[ClustersResult]:
    fitted = fit_result(state, needed=2 + max(state.clusters.x, state.clusters.y))
    space = space_of(state, fitted.dataset, fitted.pca)
    if state.mode == "steps" and (opening := opening_of(state, space)):
        result = _result_of(fitted, space, opening)
        moves = tr("Moves"), tr("{some} of {all}", some=0, all="…")
        yield replace(result, last_step=None, readouts=result.readouts | {"moves": moves})
    result = _result_of(fitted, space, clustering_of(state, space))
    if not result.clustering.run[-1].settled:
        result = _with_note(result, capped())
    if state.mode == "elbow":
        yield from _elbow(result)
    elif state.mode == "starts":
        yield _with_rivals(result)
    else:
        yield _against_labels(result) if state.mode == "labels" else result


def _coordinate(value: float) -> str:
    return written(value, ".3f") if 1 <= abs(value) < 1e12 else number(value)


def _with_note(result: ClustersResult, note: str) -> ClustersResult:
    notes = tuple(dict.fromkeys((*result.status.notes, note)))
    return replace(result, status=replace(result.status, notes=notes))


def _result_of(fitted: FitResult, space: Space, clustering: Clustering) -> ClustersResult:
    state, dataset, settings = fitted.state, fitted.dataset, fitted.state.clusters
    step = last = 2 * len(clustering.run) - 1
    if settings.step is not None and settings.mode not in WHOLE_RUNS:
        step = clamped(settings.step, 0, last)
    iteration = clustering.run[step // 2]
    just_moved = step > 0 and step % 2 == 0
    cost = clustering.run[step // 2 - 1].moved_cost if just_moved else iteration.assigned_cost
    measure = {"cost": cost, "units": state.data.preparation.units}
    sentence = _sentence(clustering, step, measure)
    if step == 0 and settings.start == "best" and not settings.centres:
        sentence += " " + tr("Of many starts that were tried, this one ends best.")
    if settings.mode == "centres" and step == last:
        sentence = ntr(*CENTRES[bool(dataset.image)], len(iteration.centres))
        sentence += " " + tr("The cost is {cost} in {units}.", **measure)
    if step == last and len(clustering.run) > 1 and not iteration.settled:
        sentence += " " + capped()
    readouts = {
        "moves": (tr("Moves"), tr("{some} of {all}", some=step // 2, all=last // 2)),
        "cost": (tr("Cost"), number(cost, 5) if step else "–"),
    }
    return ClustersResult(
        **vars(replace(fitted, sentence=sentence, readouts=readouts)),
        space=space,
        projection=projection_of(space, dataset, state.data.preparation, settings.x, settings.y),
        clustering=clustering,
        step=step,
        last_step=last,
        centres=iteration.centres,
        labels=clustering.labels((step - 1) // 2) if step else None,
    )


def _sentence(clustering: Clustering, step: int, measure: dict[str, object]) -> str:
    run, iteration = clustering.run, clustering.run[step // 2]
    if step == 0:
        return ntr(
            "Start with {n} centre. No point belongs to it yet.",
            "Start with {n} centres. No point belongs to one yet.",
            len(iteration.centres),
        )
    if step % 2 == 0:
        moved = tr(
            "Move: each centre goes to the mean of its points. The cost falls to {cost} in"
            " {units}.",
            **measure,
        )
        reseeded = tr("An empty cluster starts again at a far point.")
        return f"{moved} {reseeded}" if run[step // 2 - 1].reseeded else moved
    if not iteration.changed:
        settled = ntr(
            "Settled at step {step}, after {n} move.",
            "Settled at step {step}, after {n} moves.",
            len(run) - 1,
            step=step,
        )
        cost = tr(
            "The cost, the mean squared distance to a centre, is {cost} in {units}.", **measure
        )
        return f"{settled} {cost}"
    said = [tr("Assign: each point joins its nearest centre.")]
    if step > 1:
        said.append(
            ntr("{n} point changes cluster.", "{n} points change cluster.", int(iteration.changed))
        )
    return " ".join([*said, tr("The cost is {cost} in {units}.", **measure)])


def _with_rivals(result: ClustersResult) -> ClustersResult:
    space, k, seed = result.space, len(result.centres), result.state.clusters.seed
    count = MANY_RIVALS if space.points.values.size < SINGLE_STARTS_BELOW else RIVALS
    rivals = tuple(run_of(space, k, "random", seed + n) for n in range(count))
    best, costs = run_of(space, k, "best", seed), np.array([rival.cost for rival in rivals])
    stuck = tuple(np.flatnonzero(costs > best.cost * (1 + SAME_COST)).tolist())
    sentence = ntr(
        "Of {all} random starts, {n} settles at a higher cost than the best of many, {cost} in"
        " {units}.",
        "Of {all} random starts, {n} settle at a higher cost than the best of many, {cost} in"
        " {units}.",
        len(stuck),
        all=count,
        cost=number(best.cost, 5),
        units=result.state.data.preparation.units,
    )
    readouts = {
        "cost": (tr("Best of many"), number(best.cost, 5)),
        "least": (tr("Least of these"), number(costs.min(), 5)),
        "greatest": (tr("Greatest"), number(costs.max(), 5)),
    }
    level = np.round(costs / (costs.max() or 1), 9)  # rounding must not order equal costs
    ranked = np.argsort(level, kind="stable")[np.linspace(0, count - 1, RIVALS).round().astype(int)]
    if count > RIVALS:
        sentence += " " + tr("Here are some, from the best to the worst.")
    return replace(
        result,
        rivals=rivals,
        stuck=stuck,
        on_show=tuple(ranked.tolist()),
        sentence=sentence,
        readouts=readouts,
    )


def _elbow(result: ClustersResult) -> Iterator[ClustersResult]:
    settings, curve = result.state.clusters, dict[int, Quality]()
    most = min(max(10, len(result.centres) + 3), MOST_CLUSTERS, len(result.dataset))
    if len(result.dataset) > SILHOUETTE_POINTS:
        result = _with_note(
            result,
            tr(
                "Silhouettes are of a sample of {silhouette_points} rows.",
                silhouette_points=SILHOUETTE_POINTS,
            ),
        )
    tries = 1
    if settings.start != "best" and result.space.points.values.size < SINGLE_STARTS_BELOW:
        tries = SINGLE_STARTS  # or one unlucky start would put a bump in the curve
    for k in range(1, most + 1):
        curve[k] = _quality(result.space, k, settings.start, settings.seed, tries)
        best = max(curve, key=lambda count: curve[count].silhouette)
        said = [tr("The cost always falls as K grows, so look for the bend.")]
        peak = {"k": best, "width": number(curve[best].silhouette, 3)}
        if k == most > 1:
            said.append(tr("The silhouette is highest at K = {k}: {width}.", **peak))
        elif k > 1:
            said.append(tr("The silhouette is highest so far at K = {k}: {width}.", **peak))
        if tries > 1:
            said.append(tr("Each K has the best of {tries} starts.", tries=tries))
        if stopped := listed([count for count, quality in curve.items() if not quality.settled]):
            said.append(tr("At K = {k}, the run was stopped before it had settled.", k=stopped))
        here, sentence = curve.get(len(result.centres)), " ".join(said)
        readouts = {
            "cost": (tr("Cost"), number(here.cost, 5) if here else "…"),
            "silhouette": (tr("Silhouette"), number(here.silhouette, 3) if here else "…"),
        }
        yield replace(result, sentence=sentence, curve=dict(curve), readouts=readouts)


@cached_with_owner(2 * MOST_CLUSTERS)
def _quality(space: Space, k: int, start: str, seed: int, tries: int) -> Quality:
    checkpoint()
    runs = [run_of(space, k, start, seed + n).run for n in range(tries)]
    run = min(runs, key=lambda run: run[-1].assigned_cost)
    widths = silhouette(space.points.values, space.points.nearest(run[-1].centres))
    return Quality(run[0].centres, run[-1].assigned_cost, widths, run[-1].settled)


def _against_labels(result: ClustersResult) -> ClustersResult:
    groups = result.dataset.labels
    if (
        groups is None
        or len(groups.names) > MOST_GROUPS
        or not (classes := groups.without(UNKNOWN)).names
    ):
        raise InputError(
            tr("This table needs a label column with at most 100 values. Choose one in Data.")
        )
    labels, known = result.labels or result.clustering.labels(0), classes.codes >= 0
    width = len(classes.names)
    cells = labels.codes[known] * width + classes.codes[known]
    crossed = np.bincount(cells, minlength=len(result.centres) * width).reshape(-1, width)
    agreement = crossed.max(axis=1).sum() / max(crossed.sum(), 1)
    chance = crossed.sum(axis=0).max() / max(crossed.sum(), 1)
    sentence = tr(
        "{agreement} of the rows have their cluster’s commonest label. With no clustering, it"
        " would be {chance}.",
        agreement=percent(agreement),
        chance=percent(chance),
    )
    if blank := int((~known).sum()):
        sentence += " " + ntr(
            "This leaves out {n} row with no label.",
            "This leaves out {n} rows with no label.",
            blank,
        )
    return replace(result, crossed=crossed, classes=classes, sentence=sentence)
