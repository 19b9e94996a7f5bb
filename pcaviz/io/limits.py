"""The largest inputs that are accepted. Readers check them before they read the bulk."""

import math
from collections.abc import Sequence

from pcaviz.support.errors import InputError
from pcaviz.text.wording import fixed, tr

TEXT_BYTES = 2 * 10**9
VALUES = 10**9
SHORTER_SIDE = 10_000  # for a whole decomposition
PIXELS = 250 * 10**6


def check_text(size: int) -> None:
    if size > TEXT_BYTES:
        raise InputError(
            tr(
                "It holds {size} GB of table text, and the limit is {most} GB. A .npy file can be"
                " larger.",
                size=fixed(size / 1e9, 1),
                most=TEXT_BYTES // 10**9,
            )
        )


def check_values(shape: Sequence[int]) -> None:
    if (count := math.prod(shape)) > VALUES:
        raise InputError(
            tr(
                "It needs {count} values in memory, and the limit is {values}. A .npy file with"
                " no missing values can be larger.",
                count=count,
                values=VALUES,
            )
        )


def check_sides(rows: int, features: int) -> None:
    if min(rows, features) > SHORTER_SIDE:
        raise InputError(
            tr(
                "This needs every component, and with {rows} rows and {features} features only the"
                " first few can be had. The limit for the smaller of the two is {shorter_side}.",
                rows=rows,
                features=features,
                shorter_side=SHORTER_SIDE,
            )
        )


def check_pixels(height: int, width: int) -> None:
    if height * width > PIXELS:
        raise InputError(
            tr(
                "It has {size} megapixels, and the limit is {most}.",
                size=fixed(height * width / 1e6),
                most=PIXELS // 10**6,
            )
        )


def check_array(shape: Sequence[int], in_memory: bool = True) -> None:
    """Check an array by the shape in its header."""
    if in_memory:
        check_values(shape)
    if len(shape) == 3 and shape[2] in (3, 4):
        check_pixels(shape[0], shape[1])
