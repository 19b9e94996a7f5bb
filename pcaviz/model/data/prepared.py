"""Takes rows through the transform and keeps the most variable features."""

from dataclasses import replace

import numpy as np

from pcaviz.core.beside_levels import BesideLevels
from pcaviz.core.derivative import Derivative
from pcaviz.core.labels import plain
from pcaviz.core.pca import require_rows
from pcaviz.core.preparation import Preparation, most_variable
from pcaviz.core.transform_base import BLOCK_VALUES, Transform
from pcaviz.core.transforms import NoTransform
from pcaviz.io import limits
from pcaviz.io.table import Table
from pcaviz.model.data.dataset import Dataset, Origin, filled_rows, given_rows
from pcaviz.model.data.derivatives import derivative_of, notes_on_derivative
from pcaviz.model.data.filling import FillRule
from pcaviz.model.data.matrix import matrix_dataset
from pcaviz.model.data.rows import rows_of
from pcaviz.model.data.setup import PointEdits, Subset, TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import shortened, tr


def dataset_of(data: TableSetup, columns: tuple[int, ...] | None = None) -> Dataset:
    """Return the fitted rows, transformed but not scaled.

    It has the features that are fitted or, if `columns` are given, just those.
    """
    table, subset, steps = data.table, data.subset, value_steps(data)
    # Every feature has a say in estimates by PCA, so a resample of some columns needs them all.
    needs_others = columns and subset.fills_by_pca
    if unscaled(steps) == Preparation() and not needs_others:
        return given_dataset(data, columns)
    if columns:
        return _prepared_columns(table, subset, steps, columns)
    return _prepared_table(table, subset, steps)


def given_dataset(data: TableSetup, columns: tuple[int, ...] | None = None) -> Dataset:
    """Return the fitted rows before any transform, with all the features or these `columns`."""
    if data.table.is_matrix:
        steps = unscaled(data.preparation)
        return matrix_dataset(data, steps, columns or data.subset.roles.features)
    rule = FillRule.of(data.subset, data.preparation)
    return given_rows(data.table, data.subset, rule, columns or data.subset.roles.features)


def feature_columns(data: TableSetup) -> tuple[int, ...]:
    """Return the table's columns that are fitted as measurements.

    The data is only looked at if the most variable must be found.
    """
    roles = data.subset.roles
    if data.feature_count == len(roles.features):
        return roles.measurements
    dataset = dataset_of(data)
    return dataset.columns[: dataset.levels.start]


def unscaled(preparation: Preparation) -> Preparation:
    """Return only the steps that change the values: the transform, and the choice of features.

    Scaling is left to the fit, so that a change of it copies no data.
    """
    usual = Preparation()
    window = (preparation if preparation.derivative else usual).derivative_window
    return replace(preparation, scale=usual.scale, divisor=usual.divisor, derivative_window=window)


def value_steps(data: TableSetup) -> Preparation:
    """Return the steps that a dataset's values depend on. Estimates by PCA heed the scaling."""
    steps = unscaled(data.preparation)
    return replace(steps, scale=data.preparation.scale) if data.subset.fills_by_pca else steps


@cached_with_owner(2)
def _prepared_table(table: Table, subset: Subset, steps: Preparation) -> Dataset:
    """Return the fitted rows, transformed, with all the features that are kept."""
    return prepared(given_dataset(TableSetup(table, subset, steps)), steps)


@cached_with_owner(2)
def _prepared_columns(
    table: Table, subset: Subset, steps: Preparation, columns: tuple[int, ...]
) -> Dataset:
    """Return the fitted rows, transformed, with just these columns."""
    whole = _prepared_table(table, subset, steps)
    origin = whole.origin or Origin(whole, NoTransform(whole.values), np.arange(0))
    kept = np.array([origin.given.columns.index(column) for column in columns])
    chosen = _dataset_from(replace(origin, kept=kept, by_variance=False))
    return replace(chosen, notes=whole.notes)


