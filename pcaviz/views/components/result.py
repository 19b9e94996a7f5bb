"""The result that every tab of Components builds on: the rows' scores on a few components.

A tab that needs no more than this uses `results`. One that needs more subclasses
`ComponentsResult`, as those in tab_results.py do.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcaviz.core.intervals import Intervals
from pcaviz.core.rotation import Basis
from pcaviz.io import limits
from pcaviz.model.analysis import colouring as colours
from pcaviz.model.analysis.bootstrap import sharpening
from pcaviz.model.analysis.coordinates import axis_pair, scores_of
from pcaviz.model.analysis.measures import Supplementary, supplementary_of
from pcaviz.model.data.setup import positions_named
from pcaviz.model.results.fit import fit_result, with_rotation_noted
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.text.wording import tr
from pcaviz.views.components.point_colours import chosen_colouring
from pcaviz.views.components.settings import COLOURS

# Given the state and how many components there are, it returns those to show, counted from 0.
AxisChooser = Callable[[State, int], tuple[int, ...]]


@dataclass(frozen=True, eq=False, kw_only=True)
class ComponentsResult(ScatterResult):
    """A fit seen along a few components. Its `points` have a column of scores for each."""

    ROTATES = True

    basis: Basis  # the components, after any varimax rotation
    axes: tuple[int, ...]  # the components on show, counted from 0
    supplementary: Supplementary  # how the numeric supplementary columns correlate with those
    intervals: Intervals | None = None  # once the rows have been resampled

    @property
    def slider(self) -> Slider | None:
        """Return a slider for k under rotation, where k is how many components are rotated."""
        if self.state.data.rotate == "none":
            return None
        return self.k_slider(0, rotates=True)

    @property
    def basis_on_show(self) -> Basis:
        return self.basis

    @property
    def real_axes(self) -> list[int]:
        """Return the axes that are components. Data with only one is still drawn on two axes."""
        return [axis for axis in self.axes if axis < self.pca.rank]

    @property
    def most_arrows(self) -> int:
        """Return how many features could have an arrow. The levels of categories have none."""
        return int(self.dataset.measured.shape[1])

    @property
    def loadings(self) -> np.ndarray:
        """Return the loadings: a row for each feature, and a column for each axis on show."""
        return self.basis.loadings(self.axes)

    @property
    def correlations(self) -> np.ndarray:
        """Return each feature's correlations with the axes on show, laid out like `loadings`."""
        return self.basis.correlations(self.axes)

    @property
    def components_shown(self) -> int:
        """Return how many components to export: k, or enough to reach the unrotated axes shown."""
        if self.basis.rotated:
            return self.k
        return max(self.k, 1 + max(self.axes))

    @property
    def axis_names(self) -> list[str]:
        """Return the name of every component that can be chosen as an axis."""
        return list(map(self.basis.name, range(self.pca.most)))

    @property
    def colour_choices(self) -> dict[str, str]:
        """Return the entries of Colour by, as the text to show for each value of the setting."""
        data, asked = self.state.data, self.state.components.colour
        label, names = colours.usual_colour_column(data), data.table.columns
        choices = {} if label is None else {"label": names[label]}
        choices |= {names[c]: names[c] for c in colours.columns_to_colour_by(data) if c != label}
        if asked not in COLOURS and asked in names:
            choices[asked] = asked
        return choices | {name: tr(text) for name, text in COLOURS.items() if name != "label"}

    @property
    def colour(self) -> str:
        """Return the Colour by in use: the one asked for if offered, else the label, else none."""
        choices, asked = self.colour_choices, self.state.components.colour
        return next(name for name in (asked, "label", "none") if name in choices)

    @property
    def shape_choices(self) -> dict[str, str]:
        """Return the entries of Shape by, without a column that gives just the colours."""
        data = self.state.data
        names = [data.table.columns[column] for column in colours.columns_to_shape_by(data)]
        taken = self.colouring.title if self.colouring.title != self.colouring.shape_title else ""
        return {"": tr("As the colours")} | {name: name for name in names if name != taken}

    def sharpening(self, axes: Sequence[int]) -> Iterator[Self]:
        """Yield this result with intervals for these axes, from ever more resamples if any."""
        for intervals in sharpening(self.state.data, self.dataset, self.basis, axes):
            yield replace(self, intervals=intervals)

    def flippable(self, components: Sequence[int | None]) -> dict[int, str]:
        """Return the names, by number, of those of these components that the fit has."""
        return {n: self.basis.name(n) for n in components if n is not None and n < self.pca.rank}

    def position_named(self, text: str, names: Sequence[str] | Mapping[str, str]) -> int | str:
        """Return the choice that a command's text means. Colour by also takes unlisted columns."""
        is_colour_by = isinstance(names, Mapping) and "cos2" in names
        if not is_colour_by:
            return super().position_named(text, names)
        columns = self.state.data.table.columns
        return text if text in COLOURS else columns[positions_named(columns, text)[0]]

    @property
    def clustered(self) -> bool:
        is_coloured = self.state.components.colour == "clusters" and not self.dataset.matrix
        return is_coloured or super().clustered


def two_axes(state: State, rank: int) -> tuple[int, int]:
    """Return the two components that the settings ask for, made distinct and brought in range."""
    return axis_pair(state.components.x, state.components.y, max(rank, 2))


def components_result(
    state: State, choose_axes: AxisChooser = two_axes, solve_all: bool = False
) -> ComponentsResult:
    """Fit the data, and score and colour its rows on the components that `choose_axes` picks.

    Large data may be solved only as far as those. Pass `solve_all` to have every eigenvalue.
    """
    needed = None if solve_all else 1 + max(choose_axes(state, limits.SHORTER_SIDE))
    fitted = fit_result(state, needed)
    basis = fitted.basis_for(fitted.k)
    fitted = with_rotation_noted(fitted, basis)
    axes = choose_axes(state, fitted.pca.rank)
    points = scores_of(fitted.all_rows, basis, axes)
    has_rows = not fitted.dataset.matrix
    colouring = chosen_colouring(fitted, basis, axes, points) if has_rows else colours.Colouring()
    if state.components.colour == "clusters" and has_rows:
        fitted = replace(fitted, status=fitted.status.noting(*fitted.cluster_notes()))
    fitted_points = points.first(len(fitted.dataset))
    return ComponentsResult(
        **vars(fitted),
        basis=basis,
        axes=axes,
        points=points,
        colouring=colouring,
        supplementary=supplementary_of(state.data, fitted.dataset, fitted_points.values),
    )


def results(state: State) -> Iterator[ComponentsResult]:
    """Yield the shared result on two axes, for a tab that needs nothing more."""
    yield components_result(state)
