"""Opens any file that pcaviz knows. Its first bytes choose the reader, not its name."""

import re
import zipfile
from dataclasses import replace
from pkgutil import resolve_name

import numpy as np

from pcaviz.io.meaning.gaps import with_gaps
from pcaviz.io.source import PICTURE_ENDINGS, PICTURE_START, Source, stamp_of
from pcaviz.io.table import Picture, Table
from pcaviz.support.errors import InputError, about, decoding
from pcaviz.text.wording import msg, tr

# Readers go by their names in this package, so that each is imported only when it is needed.
SIGNATURES: dict[bytes, str] = {
    rb"\x93NUMPY": "arrays.numpy_files:read_npy",
    rb"\0\0[\x08\x09\x0b-\x0e][\x01-\x04]": "arrays.idx:read_idx",
    rb"MATLAB \d\.\d MAT-file": "arrays.matlab:read_mat",
    rb"(?:# Created by Octave[^\n]*\n)?# name: [^\n]*\n# type:": "arrays.octave:read_octave",
    rb"\xd0\xcf\x11\xe0": "tables.workbooks:read_workbook",
    rb"!Series_|\^(?:DATABASE|DATASET|SERIES) = ": "tables.geo:read_geo",
    rb"(?i:(?:\xef\xbb\xbf)?(?:\s|%[^\n]*\n)*@relation\s)": "tables.arff:read_arff",
    rb"\$FL[23]": "tables.statistical:read_spss",
    rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0": "tables.statistical:read_stata",
    rb"\0{12}\xc2\xea\x81\x60": "tables.statistical:read_sas",
    rb"HEADER RECORD\*{7}LIB": "tables.statistical:read_sas_transport",
    rb"RD[ABX][23]\r?\n|X\n\0\0\0[\x02\x03]": "tables.r_files:read_r",
    rb"PAR1|ARROW1": "tables.arrow:read_arrow",
    rb"II[*+]\0|MM\0[*+]": "pictures.folders:read_pages",
    PICTURE_START: "pictures.photos:read_picture",
}
MATRIX_READER = "tables.symmetric:as_matrix"  # it takes a second look at a table of any format
OTHER_FORMATS = {
    rb"%PDF": msg("a PDF document"),
    rb"\x89HDF": msg("an HDF5 file"),
    rb"\x80[\x02-\x05]": msg("a Python pickle"),
    rb"\s*<(?:\?xml|!DOCTYPE|!doctype|html|svg)": msg("a web page or XML"),
    rb"\s*(?:\{\s*\"|\[\s*[\[{])": "JSON",
}


def read(source: Source) -> Table | Picture:
    """Read a file, folder or pasted text, or raise an InputError that names it and the cause."""
    # Files may hold infinities. They count as missing later, and must not trip the guesswork.
    with about(source.name), np.errstate(all="ignore"):
        pasted = source.pasted is not None
        stamp = None if pasted else stamp_of(source.path)
        content = resolve_name(f"pcaviz.io.{_reader_for(source)}")(source)
        if isinstance(content, Table):
            content = resolve_name(f"pcaviz.io.{MATRIX_READER}")(content, source.options)
            codes = source.options.missing_codes
            content = with_gaps(content, codes) if codes or not content.is_matrix else content
        if stamp and stamp != stamp_of(source.path):
            raise InputError(tr("It changed while it was being read. Open it again."))
    if isinstance(content, Table):
        return replace(content, source=source, stamp=stamp, pasted=pasted, options=source.options)
    return content


def _reader_for(source: Source) -> str:
    """Return the reader for a source as "module:function", or refuse a format that has none."""
    if source.pasted is not None:
        return "tables.text:read_text"
    if source.path.is_dir():
        return "pictures.folders:read_folder"
    if source.path.exists() and not source.path.is_file():
        raise InputError(tr("It is a pipe or a device. Save its content as a file first."))
    with source.open() as file, decoding(tr("a gzip file")):
        start = file.read(1 << 15)  # an ARFF file may open with long comments
    if not start.strip():
        raise InputError(tr("It is empty."))
    for signature, reader in SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            return reader
    if start.startswith(b"PK\x03\x04"):
        return _reader_for_zip(source)
    ending = source.path.suffix.lower()
    if ending in (".rds", ".rda", ".rdata"):  # R may pack them with xz or bzip2
        return "tables.r_files:read_r"
    if start.startswith(b"Octave-1-"):
        raise InputError(
            tr("It was saved with Octave’s save -binary. Save it again with save -v7.")
        )
    for signature, kind in OTHER_FORMATS.items():
        if re.match(signature, start):
            raise InputError(
                tr("It is {kind}, which pcaviz does not read. Save the data as CSV.", kind=tr(kind))
            )
    if ending in PICTURE_ENDINGS and (re.match(rb"P[1-6]\s", start) or not start[:256].isascii()):
        return "pictures.photos:read_picture"
    if ending == ".mat" and b"\0" in start[:256]:  # the oldest MATLAB files have no signature
        return "arrays.matlab:read_mat"
    return "tables.text:read_text"


def _reader_for_zip(source: Source) -> str:
    """Return the reader for a zip file that is a NumPy archive or a workbook. Refuse others."""
    with decoding(tr("a workbook or NumPy archive")), zipfile.ZipFile(source.path) as archive:
        names = archive.namelist()
    if all(name.endswith(".npy") for name in names):
        return "arrays.numpy_files:read_npz"
    if any(name == "content.xml" or name.startswith("xl/") for name in names):
        return "tables.workbooks:read_workbook"
    if "lesson.json" in names:
        raise InputError(tr("It is a pcaviz document, and not a file of data."))
    raise InputError(tr("It is a zip archive with no workbook in it. Unpack it first."))