def prepared(given: Dataset, preparation: Preparation) -> Dataset:
    """Transform the rows, and keep the features that vary most in them."""
    if unscaled(preparation) == Preparation():
        return given
    if given.image and preparation.most_variable:
        raise InputError(
            tr("A picture needs all its pixels, so the most variable cannot be chosen."),
            {tr("Keep them all"): {"most_variable": 0}},
        )
    require_rows(len(given))
    if given.levels:
        return _prepared_beside_levels(given, preparation)
    first = _checked_transform(given, preparation)
    transform: Transform | Derivative = first
    notes = [*given.notes, *first.notes()]
    if preparation.derivative:
        transform = derivative_of(given, first, preparation)
        notes += notes_on_derivative(given)
    kept = most_variable(transform, preparation.most_variable)
    origin = Origin(given, transform, kept, len(kept) < len(given.features))
    return replace(_dataset_from(origin), notes=tuple(notes))


def _prepared_beside_levels(given: Dataset, preparation: Preparation) -> Dataset:
    """Prepare the measurements as if they were alone, and keep all the levels as they are."""
    start = given.levels.start
    if not start:
        raise InputError(
            tr("Only measurements can be transformed or chosen by variance, and there are none."),
            {tr("Do without"): {"transform": "none", "derivative": 0, "most_variable": 0}},
        )
    alone = prepared(given.with_features(np.arange(start), given.measured), preparation)
    own = alone.origin
    assert own and not isinstance(own.transform, BesideLevels)
    kept = np.append(own.kept, np.arange(start, len(given.features)))
    origin = Origin(given, BesideLevels(own.transform, given.values), kept, own.by_variance)
    return replace(_dataset_from(origin), notes=alone.notes)


def prepared_like(given: Dataset, fitted: Dataset, preparation: Preparation) -> Dataset:
    """Transform other rows, and keep the same features as the `fitted` rows have."""
    if fitted.origin is None:
        return given
    _checked_transform(given, preparation)
    transform = fitted.origin.transform.like(given.values)
    return _dataset_from(Origin(given, transform, fitted.origin.kept))


@cached_with_owner(2)
def held_out(table: Table, subset: Subset, steps: Preparation) -> Dataset | None:
    """Return the prepared rows beyond the chosen count, or None if there are none.

    Their gaps are filled from the fitted rows alone.
    """
    usable = rows_of(table, replace(subset, edits=PointEdits()))
    if not len(usable.held_out):
        return None
    rule = FillRule.of(subset, steps)
    given = filled_rows(table, subset, rule, usable.held_out, subset.roles.features)
    return prepared_like(given, dataset_of(TableSetup(table, subset, steps)), steps)


def _dataset_from(origin: Origin) -> Dataset:
    """Return the dataset that an origin describes: its kept columns, transformed."""
    limits.check_values((len(origin.given), len(origin.kept)))
    dataset = origin.given.with_features(origin.kept, origin.transform.columns(origin.kept))
    return replace(dataset, origin=origin)


def _checked_transform(given: Dataset, preparation: Preparation) -> Transform:
    """Set up the transform for these rows, or raise an InputError for the first bad row."""
    if given.values.size > BLOCK_VALUES:
        checkpoint()
    transform = preparation.transform_class(given.measured)
    if (bad := transform.bad_rows()).any():
        raise _error_for_row(given, transform, int(bad.argmax()))
    return transform


def _error_for_row(given: Dataset, transform: Transform, row: int) -> InputError:
    """Return the error that names a bad row and, if a cell is at fault, the first such cell."""
    row_name = shortened(given.name_of(row))
    if given.row_names:
        row_name = tr("“{name}”", name=row_name)
    bound = transform.lower_bound
    if bound and (too_low := bound.broken_by(given.measured[row])).any():
        column = int(too_low.argmax())
        value = plain(given.values[row, column].item())
        text = tr(bound.error, column=shortened(given.features[column]), value=value, row=row_name)
        return InputError(text, transform.ways_out())
    unusable = transform.unusable_rows()
    assert unusable
    return InputError(tr(unusable.error, row=row_name))
