"""Clusters: K-means on points, one half step at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.kmeans import MOST_CLUSTERS, SILHOUETTE_POINTS, silhouette
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.model.analysis.cluster_names import Clusters, named_clusters
from pcaviz.model.analysis.cluster_trust import Trust, growing_trust
from pcaviz.model.analysis.clustering import (
    Clustering,
    Space,
    clustering_of,
    first_iteration_of,
    iteration_limit_note,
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
from pcaviz.text.wording import ntr, number, pc, shortened, tr, written
from pcaviz.views.clusters.projection import Projection, projection_of
from pcaviz.views.clusters.settings import TOOLS

RIVALS = 6  # runs from random starts that are shown
MANY_RIVALS = 30  # and that are tried on small data
SMALL_DATA = 100_000  # with fewer values than this, the extra runs are quick enough
SINGLE_STARTS = 5  # tries for each K of the elbow on small data, unless the start is the best
SAME_COST = 1e-4  # relative; costs that are closer may read alike in their five digits
FEW_FEATURES, FEW_CENTRES = 4, 8  # up to these, the centres' coordinates are printed
NUMBER = re.compile(r"[-−+]?(?:\d{1,30}\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?")


@dataclass(frozen=True, eq=False)
class Quality:
    """How good the run for one K is."""

    start: np.ndarray  # the centres that it started from
    cost: float
    silhouette: float
    settled: bool  # or else it was stopped at the limit on moves


@dataclass(frozen=True, eq=False, kw_only=True)
class ClustersResult(FitResult):
    """A run of K-means, seen at one of its steps. Every tab's result builds on this."""

    space: Space
    projection: Projection
    clustering: Clustering
    step: int  # 0 is the start; odd steps assign and even ones move
    last_step: int | None  # None until the whole run has been worked out
    centres: np.ndarray  # at this step
    labels: Labels | None  # each row's cluster at this step, or None at step 0
    named: Clusters  # each row's cluster at the end of the run, with the user's names
    trust: Trust | None = None  # once the rows have been resampled, in the tabs that do that

    @property
    def clusters_drawn(self) -> Clusters:
        return self.named

    @property
    def firm(self) -> np.ndarray | None:
        """Return a mask of the rows that seldom change cluster, or None if no others are to fade.

        A selection has its own fading, which takes the place of this.
        """
        if self.trust is None or self.selected is not None or self.trust.stability.firm.all():
            return None
        return self.trust.stability.firm

    @property
    def cost(self) -> float:
        """Return the mean squared distance to a centre, just after this step."""
        run = self.clustering.run
        just_moved = self.step > 0 and self.step % 2 == 0
        if just_moved:
            return run[self.step // 2 - 1].moved_cost
        return run[self.step // 2].assigned_cost

    @property
    def uses_seed(self) -> bool:
        """Tell whether the random seed is worth a control in the panel."""
        return self.state.clusters.start != "best"

    @property
    def picked_setting(self) -> str | None:
        """Return the path of a setting that a click or a drag in this tab's panes picks."""
        return None

    def after_click(self, picked: int) -> State | None:
        """Return the state that a click on this item of the figure leads to, if there is one."""
        return None

    @property
    def usual_table(self) -> str:
        return "clusters"

    def clusters(self) -> Clusters:
        """Return each row's cluster at the step on show. Step 0 has none, which is an error."""
        if self.labels is None:
            raise InputError(tr("At step 0, no row is in a cluster yet. Go to a later step."))
        return replace(self.named, codes=self.labels.codes)

    def cluster_notes(self) -> list[str]:
        notes = super().cluster_notes()
        if self.step == self.last_step:
            return notes
        early = tr(
            "These are the clusters at step {step}, before the end of the run.", step=self.step
        )
        return [*notes, early]

    @property
    def axes(self) -> tuple[int, int]:
        return self.projection.axes

    @property
    def axis_names(self) -> list[str]:
        return self.projection.choices

    @property
    def tools(self) -> list[str]:
        """List what the mouse can do. A point can only be added where both axes are features."""
        movable = not self.state.data.preparation.by_row
        can_add = self.projection.columns is not None and movable
        return [tool for tool in TOOLS if tool != "add" or can_add]

    @property
    def tool(self) -> str:
        """Return what the mouse does: the chosen tool if it is available, or else "move"."""
        return self.state.clusters.tool if self.state.clusters.tool in self.tools else "move"

    def position_named(self, text: str, names: Sequence[str] | Mapping[str, str]) -> int:
        """Return the index of the axis that a command names.

        The components come first, but a bare number means a feature if there are any.
        """
        features = [] if self.dataset.image or self.space.scores else self.dataset.features
        components = list(map(pc, range(len(names) - len(features))))
        if not features or text.upper() in components:
            return positions_named(components, text)[0]
        return len(components) + positions_named(features, text)[0]

    @property
    def coordinates(self) -> list[str]:
        """Write each centre as "(x, y)" in the data's units, or none if there are too many."""
        few = len(self.dataset.features) <= FEW_FEATURES and len(self.centres) <= FEW_CENTRES
        rows = self.space.to_rows(self.centres) if few else ()
        return [f"({', '.join(map(_coordinate, row))})" for row in rows]

    def from_typed(self, text: str) -> State:
        """Return the state that starts from centres typed as "3, 3; 6, 2", or pasted as cells.

        Text with nothing in it goes back to the usual start.
        """
        cells = text.replace(",", ".") if "\t" in text else text  # between tabs, it is a decimal
        words, width = re.findall(r"[^\s,;()\[\]]+", cells), len(self.dataset.features)
        if not words:
            return self.state.reset("clusters.centres", "clusters.step")
        for word in words:
            if not NUMBER.fullmatch(word):
                raise InputError(tr("“{text}” is not a number.", text=shortened(word)))
        rows = [row for row in cells.split(";") if row.strip()]
        row_widths = {len(re.findall(r"[^\s,()\[\]]+", row)) for row in rows}
        if len(words) % width or (len(rows) > 1 and row_widths != {width}):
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
        """Restart from the centres on show, with one moved to a spot, or added if index is None."""
        centres = self.centres.copy()
        if index is None:  # off the plane on show, a new centre takes after the nearest point
            nearest = self.projection.points.nearest(target, np.inf)
            centres = np.vstack([centres, self.space.points.values[nearest]])[-MOST_CLUSTERS:]
            index = -1
        shift = target - self.projection.shown(centres[index])
        centres[index] += np.linalg.pinv(self.projection.basis) @ shift
        return self._starting_from(centres)

    def without_centre(self, index: int) -> State:
        """Restart from the centres on show, without this one."""
        return self._starting_from(np.delete(self.centres, index, axis=0))

    def with_point(self, target: np.ndarray) -> State:
        """Add a point at a spot of the plot, and restart from the centres on show."""
        assert self.projection.columns
        data = self.state.data
        row = self.space.to_rows((target - self.projection.offset) @ self.projection.basis)
        row = self.dataset.in_own_units(row, slice(None))
        cells = {self.dataset.columns[c]: row[c] for c in self.projection.columns}
        edits = data.subset.edits.add(len(data.table), cells)
        return self._starting_from(self.centres).set("data.subset.edits", edits)

    def without_point(self, index: int) -> State:
        """Delete a point, and restart from the centres on show."""
        edits = self.state.data.subset.edits.delete(int(self.dataset.rows[index]))
        return self._starting_from(self.centres).set("data.subset.edits", edits)

    def _starting_from(self, centres: np.ndarray) -> State:
        """Return the state whose run starts from these centres, at its first assignment."""
        placed = tuple(map(tuple, self.space.to_rows(centres).tolist()))
        return self.state.updated(
            {"clusters.k": len(centres), "clusters.centres": placed, "clusters.step": 1}
        )

    @property
    def clustered(self) -> bool:
        return self.labels is not None


@dataclass(frozen=True, eq=False, kw_only=True)
class SteppedResult(ClustersResult):
    """A run whose steps the main slider and Play go through."""

    @property
    def slider(self) -> Slider:
        last, finished = self.last_step or 1, self.last_step is not None
        return Slider.of("clusters.step", self.step, high=last, steps=True, finished=finished)

    @property
    def motion(self) -> Motion | None:
        if self.last_step is None:
            return None
        pace = clamped(10_000 // self.last_step, 80, 900)
        return Motion("clusters.step", range(self.last_step + 1), pace)


@dataclass(frozen=True, eq=False, kw_only=True)
class StepsResult(SteppedResult):
    """The result of the Steps tab, whose sentence keeps its lines so the plot does not jump."""

    @property
    def least_lines(self) -> int:
        return 3 if self.state.data.bootstrap else 2


@dataclass(frozen=True, eq=False, kw_only=True)
class LabelsResult(SteppedResult):
    """A run whose clusters are counted against the table's labels."""

    crossed: np.ndarray  # counts of rows, by cluster and then by label
    classes: Labels  # those labels; a row that has none has the code -1


@dataclass(frozen=True, eq=False, kw_only=True)
class StartsResult(ClustersResult):
    """Several runs from random starts, to compare with the best of many."""

    rivals: tuple[Clustering, ...]  # those runs, whose seeds count up from the setting's
    best: Clustering
    on_show: tuple[int, ...]  # indices of the rivals that are drawn, by rising cost
    stuck: tuple[int, ...]  # indices of the rivals that end above the best cost

    @property
    def uses_seed(self) -> bool:
        return True

    def after_click(self, picked: int) -> State:
        """Return the state that opens the picked rival in the Steps tab, at its start."""
        seed = self.state.clusters.seed + picked
        changes = {"mode": "steps", "start": "random", "seed": seed, "centres": (), "step": 0}
        return self.state.updated({f"clusters.{name}": value for name, value in changes.items()})


@dataclass(frozen=True, eq=False, kw_only=True)
class ElbowResult(ClustersResult):
    """The quality of K-means for each K from 1 up, as far as it has been worked out."""

    curve: dict[int, Quality]  # by K
    largest_k: int  # where the finished curve ends
    tries: int  # each K has the best of this many runs

    @property
    def picked_setting(self) -> str:
        return "clusters.k"


def steps_results(state: State) -> Iterator[StepsResult]:
    """Yield the run at the chosen step. If that is slow, first yield just its first assignment.

    Only the clusters at the last step are resampled.
    """
    fitted, space = _fit_and_space(state)
    if opening := first_iteration_of(state, space):
        rough = _at_step(fitted, space, opening, state.clusters.step)
        yield StepsResult(**vars(replace(rough, last_step=None)))
    result = StepsResult(**vars(_whole_run(fitted, space, state.clusters.step)))
    if result.step != result.last_step:
        yield result
        return
    for trust in growing_trust(state, result.dataset, result.pca):
        yield replace(result, trust=trust)


def starts_results(state: State) -> Iterator[StartsResult]:
    """Run K-means from several random starts, and choose a spread of the runs to draw."""
    result = clusters_result(state)
    space, k, seed = result.space, len(result.centres), state.clusters.seed
    count = MANY_RIVALS if space.points.values.size < SMALL_DATA else RIVALS
    rivals = tuple(run_of(space, k, "random", seed + n) for n in range(count))
    best = run_of(space, k, "best", seed, state.clusters.thorough)
    costs = np.array([rival.cost for rival in rivals])
    stuck = np.flatnonzero(costs > best.cost * (1 + SAME_COST))
    rounded = np.round(costs / (costs.max() or 1), 9)  # rounding errors must not order equal costs
    by_cost = np.argsort(rounded, kind="stable")
    on_show = by_cost[np.linspace(0, count - 1, RIVALS).round().astype(int)]
    yield StartsResult(
        **vars(result),
        rivals=rivals,
        best=best,
        on_show=tuple(on_show.tolist()),
        stuck=tuple(stuck.tolist()),
    )


def elbow_results(state: State) -> Iterator[ElbowResult]:
    """Yield the curve of cost and silhouette against K, with one more K each time."""
    result, settings = clusters_result(state), state.clusters
    largest_k = min(max(10, len(result.centres) + 3), MOST_CLUSTERS, len(result.dataset))
    if len(result.dataset) > SILHOUETTE_POINTS:
        note = tr(
            "Silhouettes are of a sample of {silhouette_points} rows.",
            silhouette_points=SILHOUETTE_POINTS,
        )
        result = _with_note(result, note)
    tries = 1
    if settings.start != "best" and result.space.points.values.size < SMALL_DATA:
        tries = SINGLE_STARTS  # or one unlucky start would put a bump in the curve
    curve: dict[int, Quality] = {}
    for k in range(1, largest_k + 1):
        curve[k] = _quality(
            result.space, k, settings.start, settings.seed, tries, settings.thorough
        )
        yield ElbowResult(**vars(result), curve=dict(curve), largest_k=largest_k, tries=tries)


def labels_results(state: State) -> Iterator[LabelsResult]:
    """Count the rows that have each cluster and each label. Step 0 counts as the first step."""
    result = clusters_result(state, state.clusters.step)
    groups, classes = result.dataset.labels, None
    if groups is not None and len(groups.names) <= MOST_GROUPS:
        classes = groups.without(UNKNOWN)
    if classes is None or not classes.names:
        raise InputError(
            tr("This table needs a label column with at most 100 values. Choose one in Data.")
        )
    clusters = result.labels or result.clustering.labels(0)
    known, width = classes.codes >= 0, len(classes.names)
    cells = clusters.codes[known] * width + classes.codes[known]
    crossed = np.bincount(cells, minlength=len(result.centres) * width).reshape(-1, width)
    yield LabelsResult(**vars(result), crossed=crossed, classes=classes)


def centres_results(state: State) -> Iterator[SteppedResult]:
    yield SteppedResult(**vars(clusters_result(state, state.clusters.step)))


def clusters_result(state: State, step: int | None = None) -> ClustersResult:
    """Run K-means, and return the run as it is at this step, or else at its end."""
    fitted, space = _fit_and_space(state)
    return _whole_run(fitted, space, step)


def _fit_and_space(state: State) -> tuple[FitResult, Space]:
    """Return the PCA that gives the plot its axes, and the space that K-means runs in."""
    fitted = fit_result(state, needed=2 + max(state.clusters.x, state.clusters.y))
    return fitted, space_of(state, fitted.dataset, fitted.pca)


def _whole_run(fitted: FitResult, space: Space, step: int | None) -> ClustersResult:
    """Run K-means to its end and return it at this step, with a note if it did not settle."""
    clustering = clustering_of(fitted.state, space)
    result = _at_step(fitted, space, clustering, step)
    return result if clustering.run[-1].settled else _with_note(result, iteration_limit_note())


def _at_step(
    fitted: FitResult, space: Space, clustering: Clustering, step: int | None
) -> ClustersResult:
    """Return the result that shows a run at this step, or at its last if the step is None."""
    settings, preparation = fitted.state.clusters, fitted.state.data.preparation
    last_step = 2 * len(clustering.run) - 1
    step = last_step if step is None else clamped(step, 0, last_step)
    return ClustersResult(
        **vars(fitted),
        space=space,
        projection=projection_of(space, fitted.dataset, preparation, settings.x, settings.y),
        clustering=clustering,
        step=step,
        last_step=last_step,
        centres=clustering.centres(step // 2),
        labels=clustering.labels((step - 1) // 2) if step else None,
        named=named_clusters(fitted.state, fitted.dataset, clustering.final_labels()),
    )


def _with_note(result: ClustersResult, note: str) -> ClustersResult:
    """Add a note to the result's status, unless it is there already."""
    notes = tuple(dict.fromkeys((*result.status.notes, note)))
    return replace(result, status=replace(result.status, notes=notes))


def _coordinate(value: float) -> str:
    """Write a coordinate of a centre, with three decimals unless it is below 1 or huge."""
    return written(value, ".3f") if 1 <= abs(value) < 1e12 else number(value)


@cached_with_owner(2 * MOST_CLUSTERS)
def _quality(space: Space, k: int, start: str, seed: int, tries: int, thorough: bool) -> Quality:
    """Run K-means from `tries` seeds, and measure the run that ends at the least cost."""
    checkpoint()
    runs = [run_of(space, k, start, seed + n, thorough).run for n in range(tries)]
    run = min(runs, key=lambda run: run[-1].assigned_cost)
    width = silhouette(space.points.values, space.points.nearest(run[-1].centres))
    return Quality(run[0].centres, run[-1].assigned_cost, width, run[-1].settled)
