"""Keeps derived results for as long as the thing they were derived from."""

import threading
import weakref
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])
_all_caches: list[dict[int, list["_Entry"]]] = []


def cached_with_owner(size: int) -> Callable[[F], F]:
    """Cache the last `size` results for each first argument, which results must not refer to.

    Unlike `lru_cache`, this lets go of a closed file's results together with the file.
    The first argument, and any array, is known by its identity.
    """

    def decorate(function: F) -> F:
        # A list is searched, since hashing a choice of 10,000 features would take longer.
        entries_by_owner: dict[int, list[_Entry]] = {}
        lock = threading.Lock()
        _all_caches.append(entries_by_owner)

        @wraps(function)
        def recall(owner: Any, *arguments: Any) -> Any:
            """Return the cached result for these arguments, computing it first if there is none."""
            key = [id(item) if isinstance(item, np.ndarray) else item for item in arguments]
            with lock:
                if id(owner) not in entries_by_owner:
                    entries_by_owner[id(owner)] = []
                    weakref.finalize(owner, entries_by_owner.pop, id(owner))
                entries = entries_by_owner[id(owner)]
                entry = _find_and_promote(entries, key)
            if entry is None:
                fresh = _Entry(key, arguments, function(owner, *arguments))
                with lock:  # another thread may have finished first
                    if (entry := _find_and_promote(entries, key)) is None:
                        entry = fresh
                        entries[:] = [fresh, *entries[: size - 1]]
            return entry.result

        return cast(F, recall)

    return decorate


def forget_all() -> None:
    """Empty every cache that `cached_with_owner` has made."""
    for entries_by_owner in _all_caches:
        for entries in list(entries_by_owner.values()):
            entries.clear()


class _Entry(NamedTuple):
    key: list[Any]
    arguments: tuple[Any, ...]  # kept, so that no other array can take the identity of one
    result: Any


def _find_and_promote(entries: list[_Entry], key: list[Any]) -> _Entry | None:
    """Return the entry with this key, if there is one, and move it to the front of the list."""
    for place, entry in enumerate(entries):
        if entry.key == key:
            entries.insert(0, entries.pop(place))
            return entry
    return None
