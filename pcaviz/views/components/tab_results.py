"""What each tab of Components adds to the shared result, and the function that works it out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pcaviz.core.intervals import clear_of_zero
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.model.analysis.colouring import Shade, by_column
from pcaviz.model.analysis.coordinates import Coordinates, third_axis
from pcaviz.model.analysis.interval_columns import with_feature_intervals
from pcaviz.model.analysis.listings import feature_listing
from pcaviz.model.analysis.sorted_listing import SortedListing
from pcaviz.model.analysis.targets import chance_of, why_no_chance
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.settings import clamped
from pcaviz.text.wording import ntr, tr
from pcaviz.views.components.outlines import outlines_of
from pcaviz.views.components.pair_grid import PairGrid, pair_grid
from pcaviz.views.components.result import ComponentsResult, components_result, two_axes
from pcaviz.views.components.settings import COLOURS, QUALITIES

GroupMeans = dict[tuple[str, str], np.ndarray]  # by the column's name and the group's


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoresResult(ComponentsResult):
    """The rows on two components, with the outlines and means of their groups."""

    ROW_PANE = "scores"

    outlines: dict[int, np.ndarray]  # by the group's code; empty unless the style asks for them
    group_means: GroupMeans  # of the supplementary columns of text


def scores_results(state: State) -> Iterator[ScoresResult]:
    shared = components_result(state)
    points = shared.points.first(len(shared.dataset))
    groups, kind = shared.colouring.groups, state.style.outlines
    yield ScoresResult(
        **shared.field_values(),
        outlines=outlines_of(points, groups, kind) if groups and kind != "none" else {},
        group_means=_supplementary_means(shared, points),
    )


def _supplementary_means(result: ComponentsResult, points: Coordinates) -> GroupMeans:
    """Return the mean point of every group in every supplementary column of text."""
    data, means = result.state.data, {}
    for column in data.subset.roles.supplementary:
        if data.table.is_numeric(column):
            continue
        if groups := by_column(data, result.dataset, column).groups:
            for group, mean in _means_by_group(points, groups).items():
                means[data.table.columns[column], group] = mean
    return means


@cached_with_owner(4)
def _means_by_group(points: Coordinates, groups: Labels) -> dict[str, np.ndarray]:
    """Return each group's mean point by its name. Rows with no label are no group."""
    sizes = groups.counts()
    sums = np.column_stack([np.bincount(groups.codes, x, len(sizes)) for x in points.values.T])
    named = zip(groups.names, sums, sizes, strict=True)
    return {name: total / size for name, total, size in named if size and name not in UNKNOWN}


@dataclass(frozen=True, eq=False, kw_only=True)
class BiplotResult(ScoresResult):
    """The scores, with the loadings drawn over them as arrows."""

    @property
    def arrow_scale(self) -> float:
        """Return the round number that stretches the loadings to about the size of the cloud."""
        reach = np.maximum(-self.points.low, self.points.high).max()
        lengths = np.linalg.norm(self.loadings, axis=1)
        longest = lengths[: self.pca.levels.start].max(initial=0)
        ideal = 0.9 * reach / (longest if longest > 1e-6 * lengths.max() else lengths.max())
        unit = 10 ** np.floor(np.log10(ideal))
        return float(np.floor(ideal / unit) * unit)


def biplot_results(state: State) -> Iterator[BiplotResult]:
    for scores in scores_results(state):
        yield BiplotResult(**scores.field_values())


@dataclass(frozen=True, eq=False, kw_only=True)
class CircleResult(ComponentsResult):
    """The features' correlations with two components. Here Colour by colours the arrows."""

    @property
    def colour_choices(self) -> dict[str, str]:
        """Offer the measures that a feature has. It has no label, so that default means none."""
        return {"label": tr(COLOURS["none"])} | {name: tr(COLOURS[name]) for name in QUALITIES}

    @property
    def arrow_shade(self) -> Shade | None:
        """Return each feature's contribution or cos2 over both axes, if Colour by asks for one."""
        colour = self.state.components.colour
        if colour == "contribution":
            variances = np.append(self.basis.variances, 0).take(self.axes, mode="clip")
            return Shade.of(100 * self.basis.contributions(self.axes) @ variances / variances.sum())
        if colour == "cos2":
            return Shade.of((self.correlations**2).sum(axis=1))
        return None


def circle_results(state: State) -> Iterator[CircleResult]:
    result = CircleResult(**components_result(state).field_values())
    if not result.pca.levels.start:
        raise InputError(
            tr("Only measurements have arrows, and there are none. Scores shows the levels.")
        )
    yield from result.sharpening(result.real_axes)


