"""Takes rows through the transform and keeps the most variable features."""

from dataclasses import replace

import numpy as np

from pcaviz.core.labels import plain
from pcaviz.core.pca import require_rows
from pcaviz.core.preparation import Preparation
from pcaviz.core.transforms import BLOCK_VALUES, TRANSFORMS, Transform, most_variable
from pcaviz.io import limits
from pcaviz.io.table import Table
from pcaviz.model.data.dataset import Dataset, Origin, extract, given_rows
from pcaviz.model.data.rows import rows_of
from pcaviz.model.data.setup import PointEdits, Subset, TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import msg, shortened, tr

BAD_CELLS = {
    "log": msg("“{column}” is {value} for {row}, and only numbers above 0 have a logarithm."),
    "log1p": msg(
        "“{column}” is {value} for {row}, and 1 + x has a logarithm only if x is above −1."
    ),
    "log-cpm": msg("“{column}” is {value} for {row}, and a count cannot be negative."),
}
BAD_ROWS = {
    "log-cpm": msg("Every count is 0 for {row}, so it has no counts per million."),
    "snv": msg("Every value is the same for {row}, so it cannot be normalised."),
}


def dataset_of(data: TableSetup, columns: tuple[int, ...] | None = None) -> Dataset:
    """The rows that are fitted, with all the features or only some columns."""
    table, subset, steps = data.table, data.subset, unscaled(data.preparation)
    if steps == Preparation():
        return given_rows(table, subset, columns or subset.roles.features)
    return _some(table, subset, steps, columns) if columns else _whole(table, subset, steps)


def feature_columns(data: TableSetup) -> tuple[int, ...]:
    """Those that are fitted. The data is only looked at if the most variable must be found."""
    features = data.subset.roles.features
    return dataset_of(data).columns if data.feature_count < len(features) else features


def unscaled(preparation: Preparation) -> Preparation:
    """The steps that change the values. Scaling is left to the fit, so it copies no data."""
    return Preparation(transform=preparation.transform, most_variable=preparation.most_variable)


@cached_with_owner(2)
def _whole(table: Table, subset: Subset, steps: Preparation) -> Dataset:
    return prepared(given_rows(table, subset, subset.roles.features), steps)


@cached_with_owner(2)
def _some(table: Table, subset: Subset, steps: Preparation, columns: tuple[int, ...]) -> Dataset:
    origin = _whole(table, subset, steps).origin
    assert origin
    kept = np.array([origin.given.columns.index(column) for column in columns])
    return _made(replace(origin, kept=kept))


def prepared(given: Dataset, preparation: Preparation) -> Dataset:
    """The most variable features are chosen by these rows."""
    if unscaled(preparation) == Preparation():
        return given
    if given.image and preparation.most_variable:
        raise InputError(
            tr("A picture needs all its pixels, so the most variable cannot be chosen."),
            {tr("Keep them all"): {"most_variable": 0}},
        )
    require_rows(len(given))
    transform = _checked(given, preparation)
    return _made(Origin(given, transform, most_variable(transform, preparation.most_variable)))


def prepared_like(given: Dataset, fitted: Dataset, preparation: Preparation) -> Dataset:
    """Other rows, with the features that the fitted ones chose."""
    if fitted.origin is None:
        return given
    return _made(Origin(given, _checked(given, preparation), fitted.origin.kept))


@cached_with_owner(2)
def held_out(table: Table, subset: Subset, steps: Preparation) -> Dataset | None:
    """The rows beyond the chosen count. Their gaps are filled from the fitted rows alone."""
    usable = rows_of(table, replace(subset, edits=PointEdits()))
    if not len(usable.held_out):
        return None
    given = extract(table, subset, usable.held_out, subset.roles.features, usable.fitted)
    return prepared_like(given, dataset_of(TableSetup(table, subset, steps)), steps)


def _made(origin: Origin) -> Dataset:
    limits.check_values((len(origin.given), len(origin.kept)))
    dataset = origin.given.with_features(origin.kept, origin.transform.columns(origin.kept))
    return replace(dataset, origin=origin)


def _checked(given: Dataset, preparation: Preparation) -> Transform:
    if given.values.size > BLOCK_VALUES:
        checkpoint()
    transform = TRANSFORMS[name := preparation.transform](given.values)
    if not (bad := transform.bad_rows()).any():
        return transform
    row = int(bad.argmax())
    called = shortened(given.name_of(row))
    called = tr("“{name}”", name=called) if given.row_names else called
    if not (cells := transform.bad_cells(given.values[row])).any():
        raise InputError(tr(BAD_ROWS[name], row=called))
    column = int(cells.argmax())
    value = plain(given.values[row, column].item())
    serves = name == "log" and np.fmin.reduce(given.values, axis=None) >= 0
    raise InputError(
        tr(BAD_CELLS[name], column=shortened(given.features[column]), value=value, row=called),
        {tr("Take the logarithm of 1 + x"): {"transform": "log1p"}} if serves else {},
    )
