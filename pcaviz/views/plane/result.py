"""Plane: PCA of two features, where everything can be drawn."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.geometry import angle_of, direction
from pcaviz.core.pca import PCA
from pcaviz.core.transforms import TRANSFORMS
from pcaviz.model.analysis.colouring import Colouring, by_label
from pcaviz.model.analysis.coordinates import Coordinates, axis_pair
from pcaviz.model.data.dataset import Dataset, selected_in
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.prepared import dataset_of, feature_columns
from pcaviz.model.data.rows import QUICK_ROWS
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import Readouts, fit_readouts, status_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.results.motion import Motion
from pcaviz.model.results.notation import covariance_formula
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import fixed, msg, ntr, number, pc, share_kept, tr
from pcaviz.views.plane.plane_fit import PlaneFit, value_that_normalizes_to

STEPS = (
    msg("Step 1, raw data: each point is a pair of numbers. We follow the ringed one."),
    msg("Step 2, centre: subtract the mean, so that the cloud sits on the origin."),
    msg(
        "Step 3, scale: divide each feature by its standard deviation, so that units do not matter."
    ),
    msg(
        "Step 4, covariance: one matrix sums up the cloud’s spread and tilt. The ellipse draws it."
    ),
    msg("Step 5, eigenvectors: the ellipse’s axes are the directions that Σ only stretches."),
    msg("Step 6, project: keep only the position along PC1, and with it {kept} of the variance."),
    msg("Step 7, reconstruct: go back to the plane. The mean squared error is {error} in {units}."),
)
STEP_NAMES = (
    msg("Raw"),
    msg("Centre"),
    msg("Scale"),
    msg("Covariance"),
    msg("Vectors"),
    msg("Project"),
    msg("Rebuild"),
)
OTHER_SCALES = {
    "center": msg(
        "Step 3, scale: this data is only centred, so nothing changes. Standardising would scale"
        " it."
    ),
    "pareto": msg("Step 3, scale: divide each feature by the root of its standard deviation."),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class PlaneResult(AnalysisResult):
    dataset: Dataset
    axes: tuple[int, int]  # among the features
    columns: tuple[int, int]
    plane: PlaneFit
    original: bool  # the units on show
    points: Coordinates
    selected: np.ndarray | None
    formula: tuple[str, ...]
    axis_names: list[str]
    colouring: Colouring

    @property
    def slider(self) -> Slider | None:
        settings = self.state.plane
        if settings.mode == "steps":
            names = dict(enumerate(map(tr, STEP_NAMES)))
            return Slider.of("plane.step", settings.step, landmarks=names, steps=True, glides=True)
        if settings.mode == "beat":
            degrees = {angle: f"{angle}°" for angle in (0, 180, 90, 45, 135)}
            return Slider.of("plane.angle", settings.angle, landmarks=degrees, even=True, unit="°")
        return None

    @property
    def motion(self) -> Motion | None:
        if self.state.mode == "beat":
            return Motion("plane.angle", list(range(181)), 30, rewinds=True)
        glide = [*(np.arange(1, 25) / 24).tolist(), *[1.0] * 36]  # and then a pause for reading
        steps = [0] * 30 + [n + part for n in range(len(STEPS) - 1) for part in glide]
        return Motion("plane.step", steps, 35) if self.state.mode == "steps" else None

    def fitted(self) -> tuple[Dataset, PCA]:
        pca = self.plane.pca
        return self.dataset, replace(pca, components=self.plane.axes[: pca.rank])

    @property
    def components_shown(self) -> int:
        return 2

    @property
    def least_lines(self) -> int:
        return 1 + (self.state.mode == "steps")

    @property
    def movable(self) -> bool:
        """Where each value depends on its whole row, no one cell can put a point on a spot."""
        return not TRANSFORMS[self.state.data.preparation.transform].by_row

    def shown(self, normalized: np.ndarray) -> np.ndarray:
        """Positions in the fitted space, in the units on show."""
        return self.plane.pca.denormalize(normalized) if self.original else normalized

    def normalized(self, shown: np.ndarray) -> np.ndarray:
        return self.plane.pca.normalize(shown) if self.original else shown

    def with_point(self, index: int | None, target: np.ndarray) -> State:
        """The state with a point moved to a spot on show, or with a new point there."""
        data, values = self.state.data, list(target)
        if not self.original:
            others = np.delete(self.dataset.values, [] if index is None else [index], axis=0)
            values = [
                value_that_normalizes_to(spot, column.astype(float), data.preparation)
                for spot, column in zip(target, others.T, strict=True)
            ]
        own = self.dataset.in_own_units(np.array(values), slice(None))
        cells = dict(zip(self.columns, own, strict=True))
        edits = data.subset.edits
        if index is None:
            edits = edits.add(len(data.table), cells)
        else:
            edits = edits.move(int(self.dataset.rows[index]), cells)
        return self._oriented(self.plane.axes).set("data.subset.edits", edits)

    def without_point(self, index: int) -> State:
        edits = self.state.data.subset.edits.delete(int(self.dataset.rows[index]))
        return self._oriented(self.plane.axes).set("data.subset.edits", edits)

    def flipped(self, component: int) -> State:
        axes = self.plane.axes * np.where(np.arange(2) == component, -1, 1)[:, None]
        state = self.state.set("data.flip", self.state.data.flip ^ {component + 1})
        return state.set("plane.orientation", tuple(axes.ravel().tolist()))

    def _oriented(self, axes: np.ndarray) -> State:
        return self.state.set("plane.orientation", tuple(axes.ravel().tolist()))


def results(state: State) -> Iterator[PlaneResult]:
    data, settings = state.data, state.plane
    features = feature_columns(data)
    if len(features) < 2:
        raise InputError(tr("The plane needs two features. Choose them in Data."))
    x, y = axis_pair(settings.x, settings.y, len(features))
    columns = (features[x], features[y])
    dataset = dataset_of(data, columns)
    plane = PlaneFit.of(fit(data, dataset), settings.orientation)
    original = settings.units == "original" if settings.units else not data.preparation.scaled
    if settings.mode != "explore":
        original = not data.preparation.scaled  # distances must look as they are measured
    formula: tuple[str, ...] = ()
    readouts: Readouts = {}
    if settings.mode == "steps":
        step = math.ceil(settings.step - 0.001)
        sentence, formula = _step(step, dataset, plane, data)
    elif settings.mode == "beat":
        sentence, readouts = _beat(plane, data, settings.angle, settings.revealed)
    elif settings.mode == "regression":
        sentence, readouts = _regression(plane, data)
    else:
        sentence, readouts = _explore(plane, data, skewed=original and data.preparation.scaled)
    yield PlaneResult(
        state=state,
        sentence=sentence,
        readouts=readouts,
        status=status_of(data, dataset, plane.pca),
        dataset=dataset,
        axes=(x, y),
        columns=columns,
        plane=plane,
        original=original,
        points=_points(dataset, None if original else plane.pca),
        selected=selected_in(dataset, data.selection),
        formula=formula,
        axis_names=[data.table.columns[column] for column in features],
        colouring=by_label(data, dataset),
    )


@cached_with_owner(2)
def _points(dataset: Dataset, normalized_by: PCA | None) -> Coordinates:
    if len(dataset) > QUICK_ROWS:
        checkpoint()
    values = np.asfortranarray(dataset.values)
    return Coordinates.of(normalized_by.normalize(values) if normalized_by else values)


def pair(values: np.ndarray, digits: int = 4) -> str:
    return f"({', '.join(number(value, digits) for value in values)})"


def _cells(values: Iterable[float], digits: int = 4) -> str:
    return "\t".join(number(value, digits) for value in values)


def _measures(plane: PlaneFit, data: TableSetup) -> dict[str, object]:
    pca = plane.pca
    return {
        "kept": share_kept(pca.kept[1]),
        "error": pca.errors[1],
        "units": data.preparation.units,
    }


def _explore(plane: PlaneFit, data: TableSetup, skewed: bool) -> tuple[str, Readouts]:
    sentence = tr(
        "PC1 keeps {kept} of the variance. Projecting onto it leaves an error of {error} in"
        " {units}.",
        **_measures(plane, data),
    )
    if skewed:
        sentence += " " + tr("In those units, the angles are right angles.")
    readouts = {
        "covariance": (tr("Covariance"), "\n".join(map(_cells, plane.covariance))),
        "eigenvalues": (tr("Eigenvalues"), _cells(plane.eigenvalues, 6)),
    }
    for n, axis in enumerate(plane.axes):
        readouts[f"pc{n + 1}"] = pc(n), "\t".join(fixed(value, 6) for value in axis)
    return sentence, readouts | fit_readouts(data, plane.pca, 1, 4)


def _beat(plane: PlaneFit, data: TableSetup, angle: float, revealed: bool) -> tuple[str, Readouts]:
    kept, lost = (float(plane.variance_along(angle + turn)) for turn in (0, 90))
    sentence = tr(
        "Your line keeps variance {kept} and loses {lost}. They always add up to {total}.",
        kept=kept,
        lost=lost,
        total=kept + lost,
    )
    readouts = {
        "kept": (tr("Variance kept"), number(kept)),
        "lost": (tr("Variance lost"), number(lost)),
        "sum": (tr("Sum"), number(kept + lost)),
        # The error of the other tabs is a mean over the points, so it is divided by n, not n - 1.
        "error": (tr("Mean error"), number(plane.line_errors(direction(angle))[1])),
    }
    if revealed:
        best = {"variance": plane.eigenvalues[0], "angle": fixed(angle_of(plane.axes[0]), 1)}
        sentence += " " + tr("No line beats PC1, with {variance} at {angle}°.", **best)
        readouts["best"] = pc(0), tr("{variance} at {angle}°", **best)
    return sentence, readouts | {"units": (tr("Measured in"), data.preparation.units)}


def _regression(plane: PlaneFit, data: TableSetup) -> tuple[str, Readouts]:
    slope, (run, rise) = plane.regression_slope, plane.axes[0]
    errors = np.array([plane.line_errors(np.array([1, slope])), plane.line_errors(plane.axes[0])])
    sentence = tr(
        "Least squares (slope {slope}) makes the vertical gaps small. PC1 (slope {steeper}) makes"
        " the perpendicular ones small.",
        slope=number(slope, 3),
        steeper=number(rise / run if run else np.inf, 3),
    )
    return sentence, {
        "lines": (tr("Error"), "\t".join([tr("Least sq."), pc(0)])),
        "vertical": (tr("Vertical"), _cells(errors[:, 0])),
        "across": (tr("Across"), _cells(errors[:, 1])),
        "units": (tr("Measured in"), data.preparation.units),
    }


def _step(
    step: int, dataset: Dataset, plane: PlaneFit, data: TableSetup
) -> tuple[str, tuple[str, ...]]:
    """A step's sentence and formula, which follows the first point through."""
    pca, raw, scaled = plane.pca, dataset.values[0], data.preparation.scaled
    x, v = pca.normalize(raw), plane.axes[0]
    score, ((xx, xy), (_, yy)) = float(x @ v), plane.covariance
    # The numbers stay outside the dollars, so that each formula is typeset only once.
    formulas = [
        (
            tr("raw point {r} = {raw}", r="$r$", raw=pair(raw)),
            ntr("$n$ = {n} point", "$n$ = {n} points", pca.count),
        ),
        (
            tr("mean {mu} = {mean}", mu=r"$\mu$", mean=pair(pca.mean)),
            rf"$r - \mu$ = {pair(raw - pca.mean)}",
        ),
        (
            tr("scale {sigma} = {scale}", sigma=r"$\sigma$", scale=pair(pca.scale)),
            rf"$x = (r - \mu) / \sigma$ = {pair(x)}",
        )
        if scaled
        else (
            tr("no scaling: {sigma} is taken as 1", sigma=r"$\sigma$"),
            rf"$x = r - \mu$ = {pair(x)}",
        ),
        (
            covariance_formula(pca),
            rf"$\mathrm{{var}}_1$ = {number(xx)},  $\mathrm{{var}}_2$ = {number(yy)},"
            rf"  $\mathrm{{cov}}$ = {number(xy)}",
        ),
        tuple(
            rf"$\Sigma\,v_{n} = \lambda_{n} v_{n}$:   $\lambda_{n}$ = {number(value)},"
            f"  $v_{n}$ = {pair(axis)}"
            for n, value, axis in zip((1, 2), plane.eigenvalues, plane.axes, strict=True)
        ),
        (
            tr("score {z} = {x} · {v}", z=r"$z = x \cdot v_1$", x=pair(x), v=pair(v)),
            f"$z$ = {number(score, 7)}",
        ),
        (
            rf"$\hat{{x}} = z\,v_1$ = {pair(score * v, 7)}",
            tr(
                "rebuilt {formula} = {x}",
                formula=r"$\mu + \sigma \hat{x}$",
                x=pair(pca.denormalize(score * v)),
            ),
        ),
    ]
    sentence = OTHER_SCALES.get(data.preparation.scale, STEPS[2]) if step == 2 else STEPS[step]
    return tr(sentence, **_measures(plane, data)), formulas[step]
