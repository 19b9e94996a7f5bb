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
        if sys.platform == "win32" and RESERVED.search(path.name):
            raise InputError(tr("Windows does not allow that name. Choose another."))
        path = path.resolve()  # write through a link, not over it
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise InputError(tr("It is read-only, or not an ordinary file."))
        pending = path.with_name(f".pcaviz-{secrets.token_hex(6)}.part")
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
