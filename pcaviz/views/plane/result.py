"""Plane: PCA of two features, where everything can be drawn."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.model.analysis.colouring import Colouring, by_label
from pcaviz.model.analysis.coordinates import Coordinates, axis_pair
from pcaviz.model.data.dataset import Dataset, selected_in
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.prepared import dataset_of, feature_columns
from pcaviz.model.data.rows import QUICK_ROWS
from pcaviz.model.data.setup import PointEdits
from pcaviz.model.results.base import status_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.results.motion import Motion
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import msg, tr
from pcaviz.views.plane.fan import Fan, fans_of
from pcaviz.views.plane.formulas import step_formula
from pcaviz.views.plane.plane_fit import PlaneFit, value_that_normalizes_to

STEP_NAMES = (
    msg("Raw"),
    msg("Centre"),
    msg("Scale"),
    msg("Covariance"),
    msg("Vectors"),
    msg("Project"),
    msg("Rebuild"),
)


@dataclass(frozen=True, eq=False, kw_only=True)
class PlaneResult(AnalysisResult):
    """The PCA of two features, with the points as they are plotted."""

    dataset: Dataset
    axes: tuple[int, int]  # the two features on show, as indices among the features
    columns: tuple[int, int]  # the same two, as indices among the table's columns
    plane: PlaneFit
    original: bool  # whether the plot is in original units, and not in normalised ones
    points: Coordinates  # in the units on show
    selected: np.ndarray | None  # a mask of the rows
    axis_names: list[str]  # of all the features that could be shown
    colouring: Colouring
    fan: Fan | None = None  # once the points have been resampled

    def fitted(self) -> tuple[Dataset, PCA]:
        pca = self.plane.pca
        return self.dataset, replace(pca, components=self.plane.axes[: pca.rank])

    @property
    def components_shown(self) -> int:
        return 2

    @property
    def points_editable(self) -> bool:
        """Tell whether this tab lets the mouse move, add and delete points."""
        return not self.dataset.matrix

    @property
    def layers(self) -> frozenset[str]:
        """Return the layers to draw. A matrix has no points, and always has its ellipse."""
        layers = self.state.plane.layers
        return (layers & {"arrows", "line"}) | {"ellipse"} if self.dataset.matrix else layers

    @property
    def least_lines(self) -> int:
        return 2 if self.fan else 1  # a drag can make the components tied, which is then said

    @property
    def fan_drawn(self) -> Fan | None:
        """Return any fan, unless PC1 itself is hidden, as it is while a student guesses."""
        return self.fan if {"line", "arrows"} & self.state.plane.layers else None

    @property
    def line_draggable(self) -> bool:
        """Tell whether a drag in this tab sets the angle of the user's line."""
        return False

    @property
    def movable(self) -> bool:
        """Tell whether the data's transform allows a point to be put on a chosen spot.

        It does not where each value depends on its whole row.
        """
        return not self.state.data.preparation.by_row

    def shown(self, normalized: np.ndarray) -> np.ndarray:
        """Convert normalised positions to the units on show."""
        return self.plane.pca.denormalize(normalized) if self.original else normalized

    def normalized(self, shown: np.ndarray) -> np.ndarray:
        """Convert positions in the units on show to normalised ones."""
        return self.plane.pca.normalize(shown) if self.original else shown

    def with_point(self, index: int | None, target: np.ndarray) -> State:
        """Return the state with a point moved to a spot of the plot, or added if index is None."""
        data, values = self.state.data, list(target)
        if not self.original:
            others = np.delete(self.dataset.values, [] if index is None else [index], axis=0)
            values = [
                value_that_normalizes_to(spot, column.astype(float), data.preparation)
                for spot, column in zip(target, others.T, strict=True)
            ]
        cell_values = self.dataset.in_own_units(np.array(values), slice(None))
        cells = dict(zip(self.columns, cell_values, strict=True))
        edits = data.subset.edits
        if index is None:
            edits = edits.add(len(data.table), cells)
        else:
            edits = edits.move(int(self.dataset.rows[index]), cells)
        return self._with_edits(edits)

    def without_point(self, index: int) -> State:
        """Return the state with this point deleted."""
        edits = self.state.data.subset.edits.delete(int(self.dataset.rows[index]))
        return self._with_edits(edits)

    def flipped(self, component: int) -> State:
        """Return the state with the sign of PC1 (component 0) or of PC2 reversed."""
        axes = self.plane.axes * np.where(np.arange(2) == component, -1, 1)[:, None]
        state = self.state.set("data.flip", self.state.data.flip ^ {component + 1})
        return state.set("plane.orientation", tuple(axes.ravel().tolist()))

    def _with_edits(self, edits: PointEdits) -> State:
        """Return the state with these point edits, and with the arrows kept from flipping."""
        state = self.state.set("plane.orientation", tuple(self.plane.axes.ravel().tolist()))
        return state.set("data.subset.edits", edits)


