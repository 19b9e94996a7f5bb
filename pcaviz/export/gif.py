"""Writes a GIF a frame at a time, so that its length costs no memory.

A frame holds only the pixels that have changed, with a palette of its own. So what stands still
is never painted again, and cannot flicker.
"""

from collections.abc import Iterable
from typing import IO

import numpy as np
from PIL import GifImagePlugin, Image

CLEAR = 255  # the index that leaves a pixel as it was; the lower ones are colours
EXACT = 64  # so many of a frame's commonest colours are kept as they are
LEAVE_IN_PLACE = 1  # the GIF's code for what becomes of a frame when the next is drawn


def write_gif(file: IO[bytes], frames: Iterable[tuple[Image.Image, int]]) -> None:
    """Write RGBA pictures, each with its time in milliseconds, as a GIF that loops."""
    earlier = None
    for picture, milliseconds in frames:
        pixels = np.asarray(picture).view("<u4")[..., 0]
        if earlier is None:
            header, _ = GifImagePlugin.getheader(Image.new("P", picture.size), info={"loop": 0})
            file.writelines(header)
        changed = np.ones(pixels.shape, bool) if earlier is None else pixels != earlier
        if not changed.any():  # a frame must have a pixel
            changed[0, 0] = True
        rows, columns = (np.flatnonzero(changed.any(axis=axis)) for axis in (1, 0))
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        file.writelines(
            GifImagePlugin.getdata(
                _indexed(pixels[box], changed[box]),
                (int(columns[0]), int(rows[0])),
                duration=milliseconds,
                transparency=CLEAR,
                disposal=LEAVE_IN_PLACE,
                include_color_table=True,
            )
        )
        earlier = pixels
    file.write(b";")


def _indexed(pixels: np.ndarray, changed: np.ndarray) -> Image.Image:
    """Return the changed pixels as a picture with a palette, in which the others are clear."""
    new = pixels[changed]
    words, counts = np.unique(new, return_counts=True)
    palette, indices = _palette(words[:, None].view(np.uint8)[:, :3], counts)
    sheet = np.full(pixels.shape, CLEAR, np.uint8)
    sheet[changed] = indices[np.searchsorted(words, new)]
    picture = Image.fromarray(sheet)
    picture.putpalette(palette.tobytes().ljust(3 * 256, b"\0"))
    return picture


def _palette(colours: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a palette for some RGB colours, and the index in it of each."""
    if len(colours) <= CLEAR:
        return colours, np.arange(len(colours))
    common, rare = np.split(np.argsort(-counts), [EXACT])
    merged = Image.fromarray(colours[None, rare]).quantize(
        CLEAR - EXACT, Image.Quantize.MAXCOVERAGE
    )
    indices = np.empty(len(colours), int)
    indices[common], indices[rare] = np.arange(EXACT), EXACT + np.asarray(merged)[0]
    rest = np.array(merged.getpalette(), np.uint8).reshape(-1, 3)[: CLEAR - EXACT]
    return np.vstack([colours[common], rest]), indices
