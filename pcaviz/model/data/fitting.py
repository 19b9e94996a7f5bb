"""The PCA of prepared rows."""

from dataclasses import replace

import numpy as np

from pcaviz.core.leading import leading_pca
from pcaviz.core.moments import Moments, column_moments, moments_of
from pcaviz.core.pca import PCA, require_rows, solve, solve_matrix
from pcaviz.core.preparation import Preparation
from pcaviz.core.rotation import Basis
from pcaviz.io import limits
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.estimates import notes_on_estimates
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import Orientation, TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, ntr, tr

MOST_ROTATED = 100
LARGE_SIDE = 1500  # from this shorter side on, a table's whole decomposition is worth putting off
SIDE_FOR_EACH = 60  # the shorter side must be this many times the count of leading components
LEADING = (3, 10, 24, 60)  # components; few sizes, so that most changes need no new search
ORIENTED = 10  # so many leading components keep their direction from one fit to the next
ORIENTING_VALUES = 1_000_000  # about so many cells are sampled to record those directions


def fit(data: TableSetup, dataset: Dataset | None = None, needed: int | None = None) -> PCA:
    """Return the PCA of the prepared data, with the user's flips and the last fit's directions.

    If another `dataset` is given, that is fitted, and follows no earlier fit. If only so many
    components are `needed`, a large table may get little more than those.
    """
    orientation = data.orientation if dataset is None else None
    dataset = dataset_of(data) if dataset is None else dataset
    pca = fit_dataset(dataset, data.preparation, needed)
    return _oriented(dataset, pca, orientation, data.flip) if orientation or data.flip else pca


def fit_dataset(dataset: Dataset, preparation: Preparation, needed: int | None = None) -> PCA:
    """Return the PCA of a dataset, with the standard signs."""
    count = _leading_count(dataset, needed)
    leading = _leading_fit(dataset, preparation, count) if count else None
    return leading or _whole_fit(dataset, preparation)


def _leading_count(dataset: Dataset, needed: int | None) -> int:
    """Return how many components to work out first, or 0 if the whole is about as quick."""
    side = min(dataset.values.shape)
    if needed is None or side < LARGE_SIDE:
        return 0
    return next((count for count in LEADING if needed <= count <= side / SIDE_FOR_EACH), 0)


@cached_with_owner(4)
def _whole_fit(dataset: Dataset, preparation: Preparation) -> PCA:
    """Return the whole decomposition of a dataset."""
    if dataset.matrix:
        return solve_matrix(dataset.matrix.values, dataset.matrix.sample_size, preparation)
    return solve(_moments(dataset), preparation, dataset.levels)


@cached_with_owner(6)
def _leading_fit(dataset: Dataset, preparation: Preparation, count: int) -> PCA | None:
    """Return a PCA with only the first `count` components, or None if that fails.

    They must agree with the whole decomposition, unless the table is too large to have one.
    """
    certain = min(dataset.values.shape) <= limits.SHORTER_SIDE
    moments = _column_moments(dataset)
    return leading_pca(dataset.values, moments, preparation, count, certain, dataset.levels)


@cached_with_owner(1)
def _column_moments(dataset: Dataset) -> Moments:
    return column_moments(dataset.values)


@cached_with_owner(1)
def _moments(dataset: Dataset) -> Moments:
    """Return the dataset's moments, or raise an InputError if it is too small or too large."""
    require_rows(len(dataset))
    limits.check_sides(*dataset.values.shape)
    if len(dataset) < len(dataset.features):
        limits.check_values(dataset.values.shape)  # the Gram route holds a copy
    return moments_of(dataset.values)


def basis_of(data: TableSetup, dataset: Dataset, pca: PCA, k: int) -> Basis:
    """Return the axes to report: the PCA's, with the first k rotated if the user has asked."""
    rotated = min(k, pca.rank) if data.rotate == "varimax" else 0
    if rotated > MOST_ROTATED:
        raise InputError(
            tr("At most {most} components can be rotated, and k is {k}.", most=MOST_ROTATED, k=k),
            {tr("Do not rotate"): {"rotate": "none"}},
        )
    return _basis(dataset, pca, rotated, data.orientation, data.flip)


