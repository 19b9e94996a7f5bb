"""Makes tables and pictures of Python objects. Each is copied, so changes stay apart."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from PIL.Image import Image

from pcaviz.io.arrays.kinds import from_array
from pcaviz.io.pictures.photos import decode_picture
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import Picture, Table, distinct
from pcaviz.io.tables.frames import as_text, table_of_frame
from pcaviz.io.tables.symmetric import as_matrix
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr


def content_of(data: Any, matrix: bool | None = None) -> Table | Picture:
    """Convert a data frame, series, array or Pillow image to a table or a picture.

    Samples are in rows, and only NaN is missing, so there is nothing to ask. `matrix` says whether
    a table is a correlation or covariance matrix, and None leaves that to be recognised.
    """
    name = type(data).__name__
    source = Source(Path(name), ReadOptions(transpose=False, matrix=matrix))
    if isinstance(data, Image):
        file = BytesIO()
        data.save(file, "TIFF")  # which holds every mode, and the colour profile
        file.seek(0)
        return decode_picture(name, file)
    with np.errstate(all="ignore"):
        if isinstance(data, pd.DataFrame | pd.Series):
            return as_matrix(table_of_frame(source, pd.DataFrame(data, copy=True)), source.options)
        content = from_array(source, _array_of(data))
        return as_matrix(content, source.options) if isinstance(content, Table) else content


def labelled(table: Table, labels: Any, index: pd.Index | None) -> Table:
    """Add a label for each row. A Series is matched to the data's `index`, as pandas would."""
    if isinstance(labels, pd.Series) and index is not None:
        labels = _aligned(labels, index)
    if np.ndim(labels) != 1 or len(labels) != len(table):
        raise InputError(tr("Give a column’s name as the label, or one label for each row."))
    table = table.with_text(
        str(getattr(labels, "name", None) or "label"), as_text(pd.Series(labels))
    )
    roles = replace(table.roles, label=len(table.columns) - 1)
    return replace(table, columns=distinct(table.columns), roles=roles)


def _aligned(labels: pd.Series, index: pd.Index) -> pd.Series:
    """Return the labels in the order of the data's index, or refuse them if they do not match."""
    if labels.index.equals(index):
        return labels
    known = index.isin(labels.index)
    if labels.index.is_unique and known.all():
        return labels.reindex(index)
    if not known.any() and labels.index.equals(pd.RangeIndex(len(index))):
        return labels  # it has no index of its own, and can only mean the rows in their order
    raise InputError(
        tr(
            "The labels’ index does not name each row of the data once. To match them by"
            " position, give label.to_numpy()."
        )
    )


def _array_of(data: Any) -> np.ndarray:
    """Copy the data into an array, with NaN for any masked values."""
    if np.ma.is_masked(data):
        return np.asarray(data.astype(float).filled(np.nan))
    try:
        return np.array(data)
    except ValueError:
        raise InputError(tr("Its rows are not all of one length.")) from None
