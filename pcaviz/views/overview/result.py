"""The map of Overview: the scores, what its axes stand for, and whatever is being looked at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.intervals import Intervals
from pcaviz.core.rotation import Basis
from pcaviz.model.analysis import colouring as colours
from pcaviz.model.analysis.bootstrap import sharpening
from pcaviz.model.analysis.colouring import Colouring
from pcaviz.model.analysis.coordinates import axis_pair, scores_of
from pcaviz.model.data.dataset import selected_in
from pcaviz.model.data.fitting import orientation_of
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr
from pcaviz.views.overview.axes import AxisReading, readings_of
from pcaviz.views.overview.comparison import Comparison, comparison_of
from pcaviz.views.overview.details import FeatureDetail, RowDetail, feature_detail, row_detail


@dataclass(frozen=True, eq=False, kw_only=True)
class MapResult(ScatterResult):
    """The rows on two components. The side pane shows the first of its details that it has."""

    ROW_PANE = "map"

    axes: tuple[int, int]
    readings: list[AxisReading]  # of those two axes
    grouping: Colouring  # by the chosen column; `colouring` is by the feature, if one is chosen
    second: np.ndarray | None  # a mask of the fitted rows that the selection is compared with
    feature: FeatureDetail | None = None
    row: RowDetail | None = None
    comparison: Comparison | None = None
    intervals: Intervals | None = None  # once the rows have been resampled

    @property
    def basis(self) -> Basis:
        """Return the axes, which are never rotated here."""
        return self.basis_for(0)

    @property
    def least_lines(self) -> int:
        return 2

    @property
    def share_shown(self) -> float:
        """Return the share of the variance that the map's two axes show."""
        return float(sum(self.basis.shares[axis] for axis in self.axes if axis < self.pca.rank))

    @property
    def components_shown(self) -> int:
        return max(self.k, 1 + max(self.axes))

    @property
    def axis_names(self) -> list[str]:
        """Return the name of every component that can be chosen as an axis."""
        return list(map(self.basis.name, range(self.pca.most)))

    @property
    def colour_choices(self) -> dict[str, str]:
        """Return the entries of Colour by: the usual column under "", and then the others."""
        data = self.state.data
        usual, names = colours.usual_colour_column(data), data.table.columns
        choices = {"": tr("Nothing") if usual is None else names[usual]}
        return choices | {
            names[c]: names[c] for c in colours.columns_to_colour_by(data) if c != usual
        }

    @property
    def colour(self) -> str:
        """Return the Colour by in use: the one that was asked for, if it is offered."""
        asked = self.state.overview.colour
        return asked if asked in self.colour_choices else ""

    @property
    def features_set_aside(self) -> list[int]:
        """Return the columns that would be features by default, but now have no role."""
        data = self.state.data
        roles = data.subset.roles
        if roles is data.table.roles:
            return []
        used = {*roles.features, *roles.supplementary, roles.label, roles.row_names}
        return [column for column in data.table.roles.features if column not in used]

    def flippable(self, components: Sequence[int | None]) -> dict[int, str]:
        return {n: self.basis.name(n) for n in components if n is not None and n < self.pca.rank}

    def with_role(self, columns: list[int], role: str) -> State:
        """Return the state with columns fitted ("feature") or set aside ("none").

        The components keep their directions, so that the map stays the same way round.
        """
        data = self.state.data.with_role(columns, role)
        if not data.subset.roles.features:
            raise InputError(tr("No column is chosen as a feature."))
        everyone = np.ones(len(self.dataset), bool)
        orientation = orientation_of(self.state.data, self.dataset, self.basis, everyone)
        changes = {"data.subset.roles": data.subset.roles, "data.orientation": orientation}
        return self.state.updated(changes | {"overview.feature": ""})


def map_results(state: State) -> Iterator[MapResult]:
    """Yield the map with any detail of a feature, a row or a selection, as resamples arrive."""
    settings = state.overview
    fitted = fit_result(state, needed=1 + max(settings.x, settings.y, 1))
    dataset, pca = fitted.dataset, fitted.pca
    axes = axis_pair(settings.x, settings.y, max(pca.rank, 2))
    points = scores_of(fitted.all_rows, fitted.basis_for(0), axes)
    grouping = _grouping(fitted)
    result = MapResult(
        **vars(fitted),
        points=points,
        colouring=grouping,
        axes=axes,
        readings=readings_of(points.first(len(dataset)), dataset, pca, axes),
        grouping=grouping,
        second=selected_in(dataset, state.data.compared),
    )
    if settings.feature in dataset.features:
        place = dataset.features.index(settings.feature)
        is_own_column = grouping.title == dataset.column_name(place)
        detail = feature_detail(fitted, place, None if is_own_column else grouping.groups)
        colouring = coloured_by_feature(fitted, place)
        if place in dataset.levels:
            colouring = colours.by_column(state.data, dataset, dataset.columns[place])
        result = replace(result, colouring=colouring, feature=detail)
    elif len(result.selected_places) == 1 and result.second is None:
        result = replace(result, row=row_detail(result, int(result.selected_places[0])))
    elif result.selected is not None:
        result = replace(result, comparison=comparison_of(fitted, result.selected, result.second))
    real_axes = [axis for axis in axes if axis < pca.rank]
    for intervals in sharpening(state.data, dataset, result.basis, real_axes):
        readings = [reading.borne_out_by(intervals) for reading in result.readings]
        yield replace(result, readings=readings, intervals=intervals)


def coloured_by_feature(fitted: FitResult, place: int) -> Colouring:
    """Return a colouring that shades each row by one fitted feature, as it is fitted."""
    dataset = fitted.dataset
    given = place if dataset.origin is None else int(dataset.origin.kept[place])
    title = dataset.title_of(place, fitted.state.data.preparation)
    return Colouring(title, shade=colours.feature_shade(dataset, given))


def columns_compared(state: State) -> set[int]:
    """Return the columns that the comparison of a selection shows, which a document must keep."""
    comparison = next(map_results(state)).comparison
    strips = comparison.strips if comparison else []
    return {strip.column for strip in strips if strip.column is not None}


def _grouping(fitted: FitResult) -> Colouring:
    """Return the colouring by the chosen column, or else by the usual one."""
    data, name = fitted.state.data, fitted.state.overview.colour
    if name and name in data.table.columns:
        return colours.by_column(data, fitted.dataset, data.table.columns.index(name))
    return colours.by_label(data, fitted.dataset)
