"""Reads photos as upright sRGB, and writes them with a palette."""

import io
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import IO, TYPE_CHECKING

import numpy as np

from pcaviz.io import limits
from pcaviz.io.pictures.levels import as_bytes, deep_levels, make_upright, stated_white
from pcaviz.io.pictures.primaries import from_named_primaries, from_png_chunks
from pcaviz.io.source import Source
from pcaviz.io.table import Picture
from pcaviz.support.errors import InputError, decoding, missing_extra_error
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.text.phrase import AnyText, phrase
from pcaviz.text.wording import tr

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

FORMATS = ["PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF", "PPM", "AVIF"]
# What a file may say of itself that changes none of its pixels.
IDLE_INFO = {"dpi", "aspect", "compression", "interlace", "progressive", "progression", "Software"}
IDLE_INFO |= {"jfif", "jfif_version", "jfif_unit", "jfif_density"}


def read_picture(source: Source) -> Picture:
    with source.open() as file:
        return replace(decode_picture(source.name, file), file_bytes=source.size())


def decode_picture(name: str, file: IO[bytes], enough: int | None = None, page: int = 0) -> Picture:
    """Decode a page of a picture file as upright sRGB.

    Given how many pixels are `enough` for a side, a JPEG is decoded smaller and sooner.
    """
    from PIL import Image

    with decoding(tr("a picture")):
        opened = open_picture(file, page)
        image: Image.Image = opened
        if enough:
            image.draft(None, (enough, enough))
        notes = []
        if getattr(image, "is_animated", False) and image.format != "MPO":
            notes.append(phrase("Only the first frame is used."))
        checkpoint()
        profile = image.info.get("icc_profile")
        if deep := deep_picture(opened, file):
            rgb, range_notes = as_bytes(deep[0], stated_white(opened))
            colour, alpha = Image.fromarray(rgb[..., 0] if rgb.shape[2] == 1 else rgb), deep[1]
            notes += range_notes
        else:
            _mend_transparent_key(image)
            make_upright(image)
            colour, alpha = _split_alpha(image)
        checkpoint()
        try:
            rgb = _in_srgb(colour, profile)
        except (OSError, ValueError):
            rgb = _in_srgb(colour, None)
            notes.append(phrase("Its colour profile cannot be used, so it is read as sRGB."))
        if opened.format in ("HEIF", "AVIF") and not profile:
            rgb, remarks = from_named_primaries(rgb, file)
            notes += remarks
        elif opened.format == "PNG" and not profile:
            rgb = from_png_chunks(rgb, opened.info)
    return _picture(name, rgb, alpha, tuple(notes))


