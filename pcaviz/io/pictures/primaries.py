"""Converts to sRGB where a HEIC or AVIF file names its colours by number, with no profile."""

import re
from typing import IO

import numpy as np

from pcaviz.core.progress import blocks
from pcaviz.core.vision import linear_light
from pcaviz.core.wording import tr

# The red, green and blue corners, by their numbers in ITU-T H.273. White is D65 in all three.
CORNERS = {
    1: [(0.64, 0.33), (0.30, 0.60), (0.15, 0.06)],
    9: [(0.708, 0.292), (0.170, 0.797), (0.131, 0.046)],
    12: [(0.680, 0.320), (0.265, 0.690), (0.150, 0.060)],
}
WHITE = (0.3127, 0.3290)
HDR_CURVES = (16, 18)


def from_named_primaries(rgb: np.ndarray, file: IO[bytes]) -> tuple[np.ndarray, list[str]]:
    file.seek(0)
    found = re.search(rb"colrnclx\0(.)\0(.)", file.read(1 << 16), re.DOTALL)
    primaries, curve = map(ord, found.groups()) if found else (1, 13)
    if curve in HDR_CURVES:
        return rgb, [
            tr("It is an HDR picture, and its colours are shown as stored, which looks flat.")
        ]
    if primaries == 1 or primaries not in CORNERS:
        return rgb, []
    matrix = np.linalg.solve(_to_xyz(1), _to_xyz(primaries)).T.astype(np.float32)
    linear = linear_light(np.arange(256, dtype=np.float32) / 255)
    fine = np.arange(1 << 16) / 65535
    encoded = np.where(fine <= 0.0031308, 12.92 * fine, 1.055 * fine ** (1 / 2.4) - 0.055)
    as_byte = np.rint(255 * encoded).astype(np.uint8)
    for rows in blocks(len(rgb), 64):
        light = (linear[rgb[rows]] @ matrix).clip(0, 1)
        rgb[rows] = as_byte[np.rint(light * 65535).astype(np.uint16)]
    return rgb, []


def _to_xyz(primaries: int) -> np.ndarray:
    *corners, white = ([x / y, 1, (1 - x - y) / y] for x, y in (*CORNERS[primaries], WHITE))
    return np.transpose(corners) * np.linalg.solve(np.transpose(corners), white)
