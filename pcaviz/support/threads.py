"""Runs work on other threads, while this one reports progress and can be stopped."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from pcaviz.support.progress import checkpoint

MOST_THREADS = 4  # more would only wait for memory, and hold more of it
S = TypeVar("S")
T = TypeVar("T")


def in_parallel(work: Callable[[S], T], items: Sequence[S]) -> list[T]:
    """Apply `work` to each item on several threads, and return the results in order.

    This only saves time for work that releases Python's lock, as NumPy and Pillow do.
    """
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
    """Run a call that has no checkpoints on another thread, and return its result.

    The wait for it can be stopped. The call then runs on, and its result is thrown away.
    """
    checkpoint()
    pool = ThreadPoolExecutor(1)
    result = pool.submit(work)
    pool.shutdown(wait=False)
    while not wait([result], timeout=0.05).done:
        checkpoint()
    return result.result()
