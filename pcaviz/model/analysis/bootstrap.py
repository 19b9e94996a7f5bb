"""Resamples the fitted rows in stages, so that the results on large data sharpen as they arrive."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import add

import numpy as np

from pcaviz.core.intervals import Intervals
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.core.resampling import (
    Depth,
    Refits,
    WideSample,
    drawn_counts,
    refit_alone,
    refits_by_features,
)
from pcaviz.core.rotation import Basis
from pcaviz.core.tally import RIVALS, Tally, tally_of
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.estimates import refilled
from pcaviz.model.data.prepared import prepared
from pcaviz.model.data.setup import TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import as_one_step, checkpoint
from pcaviz.text.wording import tr

FEWEST_ROWS, FEWEST_RESAMPLES = 10, 20
MOST_VALUES = 100_000_000  # where each resample needs its own copy of the rows
EXAMINED = 30  # so many leading eigenvalues get intervals, or more if later axes are asked for
STAGES = (20, 60, 200, 500, 1000, 3000)  # resamples after which slow work shows what it has
# Work is counted in multiplications.
QUICK_WORK, SLOW_WORK = 3e7, 3e9  # about a frame's, and about a third of a second's
ROTATION_WORK = 1e7  # of one resample's varimax
EIGEN_WORK = 30  # of a decomposition, for each cube of its side
ROW_WORK = 100  # of drawing one row
FIT_WORK, VALUE_WORK = 3e6, 100  # of a fit that is made by itself, and of preparing each value
FILLING_ROUNDS = 20  # about how many fits it takes to estimate gaps
# A table with at most so many features, or rows, has many resamples fitted at once.
STACKED_SIDE = 200
BATCH_VALUES = 1_000_000


def refusal(data: TableSetup, dataset: Dataset) -> str:
    """Say why the rows cannot be resampled as was asked, or return "" if they can."""
    if dataset.matrix:
        return tr("A correlation or covariance matrix has no rows to resample.")
    if len(dataset) < FEWEST_ROWS:
        return tr("With fewer than {least} rows, resampling would mislead.", least=FEWEST_ROWS)
    if not _can_stack(dataset, data.preparation) and dataset.given.values.size > MOST_VALUES:
        return tr(
            "A table of this shape can be resampled only if it has at most {most} values.",
            most=MOST_VALUES,
        )
    if data.bootstrap < FEWEST_RESAMPLES:
        return tr("Intervals need at least {least} resamples.", least=FEWEST_RESAMPLES)
    return ""


def is_resampled(data: TableSetup, dataset: Dataset) -> bool:
    """Tell whether the user has asked for resampling, and it can be done."""
    return bool(data.bootstrap) and not refusal(data, dataset)


def stages_of(data: TableSetup, dataset: Dataset, rotated: int = 0) -> list[range]:
    """Return the resamples that each result adds to the last. An empty stage is the plain fit."""
    if not is_resampled(data, dataset):
        return [range(0)]
    if data.bootstrap * _work_of_one(dataset, data.preparation, rotated) < SLOW_WORK:
        return [range(data.bootstrap)]
    ends = [0, *(stage for stage in STAGES if stage < data.bootstrap), data.bootstrap]
    return [range(0), *(range(start, stop) for start, stop in pairwise(ends))]


def sharpening(
    data: TableSetup, dataset: Dataset, basis: Basis, axes: Sequence[int]
) -> Iterator[Intervals | None]:
    """Yield the intervals at each stage, for the features on these axes and for the eigenvalues.

    None stands for the stage before any resample, which is the only one if resampling is off.
    """
    axes, tallies = tuple(axes), []
    for stage in stages_of(data, dataset, basis.rotated):
        if stage:
            tallies.append(_tally(dataset, data.preparation, basis, axes, stage, data.bootstrap))
        yield Intervals(basis, axes, reduce(add, tallies)) if tallies else None


def intervals_of(
    data: TableSetup, dataset: Dataset, basis: Basis, axes: Sequence[int] = ()
) -> Intervals | None:
    """Return the finished intervals, or None if the rows are not resampled."""
    return list(sharpening(data, dataset, basis, axes))[-1]


@cached_with_owner(4 * len(STAGES))
def _tally(
    dataset: Dataset,
    preparation: Preparation,
    basis: Basis,
    axes: tuple[int, ...],
    resamples: range,
    out_of: int,
) -> Tally:
    """Compare some of the resamples with the sample."""
    wanted = max([basis.rotated, *(axis + 1 for axis in axes)])
    patterns = min(wanted + RIVALS, basis.pca.rank)
    depth = Depth(max(min(EXAMINED, basis.pca.rank), patterns), patterns)
    if basis.rotated:
        checkpoint()
    batches = refits_of(dataset, basis.pca, preparation, depth, resamples, out_of)
    return reduce(add, (tally_of(refits, basis, axes) for refits in batches))


def refits_of(
    dataset: Dataset,
    pca: PCA,
    preparation: Preparation,
    depth: Depth,
    resamples: range,
    out_of: int,
) -> Iterator[Refits]:
    """Prepare and fit these resamples afresh, and yield them a few at a time.

    Progress is reported as a share of `out_of` resamples.
    """
    rows, width = dataset.values.shape
    is_slow = out_of * _work_of_one(dataset, preparation) > QUICK_WORK
    size = 1
    if _can_stack(dataset, preparation):
        size = max(
            1, BATCH_VALUES // max(min(rows, width) ** 2, width * depth.patterns, rows // 30)
        )
    for start in resamples[::size]:
        if is_slow:
            checkpoint(start / out_of)
        with as_one_step(start / out_of):
            counts = drawn_counts(rows, range(start, min(start + size, resamples.stop)))
            refits = _refits(dataset, pca, preparation, depth, counts)
        yield refits


def _refits(
    dataset: Dataset, pca: PCA, preparation: Preparation, depth: Depth, counts: np.ndarray
) -> Refits:
    """Fit the resamples that have these counts, by the quickest route."""
    if _has_estimates(dataset):
        values = _refilled_values(dataset, preparation, np.repeat(range(len(dataset)), counts[0]))
        once_each = np.ones_like(counts[0])
        return refit_alone(
            values, once_each, dataset.kept, pca, preparation, depth, _chooses_features(dataset)
        )
    if _chooses_features(dataset):
        values = _candidates(dataset, preparation)
        return refit_alone(values, counts[0], dataset.kept, pca, preparation, depth, chooses=True)
    if not _can_stack(dataset, preparation):
        return refit_alone(dataset.values, counts[0], slice(None), pca, preparation, depth)
    if len(dataset.features) <= STACKED_SIDE:
        return refits_by_features(dataset.values, pca, preparation, depth, counts)
    return _wide_sample(dataset, pca).refits(depth, counts)


def _can_stack(dataset: Dataset, preparation: Preparation) -> bool:
    """Tell whether many resamples can be fitted at once.

    The table must be short on one side, and no step but the scaling may depend on the other rows.
    """
    rows, width = dataset.values.shape
    is_scaled = preparation.scaled or dataset.levels
    is_short = width <= STACKED_SIDE or (rows <= STACKED_SIDE and not is_scaled)
    return is_short and not (_chooses_features(dataset) or _has_estimates(dataset))


def _has_estimates(dataset: Dataset) -> bool:
    """Tell whether gaps were filled, which a resample does anew."""
    return dataset.given.estimated is not None


def _chooses_features(dataset: Dataset) -> bool:
    """Tell whether the features are the most variable of more, which a resample chooses anew."""
    return bool(dataset.origin and dataset.origin.by_variance)


def _work_of_one(dataset: Dataset, preparation: Preparation, rotated: int = 0) -> float:
    """Estimate the multiplications that one resample takes, counting overheads as some more."""
    side, length = sorted(dataset.values.shape)
    work = length * (side**2 + ROW_WORK) + EIGEN_WORK * side**3 + (ROTATION_WORK if rotated else 0)
    if _can_stack(dataset, preparation):
        return work
    rounds = FILLING_ROUNDS if _has_estimates(dataset) else 1
    return rounds * (work + FIT_WORK + VALUE_WORK * dataset.given.values.size)


@cached_with_owner(1)
def _wide_sample(dataset: Dataset, pca: PCA) -> WideSample:
    return WideSample(dataset.values, pca)


@cached_with_owner(1)
def _candidates(dataset: Dataset, preparation: Preparation) -> np.ndarray:
    """Return the values of every feature that could be among the most variable, cached."""
    return _every_feature(dataset.given, preparation)


def _refilled_values(dataset: Dataset, preparation: Preparation, rows: np.ndarray) -> np.ndarray:
    """Return a resample's transformed values, with its gaps filled from its own rows.

    If the transform fails on those estimates, as on a row of zeros, the sample's are kept.
    """
    try:
        return _every_feature(refilled(dataset, rows), preparation)
    except InputError:
        return _every_feature(dataset.given.take(rows), preparation)


def _every_feature(given: Dataset, preparation: Preparation) -> np.ndarray:
    """Return the transformed values of some rows, before any feature is dropped."""
    return prepared(given, replace(preparation, most_variable=0)).values
