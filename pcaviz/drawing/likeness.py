"""Tells whether two panes would be painted the same, so that the screen can keep the first."""

from dataclasses import fields, is_dataclass

import numpy as np


def alike(one: object, other: object) -> bool:
    """Tell whether two values are equal, comparing arrays by content at any depth."""
    if one is other:
        return True
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return np.array_equal(one, other)  # type: ignore[arg-type]
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(alike, one, other))
    if is_dataclass(one) and type(one) is type(other):
        names = (field.name for field in fields(one) if field.compare)
        return all(alike(getattr(one, name), getattr(other, name)) for name in names)
    return one == other
