"""Sets the largest inputs that are accepted. Readers check them before they read the bulk."""

import math
from collections.abc import Sequence

from pcaviz.support.errors import InputError
from pcaviz.text.wording import fixed, tr

TEXT_BYTES = 2 * 10**9
VALUES = 10**9
SHORTER_SIDE = 10_000  # the fewer of the rows and the features, when every component is needed
PIXELS = 250 * 10**6


def check_text(size: int) -> None:
    """Refuse table text of more bytes than the limit."""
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
    """Refuse an array of this shape if it has too many values to hold in memory."""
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
    """Refuse a full decomposition if both the rows and the features are too many."""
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
    """Refuse a picture with more pixels than the limit."""
    if height * width > PIXELS:
        raise InputError(
            tr(
                "It has {size} megapixels, and the limit is {most}.",
                size=fixed(height * width / 1e6),
                most=PIXELS // 10**6,
            )
        )


def check_array(shape: Sequence[int], in_memory: bool = True) -> None:
    """Refuse an array with too many values for memory or, if shaped as a photo, too many pixels."""
    if in_memory:
        check_values(shape)
    if len(shape) == 3 and shape[2] in (3, 4):
        check_pixels(shape[0], shape[1])
