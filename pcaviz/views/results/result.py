"""Results: the tables of components, features, rows and clusters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pcaviz.core.adequacy import Adequacy
from pcaviz.core.intervals import Intervals
from pcaviz.core.rotation import Basis
from pcaviz.model.analysis import listings
from pcaviz.model.analysis.bootstrap import sharpening
from pcaviz.model.analysis.cluster_trust import Trust, growing_trust, with_stability
from pcaviz.model.analysis.group_test import GroupTest, reported_test
from pcaviz.model.analysis.interval_columns import with_component_intervals, with_feature_intervals
from pcaviz.model.analysis.measures import adequacy_or_reason
from pcaviz.model.analysis.sorted_listing import SortedListing
from pcaviz.model.results.fit import FitResult, fit_result, with_rotation_noted
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.reports.group_test import notes_on_test
from pcaviz.support.settings import clamped
from pcaviz.text.phrase import Phrase
from pcaviz.text.wording import Say, tr


@dataclass(frozen=True, eq=False, kw_only=True)
class ResultsResult(FitResult):
    """A fit with one table of its results. Each tab has a subclass."""

    ROTATES = True

    basis: Basis  # the components, after any varimax rotation
    shown: SortedListing  # the table
    intervals: Intervals | None = None  # once the rows have been resampled

    @property
    def slider(self) -> Slider | None:
        return self.k_slider(1, rotates=True)

    @property
    def components_shown(self) -> int:
        return self.k

    @property
    def basis_on_show(self) -> Basis:
        return self.basis

    @property
    def headings(self) -> dict[str, str]:
        """Return each column's heading on the screen, by the key that a sort stores."""
        return dict(zip(self.shown.keys, self.shown.headings, strict=True))


def fit_and_basis(state: State) -> tuple[FitResult, Basis]:
    """Return the fit with k at least 1, and its components after any rotation."""
    fitted = fit_result(state)
    k = clamped(state.data.k, 1, fitted.pca.rank)
    basis = fitted.basis_for(k)
    return with_rotation_noted(replace(fitted, k=k), basis), basis


def sorted_table(
    state: State, make: Callable[[Say], listings.Listing], usual_order: np.ndarray | None = None
) -> SortedListing:
    """Make a table, and sort and fade it as the settings say. Unsorted, it has its usual order."""
    settings = state.results
    return SortedListing.of(make, settings.sort, not settings.ascending, usual_order, settings.fade)


@dataclass(frozen=True, eq=False, kw_only=True)
class ComponentTableResult(ResultsResult):
    adequacy: Adequacy | str  # KMO and Bartlett's test, or the reason that there are none
    test: GroupTest | Phrase | None = None  # of the groups, if asked for, or why there is none

    @property
    def usual_table(self) -> str:
        return "variance"


def components_results(state: State) -> Iterator[ComponentTableResult]:
    """Yield the table of each component's variance, and then the same with any group test."""
    fitted, basis = fit_and_basis(state)
    adequacy = adequacy_or_reason(fitted.pca)
    plain = partial(listings.component_listing, state.data, basis)
    for intervals in sharpening(state.data, fitted.dataset, basis, ()):
        shown = sorted_table(state, partial(with_component_intervals, plain, intervals))
        result = ComponentTableResult(
            **vars(fitted), basis=basis, shown=shown, intervals=intervals, adequacy=adequacy
        )
        yield result
    if test := reported_test(state, *fitted.fitted()):
        notes = notes_on_test(test, state.data) if isinstance(test, GroupTest) else []
        yield replace(result, test=test, status=result.status.noting(*notes))


@dataclass(frozen=True, eq=False, kw_only=True)
class FeatureTableResult(ResultsResult):
    @property
    def usual_table(self) -> str:
        return "feature-table"


def features_results(state: State) -> Iterator[FeatureTableResult]:
    """Yield the table of how each feature lies on the first k components."""
    fitted, basis = fit_and_basis(state)
    make = partial(listings.feature_listing, state.data, fitted.all_rows, basis, range(fitted.k))
    grouped = bool(basis.rotated) if state.results.grouped is None else state.results.grouped
    order = _by_strongest_component(basis, fitted.k, make(tr).length) if grouped else None
    for intervals in sharpening(state.data, fitted.dataset, basis, range(fitted.k)):
        shown = sorted_table(state, partial(with_feature_intervals, make, intervals), order)
        yield FeatureTableResult(**vars(fitted), basis=basis, shown=shown, intervals=intervals)


def _by_strongest_component(basis: Basis, k: int, length: int) -> np.ndarray:
    """Return an order that groups the features by the component each correlates with most.

    Within a group the strongest come first. Supplementary columns stay at the end of the table,
    which has `length` rows.
    """
    sizes = np.abs(basis.correlations(range(k)))
    order = np.lexsort([-sizes.max(axis=1), sizes.argmax(axis=1)])
    return np.append(order, np.arange(len(order), length))


@dataclass(frozen=True, eq=False, kw_only=True)
class RowTableResult(ResultsResult):
    @property
    def usual_table(self) -> str:
        return "row-table"


def rows_results(state: State) -> Iterator[RowTableResult]:
    """Yield the table of where each row lies on the first k components."""
    fitted, basis = fit_and_basis(state)
    clusters = fitted.clusters() if fitted.clustered else None
    make = partial(listings.row_listing, state.data, fitted.all_rows, basis, fitted.k, clusters)
    shown = sorted_table(state, make, fitted.all_rows.in_order)
    yield RowTableResult(**vars(fitted), basis=basis, shown=shown)


@dataclass(frozen=True, eq=False, kw_only=True)
class ClusterTableResult(ResultsResult):
    cluster_count: int
    trust: Trust | None  # once the rows have been resampled

    @property
    def slider(self) -> Slider | None:
        return None

    @property
    def usual_table(self) -> str:
        return "cluster-table"

    @property
    def clustered(self) -> bool:
        return True


def clusters_results(state: State) -> Iterator[ClusterTableResult]:
    """Yield the table of the K-means clusters' sizes and means."""
    fitted, basis = fit_and_basis(state)
    clusters = fitted.clusters()
    make = partial(listings.cluster_listing, state.data, fitted.dataset, clusters)
    for trust in growing_trust(state, fitted.dataset, fitted.pca):
        yield ClusterTableResult(
            **vars(fitted),
            basis=basis,
            shown=sorted_table(state, partial(with_stability, make, trust)),
            cluster_count=len(clusters.names),
            trust=trust,
        )
