"""The ways to scale features once they are centred, each with its words and its copied code."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pcaviz.text.wording import msg

DEVIATIONS_CODE = "np.where(np.ptp(raw, axis=0) > 0, raw.std(axis=0, ddof=ddof), 1)"


@dataclass(frozen=True, kw_only=True)
class Scaling:
    scales: Callable[[np.ndarray], np.ndarray]  # from standard deviations to what to divide by
    code: str  # the same as a NumPy expression of `raw` and `ddof`, for Copy as code
    power: float  # of the standard deviations that the scales are, for the code of a matrix
    title: str  # on its button
    outcome: str  # what the data then is
    units: str  # of errors; empty if the data keeps its own
    error_heading: str  # of those errors in the table of components; empty likewise
    axis_title: str  # of a scaled feature, whose title until then is {name}
    methods: str  # a sentence of the methods paragraph, with the {divisor} of variances
    methods_for_others: str  # the same, after a sentence on the constant features; or empty
    methods_for_measurements: str  # the same, where other features are categories
    usual: bool  # whether a figure can leave it unsaid


SCALINGS = {
    "standardize": Scaling(
        scales=lambda deviations: deviations,
        code=DEVIATIONS_CODE,
        power=1,
        title=msg("Standardise"),
        outcome=msg("standardised"),
        units=msg("standardised units"),
        error_heading=msg("error in standardised units"),
        axis_title=msg("{name}, standardised"),
        methods=msg("Features were centred and scaled to unit variance (divisor {divisor})."),
        methods_for_others=msg(
            "The other features were centred and scaled to unit variance (divisor {divisor})."
        ),
        methods_for_measurements=msg(
            "Measurements that vary were centred and scaled to unit variance (divisor {divisor})."
        ),
        usual=True,
    ),
    "center": Scaling(
        scales=np.ones_like,
        code="1",
        power=0,
        title=msg("Centre only"),
        outcome=msg("centred"),
        units="",
        error_heading="",
        axis_title=msg("{name}, centred"),
        methods=msg("Features were centred but not scaled (divisor {divisor})."),
        methods_for_others="",
        methods_for_measurements=msg(
            "Measurements were centred but not scaled (divisor {divisor})."
        ),
        usual=True,
    ),
    "pareto": Scaling(
        scales=np.sqrt,
        code=f"np.sqrt({DEVIATIONS_CODE})",
        power=0.5,
        title=msg("Pareto"),
        outcome=msg("Pareto-scaled"),
        units=msg("Pareto-scaled units"),
        error_heading=msg("error in Pareto-scaled units"),
        axis_title=msg("{name}, Pareto-scaled"),
        methods=msg(
            "Features were centred and Pareto-scaled, by the root of their standard deviation"
            " (divisor {divisor})."
        ),
        methods_for_others=msg(
            "The other features were centred and Pareto-scaled, by the root of their standard"
            " deviation (divisor {divisor})."
        ),
        methods_for_measurements=msg(
            "Measurements that vary were centred and Pareto-scaled, by the root of their standard"
            " deviation (divisor {divisor})."
        ),
        usual=False,
    ),
}
