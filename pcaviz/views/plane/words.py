"""The sentence and the read-outs of each tab of Plane."""

from collections.abc import Iterable

import numpy as np

from pcaviz.core.geometry import angle_of, direction
from pcaviz.model.results.base import Readouts, fit_readouts
from pcaviz.reports.bootstrap import refusal_sentences, tie_sentences
from pcaviz.text.wording import fixed, msg, number, pc, share_kept, tr
from pcaviz.views.plane.fan import Fan
from pcaviz.views.plane.plane_fit import PlaneFit
from pcaviz.views.plane.result import BeatResult, PlaneResult, StepsResult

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
SCALE_STEP = 2  # its index in STEPS
# What that step says instead, where the data is not standardised.
OTHER_SCALES = {
    "center": msg(
        "Step 3, scale: this data is only centred, so nothing changes. Standardising would scale"
        " it."
    ),
    "pareto": msg("Step 3, scale: divide each feature by the root of its standard deviation."),
}


def explore_sentence(result: PlaneResult) -> str:
    """Say how much variance PC1 keeps, and how large an error it leaves or how it varies."""
    if fan := result.fan_drawn:
        kept = tr("PC1 keeps {kept} of the variance.", kept=share_kept(result.plane.pca.kept[1]))
        return " ".join([kept, *_fan_sentences(result, fan)])
    if result.dataset.matrix:
        return " ".join([_matrix_sentence(result.plane), *refusal_sentences(result)])
    sentence = tr(
        "PC1 keeps {kept} of the variance. Projecting onto it leaves an error of {error} in"
        " {units}.",
        **_pc1_measures(result),
    )
    if result.original and result.state.data.preparation.scaled:  # right angles then look skewed
        sentence += " " + tr("In those units, the angles are right angles.")
    return " ".join([sentence, *refusal_sentences(result)])


def _matrix_sentence(plane: PlaneFit) -> str:
    """Give the eigenvalues of a matrix, and PC1's share unless every line would keep as much."""
    first, second = plane.eigenvalues
    if np.isclose(first, second, atol=0):
        return tr("Both eigenvalues are {value}, so any direction would do as PC1.", value=first)
    return tr(
        "The eigenvalues are {first} and {second}, so PC1 keeps {kept} of the variance.",
        first=first,
        second=second,
        kept=share_kept(plane.pca.kept[1]),
    )


def _fan_sentences(result: PlaneResult, fan: Fan) -> list[str]:
    """Say how far PC1 turns among the resamples, and whether it can be told from PC2 at all."""
    values = {
        "count": len(fan.means),
        "angle": number(fan.spread_about(result.plane.axes[0]), 2),
        "units": result.state.data.preparation.units,
    }
    spread = tr("In 95% of {count} resamples, its line turns by {angle}° at most.", **values)
    if result.original and result.state.data.preparation.scaled:  # angles then look different
        spread = tr(
            "In 95% of {count} resamples, its line turns by {angle}° at most, in {units}.", **values
        )
    return [spread, *tie_sentences(fan.intervals(result.plane.pca), [0])]


def explore_readouts(result: PlaneResult) -> Readouts:
    """List the covariance, its eigenvalues and eigenvectors, and how well PC1 fits."""
    plane = result.plane
    of_fit = fit_readouts(result.state.data, plane.pca, 1, 4)
    if result.state.plane.brief:
        return {"eigenvalues": (tr("Eigenvalues"), _cells(plane.eigenvalues))} | of_fit
    readouts = {
        "covariance": (tr("Covariance"), "\n".join(map(_cells, plane.covariance))),
        "eigenvalues": (tr("Eigenvalues"), _cells(plane.eigenvalues, 6)),
    }
    for n, axis in enumerate(plane.axes):
        readouts[f"pc{n + 1}"] = pc(n), "\t".join(fixed(value, 6) for value in axis)
    return readouts | of_fit


