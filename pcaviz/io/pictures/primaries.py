"""Converts to sRGB where a picture has no profile, but states its primaries or its gamma."""

import re
from collections.abc import Mapping, Sequence
from typing import IO, Any

import numpy as np

from pcaviz.core.vision import linear_light
from pcaviz.support.progress import blocks
from pcaviz.text.phrase import Phrase, phrase

# The red, green and blue corners, by their numbers in ITU-T H.273. White is D65 in all three.
CORNERS = {
    1: [(0.64, 0.33), (0.30, 0.60), (0.15, 0.06)],
    9: [(0.708, 0.292), (0.170, 0.797), (0.131, 0.046)],
    12: [(0.680, 0.320), (0.265, 0.690), (0.150, 0.060)],
}
WHITE = (0.3127, 0.3290)
HDR_CURVES = (16, 18)  # PQ and HLG, by their numbers in the same standard
USUAL_GAMMA = 1 / 2.2  # programs write it for sRGB, whose curve is a little different
# Bradford's cone responses, in which one white is carried to another.
CONES = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
LEVELS = np.arange(256, dtype=np.float32) / 255
Chromaticities = Sequence[Sequence[float]]  # x and y of red, green, blue and white
SRGB = [*CORNERS[1], WHITE]


def from_named_primaries(rgb: np.ndarray, file: IO[bytes]) -> tuple[np.ndarray, list[Phrase]]:
    """Convert a HEIF or AVIF picture to sRGB from the primaries that its file names.

    Return the picture and any notes. An HDR picture is left as it is, with a note.
    """
    file.seek(0)
    found = re.search(rb"colrnclx\0(.)\0(.)", file.read(1 << 16), re.DOTALL)
    primaries, curve = map(ord, found.groups()) if found else (1, 13)
    if curve in HDR_CURVES:
        return rgb, [
            phrase("It is an HDR picture, and its colours are shown as stored, which looks flat.")
        ]
    if primaries == 1 or primaries not in CORNERS:
        return rgb, []
    return _converted(rgb, [*CORNERS[primaries], WHITE], linear_light(LEVELS)), []


def from_png_chunks(rgb: np.ndarray, chunks: Mapping[Any, Any]) -> np.ndarray:
    """Apply a PNG's cHRM and gAMA, unless it has an sRGB chunk, which overrides them."""
    if "srgb" in chunks:
        return rgb
    gamma, colours = chunks.get("gamma") or USUAL_GAMMA, np.array(SRGB)
    stated = chunks.get("chromaticity", ())
    if len(stated) == 8 and min(stated[1::2]) > 0:
        colours = np.roll(np.reshape(stated, (4, 2)), -1, axis=0)  # the chunk has white first
    if abs(gamma - USUAL_GAMMA) < 0.01 and np.allclose(colours, SRGB, atol=0.002):
        return rgb
    linear = LEVELS ** (1 / gamma) if "gamma" in chunks else linear_light(LEVELS)
    try:
        return _converted(rgb, colours.tolist(), linear)
    except np.linalg.LinAlgError:  # the three primaries lie on one line
        return rgb


def _converted(rgb: np.ndarray, colours: Chromaticities, linear: np.ndarray) -> np.ndarray:
    """Convert a picture with these primaries to sRGB, in place.

    `linear` is the amount of light that each of the 256 levels stands for.
    """
    source, target = CONES @ _to_xyz(colours), CONES @ _to_xyz(SRGB)
    adapted = source * (target.sum(axis=1) / source.sum(axis=1))[:, None]
    matrix = np.linalg.solve(target, adapted).T.astype(np.float32)
    fine = np.arange(1 << 16) / 65535
    encoded = np.where(fine <= 0.0031308, 12.92 * fine, 1.055 * fine ** (1 / 2.4) - 0.055)
    as_byte = np.rint(255 * encoded).astype(np.uint8)
    for rows in blocks(len(rgb), 64):
        light = (linear[rgb[rows]] @ matrix).clip(0, 1)
        rgb[rows] = as_byte[np.rint(light * 65535).astype(np.uint16)]
    return rgb


def _to_xyz(colours: Chromaticities) -> np.ndarray:
    """Return the matrix that takes linear RGB with these primaries and white to CIE XYZ."""
    *corners, white = ([x / y, 1, (1 - x - y) / y] for x, y in colours)
    return np.transpose(corners) * np.linalg.solve(np.transpose(corners), white)