@dataclass(frozen=True, eq=False, kw_only=True)
class LoadingsResult(ComponentsResult):
    """The loadings of two components."""

    table: SortedListing | None  # None if they are shown as a figure

    @property
    def charts_contributions(self) -> bool:
        """Tell whether the figure has the contributions in place of the loadings."""
        return self.state.components.contributions

    @property
    def charted(self) -> np.ndarray:
        """Return what the figure shows: the loadings, or else the contributions in percent."""
        if self.charts_contributions:
            return 100 * self.pca.levels.summed(self.basis.contributions(self.axes))
        return self.loadings

    @property
    def charted_names(self) -> list[str]:
        """Name each line of what is `charted`. A category's contributions are added up."""
        features = self.dataset.features
        return self.pca.levels.column_names(features) if self.charts_contributions else features

    @property
    def charted_ends(self) -> np.ndarray | None:
        """Return the low and the high ends of what is `charted`, if the rows were resampled.

        The axis that data with one component lacks gets zeros.
        """
        if self.intervals is None:
            return None
        ends = np.zeros((2, *self.loadings.shape))
        ends[:, :, np.less(self.axes, self.pca.rank)] = self.intervals.loadings
        if not self.charts_contributions:
            return ends
        least = np.where(clear_of_zero(ends), np.abs(ends).min(axis=0), 0)
        totals = (self.loadings**2).sum(axis=0)
        most = np.abs(ends).max(axis=0)
        squares = np.stack([self.pca.levels.summed(end**2) for end in (least, most)])
        return 100 * (squares / np.where(totals, totals, 1)).clip(max=1)

    @property
    def even_share(self) -> float:
        """Return the contribution that each feature would have if all were equal, out of 1."""
        return 1 / self.dataset.column_count


def loadings_results(state: State) -> Iterator[LoadingsResult]:
    shared = LoadingsResult(**components_result(state).field_values(), table=None)
    plain = partial(feature_listing, state.data, shared.all_rows, shared.basis, shared.real_axes)
    for result in shared.sharpening(shared.real_axes):
        table = None
        if state.components.table:
            make = partial(with_feature_intervals, plain, result.intervals)
            table = SortedListing.of(make, state.results.sort, not state.results.ascending)
        yield replace(result, table=table)


@dataclass(frozen=True, eq=False, kw_only=True)
class ScreeResult(ComponentsResult):
    """Every eigenvalue, for choosing k."""

    SHOWS_SIGNS = False

    chance: np.ndarray | None = None  # the eigenvalues that shuffled data reaches, once known

    @property
    def slider(self) -> Slider | None:
        return self.k_slider(0, rotates=True)

    @property
    def components_shown(self) -> int:
        return self.k


def scree_results(state: State) -> Iterator[ScreeResult]:
    """Yield the eigenvalues, and then with any slower intervals and parallel analysis."""
    plain = ScreeResult(**components_result(state, solve_all=True).field_values())
    for result in plain.sharpening(()):
        yield result
    if state.components.parallel and not why_no_chance(result.pca):
        yield replace(result, chance=chance_of(result.dataset, result.pca, state.data.preparation))


@dataclass(frozen=True, eq=False, kw_only=True)
class PairsResult(ComponentsResult):
    """The rows on every pair of the first few components."""

    ROW_PANE = "pairs"
    CAN_NAME_ROWS = False

    grid: PairGrid

    @property
    def layers(self) -> tuple[Coordinates, ...]:
        return self.grid.layers

    def flippable(self, components: Sequence[int | None]) -> dict[int, str]:
        """Return the names of all the components on show, since the one pane has them all."""
        return super().flippable(self.axes)


def pairs_results(state: State) -> Iterator[PairsResult]:
    shared = components_result(state, _first_few_axes)
    yield PairsResult(**shared.field_values(), grid=pair_grid(shared.points))


def _first_few_axes(state: State, rank: int) -> tuple[int, ...]:
    return tuple(range(clamped(state.components.pairs, 2, rank)))


@dataclass(frozen=True, eq=False, kw_only=True)
class CloudResult(ComponentsResult):
    """The rows on three components."""

    def flippable(self, components: Sequence[int | None]) -> dict[int, str]:
        """Return the names of all three components, since the one pane has them all."""
        return super().flippable(self.axes)


def cloud_results(state: State) -> Iterator[CloudResult]:
    yield CloudResult(**components_result(state, _three_axes).field_values())


def _three_axes(state: State, rank: int) -> tuple[int, ...]:
    """Return the three components that the settings ask for. Data with fewer is refused."""
    if rank < 3:
        raise InputError(
            ntr(
                "It has only {n} component, and 3D needs three.",
                "It has only {n} components, and 3D needs three.",
                rank,
            )
        )
    pair = two_axes(state, rank)
    return (*pair, third_axis(state.components.z, pair, rank))
