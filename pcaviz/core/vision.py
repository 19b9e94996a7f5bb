"""How a picture looks in greyscale print, and to readers who lack one kind of cone."""

import numpy as np

from pcaviz.text.wording import msg

LUMINANCE = [0.2126, 0.7152, 0.0722]
# On linear sRGB. The last three are from Machado, Oliveira and Fernandes (2009), at full severity.
VISIONS = {
    msg("Full colour"): np.eye(3),
    msg("Greyscale"): np.array([LUMINANCE] * 3),
    msg("Green-blind"): np.array(
        [
            [0.367322, 0.860646, -0.227968],
            [0.280085, 0.672501, 0.047413],
            [-0.01182, 0.04294, 0.968881],
        ]
    ),
    msg("Red-blind"): np.array(
        [
            [0.152286, 1.052583, -0.204868],
            [0.114503, 0.786281, 0.099216],
            [-0.003882, -0.048116, 1.051998],
        ]
    ),
    msg("Blue-blind"): np.array(
        [
            [1.255528, -0.076749, -0.178779],
            [-0.078411, 0.930809, 0.147602],
            [0.004733, 0.691367, 0.3039],
        ]
    ),
}


def linear_light(levels: np.ndarray) -> np.ndarray:
    """Convert sRGB levels from 0 to 1 into linear light."""
    return np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)


def as_seen(rgb: np.ndarray, vision: str) -> np.ndarray:
    """Return a picture of RGB bytes as it looks with one of the VISIONS."""
    light = linear_light(np.arange(256) / 255)
    seen = light.astype(np.float32)[rgb] @ VISIONS[vision].T.astype(np.float32)
    nearest = np.searchsorted((light[1:] + light[:-1]) / 2, np.arange(2**14) / (2**14 - 1))
    return nearest.astype(np.uint8)[(seen.clip(0, 1) * (2**14 - 1) + 0.5).astype(np.uint16)]
