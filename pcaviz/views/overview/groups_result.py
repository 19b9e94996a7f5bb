"""The Groups tab of Overview: each group's profile, and the rows of a group that is opened."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.correlations import chance_correlation
from pcaviz.core.labels import Labels
from pcaviz.core.pca import PCA
from pcaviz.core.profiles import moments_of_rows, strongest
from pcaviz.model.analysis.cluster_names import Clusters
from pcaviz.model.analysis.grouping import RowGroups, grouping_choices, grouping_of
from pcaviz.model.analysis.profiles import Profiles, overall_variances, profiles_of
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.figure_edits import Words
from pcaviz.model.data.kinds import FeatureAxis, axis_of
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import in_english
from pcaviz.views.overview.search import MOST_FEATURES, features_found

MOST_MEMBERS, MOST_PICTURES = 160, 40  # of an opened group's rows that are drawn
QUICK_VALUES = 200_000


@dataclass(frozen=True, eq=False)
class Summary:
    """What is drawn and said of the profiles. A group's number is its row in those."""

    own_means: np.ndarray  # of each group, before any transform
    own_overall: np.ndarray
    spreads: np.ndarray  # each feature's standard deviation over all the rows, or inf if it is 0
    telling: list[int]  # features, by turns from each group's largest v-tests
    leader: int  # the group that has the largest v-test
    chance: float  # a v-test that groups drawn at random would seldom pass
    largest_gap: float  # between a group's mean and the overall mean, in standard deviations


@dataclass(frozen=True, eq=False, kw_only=True)
class GroupsResult(FitResult):
    SHOWS_SIGNS = False

    grouping: RowGroups
    profiles: Profiles
    summary: Summary
    found: list[int]  # the features that the search names
    opened: int | None = None  # the group whose rows are on show
    members: np.ndarray | None = None  # those of its rows that are drawn, the most typical first

    @property
    def clustered(self) -> bool:
        return self.grouping.is_clusters or super().clustered

    @property
    def usual_table(self) -> str:
        return "profile-table"

    @property
    def least_lines(self) -> int:
        return 2

    @property
    def choices(self) -> dict[str, str]:
        """Return the entries of Group by."""
        return grouping_choices(self.state.data)

    @property
    def curve_axis(self) -> FeatureAxis | None:
        """Return the axis that the features lie along, if the rows are curves such as spectra."""
        along = axis_of(self.dataset)
        return along if along and along.smooth else None

    @property
    def keys(self) -> list[str]:
        """Return the name by which the settings know each group."""
        return [in_english(self.grouping.labels.shown_name(code)) for code in self.profiles.codes]

    @property
    def order(self) -> list[int]:
        """Return the groups in the order of the legend, which the user may have changed."""
        edits = self.state.figure_edits
        places = [edits.group(self.grouping.title, key).place for key in self.keys]
        return sorted(range(len(places)), key=lambda n: (places[n] is None, places[n] or 0))

    @property
    def ranked(self) -> list[int]:
        """Return the features to show: any that were searched for, and then the most telling."""
        telling = self.summary.telling
        if self.opened is not None:
            telling = strongest(self.profiles.v_tests[self.opened], MOST_FEATURES)
        return list(dict.fromkeys([*self.found, *telling]))[:MOST_FEATURES]

    @property
    def clusters_drawn(self) -> Clusters | None:
        labels = self.grouping.labels
        return labels if isinstance(labels, Clusters) else None

    def name_of(self, group: int) -> str:
        """Return a group's name, as the user may have reworded it."""
        name = self.grouping.labels.shown_name(self.profiles.codes[group])
        return str(self.figure_edits.text(name, Words.of(name, "group", self.grouping.title)))

    def gaps(self, values: np.ndarray, features: list[int]) -> np.ndarray:
        """Return how many standard deviations values of these features lie from their means."""
        return (values - self.pca.mean[features]) / self.summary.spreads[features]


def groups_results(state: State) -> Iterator[GroupsResult]:
    """Yield the groups' profiles, with the rows of any group that is opened."""
    fitted = fit_result(state, needed=2)
    dataset, pca = fitted.dataset, fitted.pca
    grouping = grouping_of(state, dataset, fitted.clusters)
    assert grouping
    if grouping.is_clusters:
        fitted = replace(fitted, status=fitted.status.noting(*fitted.cluster_notes()))
    summary = _summary(dataset, pca, grouping.labels)
    result = GroupsResult(
        **vars(fitted),
        grouping=grouping,
        profiles=profiles_of(dataset, pca, grouping.labels),
        summary=summary,
        found=features_found(dataset, state.overview.search),
    )
    if state.overview.group in result.keys:
        opened = result.keys.index(state.overview.group)
        members = _members(dataset, pca, grouping.labels, opened)
        result = replace(result, opened=opened, members=members)
    yield result


@cached_with_owner(3)
def _summary(dataset: Dataset, pca: PCA, labels: Labels) -> Summary:
    if dataset.given.values.size > QUICK_VALUES:
        checkpoint()
    profiles, variances = profiles_of(dataset, pca, labels), overall_variances(pca)
    own_means, own_overall = profiles.means, pca.mean
    if dataset.origin:
        given = dataset.given.values
        own_overall = given.mean(axis=0, dtype=np.float64)
        rows = (np.flatnonzero(labels.codes == code) for code in profiles.codes)
        own_means = np.array([moments_of_rows(given, own, own_overall)[0] for own in rows])
        own_means, own_overall = own_means[:, dataset.kept], own_overall[dataset.kept]
    scores = profiles.v_tests.round(6)  # two groups' v-tests differ only by their sign and noise
    by_strength = np.lexsort((profiles.sizes, -np.abs(scores).max(axis=1))).tolist()
    ranks = zip(*(strongest(scores[group], MOST_FEATURES) for group in by_strength), strict=True)
    telling = list(dict.fromkeys(place for rank in ranks for place in rank))[:MOST_FEATURES]
    # A v-test is √(n − 1) times the correlation of a feature with being in the group.
    tries = len(scores) * int(np.count_nonzero(variances))
    chance = float(np.sqrt(len(dataset) - 1) * chance_correlation(len(dataset), tries))
    spreads = np.where(variances > 0, np.sqrt(variances), np.inf)
    largest_gap = float(np.abs((profiles.means - pca.mean) / spreads).max())
    return Summary(own_means, own_overall, spreads, telling, by_strength[0], chance, largest_gap)


@cached_with_owner(2)
def _members(dataset: Dataset, pca: PCA, labels: Labels, group: int) -> np.ndarray:
    """Return a group's rows, or an even sample of many, from the nearest to its mean outwards."""
    if dataset.values.size > QUICK_VALUES:
        checkpoint()
    profiles = profiles_of(dataset, pca, labels)
    rows = np.flatnonzero(labels.codes == profiles.codes[group])
    count = min(len(rows), MOST_PICTURES if dataset.image else MOST_MEMBERS)
    rows = rows[np.arange(count) * len(rows) // count]
    distances = np.linalg.norm((dataset.values[rows] - profiles.means[group]) / pca.scale, axis=1)
    return rows[np.argsort(distances, kind="stable")]
