"""Reads the data frames and matrices in R's .rds and .RData files."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import rdata

from pcaviz.core.errors import InputError, decoding
from pcaviz.core.progress import stoppable
from pcaviz.core.wording import tr
from pcaviz.io import limits
from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.io.tables.frames import table_of_frame
from pcaviz.io.variables import chosen


def read_r(source: Source) -> Table:
    limits.check_text(source.size())
    # It warns of each class that it passes over, and of the ending of the file's name.
    with decoding(tr("an R file")), warnings.catch_warnings(action="ignore"), source.open() as file:
        content = stoppable(partial(_converted, file.read()))
        frames = dict(_frames("", content))
    if not frames:
        raise InputError(
            tr("It holds no plain data frame or matrix. Save one with saveRDS(as.data.frame(x)).")
        )
    name = chosen({n: frame.shape for n, frame in frames.items()}, source.options.variable)
    table = table_of_frame(source, frames[name])
    return replace(table, parts=tuple(frames), understood=replace(table.understood, variable=name))


def _converted(content: bytes) -> Any:
    def as_date(days: Any, _attributes: Any) -> Any:
        return pd.to_datetime(days, unit="D").strftime("%Y-%m-%d").to_numpy()

    def as_time(seconds: Any, _attributes: Any) -> Any:
        return pd.to_datetime(seconds, unit="s").to_numpy()

    classes = {**rdata.conversion.DEFAULT_CLASS_MAP, "Date": as_date, "POSIXct": as_time}
    del classes["ts"]  # a time series is then a plain matrix
    convert = partial(rdata.conversion.convert, constructor_dict=classes, default_encoding="utf-8")
    node: Any = rdata.parser.parse_data(content).object
    objects = {}
    if node.info.type.name != "LIST":
        with suppress(Exception):
            return convert(node)
    while node.info.type.name == "LIST":  # a workspace is a chain of named objects
        with suppress(Exception):  # a model or a function must not block the data beside it
            objects[convert(node.tag)] = convert(node.value[0])
        node = node.value[1]
    return objects


def _frames(name: str, value: Any) -> Iterator[tuple[str, pd.DataFrame]]:
    """By their names in R, inside lists too."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _frames(f"{name}${key}" if name else str(key), inner)
    elif isinstance(value, list):
        for number, inner in enumerate(value, 1):
            yield from _frames(f"{name}[[{number}]]", inner)
    elif isinstance(value, pd.DataFrame):
        yield name, value
    elif getattr(value, "ndim", 0) == 2 and value.dtype.kind in "iuf":
        if hasattr(value, "dims"):
            frame = value.to_pandas()
        else:
            frame = pd.DataFrame(np.ma.filled(value * 1.0, np.nan))
        if isinstance(frame.columns, pd.RangeIndex):
            frame.columns = [f"V{n + 1}" for n in frame.columns]
        yield name, frame.rename_axis(index=None)
