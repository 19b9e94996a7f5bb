"""Plane: PCA of two features, where everything can be drawn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.geometry import angle_of, direction
from pcaviz.core.pca import PCA
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import number, share_kept
from pcaviz.model.data import Data
from pcaviz.model.dataset import Dataset, dataset_of, fit
from pcaviz.model.flat import Flat, value_that_normalizes_to
from pcaviz.model.memory import remembered
from pcaviz.model.motion import Motion
from pcaviz.model.rows import QUICK_ROWS
from pcaviz.model.scene import Coordinates, axis_pair, error_readouts, selected_in, status_of
from pcaviz.model.scenes.fit import AnalysisScene
from pcaviz.model.state import State

STEPS = ("Raw data", "Centre", "Scale", "Covariance", "Eigenvectors", "Project", "Reconstruct")


@dataclass(frozen=True, eq=False, kw_only=True)
class PlaneScene(AnalysisScene):
    dataset: Dataset
    axes: tuple[int, int]  # among the features
    columns: tuple[int, int]
    flat: Flat
    original: bool  # the units on show
    points: Coordinates
    selected: np.ndarray | None
    formula: tuple[str, ...]

    @property
    def motion(self) -> Motion | None:
        if self.state.mode == "beat":
            return Motion("plane.angle", list(range(181)), 30, rewinds=True)
        glide = [*(np.arange(1, 25) / 24).tolist(), *[1.0] * 36]  # and then a pause for reading
        steps = [0] * 30 + [n + part for n in range(len(STEPS) - 1) for part in glide]
        return Motion("plane.step", steps, 35) if self.state.mode == "steps" else None

    def fitted(self) -> tuple[Dataset, PCA]:
        pca = self.flat.pca
        return self.dataset, replace(pca, components=self.flat.axes[: pca.rank])

    @property
    def components_shown(self) -> int:
        return 2

    def shown(self, normalized: np.ndarray) -> np.ndarray:
        """Positions in the fitted space, in the units on show."""
        return self.flat.pca.denormalize(normalized) if self.original else normalized

    def normalized(self, shown: np.ndarray) -> np.ndarray:
        return self.flat.pca.normalize(shown) if self.original else shown

    def with_point(self, index: int | None, target: np.ndarray) -> State:
        """The state with a point moved to a spot on show, or with a new point there."""
        data, values = self.state.data, list(target)
        if not self.original:
            others = np.delete(self.dataset.values, [] if index is None else [index], axis=0)
            values = [
                value_that_normalizes_to(spot, column.astype(float), data.standardize, data.ddof)
                for spot, column in zip(target, others.T, strict=True)
            ]
        cells = dict(zip(self.columns, values, strict=True))
        edits = data.choice.edits
        if index is None:
            edits = edits.add(len(data.table), cells)
        else:
            edits = edits.move(int(self.dataset.rows[index]), cells)
        return self._facing(self.flat.axes).set("data.choice.edits", edits)

    def without_point(self, index: int) -> State:
        edits = self.state.data.choice.edits.delete(int(self.dataset.rows[index]))
        return self._facing(self.flat.axes).set("data.choice.edits", edits)

    def flipped(self, component: int) -> State:
        return self._facing(self.flat.axes * np.where(np.arange(2) == component, -1, 1)[:, None])

    def _facing(self, axes: np.ndarray) -> State:
        return self.state.set("plane.facing", tuple(axes.ravel().tolist()))


def scenes(state: State) -> Iterator[PlaneScene]:
    data, settings = state.data, state.plane
    features = data.choice.roles.features
    if len(features) < 2:
        raise InputError("The plane needs two features. Choose them in Data.")
    x, y = axis_pair(settings.x, settings.y, len(features))
    columns = (features[x], features[y])
    dataset = dataset_of(data, columns)
    flat = Flat.of(fit(data, dataset), settings.facing)
    original = settings.units == "original" if settings.units else not data.standardize
    if settings.mode != "explore":
        original = not data.standardize  # distances must look as they are measured
    formula: tuple[str, ...] = ()
    readouts: dict[str, str] = {}
    if settings.mode == "steps":
        step = int(np.clip(np.ceil(settings.step - 0.001), 0, len(STEPS) - 1))
        sentence, formula = _step(step, dataset, flat, data)
        sentence = f"Step {step + 1}, {STEPS[step].lower()}: {sentence}"
    elif settings.mode == "beat":
        sentence, readouts = _beat(flat, data, settings.angle, settings.revealed)
    elif settings.mode == "regression":
        sentence, readouts = _regression(flat, data)
    else:
        sentence, readouts = _explore(flat, data, skewed=original and data.standardize)
    yield PlaneScene(
        state=state,
        sentence=sentence,
        readouts=readouts,
        status=status_of(data, dataset, flat.pca),
        dataset=dataset,
        axes=(x, y),
        columns=columns,
        flat=flat,
        original=original,
        points=_points(dataset, None if original else flat.pca),
        selected=selected_in(dataset, data.selection),
        formula=formula,
    )


@remembered(2)
def _points(dataset: Dataset, normalized_by: PCA | None) -> Coordinates:
    if len(dataset) > QUICK_ROWS:
        checkpoint()
    values = np.asfortranarray(dataset.values)
    return Coordinates.of(normalized_by.normalize(values) if normalized_by else values)


def pair(values: np.ndarray, digits: int = 4) -> str:
    return f"({', '.join(number(value, digits) for value in values)})"


def _explore(flat: Flat, data: Data, skewed: bool) -> tuple[str, dict[str, str]]:
    kept, error = share_kept(flat.pca.kept[1]), number(flat.pca.errors[1])
    sentence = (
        f"PC1 keeps {kept} of the variance. Projecting onto it leaves an error of {error}"
        f" in {data.units}."
    )
    if skewed:
        sentence += " In those units, the angles are right angles."
    return sentence, {
        "Covariance": "\n".join("\t".join(map(number, row)) for row in flat.covariance),
        "Eigenvalues": "\t".join(number(value, 6) for value in flat.eigenvalues),
        "PC1": "\t".join(f"{value:.6f}".replace("-", "−") for value in flat.axes[0]),
        "PC2": "\t".join(f"{value:.6f}".replace("-", "−") for value in flat.axes[1]),
        "Variance kept": kept,
        **error_readouts(data, flat.pca, 1, 4),
    }


def _beat(flat: Flat, data: Data, angle: float, revealed: bool) -> tuple[str, dict[str, str]]:
    along, across = (float(flat.variance_along(angle + turn)) for turn in (0, 90))
    sentence = (
        f"Your line keeps variance {number(along)} and loses {number(across)}."
        f" They always add up to {number(along + across)}."
    )
    readouts = {
        "Variance kept": number(along),
        "Variance lost": number(across),
        "Sum": number(along + across),
    }
    # The error of the other tabs is a mean over the points, so it is divided by n, not n - 1.
    readouts["Mean error"] = number(flat.line_errors(direction(angle))[1])
    if revealed:
        best = number(flat.eigenvalues[0])
        at = f"{angle_of(flat.axes[0]):.1f}°"
        sentence += f" No line beats PC1, with {best} at {at}."
        readouts["PC1"] = f"{best} at {at}"
    return sentence, readouts | {"Measured in": data.units}


def _regression(flat: Flat, data: Data) -> tuple[str, dict[str, str]]:
    slope, (run, rise) = flat.regression_slope, flat.axes[0]
    steeper = rise / run if run else np.inf
    errors = zip(
        flat.line_errors(np.array([1, slope])), flat.line_errors(flat.axes[0]), strict=True
    )
    vertical, perpendicular = ("\t".join(map(number, both)) for both in errors)
    sentence = (
        f"Least squares (slope {number(slope, 3)}) makes the vertical gaps small."
        f" PC1 (slope {number(steeper, 3)}) makes the perpendicular ones small."
    )
    return sentence, {
        "Error": "Least sq.\tPC1",
        "Vertical": vertical,
        "Across": perpendicular,
        "Measured in": data.units,
    }


def _step(step: int, dataset: Dataset, flat: Flat, data: Data) -> tuple[str, tuple[str, ...]]:
    """A step's sentence and formula, which follows the first point through."""
    pca, x = flat.pca, dataset.values[0]
    z, v = pca.normalize(x), flat.axes[0]
    score, divisor = float(z @ v), "(n − 1)" if pca.ddof else "n"
    (xx, xy), (_, yy) = ([number(value) for value in row] for row in flat.covariance)
    scaling = "divide each feature by its standard deviation, so that units do not matter."
    scaled = [f"scale σ = {pair(pca.scale)}", f"z = (x − μ) / σ = {pair(z)}"]
    if not data.standardize:
        scaling = "this data is only centred, so nothing changes. Standardising would scale it."
        scaled = ["no scaling: σ is taken as 1", f"z = x − μ = {pair(z)}"]
    steps = [
        (
            "each point is a pair of numbers. We follow the ringed one.",
            [f"x = {pair(x)}", f"n = {pca.count:,} points"],
        ),
        (
            "subtract the mean, so that the cloud sits on the origin.",
            [f"mean μ = {pair(pca.mean)}", f"x − μ = {pair(x - pca.mean)}"],
        ),
        (scaling, scaled),
        (
            "one matrix sums up the cloud’s spread and tilt. The ellipse draws it.",
            [f"C = Z′Z / {divisor}", f"var₁ = {xx},  var₂ = {yy},  cov = {xy}"],
        ),
        (
            "the ellipse’s axes are the directions that C only stretches.",
            [
                f"C v{n} = λ{n} v{n}:   λ{n} = {number(value)},  v{n} = {pair(axis)}"
                for n, value, axis in zip("₁₂", flat.eigenvalues, flat.axes, strict=True)
            ],
        ),
        (
            f"keep only the position along PC1, and with it {share_kept(pca.kept[1])} of the"
            " variance.",
            [f"score s = z · v₁ = {pair(z)} · {pair(v)}", f"s = {number(score, 7)}"],
        ),
        (
            f"go back to the plane. The mean squared error is {number(pca.errors[1])} in"
            f" {data.units}.",
            [
                f"s v₁ = {pair(score * v, 7)}",
                f"rebuilt x = μ + σ s v₁ = {pair(pca.denormalize(score * v))}",
            ],
        ),
    ]
    return steps[step][0], tuple(steps[step][1])
