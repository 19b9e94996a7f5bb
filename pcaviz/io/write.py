"""Writes files so that a failure leaves the earlier file as it was."""

import errno
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import tr

# Devices, and signs that are no part of a name. With a colon, the data would go to a hidden stream.
RESERVED = re.compile(r'(?i)^(CON|PRN|AUX|NUL|COM\d|LPT\d) *(\.|$)|[<>:"|?*]')


@contextmanager
def atomic(path: Path) -> Iterator[IO[bytes]]:
    """Open a file for writing that replaces `path` only once it is whole and on the disk."""
    with about(path.name):
        path = _destination(path)
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise InputError(tr("It is read-only, or not an ordinary file."))
        pending = _beside(path)
        try:
            with pending.open("xb") as file:
                with suppress(OSError):  # there is no earlier file, or a share has no permissions
                    shutil.copymode(path, pending)
                yield file
                file.flush()
                _to_disk(file)
            _put_in_place(pending, path)
        finally:
            if pending.exists():
                pending.unlink()


@contextmanager
def atomic_folder(path: Path, names: re.Pattern[str]) -> Iterator[Path]:
    """Give a new folder to fill, which takes the place of `path` only once it is whole.

    An earlier folder is replaced only if it holds nothing but files with these `names`.
    """
    with about(path.name):
        path = _destination(path)
        _refuse_other_content(path, names)
        pending, earlier = _beside(path), _beside(path)
        pending.mkdir()
        try:
            yield pending
            _refuse_other_content(path, names)  # filling it may have taken minutes
            if path.exists():
                _put_in_place(path, earlier)
            _put_in_place(pending, path)
        finally:
            if earlier.exists() and not path.exists():
                earlier.rename(path)
            for folder in (pending, earlier):
                shutil.rmtree(folder, ignore_errors=True)


def _refuse_other_content(path: Path, names: re.Pattern[str]) -> None:
    """Raise an InputError if a path is anything but absent, or a folder of files so named."""
    if path.exists() and not (
        path.is_dir() and all(names.fullmatch(own.name) and own.is_file() for own in path.iterdir())
    ):
        raise InputError(tr("That name is taken by other files. Choose a new one for the folder."))


def _destination(path: Path) -> Path:
    """Return where to write: through a link, and not over it. Refuse a name that cannot be."""
    if sys.platform == "win32" and RESERVED.search(path.name):
        raise InputError(tr("Windows does not allow that name. Choose another."))
    return path.resolve()


def _beside(path: Path) -> Path:
    """Return an unused, hidden name in the same folder, for work that is under way."""
    return path.parent / f".pcaviz-{secrets.token_hex(6)}.part"


def _put_in_place(pending: Path, path: Path) -> None:
    """Rename the finished file over `path`, or explain why it cannot be replaced."""
    try:
        pending.replace(path)
    except PermissionError:  # as Windows answers while a spreadsheet has the file open
        raise InputError(
            tr("It cannot be replaced. Close it in any other program, or choose another name.")
        ) from None


def _to_disk(file: IO[bytes]) -> None:
    """Force a file's content onto the disk, where the file system supports that."""
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # as some shares answer
            raise


def write_bytes(path: Path, content: bytes) -> None:
    """Write a whole file, leaving any earlier one as it was if that fails."""
    with atomic(path) as file:
        file.write(content)
