"""Finds the files that ship with the program."""

from importlib import import_module
from pathlib import Path


def resource(name: str) -> Path:
    """Return the path of a bundled file, given its name within the resources folder."""
    return Path(import_module("pcaviz.resources").__path__[0]) / name
