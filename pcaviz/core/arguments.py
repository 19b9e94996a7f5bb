"""Checks what a caller hands to the Python API, and converts it to plain arrays and numbers."""

import operator
from collections.abc import Hashable
from typing import Any

import numpy as np

from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, tr


def whole_number(value: Any, what: str) -> int:
    """Return the value as an int, or raise an InputError that calls it `what`."""
    try:
        return operator.index(value)
    except TypeError:
        raise InputError(
            tr("{name} must be a whole number, not {value}.", name=what, value=repr(value))
        ) from None


def column_names(data: Any) -> tuple[Hashable, ...] | None:
    """Return the column names of a data frame or of one row of one, or None for other data."""
    names = getattr(data, "columns", data.index if hasattr(data, "iloc") else None)
    return None if names is None else tuple(names)


def real_numbers(data: Any, columns: tuple[Hashable, ...] | None = None) -> np.ndarray:
    """Convert data to an array of real numbers, or raise an InputError that says why not.

    If the data's columns have names, these `columns` are picked out of it.
    """
    if columns is not None:
        data_columns = column_names(data)
        if data_columns is not None and data_columns != columns:
            data = _pick_columns(data, data_columns, columns)
    masked_rows = isinstance(data, list | tuple) and any(map(np.ma.is_masked, data))
    if masked_rows or (isinstance(data, np.ma.MaskedArray) and np.ma.is_masked(data)):
        raise InputError(tr("Some values are masked. Fill them in, or leave their rows out."))
    try:
        array = np.asarray(data)
    except ValueError:
        raise InputError(tr("The rows are not all of one length.")) from None
    if array.dtype == object:  # a data frame whose columns differ in type
        if any(issubclass(kind, str | bytes | complex) for kind in set(map(type, array.flat))):
            raise InputError(tr("Some values are text, or are not real numbers."))
        try:
            array = array.astype(np.float64)
        except (TypeError, ValueError):
            raise InputError(tr("Some values are missing, or are not numbers.")) from None
    if array.dtype.kind not in "biuf":
        raise InputError(tr("Some values are text, or are not real numbers."))
    return array


def labelled_like(data: Any, values: np.ndarray, columns: tuple[Hashable, ...] | None) -> Any:
    """Return values for these `columns` in the order and with the labels that the data has."""
    if (data_columns := column_names(data)) is None:
        return values
    if columns not in (None, data_columns):
        places = {name: place for place, name in enumerate(columns or ())}
        data_columns = tuple(name for name in data_columns if name in places)
        values = values[..., [places[name] for name in data_columns]]
    if not hasattr(data, "iloc"):
        return values
    import pandas as pd

    if values.ndim == 1:
        return pd.Series(values, pd.Index(data_columns), name=data.name)
    return pd.DataFrame(values, data.index, pd.Index(data_columns))


def _pick_columns(
    data: Any, data_columns: tuple[Hashable, ...], columns: tuple[Hashable, ...]
) -> Any:
    """Return these `columns` of a data frame, or raise an InputError if any is missing."""
    known = set(data_columns)
    if missing := [name for name in columns if name not in known]:
        raise InputError(
            tr("These columns were fitted, and are missing: {names}.", names=listed(missing))
        )
    picked = data.loc[list(columns)] if len(data.shape) == 1 else data[list(columns)]
    if picked.shape[-1] != len(columns):
        raise InputError(
            tr("Some columns share a name, so they must be in the order that was fitted.")
        )
    return picked
