"""The estimated cells of a dataset: notes on them, and filling them afresh in a resample."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcaviz.model.data.dataset import Dataset, filled_by
from pcaviz.model.data.filling import PCAFilling, filling_from, rule_for_resamples
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.wording import listed, ntr, tr

MOST_NAMED = 6


def refilled(dataset: Dataset, rows: np.ndarray) -> Dataset:
    """Return the rows at these places, untransformed, with their gaps filled from them alone.

    The method and the number of components stay the same. Places may repeat. A column that has no
    known value in these rows keeps the estimates that it had.
    """
    sample = dataset.given.take(rows)
    if sample.estimated is None or sample.filling is None:
        return sample
    gaps = sample.estimated & ~sample.estimated.all(axis=0)
    values = np.where(gaps, np.nan, sample.values)
    filling = filling_from(
        values, sample.features, rule_for_resamples(sample.filling), sample.levels
    )
    again = filled_by(replace(sample, values=values), filling)
    return replace(again, estimated=sample.estimated)


@cached_with_owner(1)
def mostly_estimated(dataset: Dataset) -> np.ndarray:
    """Return the places of the rows in which PCA estimated more than half of the values."""
    given = dataset.given
    if given.estimated is None or not isinstance(given.filling, PCAFilling):
        return np.arange(0)
    return np.flatnonzero(given.estimated[:, given.levels.firsts()].mean(axis=1) > 0.5)


@cached_with_owner(1)
def notes_on_estimates(dataset: Dataset) -> tuple[str, ...]:
    """Return notes on how PCA estimated the gaps, and on where it had little to go by."""
    given = dataset.given
    if given.estimated is None or not isinstance(given.filling, PCAFilling):
        return ()
    return (*_about_model(given.filling), *_about_sparse_parts(given, given.estimated))


def _about_model(filling: PCAFilling) -> Iterator[str]:
    """Say how many components were used and why, and whether the estimates settled."""
    k, asked = filling.model.k, filling.rule.components
    if not k:
        yield tr("No component could estimate the gaps better than the means, so they got means.")
    elif asked is None:
        yield ntr(
            "The estimates rest on {n} component, as chosen by cross-validation.",
            "The estimates rest on {n} components, as chosen by cross-validation.",
            k,
        )
    elif k < asked:
        yield ntr(
            "The estimates rest on {n} component, the most that this table allows.",
            "The estimates rest on {n} components, the most that this table allows.",
            k,
        )
    if not filling.model.settled:
        yield tr(
            "The estimates were still changing after {rounds} rounds. Try fewer components, or"
            " leave out what is mostly empty.",
            rounds=filling.model.rounds,
        )


def _about_sparse_parts(given: Dataset, estimated: np.ndarray) -> Iterator[str]:
    """Name the rows and the features that are mostly estimated."""
    if len(rows := mostly_estimated(given)):
        yield ntr(
            "{n} row is mostly estimated: {names}.",
            "{n} rows are mostly estimated: {names}.",
            len(rows),
            names=listed(list(map(given.name_of, rows[:MOST_NAMED])), total=len(rows)),
        )
    names = given.levels.column_names(given.features)
    if len(columns := np.flatnonzero(estimated.mean(axis=0)[given.levels.firsts()] > 0.5)):
        yield ntr(
            "{n} feature is mostly estimated: {names}.",
            "{n} features are mostly estimated: {names}.",
            len(columns),
            names=listed([names[n] for n in columns[:MOST_NAMED]], total=len(columns)),
        )
