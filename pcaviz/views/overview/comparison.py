"""Finds what sets some rows apart: the features and the categories in which they differ most."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.core.labels import UNKNOWN
from pcaviz.core.profiles import moments_of_rows, strongest, v_tests
from pcaviz.io.meaning.headings import names_an_identifier
from pcaviz.model.analysis.colouring import MOST_GROUPS, columns_to_colour_by, is_measure, labels_of
from pcaviz.model.analysis.profiles import overall_variances
from pcaviz.model.analysis.strips import Strip, even_sample
from pcaviz.model.data.rows import QUICK_ROWS, numbers_at
from pcaviz.model.results.fit import FitResult
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import AnyText

MOST_STRIPS = 14


@dataclass(frozen=True, eq=False)
class Comparison:
    """Some of the fitted rows, against the rest or against a second selection."""

    rows: np.ndarray  # their places
    others: np.ndarray
    against_rest: bool
    means: np.ndarray  # of every feature as it is fitted, over `rows`
    other_means: np.ndarray
    strips: list[Strip]  # the features and other columns that differ most, by their v-tests


def comparison_of(
    fitted: FitResult, selected: np.ndarray, second: np.ndarray | None
) -> Comparison | None:
    """Compare the rows in a mask with those in a second mask, or (None) with all the others.

    Return None if there is no other row to compare them with.
    """
    dataset, pca = fitted.dataset, fitted.pca
    if len(dataset) > QUICK_ROWS:
        checkpoint()
    rows = np.flatnonzero(selected)
    others = np.flatnonzero(~selected if second is None else second & ~selected)
    if not len(others):
        return None
    count = len(rows) + len(others)
    mean, variance = pca.mean, overall_variances(pca)
    if second is not None:
        mean, variance = moments_of_rows(dataset.values, np.append(rows, others), pca.mean)
    # Either side's mean follows from the other's, so only the smaller side is summed.
    smaller = min(rows, others, key=len)
    summed = moments_of_rows(dataset.values, smaller, mean)[0]
    implied = mean + (mean - summed) * len(smaller) / (count - len(smaller))
    means, other_means = (summed, implied) if smaller is rows else (implied, summed)

    strips = list(_other_columns(fitted, rows, others))
    if not dataset.image:
        scores = v_tests(means, len(rows), mean, variance, count)
        for place in strongest(scores[: dataset.levels.start], MOST_STRIPS):
            both = float(means[place]), float(other_means[place])
            strips.append(_feature_strip(fitted, place, rows, others, both, float(scores[place])))
    strips.sort(key=lambda strip: -abs(strip.v_test))
    return Comparison(rows, others, second is None, means, other_means, strips[:MOST_STRIPS])


def in_own_units(fitted: FitResult, place: int) -> tuple[AnyText, np.ndarray]:
    """Return the name and the values by which a fitted feature is shown.

    They are the table's own, unless the transform rescales each row, which changes their order.
    """
    dataset, preparation = fitted.dataset, fitted.state.data.preparation
    name = dataset.features[place]
    if preparation.by_row or dataset.origin is None:
        return dataset.title_of(place, preparation), dataset.values[:, place]
    return name, dataset.given.values[:, dataset.origin.kept[place]]


def _feature_strip(
    fitted: FitResult,
    place: int,
    rows: np.ndarray,
    others: np.ndarray,
    means: tuple[float, float],
    v_test: float,
) -> Strip:
    """Return the strip of one feature. `means` are those of its transformed values."""
    name, values = in_own_units(fitted, place)
    if fitted.state.data.preparation.transformed or len(rows) == 1:
        means = float(values[rows].mean(dtype=float)), float(values[others].mean(dtype=float))
    ours, theirs = (values[even_sample(side)].astype(float) for side in (rows, others))
    return Strip(
        name, means[0], means[1], ours, theirs, column=fitted.dataset.columns[place], v_test=v_test
    )


def _other_columns(fitted: FitResult, rows: np.ndarray, others: np.ndarray) -> Iterator[Strip]:
    """Yield a strip for each column but the fitted measurements: of its numbers, or one level."""
    data, table = fitted.state.data, fitted.state.data.table
    for column in columns_to_colour_by(data):
        if column in data.subset.roles.categories or not is_measure(table, column):
            strip = _category_strip(fitted, column, rows, others)
        elif not names_an_identifier(table.columns[column]):
            strip = _measure_strip(fitted, column, rows, others)
        else:
            continue
        if strip:
            yield strip


def _measure_strip(
    fitted: FitResult, column: int, rows: np.ndarray, others: np.ndarray
) -> Strip | None:
    """Return the strip of a column of numbers, over the rows that have a value in it."""
    table = fitted.state.data.table
    values = numbers_at(table, column, fitted.dataset.rows)
    ours, theirs = (values[side][np.isfinite(values[side])] for side in (rows, others))
    if not (len(ours) and len(theirs)):
        return None
    both = np.append(ours, theirs)
    score = float(v_tests(ours.mean(), len(ours), both.mean(), both.var(), len(both)))
    return Strip(
        table.columns[column],
        float(ours.mean()),
        float(theirs.mean()),
        even_sample(ours),
        even_sample(theirs),
        column=column,
        v_test=score,
    )


def _category_strip(
    fitted: FitResult, column: int, rows: np.ndarray, others: np.ndarray
) -> Strip | None:
    """Return the strip of the category of a column that is most over-represented in the rows."""
    data = fitted.state.data
    groups = labels_of(data, fitted.dataset, column)
    if len(groups.names) > MOST_GROUPS:
        return None
    known = np.array([name not in UNKNOWN for name in groups.names])
    ours, theirs = (
        np.where(known, np.bincount(groups.codes[side], minlength=len(known)), 0)
        for side in (rows, others)
    )
    if not (ours.any() and theirs.any()):
        return None
    size, count = ours.sum(), ours.sum() + theirs.sum()
    shares = (ours + theirs) / count
    scores = v_tests(ours / size, size, shares, shares * (1 - shares), count)
    code = int(scores.argmax())
    if scores[code] <= 0:
        return None
    return Strip(
        data.table.columns[column],
        float(ours[code] / size),
        float(theirs[code] / theirs.sum()),
        column=column,
        level=groups.shown_name(code),
        v_test=float(scores[code]),
    )
