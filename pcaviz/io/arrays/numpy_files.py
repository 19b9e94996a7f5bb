"""Reads .npy and .npz files. Nothing is ever unpickled."""

import math
import tempfile
import zipfile
from typing import IO, Literal

import numpy as np

from pcaviz.io import limits
from pcaviz.io.arrays.kinds import from_array, from_variables, oversized_stand_ins
from pcaviz.io.npy_header import read_header
from pcaviz.io.results import is_result, table_of_result
from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table
from pcaviz.io.tables.transposed import table_either_way
from pcaviz.support.errors import InputError, decoding
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import listed, tr

MAPPED_BYTES = 10**9  # a smaller file is read whole


def read_npy(source: Source) -> Table | Picture:
    """Read a .npy file. A very large one is mapped from a copy, and not held in memory."""
    with decoding(tr("a NumPy file")), source.open() as file:
        shape, dtype = read_header(file)
        if dtype.hasobject:
            raise InputError(tr("It holds pickled Python objects, which are not safe to open."))
        size = math.prod(shape) * dtype.itemsize
        mapped = size > MAPPED_BYTES and not source.is_gzipped()
        limits.check_array(shape, in_memory=not mapped)
        file.seek(0)
        array = _mapped_copy(file) if mapped else np.load(file)
    if array.dtype.names and array.ndim == 1:
        records = [[c if type(c) is float else _text(c) for c in row] for row in array.tolist()]
        return table_either_way(source.name, [array.dtype.names, *records], source.options)
    return from_array(source, array)


def _text(value: object) -> str:
    """Return a field of a record as text, decoding bytes."""
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _mapped_copy(file: IO[bytes]) -> np.ndarray:
    """Copy a .npy file's values to a temporary file, and return an array mapped onto that.

    Mapping the user's own file would crash the program, or mix two files, if it were rewritten. The
    copy has no name, and is gone as soon as nothing uses it.
    """
    layout = np.load(file.name, mmap_mode="r")  # this reads no values
    file.seek(layout.offset)
    try:
        with tempfile.TemporaryFile() as copy:
            for part in blocks(layout.nbytes, 1 << 24):
                copy.write(file.read(part.stop - part.start))
            copy.flush()
            order: Literal["C", "F"] = "F" if layout.flags.fnc else "C"
            return np.asarray(np.memmap(copy, layout.dtype, "r", shape=layout.shape, order=order))
    except OSError as error:
        raise InputError(
            tr(
                "So large a file is worked on as a copy in {folder}, which failed ({strerror})."
                " Set TMPDIR to a folder with more room.",
                folder=tempfile.gettempdir(),
                strerror=error.strerror,
            )
        ) from error


def read_npz(source: Source) -> Table | Picture:
    """Read an .npz file of saved results, a sparse matrix or named arrays, skipping pickles."""
    with decoding(tr("a NumPy archive")), zipfile.ZipFile(source.path) as archive:
        shapes, pickled = {}, []
        for name in (name.removesuffix(".npy") for name in archive.namelist()):
            with archive.open(f"{name}.npy") as file:
                shapes[name], dtype = read_header(file)
            if dtype.hasobject:
                pickled.append(name)
                del shapes[name]
        variables = oversized_stand_ins(shapes)
        for name in [name for name in shapes if name not in variables]:
            checkpoint(len(variables) / len(shapes))
            with archive.open(f"{name}.npy") as file:
                variables[name] = np.lib.format.read_array(file)
        variables = {name: variables[name] for name in shapes}
        if {"data", "format", "shape"} <= variables.keys():  # as scipy.sparse.save_npz writes it
            from scipy.sparse import load_npz

            limits.check_array(variables["shape"].tolist())
            variables = {"data": load_npz(source.path).toarray()}
        if is_result(variables):
            return table_of_result(source.name, variables)
    note = phrase(
        "Did not read {names}: pickled Python objects are not safe to open. Save text with"
        " .astype(str).",
        names=listed(pickled),
    )
    return from_variables(source, variables, matlab=False, notes=(note,) if pickled else ())
