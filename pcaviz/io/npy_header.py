"""Reads the shape and type of a .npy array, before any of its values."""

from typing import IO

import numpy as np


def read_header(file: IO[bytes]) -> tuple[tuple[int, ...], np.dtype]:
    """Return the shape and the type of the array in an open .npy file."""
    formats = np.lib.format
    is_version_1 = formats.read_magic(file) == (1, 0)
    read = formats.read_array_header_1_0 if is_version_1 else formats.read_array_header_2_0
    shape, _, dtype = read(file)
    return shape, dtype
