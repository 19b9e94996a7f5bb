"""The failures that users are meant to see."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pcaviz.text.wording import tr


class InputError(ValueError):
    """The data or a setting cannot be used. The message says why, in plain words.

    Where the input is only ambiguous, `answers` names each way out and the settings it takes.
    """

    def __init__(self, message: str, answers: dict[str, dict[str, Any]] | None = None) -> None:
        super().__init__(message)
        self.answers = answers or {}


def missing_extra_error(remedy: str) -> InputError:
    """Return the error for a format that needs an optional package.

    `remedy` says how to install it. The standalone build can install nothing, so it gives other
    advice.
    """
    if getattr(sys, "frozen", False):
        remedy = tr("This copy of pcaviz cannot read that format. Save it as CSV or JPEG.")
    return InputError(remedy)


@contextmanager
def about(name: str) -> Iterator[None]:
    """Put a file's name in front of whatever goes wrong with it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}", error.answers) from error
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}.") from error
    except MemoryError as error:
        raise InputError(
            tr("{name}: There is not enough free memory for it.", name=name)
        ) from error


@contextmanager
def decoding(kind: str) -> Iterator[None]:
    """Report any failure in the block as an `InputError` that says the file is not this `kind`.

    Decoders meet damaged files with every kind of exception. Input, memory and permission errors
    pass through.
    """
    try:
        yield
    except (InputError, MemoryError, PermissionError):
        raise
    except Exception as error:
        detail = " ".join(str(error).split())[:120] or type(error).__name__
        raise InputError(
            tr("It is cut off, damaged or not {kind} ({detail}).", kind=kind, detail=detail)
        ) from error