def steps_sentence(result: StepsResult) -> str:
    """Explain the step that is on show."""
    sentence = STEPS[result.step]
    if result.step == SCALE_STEP:
        sentence = OTHER_SCALES.get(result.state.data.preparation.scale, sentence)
    return tr(sentence, **_pc1_measures(result))


def steps_readouts(result: StepsResult) -> Readouts:
    """Return no read-outs, since the numbers are in the step's formula."""
    return {}


def beat_sentence(result: BeatResult) -> str:
    """Say what the user's line keeps and loses, and what PC1 keeps once it is revealed."""
    kept, lost = _kept_and_lost(result)
    sentence = tr(
        "Your line keeps variance {kept} and loses {lost}. They always add up to {total}.",
        kept=kept,
        lost=lost,
        total=kept + lost,
    )
    if result.state.plane.revealed:
        best = _best_line(result.plane)
        sentence += " " + tr("No line beats PC1, with {variance} at {angle}°.", **best)
    return sentence


def beat_readouts(result: BeatResult) -> Readouts:
    """List the variances and the error of the user's line, and PC1 once it is revealed."""
    settings, plane = result.state.plane, result.plane
    kept, lost = _kept_and_lost(result)
    # The error of the other tabs is a mean over the points, so it is divided by n, not n - 1.
    _, error = plane.line_errors(direction(settings.angle))
    readouts = {
        "kept": (tr("Variance kept"), number(kept)),
        "lost": (tr("Variance lost"), number(lost)),
        "sum": (tr("Sum"), number(kept + lost)),
    }
    if not result.dataset.matrix:
        readouts["error"] = tr("Mean error"), number(error)
    if settings.revealed:
        readouts["best"] = pc(0), tr("{variance} at {angle}°", **_best_line(plane))
    return readouts | {"units": (tr("Measured in"), str(result.state.data.preparation.units))}


def regression_sentence(result: PlaneResult) -> str:
    """Give the slopes of the least-squares line and of PC1, and say what each makes small."""
    run, rise = result.plane.axes[0]
    return tr(
        "Least squares (slope {slope}) makes the vertical gaps small. PC1 (slope {steeper}) makes"
        " the perpendicular ones small.",
        slope=number(result.plane.regression_slope, 3),
        steeper=number(rise / run if run else np.inf, 3),
    )


def regression_readouts(result: PlaneResult) -> Readouts:
    """Tabulate the vertical and perpendicular errors of the least-squares line and of PC1."""
    plane = result.plane
    lines = np.array([1, plane.regression_slope]), plane.axes[0]
    errors = np.array([plane.line_errors(along) for along in lines])
    return {
        "lines": (tr("Error"), "\t".join([tr("Least sq."), pc(0)])),
        "vertical": (tr("Vertical"), _cells(errors[:, 0])),
        "across": (tr("Across"), _cells(errors[:, 1])),
        "units": (tr("Measured in"), str(result.state.data.preparation.units)),
    }


def _cells(values: Iterable[float], digits: int = 4) -> str:
    """Write numbers as one row of a read-out, with tabs between them."""
    return "\t".join(number(value, digits) for value in values)


def _pc1_measures(result: PlaneResult) -> dict[str, object]:
    """Return PC1's share of the variance, its error and the error's units, to fill a sentence."""
    pca = result.plane.pca
    return {
        "kept": share_kept(pca.kept[1]),
        "error": pca.errors[1],
        "units": result.state.data.preparation.units,
    }


def _kept_and_lost(result: BeatResult) -> tuple[float, float]:
    """Return the variance along the user's line, and that across it."""
    plane, angle = result.plane, result.state.plane.angle
    return float(plane.variance_along(angle)), float(plane.variance_along(angle + 90))


def _best_line(plane: PlaneFit) -> dict[str, object]:
    """Return PC1's variance and angle, to fill a sentence."""
    return {"variance": plane.eigenvalues[0], "angle": fixed(angle_of(plane.axes[0]), 1)}
