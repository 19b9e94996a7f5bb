"""Spells rows of numbers for files, with every digit."""

import numpy as np
import orjson


def comma_separated(values: np.ndarray) -> list[str]:
    """Return each row as comma-separated numbers, with nothing for one that is not finite.

    orjson spells numbers many times as fast as Python does.
    """
    nested = orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY)
    return nested[2:-2].replace(b"null", b"").decode().split("],[")
