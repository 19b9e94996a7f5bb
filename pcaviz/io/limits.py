"""The largest inputs that are accepted. Readers check them before they read the bulk."""

import math
from collections.abc import Sequence

from pcaviz.core.errors import InputError

TEXT_BYTES = 2 * 10**9
VALUES = 10**9
SHORTER_SIDE = 10_000
PIXELS = 250 * 10**6


def check_text(size: int) -> None:
    if size > TEXT_BYTES:
        raise InputError(
            f"It holds {size / 1e9:.1f} GB of table text, and the limit is {TEXT_BYTES / 1e9:g} GB."
            " A .npy file can be larger."
        )


def check_values(shape: Sequence[int]) -> None:
    if (count := math.prod(shape)) > VALUES:
        raise InputError(
            f"It needs {count:,} values in memory, and the limit is {VALUES:,}."
            " A .npy file with no missing values can be larger."
        )


def check_sides(rows: int, features: int) -> None:
    if min(rows, features) > SHORTER_SIDE:
        raise InputError(
            f"It has about {rows:,} rows and {features:,} features. Either may be large, but the"
            f" limit for the smaller of the two is {SHORTER_SIDE:,}."
        )


def check_pixels(height: int, width: int) -> None:
    if height * width > PIXELS:
        raise InputError(
            f"It has {height * width / 1e6:,.0f} megapixels, and the limit is {PIXELS / 1e6:g}."
        )


def check_array(shape: Sequence[int], in_memory: bool = True) -> None:
    """Check an array by the shape in its header."""
    if in_memory:
        check_values(shape)
    if len(shape) == 2:
        check_sides(*shape)
    elif len(shape) == 3 and shape[2] in (3, 4):
        check_pixels(shape[0], shape[1])
