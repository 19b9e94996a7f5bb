"""Runs a long library call in a process of its own, which is the only way to stop it early."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import numpy as np

from pcaviz.support.progress import checkpoint, is_watched
from pcaviz.support.threads import stoppable

T = TypeVar("T")
HELPER = """
import pickle, sys
function, argument = pickle.load(sys.stdin.buffer)
try:
    outcome = function(argument)
except Exception as error:
    outcome = error
pickle.dump(outcome, sys.stdout.buffer, 5)
"""
# The standalone build, which has no Python command, accepts these too.
ARGUMENTS = ["-P", "-c", HELPER]
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def in_another_process_if(slow: bool, function: Callable[[np.ndarray], T], array: np.ndarray) -> T:
    """Return `function(array)`, computed in a child process if it is `slow` and could be stopped.

    With no watcher, nobody can stop it, so the call is made in this process.
    """
    if not (slow and is_watched()):
        return function(array)
    checkpoint()
    pipe, command = subprocess.PIPE, [sys.executable, *ARGUMENTS]
    helper = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, creationflags=NO_CONSOLE
    )

    def exchange() -> T | Exception:
        """Send the call to the child, and return its result or its error."""
        assert helper.stdin and helper.stdout
        try:
            pickle.dump((function, array), helper.stdin, 5)
            helper.stdin.flush()
            return pickle.load(helper.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return MemoryError()  # the system ends a process that takes too much

    try:
        outcome = stoppable(exchange)
    finally:
        with suppress(OSError), helper:  # leaving this closes the pipes
            helper.kill()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
