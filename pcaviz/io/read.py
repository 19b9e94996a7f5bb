"""Opens any file that pcaviz knows. Its first bytes choose the reader, not its name."""

import re
import zipfile
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pcaviz.core.errors import InputError, about, decoding
from pcaviz.io.folders import PICTURE_ENDINGS, read_folder
from pcaviz.io.idx import is_idx, read_idx
from pcaviz.io.matlab import read_mat, read_octave
from pcaviz.io.numpy_files import read_npy, read_npz
from pcaviz.io.pictures import read_picture
from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table
from pcaviz.io.tables.text import read_text
from pcaviz.io.tables.workbooks import read_workbook

Reader = Callable[[Source], Table | Picture]

SIGNATURES: dict[bytes, Reader] = {
    rb"\x93NUMPY": read_npy,
    rb"MATLAB \d\.\d MAT-file": read_mat,
    rb"(?:# Created by Octave[^\n]*\n)?# name: [^\n]*\n# type:": read_octave,
    rb"\xd0\xcf\x11\xe0": read_workbook,
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]": read_picture,
    rb"RIFF....WEBP|BM....\0\0\0\0|....ftyp": read_picture,
}
OTHER_FORMATS = {
    rb"%PDF": "a PDF document",
    rb"PAR1": "a Parquet file",
    rb"\x89HDF": "an HDF5 file",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"\s*<(?:\?xml|!DOCTYPE|!doctype|html|svg)": "a web page or XML",
    rb"\s*(?:\{\s*\"|\[\s*[\[{])": "JSON",
}


def read(source: Source) -> Table | Picture:
    """The content of a file or folder, or an InputError that names it and the cause."""
    # Files may hold infinities. They count as missing later, and must not trip the guesswork.
    with about(source.name), np.errstate(all="ignore"):
        content = _reader_for(source)(source)
    return replace(content, source=source) if isinstance(content, Table) else content


def _reader_for(source: Source) -> Reader:
    if source.pasted is not None:
        return read_text
    if source.path.is_dir():
        return read_folder
    if source.path.exists() and not source.path.is_file():
        raise InputError("It is a pipe or a device. Save its content as a file first.")
    with source.open() as file, decoding("a gzip file"):
        start = file.read(256)
    if not start.strip():
        raise InputError("It is empty.")
    for signature, reader in SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            return reader
    if is_idx(start):
        return read_idx
    if start.startswith(b"PK\x03\x04"):
        return _reader_for_zip(source)
    for signature, kind in OTHER_FORMATS.items():
        if re.match(signature, start):
            raise InputError(f"It is {kind}, which pcaviz does not read. Save the data as CSV.")
    ending = source.path.suffix.lower()
    if ending in PICTURE_ENDINGS and (re.match(rb"P[1-6]\s", start) or not start.isascii()):
        return read_picture
    # The oldest MATLAB files have no signature.
    return read_mat if ending == ".mat" and b"\0" in start else read_text


def _reader_for_zip(source: Source) -> Reader:
    with decoding("a workbook or NumPy archive"), zipfile.ZipFile(source.path) as archive:
        names = archive.namelist()
    if all(name.endswith(".npy") for name in names):
        return read_npz
    if any(name == "content.xml" or name.startswith("xl/") for name in names):
        return read_workbook
    raise InputError("It is a zip archive with no workbook in it. Unpack it first.")
