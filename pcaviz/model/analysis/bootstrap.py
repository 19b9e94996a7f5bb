"""Resamples the fitted rows in stages, so that the results on large data sharpen as they arrive."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import pairwise
from operator import add

import numpy as np

from pcaviz.core.intervals import Intervals
from pcaviz.core.pca import PCA, uneven
from pcaviz.core.preparation import Preparation
from pcaviz.core.resampling import Refits, WideSample, drawn_counts, refit_of, refits_by_features
from pcaviz.core.rotation import Basis
from pcaviz.core.tally import RIVALS, Tally, tally_of
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit_dataset
from pcaviz.model.data.prepared import prepared, prepared_like
from pcaviz.model.data.setup import TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import as_one_step, checkpoint
from pcaviz.text.wording import tr

FEWEST_ROWS, FEWEST_RESAMPLES = 10, 20
EXAMINED = 30  # so many leading eigenvalues get intervals, or more if later axes are asked for
STAGES = (20, 60, 200, 500, 1000, 3000)  # resamples after which slow work shows what it has
# Work is counted in multiplications.
QUICK_WORK, SLOW_WORK = 3e7, 3e9  # about a frame's, and about a third of a second's
STACKED_SIDE = (
    200  # a table with at most so many features, or rows, has many resamples fitted at once
)
BATCH_VALUES = 1_000_000


def refusal(data: TableSetup, dataset: Dataset) -> str:
    """Say why the rows cannot be resampled as was asked, or return "" if they can."""
    if len(dataset) < FEWEST_ROWS:
        return tr("With fewer than {least} rows, resampling would mislead.", least=FEWEST_ROWS)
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
    ends = [0, 0, *(stage for stage in STAGES if stage < data.bootstrap), data.bootstrap]
    return [range(start, stop) for start, stop in pairwise(ends)]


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
    leading = min(max(EXAMINED, wanted + RIVALS), basis.pca.rank)
    if basis.rotated:
        checkpoint()
    batches = refits_of(dataset, basis.pca, preparation, resamples, out_of, leading, len(axes))
    return reduce(add, (tally_of(refits, basis, axes) for refits in batches))


def refits_of(
    dataset: Dataset,
    pca: PCA,
    preparation: Preparation,
    resamples: range,
    out_of: int,
    leading: int,
    axes: int = 1,
) -> Iterator[Refits]:
    """Prepare and fit these resamples afresh, and yield them a few at a time.

    Each has its `leading` components, of which so many `axes` will be compared feature by feature.
    Progress is reported as a share of `out_of` resamples.
    """
    is_slow = out_of * _work_of_one(dataset, preparation) > QUICK_WORK
    if is_slow:
        checkpoint(resamples.start / out_of)
    rows, width = dataset.values.shape
    fit_each, size = _route(dataset, pca, preparation)
    size = min(size, max(1, BATCH_VALUES // (width * max(axes, 1))))
    for start in resamples[::size]:
        if is_slow:
            checkpoint(start / out_of)
        with as_one_step(start / out_of):
            batch = range(start, min(start + size, resamples.stop))
            refits = fit_each(drawn_counts(rows, batch), leading)
        yield refits


def _route(
    dataset: Dataset, pca: PCA, preparation: Preparation
) -> tuple[Callable[[np.ndarray, int], Refits], int]:
    """Return the quickest function that fits resamples from their counts, and how many it takes."""
    rows, width = dataset.values.shape
    if _can_stack(dataset, preparation) and not (pca.unsolved or uneven(pca.eigenvalues)):
        size = max(
            1, min(BATCH_VALUES // min(rows, width, STACKED_SIDE) ** 2, 60 * BATCH_VALUES // rows)
        )
        if width <= STACKED_SIDE:
            return partial(refits_by_features, dataset.values, pca, preparation), size
        return _wide_sample(dataset, pca).refits, size
    return partial(_refit_alone, dataset, pca, preparation), 1


def _can_stack(dataset: Dataset, preparation: Preparation) -> bool:
    """Tell whether many resamples can be fitted at once.

    The table must be short on one side, and no step but the scaling may depend on the other rows.
    """
    rows, width = dataset.values.shape
    if len(dataset.given.features) > width and preparation.most_variable:
        return False
    return width <= STACKED_SIDE or (rows <= STACKED_SIDE and not preparation.scaled)


def _work_of_one(dataset: Dataset, preparation: Preparation, rotated: int = 0) -> float:
    """Estimate the multiplications that one resample takes, counting overheads as some more."""
    side, length = sorted(dataset.values.shape)
    rotating = 3e7 * bool(rotated)
    if _can_stack(dataset, preparation):
        return length * (side**2 + 100) + 30 * side**3 + rotating
    return 1e7 + 100 * dataset.given.values.size + length * side**2 + 30 * side**3 + rotating


@cached_with_owner(1)
def _wide_sample(dataset: Dataset, pca: PCA) -> WideSample:
    return WideSample(dataset.values, pca)


def _refit_alone(
    dataset: Dataset, pca: PCA, preparation: Preparation, counts: np.ndarray, leading: int
) -> Refits:
    """Take one resample through every step, just as the sample went."""
    given = dataset.given.take(np.repeat(np.arange(len(dataset)), counts[0]))
    resample = prepared(given, preparation)
    values = resample.values
    if resample.columns != dataset.columns:
        values = prepared_like(given, dataset, preparation).values
    scales = preparation.scales(values.var(axis=0, ddof=pca.ddof, dtype=np.float64))
    if (resample.values == resample.values[0]).all():  # it drew only copies of one row
        return refit_of(np.zeros((len(values), 0)), 0, values, scales, pca, leading)
    own = fit_dataset(resample, preparation, leading)
    return refit_of(
        own.transform(resample.values, leading), own.total, values, scales, pca, leading
    )
