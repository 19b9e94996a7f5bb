"""Lets slow work report progress and be stopped, without knowing who is watching."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Watcher = Callable[[float | None], None]  # is given the share done, or None if that is unknown

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Interrupted(BaseException):
    """Raised by a watcher to stop the work. Like KeyboardInterrupt, it is not an error."""


def checkpoint(done: float | None = None) -> None:
    """Say that slow work lies ahead, and what share is done if that is known.

    Quick work must not call this: the window takes a call as its cue to move to a thread.
    """
    if watcher := _watcher.get():
        watcher(done)


def is_watched() -> bool:
    """Tell whether anything receives this thread's checkpoints, and so could stop its work."""
    return _watcher.get() is not None


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Send this thread's checkpoints to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def quickly() -> AbstractContextManager[None]:
    """Let only quick work be done: a checkpoint raises Interrupted."""

    def interrupt(done: float | None) -> None:
        raise Interrupted

    return watched_by(interrupt)


def blocks(length: int, size: int) -> Iterator[slice]:
    """Yield slices of `size` that cover `length` items, with checkpoints if there are several."""
    for start in range(0, length, size):
        if length > size:
            checkpoint(start / length)
        yield slice(start, min(start + size, length))


@contextmanager
def as_one_step(done: float) -> Iterator[None]:
    """Let a step of longer work be stopped, but report only this share of the whole as done."""
    outer = _watcher.get()
    with watched_by(lambda _: outer(done)) if outer else nullcontext():
        yield