def open_picture(file: IO[bytes], page: int = 0) -> "ImageFile":
    """Open a page of a picture and check its size, reading only its header."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None  # our own limit follows, with a plainer message
    file.seek(0)
    try:
        image = Image.open(file, formats=_formats_for(file))
    except Image.UnidentifiedImageError:
        raise InputError(tr("It is damaged, or not a picture.")) from None
    image.seek(page)
    limits.check_pixels(image.height, image.width)
    return image


def deep_picture(
    image: "ImageFile", file: IO[bytes]
) -> tuple[np.ndarray, np.ndarray | None] | None:
    """Return the stored grey or RGB values of a picture, and any opacity in bytes.

    Return None if it has no more than 8 bits.
    """
    if (levels := deep_levels(image, file)) is None:
        return None
    if image.mode == "RGBA":
        return levels[..., :-1], as_bytes(levels[..., -1], 65535)[0]
    if (clear := image.info.get("transparency")) is None:
        return levels, None
    return levels, np.where((levels == clear).all(axis=2), 0, 255).astype(np.uint8)


def plain_pixels(image: "ImageFile") -> np.ndarray | None:
    """Return the HxWxC pixels of an 8-bit picture, or None if they may need any correction."""
    if image.format not in ("PNG", "JPEG", "BMP", "PPM") or image.mode not in ("L", "RGB"):
        return None
    pixels = np.asarray(image)  # some of what a PNG says of itself comes after its pixels
    return np.atleast_3d(pixels) if image.info.keys() <= IDLE_INFO else None


def picture_of_array(name: str, array: np.ndarray) -> Picture:
    """Make a picture of an HxWx3 or HxWx4 array of any kind of number."""
    limits.check_pixels(*array.shape[:2])
    rgb, notes = as_bytes(array[..., :3])
    alpha = as_bytes(array[..., 3])[0] if array.shape[2] == 4 else None
    return _picture(name, np.ascontiguousarray(rgb), alpha, notes)


def encode_png(
    palette: np.ndarray, indices: np.ndarray, alpha: np.ndarray | None
) -> tuple[bytes, bool]:
    """Return the bytes of a PNG file with no metadata, and whether it is indexed.

    An entry of a PNG palette has one opacity, so soft edges can need more than there are.
    """
    from PIL import Image

    entries, mode = palette, "RGB"
    if alpha is not None:
        pairs = np.where(alpha > 0, indices.astype(np.uint16) << 8 | alpha, 0)
        used = np.flatnonzero(np.bincount(pairs.ravel()))
        entries = np.column_stack([palette[used >> 8], used & 255]).astype(np.uint8)
        mode = "RGBA"
        renumbered = np.zeros(1 << 16, np.uint16)
        renumbered[used] = np.arange(len(used))
        indices = renumbered[pairs]
    indexed = len(entries) <= 256
    if indexed:
        image = Image.fromarray(indices.astype(np.uint8, copy=False))
        image.putpalette(entries.tobytes(), mode)
    else:
        image = Image.fromarray(entries[indices])
    file = _Interruptible()
    image.save(file, "PNG", compress_level=6 if indices.size < 2_000_000 else 4)
    return file.getvalue(), indexed


def check_png_name(path: Path) -> None:
    """Refuse a path that does not end in .png."""
    if path.suffix.lower() != ".png":
        raise InputError(
            tr("{name}: The result is a PNG, so its name must end in .png.", name=path.name)
        )


class _Interruptible(io.BytesIO):
    """Collects bytes in memory, and lets the user stop the work at each write."""

    def write(self, data: bytes, /) -> int:  # type: ignore[override]
        checkpoint()
        return super().write(data)


def _formats_for(file: IO[bytes]) -> list[str]:
    """Return the formats that Pillow may try on a file, loading the HEIC plug-in if needed."""
    start = file.read(32)
    heic = start[4:8] == b"ftyp" and b"avi" not in start
    file.seek(0)
    if not heic:
        return FORMATS
    if not find_spec("pillow_heif"):
        raise missing_extra_error(
            tr('HEIC photos need the "heic" extra: python -m pip install pillow-heif')
        )
    import pillow_heif

    pillow_heif.register_heif_opener()
    return ["HEIF"]


def _picture(
    name: str, rgb: np.ndarray, alpha: np.ndarray | None, notes: tuple[AnyText, ...]
) -> Picture:
    """Make a Picture, dropping an opacity that is full, and refusing one that is all clear."""
    if alpha is not None and not alpha.any():
        raise InputError(tr("Every pixel of it is transparent."))
    opaque = alpha is None or alpha.min() == 255
    return Picture(name, rgb, None if opaque else np.ascontiguousarray(alpha), notes=notes)


def _mend_transparent_key(image: "Image") -> None:
    """Scale the grey that stands for "clear" in a PNG of 2 or 4 bits to 8 bits.

    Pillow does that to the samples, but not to this value.
    """
    key = image.info.get("transparency")
    stored = image.tile[0].args if image.format == "PNG" and key is not None else None  # type: ignore[attr-defined]
    if stored in ("L;2", "L;4") and isinstance(key, int) and key < 16:
        image.info["transparency"] = key * (85 if stored == "L;2" else 17)


def _split_alpha(image: "Image") -> tuple["Image", np.ndarray | None]:
    """Return the picture in 8-bit grey, RGB, CMYK or Lab, and its opacity if it has any."""
    alpha = (
        np.asarray(image.convert("RGBA").getchannel("A")) if image.has_transparency_data else None
    )
    image.info.pop("transparency", None)
    if image.mode in ("L", "RGB", "CMYK", "LAB"):
        return image, alpha
    return image.convert("L" if image.mode in ("1", "LA") else "RGB"), alpha


def _in_srgb(image: "Image", profile: bytes | None) -> np.ndarray:
    """Convert an image to an sRGB array, through its ICC profile if one is given."""
    from PIL import ImageCms

    transform = None
    if profile:
        try:
            embedded = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            if not (embedded.profile.profile_description or "").startswith("sRGB"):
                transform = ImageCms.buildTransform(
                    embedded, ImageCms.createProfile("sRGB"), image.mode, "RGB"
                )
        except ImageCms.PyCMSError as error:
            raise ValueError(error) from error
    rgb = np.empty((image.height, image.width, 3), np.uint8)
    # In strips, so that a large photo is never held more than twice.
    for rows in blocks(image.height, max(1, (1 << 20) // image.width)):
        strip = image.crop((0, rows.start, image.width, rows.stop))
        rgb[rows] = np.asarray(transform.apply(strip) if transform else strip.convert("RGB"))
    return rgb
