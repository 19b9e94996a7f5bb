"""Reads the data frames and matrices in R's .rds and .RData files."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import rdata

from pcaviz.io import limits
from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.io.tables.frames import table_of_frame
from pcaviz.io.tables.r_objects import Fit, Frame, converted, matrix_frame
from pcaviz.io.tables.value_labels import categories_among
from pcaviz.io.variables import chosen
from pcaviz.support.errors import InputError, decoding
from pcaviz.support.threads import stoppable
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import listed, tr


@dataclass(frozen=True)
class Unreadable:
    """Stands for an object that could not be converted. It may be the table that is wanted."""


def read_r(source: Source) -> Table:
    """Read the data frame or matrix that was asked for, or else the obvious one."""
    limits.check_text(source.size())
    # It warns of each class that it passes over, and of the ending of the file's name.
    with decoding(tr("an R file")), warnings.catch_warnings(action="ignore"), source.open() as file:
        content = stoppable(partial(_objects_in, file.read()))
        found = dict(_tables_in("", content))
    frames = {name: value for name, value in found.items() if isinstance(value, Frame)}
    if not frames:
        raise InputError(
            _why_no_table([value for value in found.values() if isinstance(value, Fit)])
        )
    name = chosen({n: frame.values.shape for n, frame in frames.items()}, source.options.variable)
    values, labels = frames[name].values, frames[name].labels
    table = table_of_frame(source, values, categories_among(values, labels, {}), labels)
    notes = table.notes
    if skipped := [name for name in found if name not in frames]:
        notes += (phrase("Did not read these objects as data: {names}.", names=listed(skipped)),)
    understood = replace(table.understood, variable=name)
    return replace(table, parts=tuple(frames), understood=understood, notes=notes)


def _why_no_table(fits: list[Fit]) -> str:
    """Return the message for a file with no table, naming any finished analysis in it."""
    if not fits:
        return tr(
            "It holds no plain data frame or matrix. Save one with saveRDS(as.data.frame(x))."
        )
    return tr(
        "It holds a finished analysis of the class “{kind}”, and not data. Save the table that it"
        " was fitted to, and open that.",
        kind=fits[0].kind,
    )


def _objects_in(content: bytes) -> Any:
    """Return the one object of an .rds file, or those of a workspace by their names."""
    node: Any = rdata.parser.parse_data(content).object
    if node.info.type.name != "LIST":
        return _converted_if_possible(node)
    objects = {}
    while node.info.type.name == "LIST":  # a workspace is a chain of named objects
        objects[converted(node.tag)] = _converted_if_possible(node.value[0])
        node = node.value[1]
    return objects


def _converted_if_possible(node: Any) -> Any:
    """Convert an R object. If that fails, return `Unreadable` for a list, or else None.

    A model or a function must not block the data beside it.
    """
    try:
        return converted(node)
    except (InputError, MemoryError):
        raise
    except Exception:
        return Unreadable() if node.info.type.name == "VEC" else None


def _tables_in(name: str, value: Any) -> Iterator[tuple[str, Frame | Fit | Unreadable]]:
    """Yield whatever is or might be a table, inside lists too, by its name in R."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _tables_in(f"{name}${key}" if name else str(key), inner)
    elif isinstance(value, list):
        for number, inner in enumerate(value, 1):
            yield from _tables_in(f"{name}[[{number}]]", inner)
    elif isinstance(value, Frame | Fit | Unreadable):
        yield name, value
    elif getattr(value, "ndim", 0) == 2 and value.dtype.kind in "iuf":
        yield name, Frame(matrix_frame(value), {})
