"""Keeps an error in a method that Qt calls from crashing the program."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

C = TypeVar("C", bound=type)
# The methods to guard besides those named ...Event, each with what it returns after an error.
FALLBACKS = {
    "data": None,
    "headerData": None,
    "setData": False,
    "event": False,
    "eventFilter": False,
}


def safe_overrides(cls: C) -> C:
    """Decorate any class that overrides Qt's event handlers or model methods.

    PySide 6.12 can crash when an exception leaves such a method, so it is reported from inside.
    """
    for name, method in list(vars(cls).items()):
        if name.endswith("Event") or name in FALLBACKS:
            setattr(cls, name, _catching(method, FALLBACKS.get(name)))
    return cls


def _catching(method: Callable[..., Any], fallback: bool | None) -> Callable[..., Any]:
    """Wrap a method so that an exception goes to sys.excepthook, and `fallback` is returned."""

    @wraps(method)
    def call(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return fallback

    return call
