"""The settings that Python itself needs while a window is open."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import TracebackType

from pyqtgraph.util.garbage_collector import GarbageCollector

COLLECT_SECONDS = 2
# Python's usual thresholds. With the high one that the command starts with, pauses would be long.
COLLECT_THRESHOLDS = (700, 10, 10)


@contextmanager
def interpreter_suited_to_windows(
    switch_seconds: float, on_error: Callable[[BaseException], object]
) -> Iterator[None]:
    """Collect garbage only on the GUI thread, switch threads quickly, and pass on uncaught errors.

    Enter this on the GUI thread. A script or a notebook gets its own settings back afterwards.
    """

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        hook(kind, error, trace)
        on_error(error)

    hook, interval, was_collecting = sys.excepthook, sys.getswitchinterval(), gc.isenabled()
    # Python collects garbage on whichever thread is running, and Qt objects must die on this one.
    # So this switches automatic collection off, and collects from a timer.
    collector = GarbageCollector(interval=COLLECT_SECONDS)
    collector.threshold = COLLECT_THRESHOLDS
    sys.excepthook = report
    sys.setswitchinterval(switch_seconds)
    yield
    collector.timer.stop()
    if sys.excepthook is report:
        sys.excepthook = hook
    sys.setswitchinterval(interval)
    if was_collecting:
        gc.collect()
        gc.enable()
