"""Who is in each cluster: how many rows, what sets them apart, and which are the most typical."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.model.analysis.cluster_trust import growing_trust
from pcaviz.model.analysis.clustering import Clustering, Space
from pcaviz.model.analysis.colouring import Colouring
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.analysis.profiles import Profiles, profiles_of
from pcaviz.model.data.all_rows import AllRows
from pcaviz.model.data.rows import QUICK_ROWS
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import phrase
from pcaviz.views.clusters.projection import Projection
from pcaviz.views.clusters.result import ClustersResult, clusters_result

MOST_TYPICAL = 5
LEAST_GAP = 0.5  # between a cluster's mean and the other rows', in standard deviations
BY_CHANCE = 0.05  # the most often that rows drawn at random may seem to have a distinctive feature


@dataclass(frozen=True, eq=False)
class Portrait:
    """One cluster that has rows."""

    code: int
    size: int
    mean: np.ndarray  # of every feature, as it is fitted
    v_tests: np.ndarray
    distinctive: np.ndarray  # the places of the features that set it apart, the strongest first
    typical: list[int]  # the places of the rows nearest its centre, the nearest first


@dataclass(frozen=True, eq=False, kw_only=True)
class SummaryResult(ClustersResult, ScatterResult):
    """The end of a run, as a map of the rows and a portrait of each cluster."""

    ROW_PANE = "map"

    portraits: list[Portrait]
    dividing: list[int]  # the places of a few features in which the clusters differ most

    @property
    def least_lines(self) -> int:
        return 3 if self.state.data.bootstrap else 2

    @property
    def selected_cluster(self) -> int | None:
        """Return the cluster whose rows are just those that are selected, if there is one."""
        if self.selected is None or not self.selected.any():
            return None
        code = int(self.named.codes[self.selected.argmax()])
        return code if np.array_equal(self.selected, self.named.codes == code) else None

    def selecting_cluster(self, code: int | None) -> State:
        """Return the state with just this cluster's rows selected, or (None) no rows."""
        return self.state.set("data.selection", None if code is None else self.named.members(code))


def summary_results(state: State) -> Iterator[SummaryResult]:
    """Yield the end of the run, with a portrait of each cluster."""
    result = clusters_result(state)
    profiles = profiles_of(result.dataset, result.pca, result.clustering.final_labels())
    portraits = _portraits(result.clustering, profiles)
    points = result.projection.points
    if len(result.all_rows.parts) > 1:
        points = _all_points(result.projection, result.space, result.all_rows)
    summary = SummaryResult(
        **vars(result),
        points=points,
        colouring=Colouring(phrase("cluster"), result.named),
        portraits=portraits,
        dividing=_dividing(profiles, portraits),
    )
    for trust in growing_trust(state, result.dataset, result.pca):
        yield replace(summary, trust=trust)


def distinctive_features(v_tests: np.ndarray, size: int, count: int) -> np.ndarray:
    """Return the features that set `size` of `count` rows apart, by falling magnitude of v-test.

    Such a feature has a wide gap from the other rows, since with many rows even a slight one has
    a large v-test. Its v-test is also beyond what chance would give among so many features,
    by Benjamini and Hochberg's rule.
    """
    if size == count:
        return np.zeros(0, np.intp)
    for_gap = LEAST_GAP * np.sqrt(size * (count - size) * (count - 1)) / count
    strengths = np.abs(v_tests).astype(np.float32)  # rounding errors must not order equal ones
    places = np.flatnonzero(strengths >= for_gap)
    places = places[np.argsort(-strengths[places], kind="stable")]
    tails = np.array([math.erfc(v / math.sqrt(2)) for v in strengths[places].tolist()])
    ranks = np.arange(1, len(places) + 1)
    return places[: ranks[tails <= BY_CHANCE * ranks / len(v_tests)].max(initial=0)]


@cached_with_owner(1)
def _portraits(clustering: Clustering, profiles: Profiles) -> list[Portrait]:
    """Describe each cluster that has rows."""
    codes = clustering.final_labels().codes
    if max(len(codes), profiles.v_tests.size) > QUICK_ROWS:
        checkpoint()
    distances = clustering.points.distances(codes, clustering.centres(-1))
    portraits = []
    for place, code in enumerate(profiles.codes):
        rows, v_tests = np.flatnonzero(codes == code), profiles.v_tests[place]
        # They are rounded, so that of rows that are equally near, the first comes first.
        nearness = (distances[rows] / (distances[rows].max() or 1)).round(12)
        typical = rows[np.argsort(nearness, kind="stable")[:MOST_TYPICAL]].tolist()
        distinctive = distinctive_features(v_tests, len(rows), len(codes))
        portraits.append(
            Portrait(code, len(rows), profiles.means[place], v_tests, distinctive, typical)
        )
    return portraits


def _dividing(profiles: Profiles, portraits: list[Portrait]) -> list[int]:
    """Return up to three features that have the greatest share of their variance between clusters.

    The list stops at one that sets no cluster apart, or is far behind the first.
    """
    between = (profiles.sizes.sum() - profiles.sizes) @ profiles.v_tests**2
    found = []
    for place in np.argsort(-between.astype(np.float32), kind="stable")[:3].tolist():
        sets_apart = any(place in portrait.distinctive for portrait in portraits)
        if not sets_apart or between[place] < between.max() / 2:
            break
        found.append(place)
    return found


@cached_with_owner(1)
def _all_points(projection: Projection, space: Space, rows: AllRows) -> Coordinates:
    """Return the points of all the rows, including those that were left out or are new."""
    return Coordinates.of(rows.stacked(lambda part: projection.shown(space.of_rows(part.values))))
