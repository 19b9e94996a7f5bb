"""Reads the text form in which Octave saves a workspace."""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from pcaviz.io import limits
from pcaviz.io.arrays.kinds import from_variables
from pcaviz.io.arrays.matlab import arrays_in
from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table
from pcaviz.support.errors import InputError, decoding
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr

MATRIX = re.compile(r"(?:u?int\d+ |float |bool )?matrix")


def read_octave(source: Source) -> Table | Picture:
    limits.check_text(source.size())
    with decoding(tr("an Octave text file")), source.open() as file:
        entries = iter((b"\n" + file.read()).split(b"\n# name: ")[1:])
        values = dict(_variable(entry, entries) for entry in entries)
        variables = {n: array for name in values for n, array in arrays_in(name, values[name])}
    return from_variables(source, variables, matlab=True)


def _variable(entry: bytes, later: Iterator[bytes]) -> tuple[str, Any]:
    """Parse an entry into its name and value. The value is None if its type is not read.

    The members of a struct or a cell array are the entries after it, and are taken from `later`.
    """
    checkpoint()
    name, _, rest = entry[:500].decode(errors="replace").replace("\r", "").partition("\n")
    fields = dict(re.findall(r"^# (\w+): (.*?)\s*$", rest, flags=re.M))
    kind = fields.get("type", "").removeprefix("global ")
    if kind.endswith("struct"):
        return name, dict(_variable(next(later), later) for _ in range(int(fields["length"])))
    if kind == "cell":
        count = math.prod(_shape(fields, _numbers(entry)))
        cells = [_variable(next(later), later)[1] for _ in range(count)]
        return name, cells[0] if count == 1 else cells
    if kind.endswith("string"):
        lines = re.findall(rb"# length: \d+\r?\n([^\r\n]*)", entry + b"\n")
        text = [line.decode(errors="replace") for line in lines]
        return name, text if len(text) > 1 else "".join(text)
    if kind.endswith("range"):
        base, limit, step = _numbers(entry)[:3]
        count = max(int((limit - base) / step + 1e-9) + 1, 0)
        limits.check_values([count])
        return name, base + step * np.arange(count)
    if kind == "scalar":
        return name, float(_numbers(entry)[0])
    return name, _matrix(name, fields, _numbers(entry)) if MATRIX.fullmatch(kind) else None


def _numbers(entry: bytes) -> np.ndarray:
    """Return all the numbers in an entry, after its first line, which is the name.

    They are parsed a stretch at a time, so that other threads can run.
    """
    parts = [np.zeros(0)]
    for stretch in re.compile(rb"(?s).{1,200000}[^\n]*").finditer(entry, entry.index(b"\n")):
        checkpoint(stretch.start() / len(entry))
        words = re.sub(rb"#.*", b"", stretch[0]).replace(b"NA", b"NaN").split()
        parts.append(np.fromiter(map(float, words), np.float64, len(words)))
    return np.concatenate(parts)


def _shape(fields: dict[str, str], values: np.ndarray) -> list[int]:
    """Return an entry's shape, from its header fields or from its first numbers."""
    if "ndims" in fields:  # then the shape comes first, among the numbers
        return [int(side) for side in values[: int(fields["ndims"])]]
    return [int(fields["rows"]), int(fields["columns"])]


def _matrix(name: str, fields: dict[str, str], values: np.ndarray) -> np.ndarray:
    """Arrange an entry's numbers in its shape, and refuse too few or too many of them."""
    shape, values = _shape(fields, values), values[int(fields.get("ndims", 0)) :]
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
    return values.reshape(shape, order="F" if "ndims" in fields else "C")
