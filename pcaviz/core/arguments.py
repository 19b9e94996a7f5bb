"""Checks what a caller hands to the Python API, and turns it into plain arrays and numbers."""

import operator
from collections.abc import Hashable
from typing import Any

import numpy as np

from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, tr


def whole_number(value: Any, what: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise InputError(
            tr("{name} must be a whole number, not {value}.", name=what, value=repr(value))
        ) from None


def column_names(data: Any) -> tuple[Hashable, ...] | None:
    """Of a data frame, or of one row of one."""
    names = getattr(data, "columns", data.index if hasattr(data, "iloc") else None)
    return None if names is None else tuple(names)


def real_numbers(data: Any, columns: tuple[Hashable, ...] | None = None) -> np.ndarray:
    """If the data's columns have names, these `columns` are picked out of it."""
    if columns is not None and (own := column_names(data)) not in (None, columns):
        data = _picked(data, own or (), columns)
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
    if (own := column_names(data)) is None:
        return values
    if columns not in (None, own):
        places = {name: place for place, name in enumerate(columns or ())}
        own = tuple(name for name in own if name in places)
        values = values[..., [places[name] for name in own]]
    if not hasattr(data, "iloc"):
        return values
    import pandas as pd

    if values.ndim == 1:
        return pd.Series(values, pd.Index(own), name=data.name)
    return pd.DataFrame(values, data.index, pd.Index(own))


def _picked(data: Any, own: tuple[Hashable, ...], columns: tuple[Hashable, ...]) -> Any:
    known = set(own)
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
