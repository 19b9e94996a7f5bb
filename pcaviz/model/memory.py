"""Keeps derived results for as long as the thing they were derived from."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

F = TypeVar("F", bound=Callable[..., Any])


def remembered(size: int) -> Callable[[F], F]:
    """Cache the last `size` results for each first argument, which results must not refer to.

    Unlike `lru_cache`, this lets go of a closed file's results together with the file.
    """

    def decorate(function: F) -> F:
        memories: WeakKeyDictionary[Any, dict[Hashable, Any]] = WeakKeyDictionary()
        lock = threading.Lock()

        @wraps(function)
        def recall(owner: Any, *key: Hashable) -> Any:
            with lock:
                memory = memories.setdefault(owner, {})
                if key in memory:
                    memory[key] = memory.pop(key)
                    return memory[key]
            result = function(owner, *key)
            with lock:
                result = memory.setdefault(key, result)
                if len(memory) > size:
                    del memory[next(iter(memory))]
            return result

        return cast(F, recall)

    return decorate
