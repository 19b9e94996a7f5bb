"""Checks a correlation or covariance matrix, and makes of it a dataset that has no rows."""

from dataclasses import replace

import numpy as np

from pcaviz.core.labels import plain
from pcaviz.core.pca import QUICK_SIZE, SLOW_SIDE
from pcaviz.core.preparation import Preparation
from pcaviz.io import limits
from pcaviz.io.table import Roles, Table
from pcaviz.io.tables.symmetric import as_rows_answer
from pcaviz.model.data.dataset import Dataset, GivenMatrix
from pcaviz.model.data.rows import rows_of
from pcaviz.model.data.setup import Subset, TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.processes import in_another_process_if
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import msg, number, shortened, tr

NEEDS_ROWS = msg("This needs rows of data, and a correlation or covariance matrix has none.")
FEWEST_DECIMALS, MOST_DECIMALS = 2, 6  # to which correlations are taken to have been rounded


def refuse_matrix(data: TableSetup) -> None:
    """Raise an InputError if the data is a matrix. Whatever needs rows calls this first."""
    if data.table.is_matrix:
        raise InputError(tr(NEEDS_ROWS))


def matrix_dataset(data: TableSetup, steps: Preparation, columns: tuple[int, ...]) -> Dataset:
    """Return the dataset of these features of a matrix, or refuse any choice that needs rows.

    `steps` is the preparation without its scaling.
    """
    subset, usual = data.subset, vars(Preparation())
    undone = {name: value for name, value in usual.items() if getattr(steps, name) != value}
    if undone:
        raise InputError(
            tr("A matrix has no rows to transform. It can only be scaled, with all its features."),
            {tr("Only scale it"): undone},
        )
    if subset != Subset(Roles(subset.roles.features), sample_size=subset.sample_size):
        raise InputError(
            tr("A matrix has no rows to choose, label or fill in, and no supplementary columns.")
        )
    return _dataset(data.table, subset, columns)


@cached_with_owner(4)
def _dataset(table: Table, subset: Subset, columns: tuple[int, ...]) -> Dataset:
    """Return the dataset of some features of a matrix, or say why no data could have given it."""
    notes, names = rows_of(table, subset).notes, [table.columns[column] for column in columns]
    limits.check_sides(len(columns), len(columns))
    if len(columns) ** 2 > QUICK_SIZE:
        checkpoint()
    values = table.measured[np.ix_(columns, columns)].astype(np.float64)
    try:
        _check_cells(values, names)
        note = _check_eigenvalues(values, names, table.holds_correlations)
    except InputError as problem:
        raise InputError(str(problem), as_rows_answer() if table.source else {}) from None
    empty = Dataset(np.zeros((0, len(names))), names, np.arange(0), None, None, None, columns)
    matrix = GivenMatrix(values, subset.sample_size, note)
    return replace(empty, notes=(*notes, note) if note else notes, matrix=matrix)


def _first_pair(faults: np.ndarray, names: list[str]) -> tuple[tuple[int, int], dict[str, str]]:
    """Return the place of the first cell that is at fault, and its features' names."""
    row, column = divmod(int(faults.argmax()), len(names))
    return (row, column), {"first": shortened(names[row]), "second": shortened(names[column])}


def _check_cells(values: np.ndarray, names: list[str]) -> None:
    """Raise an InputError for a gap, a variance that cannot be one, or a lack of symmetry."""
    variances = values.diagonal()
    for name, variance in zip(map(shortened, names), variances.tolist(), strict=True):
        if not np.isfinite(variance):
            raise InputError(tr("The matrix lacks the variance of “{name}”.", name=name))
        if variance < 0:
            raise InputError(tr("The variance of “{name}” cannot be negative.", name=name))
    if (gaps := ~np.isfinite(values)).any():
        pair = _first_pair(gaps, names)[1]
        raise InputError(tr("The matrix has a gap for “{first}” and “{second}”.", **pair))
    if np.abs(values).max() > 1e150 or not variances.any():
        raise InputError(tr("Its variances are all 0, or are too large to work with."))
    if (unlike := np.abs(values - values.T) > 1e-6 * _spreads(values)).any():
        place, pair = _first_pair(unlike, names)
        raise InputError(
            tr(
                "The matrix is not symmetric: “{first}” and “{second}” have both {one} and"
                " {other}.",
                one=plain(float(values[place])),
                other=plain(float(values.T[place])),
                **pair,
            )
        )


def _spreads(covariances: np.ndarray) -> np.ndarray:
    """Return the product of the standard deviations of each pair of features."""
    deviations = np.sqrt(covariances.diagonal())
    return np.outer(deviations, deviations)


def correlations_in(covariances: np.ndarray) -> np.ndarray:
    """Return the correlations that covariances imply. Those of a constant feature are 0."""
    spreads = _spreads(covariances)
    return covariances / np.where(spreads > 0, spreads, np.inf)


def _check_eigenvalues(values: np.ndarray, names: list[str], are_correlations: bool) -> str:
    """Refuse a matrix that is further from positive semi-definite than rounding explains.

    Return a note if it is a little way off. The correlations are judged, since they have no units.
    """
    decimals = FEWEST_DECIMALS
    while are_correlations and decimals < MOST_DECIMALS:
        if np.allclose(values, values.round(decimals), rtol=0, atol=1e-7):
            break
        decimals += 1
    rounding = 0.5 * 10.0**-decimals
    if (beyond := np.abs(values) > (1 + rounding) * _spreads(values)).any():
        raise InputError(
            tr(
                "No data has this matrix: “{first}” and “{second}” would have a correlation beyond"
                " ±1, so it is not positive semi-definite.",
                **_first_pair(beyond, names)[1],
            )
        )
    is_slow = len(values) > SLOW_SIDE
    least = in_another_process_if(is_slow, np.linalg.eigvalsh, correlations_in(values))[0]
    # Independent errors of up to `rounding` move an eigenvalue by about 1.15 √d times that.
    if least < -2 * np.sqrt(len(values)) * rounding:
        raise InputError(
            tr(
                "No data has this matrix: it is not positive semi-definite, since its correlations"
                " have an eigenvalue of {value}. Look for a mistyped number, or for pairs that were"
                " worked out from different rows.",
                value=number(least, 3),
            )
        )
    if least > -1e-10:
        return ""
    return tr(
        "Its correlations have an eigenvalue of {value}, which rounding can explain. Negative"
        " eigenvalues were taken as 0.",
        value=number(least, 2),
    )


def scaled_matrix(dataset: Dataset, scale: np.ndarray) -> np.ndarray:
    """Return a dataset's matrix as it is decomposed, with each feature divided by its `scale`."""
    assert dataset.matrix
    return dataset.matrix.values / np.outer(scale, scale)
