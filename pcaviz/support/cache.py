"""Keeps derived results for as long as the thing they were derived from."""

import threading
import weakref
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])
_all_memories: list[dict[int, list["_Entry"]]] = []


def cached_with_owner(size: int) -> Callable[[F], F]:
    """Cache the last `size` results for each first argument, which results must not refer to.

    Unlike `lru_cache`, this lets go of a closed file's results together with the file.
    The first argument, and any array, is known by its identity.
    """

    def decorate(function: F) -> F:
        # A list is searched, since hashing a choice of 10,000 features would take longer.
        memories: dict[int, list[_Entry]] = {}
        lock = threading.Lock()
        _all_memories.append(memories)

        @wraps(function)
        def recall(owner: Any, *arguments: Any) -> Any:
            key = [id(item) if isinstance(item, np.ndarray) else item for item in arguments]
            with lock:
                if id(owner) not in memories:
                    memories[id(owner)] = []
                    weakref.finalize(owner, memories.pop, id(owner))
                entry = _brought_forward(memory := memories[id(owner)], key)
            if entry is None:
                fresh = _Entry(key, arguments, function(owner, *arguments))
                with lock:  # another thread may have finished first
                    if (entry := _brought_forward(memory, key)) is None:
                        memory[:] = [entry := fresh, *memory[: size - 1]]
            return entry.result

        return cast(F, recall)

    return decorate


def forget_all() -> None:
    for memories in _all_memories:
        for memory in list(memories.values()):
            memory.clear()


class _Entry(NamedTuple):
    key: list[Any]
    arguments: tuple[Any, ...]  # kept, so that no other array can take the identity of one
    result: Any


def _brought_forward(memory: list[_Entry], key: list[Any]) -> _Entry | None:
    for place, entry in enumerate(memory):
        if entry.key == key:
            memory.insert(0, memory.pop(place))
            return entry
    return None
