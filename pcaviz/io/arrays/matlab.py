"""Reads MATLAB files up to version 7.3."""

import math
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from pcaviz.io import limits
from pcaviz.io.arrays.kinds import from_variables, unread
from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table
from pcaviz.support.errors import InputError, decoding
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr

Shapes = dict[str, tuple[int, ...]]


def read_mat(source: Source) -> Table | Picture:
    import h5py
    import pymatreader

    # The reader warns of each class that it passes over, such as function handles.
    with decoding(tr("a MATLAB file")), warnings.catch_warnings(action="ignore"):
        shapes, objects = (_in_hdf5 if h5py.is_hdf5(source.path) else _in_older)(source.path)
        variables = unread(shapes)
        wanted = [name for name in shapes if name not in variables]
        checkpoint()
        fields = pymatreader.read_mat(source.path, wanted, objects) if wanted else {}
        for name in wanted:
            variables.update(arrays_in(name, fields.get(name)))
    if objects and not any(array.dtype.kind in "biuf" for array in variables.values()):
        raise InputError(
            tr(
                "It holds only MATLAB tables or other objects, which only MATLAB can read. Save"
                " a matrix with table2array, or a CSV with writetable."
            )
        )
    note = tr("MATLAB tables, strings and other objects in it are not read.")
    return from_variables(source, variables, matlab=True, notes=(note,) * bool(objects))


def _in_older(path: Path) -> tuple[Shapes, list[str]]:
    """The shape of each variable, and the names of the objects."""
    from scipy.io import matlab

    with suppress(TypeError):  # which is how SciPy meets an object
        return {name: shape for name, shape, _ in matlab.whosmat(path)}, []
    shapes, objects = {}, []
    with path.open("rb") as file:
        for name, part in matlab.varmats_from_mat(file):
            try:
                shapes[name] = matlab.whosmat(part)[0][1]
            except TypeError:
                objects.append(name)
    return {name: shape for name, shape in shapes.items() if name.isidentifier()}, objects


def _in_hdf5(path: Path) -> tuple[Shapes, list[str]]:
    import h5py

    sizes, objects = [], list[str]()

    def visit(name: str, item: Any) -> None:
        if "/" in name:
            sizes.append(math.prod(getattr(item, "shape", ())))
        if "MATLAB_object_decode" in item.attrs and name[0] != "#":  # its numbers are only handles
            objects.append(name.rpartition("/")[2])

    with h5py.File(path) as file:
        file.visititems(visit)
        limits.check_values([sum(sizes)])
        own = {
            n: item
            for n, item in file.items()
            if n[0] != "#" and "MATLAB_object_decode" not in item.attrs
        }
        return {name: getattr(item, "shape", ())[::-1] for name, item in own.items()}, objects


def arrays_in(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Every array by its name in MATLAB, inside structs and cell arrays too."""
    if isinstance(value, dict):
        for field, inner in value.items():
            yield from arrays_in(f"{name}.{field}", inner)
    elif hasattr(value, "toarray") or (isinstance(value, np.ndarray) and value.dtype != object):
        yield name, value
    elif isinstance(value, list | np.ndarray):
        yield from _cell_arrays(name, list(value))


def _cell_arrays(name: str, cells: list[Any]) -> Iterator[tuple[str, Any]]:
    def is_text(cell: Any) -> bool:
        return (
            isinstance(cell, str)
            or cell is None
            or (isinstance(cell, np.ndarray) and not cell.size)
        )

    if all(map(is_text, cells)):
        yield name, np.array([cell if isinstance(cell, str) else "" for cell in cells], str)
    elif all(isinstance(cell, int | float) for cell in cells):
        yield name, np.array(cells)
    else:
        for number, cell in enumerate(cells, 1):
            yield from arrays_in(f"{name}{{{number}}}", cell)
