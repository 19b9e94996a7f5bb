"""Finds the files that ship with the program."""

from importlib.resources import files
from pathlib import Path


def resource(name: str) -> Path:
    return Path(str(files("pcaviz.resources"))) / name
