"""Reads MATLAB files up to version 7.3."""

import math
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from pcaviz.io import limits
from pcaviz.io.arrays.kinds import from_variables, oversized_stand_ins
from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table
from pcaviz.support.errors import InputError, decoding
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import tr

Shapes = dict[str, tuple[int, ...]]


def read_mat(source: Source) -> Table | Picture:
    """Read the array that was asked for, or else the obvious one, from a MATLAB file."""
    import h5py
    import pymatreader

    # The reader warns of each class that it passes over, such as function handles.
    with decoding(tr("a MATLAB file")), warnings.catch_warnings(action="ignore"):
        list_contents = _contents_of_hdf5 if h5py.is_hdf5(source.path) else _contents_of_older_file
        shapes, objects = list_contents(source.path)
        variables = oversized_stand_ins(shapes)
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
    note = phrase("MATLAB tables, strings and other objects in it are not read.")
    return from_variables(source, variables, matlab=True, notes=(note,) if objects else ())


def _contents_of_older_file(path: Path) -> tuple[Shapes, list[str]]:
    """Return the variables' shapes and the objects' names, in a file before version 7.3."""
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


def _contents_of_hdf5(path: Path) -> tuple[Shapes, list[str]]:
    """Return the variables' shapes and the objects' names, in a file of version 7.3."""
    import h5py

    sizes, objects = [], list[str]()

    def visit(name: str, item: Any) -> None:
        """Record the size of a nested item, and the name of a MATLAB object."""
        if "/" in name:
            sizes.append(math.prod(getattr(item, "shape", ())))
        if "MATLAB_object_decode" in item.attrs and name[0] != "#":  # its numbers are only handles
            objects.append(name.rpartition("/")[2])

    with h5py.File(path) as file:
        file.visititems(visit)
        limits.check_values([sum(sizes)])
        variables = {
            n: item
            for n, item in file.items()
            if n[0] != "#" and "MATLAB_object_decode" not in item.attrs
        }
        return {name: getattr(item, "shape", ())[::-1] for name, item in variables.items()}, objects


def arrays_in(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Yield every array with its name in MATLAB, inside structs and cell arrays too."""
    if isinstance(value, dict):
        for field, inner in value.items():
            yield from arrays_in(f"{name}.{field}", inner)
    elif hasattr(value, "toarray") or (isinstance(value, np.ndarray) and value.dtype != object):
        yield name, value
    elif isinstance(value, list | np.ndarray):
        yield from _cell_arrays(name, list(value))


def _cell_arrays(name: str, cells: list[Any]) -> Iterator[tuple[str, Any]]:
    """Yield a cell array as one vector if it is all text or all numbers, or else its arrays."""

    def is_text(cell: Any) -> bool:
        """Tell whether a cell is text or empty."""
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
