"""The formulas of the Steps tab, worked out for one point."""

import numpy as np

from pcaviz.model.results.notation import covariance_formula
from pcaviz.text.wording import ntr, number, tr
from pcaviz.views.plane.plane_fit import PlaneFit


def pair(values: np.ndarray, digits: int = 4) -> str:
    """Write a point or a vector as "(x, y)"."""
    return f"({', '.join(number(value, digits) for value in values)})"


def step_formula(step: int, raw: np.ndarray, plane: PlaneFit, scaled: bool) -> tuple[str, ...]:
    """Return the lines of a step's formula, with the numbers of the raw point filled in."""
    pca = plane.pca
    x, v = pca.normalize(raw), plane.axes[0]
    score = float(x @ v)
    (xx, xy), (_, yy) = plane.covariance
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
    return formulas[step]
