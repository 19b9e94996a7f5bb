"""Writes files so that a failure leaves the earlier file as it was."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pcaviz.core.errors import InputError, about
from pcaviz.core.wording import tr


@contextmanager
def atomic(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is whole and on the disk."""
    with about(path.name):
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
            pending.replace(path)
        finally:
            if pending.exists():
                pending.unlink()


def _to_disk(file: IO[bytes]) -> None:
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # as some shares answer
            raise


def write_bytes(path: Path, content: bytes) -> None:
    with atomic(path) as file:
        file.write(content)
