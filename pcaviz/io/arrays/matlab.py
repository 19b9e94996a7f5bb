"""Reads MATLAB files up to version 7.3, and Octave's text form."""

import math
import re
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from pcaviz.core.errors import InputError, decoding
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import tr
from pcaviz.io import limits
from pcaviz.io.arrays.kinds import from_variables
from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table

OCTAVE_MATRIX = re.compile(r"(?:global )?(?:u?int\d+ |float |bool )?matrix")


def read_mat(source: Source) -> Table | Picture:
    import pymatreader

    # The reader warns of each class that it passes over, such as function handles.
    with decoding(tr("a MATLAB file")), warnings.catch_warnings(action="ignore"):
        shapes = _shapes(source)
        limits.check_values([sum(map(math.prod, shapes))])
        for shape in shapes:
            limits.check_array(shape)
        checkpoint()
        variables = dict(_arrays(pymatreader.read_mat(source.path)))
    return from_variables(source, variables, matlab=True)


def _shapes(source: Source) -> list[tuple[int, ...]]:
    import h5py
    import scipy.io

    if not h5py.is_hdf5(source.path):
        return [shape for _, shape, _ in scipy.io.whosmat(source.path)]
    shapes: list[tuple[int, ...]] = []
    with h5py.File(source.path) as file:
        file.visititems(lambda _, item: shapes.append(getattr(item, "shape", ())[::-1]))
    return shapes


def _arrays(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, np.ndarray]]:
    """Every array by its dotted name, inside structs too."""
    for name, value in fields.items():
        if name.startswith("__"):
            continue
        if isinstance(value, dict):
            yield from _arrays(value, f"{prefix}{name}.")
        elif hasattr(value, "toarray"):
            limits.check_array(value.shape)
            yield prefix + name, value.toarray()
        elif isinstance(value, np.ndarray) or (
            isinstance(value, list) and all(isinstance(item, str) for item in value)
        ):
            yield prefix + name, np.asarray(value)


def read_octave(source: Source) -> Table | Picture:
    limits.check_text(source.size())
    with decoding(tr("an Octave text file")), source.open() as file:
        entries = (b"\n" + file.read()).split(b"\n# name: ")[1:]
        variables = {}
        for entry in entries:
            checkpoint()
            name, _, rest = entry[:500].decode(errors="replace").partition("\n")
            fields = dict(re.findall(r"^# (\w+): (.*?)\s*$", rest, flags=re.M))
            if OCTAVE_MATRIX.fullmatch(fields.get("type", "")):
                variables[name.strip()] = _octave_matrix(name.strip(), fields, entry)
    return from_variables(source, variables, matlab=True)


def _octave_numbers(entry: bytes) -> np.ndarray:
    """A stretch at a time, so that other threads get a turn. The first line is the name."""
    parts = [np.zeros(0)]
    for stretch in re.compile(rb"(?s).{1,200000}[^\n]*").finditer(entry, entry.index(b"\n")):
        checkpoint(stretch.start() / len(entry))
        words = re.sub(rb"#.*", b"", stretch[0]).replace(b"NA", b"NaN").split()
        parts.append(np.fromiter(map(float, words), np.float64, len(words)))
    return np.concatenate(parts)


def _octave_matrix(name: str, fields: dict[str, str], entry: bytes) -> np.ndarray:
    values = _octave_numbers(entry)
    by_columns = "ndims" in fields  # then the shape comes first, among the numbers
    if by_columns:
        sides, values = np.split(values, [int(fields["ndims"])])
        shape = [int(side) for side in sides]
    else:
        shape = [int(fields["rows"]), int(fields["columns"])]
    if math.prod(shape) != len(values):
        raise InputError(
            tr(
                "“{name}” should have {wanted} values but has {found}. The file is cut off or"
                " damaged.",
                name=name,
                wanted=math.prod(shape),
                found=len(values),
            )
        )
    return values.reshape(shape, order="F" if by_columns else "C")
