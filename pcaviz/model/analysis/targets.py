"""Converts what a user types, a count, a share or a greatest error, into a number of components."""

import math

import numpy as np

from pcaviz.core.parallel_analysis import chance_eigenvalues, components_above, normal_eigenvalues
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.io import limits
from pcaviz.io.tables.cells import Kind, readings
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

KAISER = 1 + 1e-12  # Kaiser's rule keeps eigenvalues that are above 1 by more than rounding


def components_for_target(pca: PCA, text: str) -> int:
    """Return the fewest components that meet a target.

    "99%" is a share of the variance to keep, and "100" is the greatest error to allow.
    """
    value = _number(text)
    if "%" not in text and value >= 0:
        return pca.components_for_error(value)
    if 0 <= value <= 1:
        return pca.components_for_share(value)
    raise InputError(tr("Type a share, such as 99%, or a greatest error, such as 100."))


def components_to_keep(data: TableSetup, text: str) -> int:
    """Return how many components a text asks to keep.

    "12" is a count; "0.99" and "99%" are shares; "parallel" and "kaiser" are rules.
    """
    pca, value, rule = fit(data), _number(text), text.strip().lower()
    if rule == "parallel":
        return components_above(pca.eigenvalues, chance_of(dataset_of(data), pca, data.preparation))
    if rule == "kaiser":
        if not data.preparation.standardized:
            raise InputError(tr("Kaiser’s rule is for standardised data."))
        return components_above(pca.eigenvalues, KAISER)
    if text.strip().isdecimal():
        return min(int(value), pca.rank)
    if 0 < value <= 1:
        return pca.components_for_share(value)
    raise InputError(
        tr(
            "Keep a count, such as 12, a share, such as 0.99, or parallel or kaiser, not “{text}”.",
            text=text,
        )
    )


def shares_in(text: str) -> list[float]:
    """Return the share that a target such as "0.8" asks for, or nothing for any other target."""
    value = _number(text)
    return [value] if 0 < value < 1 else []


def why_no_chance(pca: PCA) -> str:
    """Say why parallel analysis cannot be done, or return "" if it can. Ask before `chance_of`."""
    return tr("Parallel analysis needs the sample size n.") if pca.count < 2 else ""


@cached_with_owner(2)
def chance_of(dataset: Dataset, pca: PCA, preparation: Preparation) -> np.ndarray:
    """Return the eigenvalues that parallel analysis compares the PCA's with."""
    if reason := why_no_chance(pca):
        raise InputError(reason, {tr("Sample size n"): {"sample_size": "N"}})
    if dataset.matrix:
        return normal_eigenvalues(pca, preparation)
    limits.check_values(dataset.values.shape)
    return chance_eigenvalues(dataset.values, pca, preparation)


def _number(text: str) -> float:
    """Read a number or a percentage with either decimal mark, or return NaN if it is neither."""
    kind, point, comma = readings(text)
    if kind != Kind.NUMBER:
        return math.nan
    # "1,000" is a thousand, as the read-outs write it, but no share is that large.
    prefer_comma = math.isnan(point) or ("%" in text and point > 1)
    return comma if prefer_comma else point