@cached_with_owner(8)
def _basis(
    dataset: Dataset, pca: PCA, rotated: int, orientation: Orientation | None, flip: frozenset[int]
) -> Basis:
    """Rotate so many components, and give the rotated ones their flips and earlier directions."""
    basis = Basis.of(pca, rotated)
    if not rotated:
        return basis
    followed = orientation if orientation and orientation.rotated == rotated else None
    signs = _signs(dataset, basis, followed, flip)[:rotated]
    return replace(basis, rotation=basis.rotation * signs)


def orientation_of(
    data: TableSetup, dataset: Dataset, basis: Basis, staying: np.ndarray
) -> Orientation:
    """Record which way the plain and the rotated components point, before any flip.

    It notes the side of each that a sample of the rows in the mask `staying` lie on.
    """
    sample = np.flatnonzero(staying)
    sample = sample[
        :: 1 + len(sample) // np.clip(ORIENTING_VALUES // len(dataset.features), 30, 1000)
    ]
    scores = [_centred_scores(dataset, axes, sample) for axes in (Basis.of(basis.pca), basis)]
    sides = np.sign(scores) * _flips(data.flip, ORIENTED)
    return Orientation(dataset.rows[sample], sides.astype(np.int8), basis.rotated)


@cached_with_owner(2)
def _oriented(
    dataset: Dataset, pca: PCA, orientation: Orientation | None, flip: frozenset[int]
) -> PCA:
    """Return the PCA with its components pointing as in an earlier fit, and then flipped."""
    signs = _signs(dataset, Basis.of(pca), orientation, flip)
    return replace(pca, components=pca.components * signs[:, None] + 0.0) if -1 in signs else pca


def _signs(
    dataset: Dataset, basis: Basis, orientation: Orientation | None, flip: frozenset[int]
) -> np.ndarray:
    """Return 1 or -1 for each axis, to follow an earlier orientation and the user's flips."""
    signs = _flips(flip, basis.pca.rank + ORIENTED)
    if orientation:
        places = np.searchsorted(dataset.rows, orientation.rows).clip(max=len(dataset) - 1)
        if (present := dataset.rows[places] == orientation.rows).any():
            sides = orientation.sides[1 if basis.rotated else 0, present]
            agreement = (_centred_scores(dataset, basis, places[present]) * sides).sum(axis=0)
            signs[:ORIENTED][agreement < 0] *= -1
    return signs[: basis.pca.rank]


def _flips(flip: frozenset[int], count: int) -> np.ndarray:
    """Return -1 for each component in `flip`, which counts from 1, and 1 for the others."""
    return np.where(np.isin(np.arange(count) + 1, list(flip)), -1, 1)


def _centred_scores(dataset: Dataset, basis: Basis, rows: np.ndarray) -> np.ndarray:
    """Return some rows' scores on the first ORIENTED axes, less the mean of those scores."""
    scores = basis.pca.normalize(dataset.values[rows]) @ basis.weights(range(ORIENTED)).T
    return scores - scores.mean(axis=0)


def notes_on(data: TableSetup, dataset: Dataset, pca: PCA | None) -> tuple[str, ...]:
    """Return notes on everything that was left out or changed on the way to a result."""
    constant = np.flatnonzero(pca.variances == 0) if pca else np.zeros(0, int)
    joined = [note for join in data.table.joins for note in join.notes]
    notes = [*map(str, (*data.table.notes, *joined)), *dataset.notes]
    notes += notes_on_estimates(dataset)
    if len(constant) and dataset.image:
        notes.append(ntr("{n} feature is constant.", "{n} features are constant.", len(constant)))
    elif len(constant):
        notes.append(
            ntr(
                "{n} feature is constant: {names}.",
                "{n} features are constant: {names}.",
                len(constant),
                names=listed([dataset.features[n] for n in constant[:6]], total=len(constant)),
            )
        )
    return tuple(notes)
