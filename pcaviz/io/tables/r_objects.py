"""Converts R's classes of vectors and tables, with what their attributes declare."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import rdata

from pcaviz.io.tables.value_labels import ValueLabels
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

Attributes = Mapping[str, Any]
# What the usual functions for PCA return. Their scores and loadings would pass for data.
FITS = ("prcomp", "princomp", "PCA", "pca", "dudi", "principal", "factanal", "rda")


@dataclass(frozen=True)
class Frame:
    """Holds an R table with the value labels of its columns."""

    values: pd.DataFrame
    labels: ValueLabels


@dataclass(frozen=True)
class Fit:
    """Stands for the result of an analysis, which is not data."""

    kind: str


@dataclass(frozen=True)
class _Labelled:
    values: np.ndarray
    labels: dict[float, str]


def converted(node: Any) -> Any:
    """Return an R object as Python's lists, dictionaries and arrays, with `Frame` and `Fit`."""
    classes = {
        **rdata.conversion.DEFAULT_CLASS_MAP,
        **{kind: partial(_fit, kind) for kind in FITS},
        "data.frame": _frame,
        "Date": _dates,
        "POSIXct": _times,
        "haven_labelled": _labelled,
        "labelled": _labelled,
    }
    del classes["ts"]  # a time series is then a plain matrix
    return rdata.conversion.convert(node, constructor_dict=classes, default_encoding="utf-8")


def matrix_frame(matrix: Any) -> pd.DataFrame:
    """Return a matrix with the names of its rows and columns, or else with R's usual V1, V2."""
    if hasattr(matrix, "dims"):
        frame = matrix.to_pandas().rename_axis(index=None)
    else:
        frame = pd.DataFrame(_with_gaps(matrix))
    if isinstance(frame.columns, pd.RangeIndex):
        frame.columns = [f"V{n + 1}" for n in frame.columns]
    return frame


def _fit(kind: str, _value: Any, _attributes: Attributes) -> Fit:
    """Replace a fitted R object with a `Fit` that only names its class."""
    return Fit(kind)


def _frame(value: Mapping[str, Any], attributes: Attributes) -> Frame:
    """Convert an R data frame, keeping the value labels of its columns."""
    if len(value) < len(attributes.get("names", ())):  # the library has kept only one of each name
        raise InputError(
            tr("Some columns share a name. Save it again after make.unique(names(x)).")
        )
    columns, labels = {}, {}
    for name, column in _flattened(value or {}):
        if isinstance(column, _Labelled):
            labels[name], column = column.labels, column.values
        columns[name] = column
    return Frame(rdata.conversion.dataframe_constructor(columns, attributes), labels)


def _flattened(columns: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each column with its name, splitting one that is a matrix or a table.

    scale() leaves such columns, and R prints their parts side by side.
    """
    for name, column in columns.items():
        if isinstance(column, Frame) or getattr(column, "ndim", 1) == 2:
            inner = column.values if isinstance(column, Frame) else matrix_frame(column)
            for part, values in inner.items():
                yield (str(name) if inner.shape[1] == 1 else f"{name}.{part}"), values.array
        elif isinstance(column, list | dict):  # a list column is only of use as text
            cells = column.values() if isinstance(column, dict) else column
            yield str(name), np.array([", ".join(map(str, np.ravel(cell))) for cell in cells])
        else:
            yield str(name), column.to_numpy() if hasattr(column, "dims") else column


def _with_gaps(values: Any) -> np.ndarray:
    """Return numbers as floats, with a plain NaN for each NA."""
    numbers = np.ma.filled(np.ma.asarray(values).astype(np.float64), np.nan)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _dates(days: Any, _attributes: Attributes) -> np.ndarray:
    """Convert R's dates, which count days from 1970, to text such as 2024-03-01."""
    dates = pd.to_datetime(_with_gaps(days), unit="D")
    return dates.strftime("%Y-%m-%d").fillna("").to_numpy()


def _times(seconds: Any, _attributes: Attributes) -> np.ndarray:
    """Convert R's times, which count seconds from 1970, to NumPy's."""
    return np.asarray(pd.to_datetime(_with_gaps(seconds), unit="s"))


def _labelled(values: Any, attributes: Attributes) -> Any:
    """Convert a vector from the package haven: blank its declared gaps, and keep its labels."""
    if isinstance(values, pd.Categorical) or values.dtype.kind not in "iuf":
        return values
    numbers = _with_gaps(values)
    low, high = attributes.get("na_range", (np.inf, np.inf))
    in_range = (low <= numbers) & (numbers <= high)
    declared = np.isin(numbers, attributes.get("na_values", [])) | in_range
    numbers[declared] = np.nan
    labels = attributes.get("labels")
    if labels is None or not hasattr(labels, "dims"):
        return numbers
    return _Labelled(numbers, {float(code): str(word) for word, code in labels.to_pandas().items()})