@dataclass(frozen=True, eq=False, kw_only=True)
class StepsResult(PlaneResult):
    """The fit at one step of the recipe for PCA."""

    step: int  # an index of STEP_NAMES; between two steps, it is the later one

    @property
    def formula(self) -> tuple[str, ...]:
        """Return the lines of the step's formula, worked out for the first point."""
        scaled = self.state.data.preparation.scaled
        return step_formula(self.step, self.dataset.values[0], self.plane, scaled)

    @property
    def slider(self) -> Slider:
        names = dict(enumerate(map(tr, STEP_NAMES)))
        step = self.state.plane.step
        return Slider.of(
            "plane.step", step, landmarks=names, steps=True, glides=True, continuous=True
        )

    @property
    def motion(self) -> Motion:
        glide = [*(np.arange(1, 25) / 24).tolist(), *[1.0] * 36]  # and then a pause for reading
        steps = [0] * 30 + [n + part for n in range(len(STEP_NAMES) - 1) for part in glide]
        return Motion("plane.step", steps, 35)

    @property
    def least_lines(self) -> int:
        return 2

    @property
    def points_editable(self) -> bool:
        return False


@dataclass(frozen=True, eq=False, kw_only=True)
class BeatResult(PlaneResult):
    """The fit, for comparing with a line whose angle the user sets."""

    @property
    def slider(self) -> Slider:
        degrees = {angle: f"{angle}°" for angle in (0, 180, 90, 45, 135)}
        angle = self.state.plane.angle
        return Slider.of(
            "plane.angle", angle, landmarks=degrees, even=True, continuous=True, unit="°"
        )

    @property
    def motion(self) -> Motion:
        return Motion("plane.angle", list(range(181)), 30, rewinds=True)

    @property
    def points_editable(self) -> bool:
        return False

    @property
    def line_draggable(self) -> bool:
        return True


def explore_results(state: State) -> Iterator[PlaneResult]:
    result = plane_result(state, state.plane.units)
    for fan in fans_of(state.data, result.dataset, result.plane.pca):
        yield replace(result, fan=fan)


def steps_results(state: State) -> Iterator[StepsResult]:
    yield StepsResult(**vars(plane_result(state)), step=math.ceil(state.plane.step - 0.001))


def beat_results(state: State) -> Iterator[BeatResult]:
    yield BeatResult(**vars(plane_result(state)))


def regression_results(state: State) -> Iterator[PlaneResult]:
    yield plane_result(state)


def plane_result(state: State, units: str | None = None) -> PlaneResult:
    """Fit PCA to the two chosen features. Every tab builds on this.

    The plot's `units` are "original" or "normalized". By default they are those in which
    distances look as they are measured.
    """
    data, settings = state.data, state.plane
    features = feature_columns(data)
    if len(features) < 2 and data.subset.roles.categories:
        raise InputError(tr("The plane needs two measurements, since a category is no axis."))
    if len(features) < 2:
        raise InputError(tr("The plane needs two features. Choose them in Data."))
    x, y = axis_pair(settings.x, settings.y, len(features))
    columns = (features[x], features[y])
    dataset = dataset_of(data, columns)
    plane = PlaneFit.of(fit(data, dataset), settings.orientation)
    original = units == "original" if units else not data.preparation.scaled
    original = original and not dataset.matrix  # its means are not known
    return PlaneResult(
        state=state,
        status=status_of(data, dataset, plane.pca),
        dataset=dataset,
        axes=(x, y),
        columns=columns,
        plane=plane,
        original=original,
        points=_points(dataset, None if original else plane.pca),
        selected=selected_in(dataset, data.selection),
        axis_names=[data.table.columns[column] for column in features],
        colouring=by_label(data, dataset),
    )


@cached_with_owner(2)
def _points(dataset: Dataset, normalized_by: PCA | None) -> Coordinates:
    """Return the points to plot, normalised by the given PCA if there is one."""
    if len(dataset) > QUICK_ROWS:
        checkpoint()
    values = np.asfortranarray(dataset.values)
    return Coordinates.of(normalized_by.normalize(values) if normalized_by else values)
