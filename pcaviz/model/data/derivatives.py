"""Checks that the features allow a derivative: they must be evenly spaced points on an axis."""

from decimal import Decimal

import numpy as np

from pcaviz.core.derivative import WINDOWS, Derivative
from pcaviz.core.preparation import Preparation
from pcaviz.core.transform_base import Transform
from pcaviz.io import limits
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.kinds import is_smooth, off_the_axis, places_named
from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, shortened, tr

UNEVENNESS = 0.1  # the share by which a step along the axis may differ from the usual one


def derivative_of(given: Dataset, after: Transform, preparation: Preparation) -> Derivative:
    """Return the derivative of transformed rows, or raise an InputError if it has no meaning.

    Only the features' names decide that, so any subset of the rows gets the same answer.
    """
    places = None if given.image else places_named(given.features)
    if places is None or len(places) < WINDOWS[0]:
        raise _no_axis(given)
    if (uneven := _uneven_steps(places)).any():
        one, other = (shortened(name) for name in given.features[uneven.argmax() :][:2])
        raise _refusal(
            tr(
                "A derivative needs evenly spaced features, but the step from “{one}” to"
                " “{other}” is unlike the usual one.",
                one=one,
                other=other,
            )
        )
    window = preparation.derivative_window
    if window > len(places):
        widest = max(width for width in WINDOWS if width <= len(places))
        raise InputError(
            tr("The derivative’s window is wider than the whole row."),
            {tr("Narrow the window"): {"derivative_window": widest}},
        )
    limits.check_values(given.values.shape)
    return Derivative(after, preparation.derivative, window, float(np.diff(places).mean()))


def notes_on_derivative(given: Dataset) -> list[str]:
    """Return a warning if the rows are too jagged to be curves, as numbered questions are."""
    warning = tr(
        "Neighbouring features do not vary together as those of spectra do, so their derivative"
        " may be only noise."
    )
    return [] if is_smooth(given) else [warning]


def _uneven_steps(places: np.ndarray) -> np.ndarray:
    """Return a mask of the steps that differ from the usual one by more than rounding explains."""
    steps = np.abs(np.diff(places))
    usual = float(np.median(steps))
    digits = (Decimal(repr(place)).normalize().as_tuple() for place in places.tolist())
    last_digit = 10.0 ** min(0, *(int(number.exponent) for number in digits))
    # If a step is only one unit of the last digit, rounding cannot be told from a missing feature.
    rounding = last_digit if usual > 1.5 * last_digit else 0
    return np.abs(steps - usual) > UNEVENNESS * usual + rounding


def _no_axis(given: Dataset) -> InputError:
    """Return the error for features that are not all on an axis. It names any that are off it."""
    beside = off_the_axis(given)
    if names := tuple(given.features[given.columns.index(column)] for column in beside):
        return InputError(
            tr("A derivative needs spectra alone, without: {names}.", names=listed(names)),
            {tr("Leave them out"): {"exclude": names}},
        )
    return _refusal(
        tr(
            "A derivative needs five or more features that are named by their places along an"
            " axis, in order, such as 900, 902, 904."
        )
    )


def _refusal(message: str) -> InputError:
    """Return an error whose way out is to take no derivative."""
    return InputError(message, {tr("Take no derivative"): {"derivative": 0}})
