"""The finding above the Correlations tab of Overview, and its read-outs."""

import numpy as np

from pcaviz.model.results.base import Readouts
from pcaviz.text.wording import fixed, ntr, tr
from pcaviz.views.overview.correlations_result import STRONG, CorrelationsResult
from pcaviz.views.overview.search import short_name_of_feature

WEAK = 0.3


def sentence(result: CorrelationsResult) -> str:
    """Name the closest pair and count the strong ones, or say that none is beyond chance."""
    matrix = result.matrix
    if matrix.closest is None:
        return tr("Only one feature varies, so there is no pair to correlate.")
    if result.pca.count == 2:
        return tr("With only two rows, every pair correlates perfectly, which means nothing.")
    first, second = (short_name_of_feature(result, place) for place in matrix.closest)
    pair = {"first": first, "second": second, "r": written_r(matrix.closest_r)}
    lowest = float(matrix.values.min())
    beyond_chance = abs(matrix.closest_r) > matrix.chance
    if result.found:
        closest = tr("{first} correlates most with {second} (r = {r}).", **pair)
        chance = tr("Chance alone could give that much.")
        return closest if beyond_chance else f"{closest} {chance}"
    if not beyond_chance:
        finding = tr(
            "No pair correlates more than chance alone could give. The strongest has r = {r}.",
            r=pair["r"],
        )
    elif abs(matrix.closest_r) < WEAK:
        finding = tr(
            "All the correlations are weak. The strongest is of {first} and {second} (r = {r}).",
            **pair,
        )
    elif 2 < len(matrix.features) == len(matrix.compared) and lowest > max(STRONG, matrix.chance):
        finding = tr(
            "The features all rise and fall together: the lowest r is {r}.", r=written_r(lowest, 3)
        )
    elif result.is_of_curves:
        finding = tr(
            "The correlations run from r = {low} to {high}.",
            low=written_r(lowest),
            high=_highest(result),
        )
    else:
        finding = " ".join(filter(None, [_closest(result, pair), _strong_pairs(result)]))
    if len(matrix.compared) < matrix.varying:
        some = tr(
            "{some} of {all} features were compared.", some=len(matrix.compared), all=matrix.varying
        )
        return f"{some} {finding}"
    return finding


def readouts(result: CorrelationsResult) -> Readouts:
    """Return the correlation of the pair on show."""
    return {"r": (tr("Correlation"), written_r(result.r, 3))} if result.pair else {}


def written_r(r: float, decimals: int = 2) -> str:
    """Write a correlation, with no minus sign before a zero."""
    return fixed(r, decimals)


def _highest(result: CorrelationsResult) -> str:
    """Write the highest correlation between two different features of the matrix."""
    values = result.matrix.values
    return written_r(float(values[np.triu_indices(len(values), 1)].max()))


def _closest(result: CorrelationsResult, pair: dict[str, str]) -> str:
    if any(place in result.dataset.levels for place in result.matrix.closest or ()):
        return tr("The closest pair is {first} and {second} (r = {r}).", **pair)
    if result.matrix.closest_r > 0:
        return tr(
            "The closest pair is {first} and {second}, which rise together (r = {r}).", **pair
        )
    return tr(
        "The closest pair is {first} and {second}: one rises as the other falls (r = {r}).", **pair
    )


def _strong_pairs(result: CorrelationsResult) -> str:
    """Count the other pairs that correlate strongly, and by more than chance."""
    matrix = result.matrix
    if matrix.strong < 2:
        return ""
    return ntr(
        "{n} other pair is beyond ±{r}.",
        "{n} other pairs are beyond ±{r}.",
        matrix.strong - 1,
        r=written_r(max(STRONG, matrix.chance)),
    )
