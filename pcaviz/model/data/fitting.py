"""The PCA of prepared rows."""

from dataclasses import replace

import numpy as np

from pcaviz.core.leading import leading_pca
from pcaviz.core.moments import Moments, column_moments, moments_of
from pcaviz.core.pca import PCA, require_rows, solve
from pcaviz.core.preparation import Preparation
from pcaviz.core.rotation import Basis
from pcaviz.io import limits
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import Orientation, TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, ntr, retold, tr

MOST_ROTATED = 100
LARGE_SIDE = 1500  # of a table whose whole decomposition is worth putting off
SIDE_FOR_EACH = 60  # of the leading components
LEADING = (3, 10, 24, 60)  # components; few sizes, so that most changes need no new search
ORIENTED = 10  # components
ORIENTING_VALUES = 1_000_000


def fit(data: TableSetup, dataset: Dataset | None = None, needed: int | None = None) -> PCA:
    """Of the prepared data, or of some other `dataset`, which has no earlier fit to follow.

    If only so many components are `needed`, a large table may get little more than those.
    """
    orientation = data.orientation if dataset is None else None
    dataset = dataset or dataset_of(data)
    pca = fit_dataset(dataset, data.preparation, needed)
    return _oriented(dataset, pca, orientation, data.flip) if orientation or data.flip else pca


def fit_dataset(dataset: Dataset, preparation: Preparation, needed: int | None = None) -> PCA:
    """Return the PCA of a dataset, with the standard signs."""
    count = _leading_count(dataset, needed)
    leading = _leading(dataset, preparation, count) if count else None
    return leading or _fit(dataset, preparation)


def _leading_count(dataset: Dataset, needed: int | None) -> int:
    """How many components to work out first, or 0 if the whole decomposition is about as quick."""
    side = min(dataset.values.shape)
    if needed is None or side < LARGE_SIDE:
        return 0
    return next((count for count in LEADING if needed <= count <= side / SIDE_FOR_EACH), 0)


@cached_with_owner(4)
def _fit(dataset: Dataset, preparation: Preparation) -> PCA:
    return solve(_moments(dataset), preparation)


@cached_with_owner(6)
def _leading(dataset: Dataset, preparation: Preparation, count: int) -> PCA | None:
    """They must agree with the whole decomposition, wherever that can follow."""
    certain = min(dataset.values.shape) <= limits.SHORTER_SIDE
    return leading_pca(dataset.values, _column_moments(dataset), preparation, count, certain)


@cached_with_owner(1)
def _column_moments(dataset: Dataset) -> Moments:
    return column_moments(dataset.values)


@cached_with_owner(1)
def _moments(dataset: Dataset) -> Moments:
    require_rows(len(dataset))
    limits.check_sides(*dataset.values.shape)
    if len(dataset) < len(dataset.features):
        limits.check_values(dataset.values.shape)  # the Gram route holds a copy
    return moments_of(dataset.values)


def basis_of(data: TableSetup, dataset: Dataset, pca: PCA, k: int) -> Basis:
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
    basis = Basis.of(pca, rotated)
    followed = orientation if orientation and orientation.rotated == rotated else None
    return (
        replace(basis, rotation=basis.rotation * _signs(dataset, basis, followed, flip)[:rotated])
        if rotated
        else basis
    )


def orientation_of(
    data: TableSetup, dataset: Dataset, basis: Basis, staying: np.ndarray
) -> Orientation:
    """How the components lie before any flip, plain and rotated, by some of the rows in a mask."""
    some = np.flatnonzero(staying)
    some = some[:: 1 + len(some) // np.clip(ORIENTING_VALUES // len(dataset.features), 30, 1000)]
    scores = [_centred_scores(dataset, axes, some) for axes in (Basis.of(basis.pca), basis)]
    sides = np.sign(scores) * _flips(data.flip, ORIENTED)
    return Orientation(dataset.rows[some], sides.astype(np.int8), basis.rotated)


@cached_with_owner(2)
def _oriented(
    dataset: Dataset, pca: PCA, orientation: Orientation | None, flip: frozenset[int]
) -> PCA:
    signs = _signs(dataset, Basis.of(pca), orientation, flip)
    return replace(pca, components=pca.components * signs[:, None] + 0.0) if -1 in signs else pca


def _signs(
    dataset: Dataset, basis: Basis, orientation: Orientation | None, flip: frozenset[int]
) -> np.ndarray:
    signs = _flips(flip, basis.pca.rank + ORIENTED)
    if orientation:
        places = np.searchsorted(dataset.rows, orientation.rows).clip(max=len(dataset) - 1)
        if (present := dataset.rows[places] == orientation.rows).any():
            sides = orientation.sides[int(basis.rotated > 0), present]
            agreement = (_centred_scores(dataset, basis, places[present]) * sides).sum(axis=0)
            signs[:ORIENTED][agreement < 0] *= -1
    return signs[: basis.pca.rank]


def _flips(flip: frozenset[int], count: int) -> np.ndarray:
    return np.where(np.isin(np.arange(count) + 1, list(flip)), -1, 1)


def _centred_scores(dataset: Dataset, basis: Basis, rows: np.ndarray) -> np.ndarray:
    scores = basis.pca.normalize(dataset.values[rows]) @ basis.weights(range(ORIENTED)).T
    return scores - scores.mean(axis=0)


def notes_on(data: TableSetup, dataset: Dataset, pca: PCA | None) -> tuple[str, ...]:
    """Everything that was left out or changed on the way to a result."""
    constant = np.flatnonzero(pca.variances == 0) if pca else np.zeros(0, int)
    joined = [note for join in data.table.joins for note in join.notes]
    notes = [*map(retold, (*data.table.notes, *joined)), *dataset.notes]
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
