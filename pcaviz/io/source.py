"""Describes where data comes from, and how it is to be read."""

import gzip
import hashlib
import io
import stat
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, cast

from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr

GZIP_MAGIC = b"\x1f\x8b"
PICTURE_START = (
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]"
    rb"|RIFF....WEBP|BM....\0\0\0\0|....ftyp(?:hei|mif|avi)"
)
ARRAY_ENDINGS = (".npy", ".npz", ".mat")
PICTURE_ENDINGS = (
    ".png .jpg .jpeg .tif .tiff .webp .bmp .gif .pgm .ppm .pbm .heic .heif .avif".split()
)


Stamp = tuple[int, int] | None


def stamp_of(path: Path) -> Stamp:
    """Return a file's time of change and its size, or None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if stat.S_ISREG(status.st_mode) else None


@lru_cache(maxsize=32)
def digest_of(path: Path, stamp: Stamp) -> str:
    """Return the SHA-256 of a file, or "" if it cannot be read or no longer has this stamp."""
    digest = hashlib.sha256()
    try:
        with path.open("rb") as file:
            while chunk := file.read(1 << 24):
                checkpoint()
                digest.update(chunk)
    except OSError:
        return ""
    return digest.hexdigest() if stamp_of(path) == stamp else ""


@dataclass(frozen=True)
class ReadOptions:
    """Holds what the user has said about a file. None leaves the matter to the reader."""

    separator: str | None = None  # " " stands for any run of spaces and tabs
    decimal: str | None = None
    encoding: str | None = None
    header: int | None = None  # the header's row, counted from 1; 0 if there is none
    skip_rows: int | None = None  # at the top, or under the header if that is given too
    transpose: bool | None = None  # whether the samples are in columns
    sheet: str | None = None
    variable: str | None = None  # the array or data frame to read, in a file with several
    missing_codes: str | None = None  # such as "9999,-99", "0 in Glucose", or "none"
    coding: str | None = None  # numbers for answers in words, such as "no=0, yes=1", or "none"
    detection_limit: str | None = None  # "half" makes numbers of cells such as <0.03, or "none"
    matrix: bool | None = None  # whether it is a correlation or covariance matrix
    photo: bool | None = None  # whether an N x M x 3 array is a photo
    annotations: bool = False  # it describes another table's rows, and need hold no number
    join_on: str | None = None  # in such annotations, the column that names the rows


@dataclass(frozen=True)
class Source:
    """Names a file, a folder or pasted text, with the options for reading it."""

    path: Path
    options: ReadOptions = ReadOptions()
    pasted: bytes | None = field(default=None, repr=False)

    @classmethod
    def of_text(cls, text: str) -> "Source":
        """Return a source for text that was pasted."""
        return cls(Path(tr("Pasted cells")), ReadOptions(encoding="utf-8"), text.encode())

    @property
    def name(self) -> str:
        return self.path.name or self.path.resolve().name

    def with_options(self, **changes: Any) -> "Source":
        return replace(self, options=replace(self.options, **changes))

    def open(self) -> IO[bytes]:
        """Open the content as bytes, unpacking it if it is gzipped."""
        if self.pasted is not None:
            return io.BytesIO(self.pasted)
        return cast(IO[bytes], gzip.open(self.path)) if self.is_gzipped() else self.path.open("rb")

    def size(self) -> int:
        """Return the content's length in bytes. A gzip file only records it modulo 4 GiB."""
        if self.pasted is not None:
            return len(self.pasted)
        if not self.is_gzipped():
            return self.path.stat().st_size
        with self.path.open("rb") as file:
            file.seek(-min(4, self.path.stat().st_size), io.SEEK_END)
            return int.from_bytes(file.read(), "little")

    def is_gzipped(self) -> bool:
        if self.pasted is not None:
            return False
        with self.path.open("rb") as file:
            return file.read(2) == GZIP_MAGIC
