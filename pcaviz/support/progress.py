"""Lets slow work report progress and be stopped, without knowing who is watching."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

MOST_THREADS = 4  # more would only wait for memory, and hold more of it
S = TypeVar("S")
T = TypeVar("T")
Watcher = Callable[[float | None], None]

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
    return _watcher.get() is not None


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Send this thread's checkpoints to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def blocks(length: int, size: int) -> Iterator[slice]:
    """Slices that cover `length` items, with a checkpoint before each if there are several."""
    for start in range(0, length, size):
        if length > size:
            checkpoint(start / length)
        yield slice(start, min(start + size, length))


def in_parallel(work: Callable[[S], T], items: Sequence[S]) -> list[T]:
    """For work that NumPy or Pillow does without Python's lock."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
    results = list[T]()
    try:
        for result in pool.map(work, items):
            checkpoint(len(results) / len(items))
            results.append(result)
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def stoppable(work: Callable[[], T]) -> T:
    """Run a library's call that has no checkpoints. If stopped, it is left to finish unheeded."""
    checkpoint()
    pool = ThreadPoolExecutor(1)
    result = pool.submit(work)
    pool.shutdown(wait=False)
    while not wait([result], timeout=0.05).done:
        checkpoint()
    return result.result()
