"""Reads the stored values of pictures with more than 8 bits, and scales them to bytes."""

import re
import sys
from contextlib import suppress
from typing import IO, TYPE_CHECKING

import numpy as np

from pcaviz.support.errors import InputError
from pcaviz.text.phrase import Phrase, phrase
from pcaviz.text.wording import tr, written

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile, _Tile

USUAL_WHITES = (1, 255, 1023, 4095, 16383, 65535)
BITS, PLANAR = 258, 284  # TIFF tags
OVERSHOOT = 1.1  # filters and resampling leave floats a little outside their range


def deep_levels(image: "ImageFile", file: IO[bytes]) -> np.ndarray | None:
    """Return the stored values of an image not yet loaded, upright and as HxWxC.

    Return None if it has no more than 8 bits.
    """
    from PIL import Image

    def decoded(mode: str | None) -> np.ndarray:
        """Decode the image afresh, taking its bytes to be laid out as `mode` if that is given."""
        file.seek(0)
        again = Image.open(file, formats=[image.format or ""])
        again.seek(image.tell())
        if mode:
            again.tile = [_read_as(tile, mode) for tile in again.tile]
        make_upright(again)
        return np.atleast_3d(np.asarray(again))

    stored, tile = _stored_mode(image), image.tile[0] if image.tile else None
    if tile and tile.codec_name == "ppm_plain" and (stated_white(image) or 0) > 255:
        file.seek(tile.offset)
        values = np.array(re.sub(rb"#.*", b"", file.read()).split(), np.uint16)
        return values.reshape(image.height, image.width, -1)
    if tile and tile.args == "LA;16B":  # four bytes a pixel, which pass for RGBA
        return np.ascontiguousarray(decoded("RGBA")).view(">u2").astype(np.uint16)
    if image.mode.startswith(("I", "F")):
        levels = decoded(stored if image.format == "PPM" else None)
        words = image.mode.startswith("I;16") or (image.format, image.mode) == ("PPM", "I")
        return levels.astype(np.uint16) if words else levels
    if not stored:
        return None
    # Pillow keeps the high byte of 16-bit colour. Told the other byte order, it keeps the low.
    swapped = stored[:-1] + ("L" if stored.endswith("B") else "B")
    return decoded(stored).astype(np.uint16) << 8 | decoded(swapped)


def make_upright(image: "Image") -> None:
    """Load an image, and apply the orientation in its EXIF tags in place."""
    from PIL import ImageOps

    image.load()
    with suppress(
        Exception
    ):  # once it is upright, Pillow writes the tags back, and may trip on one
        ImageOps.exif_transpose(image, in_place=True)


def stated_white(image: "ImageFile") -> int | None:
    """Return the value of white that a PGM or PPM file states, or None for other formats."""
    tile = image.tile[0]
    stated = tile.codec_name.startswith("ppm") and isinstance(tile.args, tuple)
    return int(tile.args[-1]) if stated else None  # type: ignore[index]


def _stored_mode(image: "ImageFile") -> str | None:
    """Return Pillow's name for the layout and byte order of 16-bit values, or None.

    None means that the image needs no special decoding.
    """
    if not image.tile:
        return None
    codec, arguments = image.tile[0].codec_name, image.tile[0].args
    mode, *rest = (arguments,) if isinstance(arguments, str) else arguments or ("",)
    if codec == "ppm":  # left to itself, it would stretch the values to its own range
        return {"L": "I;16B", "RGB": "RGB;16B"}.get(str(mode)) if int(rest[-1]) > 255 else None
    tags = getattr(image, "tag_v2", {})
    if tags.get(PLANAR) == 2 and tags.get(BITS, ())[:2] == (16, 16):
        if codec != "raw":  # Pillow gives only the high bytes of those
            text = tr(
                "Its 16-bit colours are in compressed planes. Save it with interleaved channels."
            )
            raise InputError(text)
        return ";16B" if tags.prefix == b"MM" else ";16L"  # type: ignore[union-attr]
    if not str(mode).startswith(("RGB;16", "RGBA;16", "RGBX;16")) or str(mode)[-1] not in "BLN":
        return None
    return str(mode).replace("16N", "16L" if sys.byteorder == "little" else "16B")


def _read_as(tile: "_Tile", mode: str) -> "_Tile":
    """Return a Pillow tile that decodes the same bytes in another raw mode."""
    if tile.codec_name == "ppm":
        return tile._replace(codec_name="raw", args=mode)
    if not isinstance(tile.args, tuple):
        return tile._replace(args=mode)
    plane = str(tile.args[0])[0] if mode.startswith(";") else ""  # "R", or in Pillow 13 "R;16L"
    return tile._replace(args=(plane + mode, *tile.args[1:]))


def as_bytes(
    levels: np.ndarray, white: float | None = None
) -> tuple[np.ndarray, tuple[Phrase, ...]]:
    """Scale a picture's values to bytes, with a note if its white is not that of its type."""
    if levels.dtype == np.uint8:
        return levels, ()
    values = np.nan_to_num(levels.astype(np.float32), posinf=0, neginf=0)
    black, white = (0, white) if white else _black_and_white(values, levels.dtype.kind == "f")
    values -= black
    values *= 255 / (white - black)
    picture = np.rint(values.clip(0, 255, out=values)).astype(np.uint8)
    if black == 0 and white == (65535 if levels.dtype.kind in "iu" else 1):
        return picture, ()
    note = phrase(
        "Its values are shown from {black} (black) to {white} (white).",
        black=written(black, ",g"),
        white=written(white, ",g"),
    )
    return picture, (note,)


def _black_and_white(values: np.ndarray, floats: bool) -> tuple[float, float]:
    """Return the values to show as black and as white.

    They are a usual range, such as 0 to 4095, if the values fill a good part of one, and otherwise
    the values' own range, extended down to 0.
    """
    low, high, slack = float(values.min()), float(values.max()), 1.0
    if floats:
        slack, lit = OVERSHOOT, values[values != 0]
        if lit.size:  # a few wild values must not dim the rest
            low, high = map(float, np.percentile(lit, [0.1, 99.9], method="nearest"))
    else:
        for top in USUAL_WHITES[1:]:  # nor must a few hot pixels, far above all the others
            above = values[values > top] if high > 2 * top else values
            if 0 < above.size <= values.size / 1000 and above.min() > 2 * top:
                high = float(values[values <= top].max())
    fitting = (white for white in USUAL_WHITES if white / 5 < high <= slack * white)
    if (white := next(fitting, None)) and low >= (1 - slack) * white:
        return 0, white
    low = min(low, 0)
    return low, (high if high > low else low + 1)
