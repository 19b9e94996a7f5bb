"""Keeps derived results for as long as the thing they were derived from."""

import threading
import weakref
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])


def remembered(size: int) -> Callable[[F], F]:
    """Cache the last `size` results for each first argument, which results must not refer to.

    Unlike `lru_cache`, this lets go of a closed file's results together with the file.
    The first argument, and any array, is known by its identity.
    """

    def decorate(function: F) -> F:
        memories: dict[int, dict[Hashable, Any]] = {}
        lock = threading.Lock()

        @wraps(function)
        def recall(owner: Any, *arguments: Any) -> Any:
            key = tuple(id(item) if isinstance(item, np.ndarray) else item for item in arguments)
            with lock:
                if id(owner) not in memories:
                    memories[id(owner)] = {}
                    weakref.finalize(owner, memories.pop, id(owner))
                memory = memories[id(owner)]
                if key in memory:
                    memory[key] = memory.pop(key)
                    return memory[key][0]
            result = function(owner, *arguments)
            with lock:
                # The arguments are kept, so that no other array can take the identity of one.
                result, _ = memory.setdefault(key, (result, arguments))
                if len(memory) > size:
                    del memory[next(iter(memory))]
            return result

        return cast(F, recall)

    return decorate
