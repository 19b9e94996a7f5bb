"""Reads an image set: a folder of pictures, labelled by subfolder or name, or a TIFF's pages."""

import io
import os
import posixpath
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from string import digits
from typing import IO

import numpy as np

from pcaviz.core.labels import Labels, natural
from pcaviz.io import limits
from pcaviz.io.pictures.photos import (
    decode_picture,
    deep_picture,
    open_picture,
    plain_pixels,
    read_picture,
)
from pcaviz.io.source import PICTURE_ENDINGS, PICTURE_START, Source
from pcaviz.io.table import ImageShape, Picture, Table, matrix_table
from pcaviz.support.errors import InputError, about, decoding
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.support.threads import in_parallel
from pcaviz.text.phrase import Phrase, nphrase
from pcaviz.text.wording import listed, tr

LONGEST_SIDE = 256  # in pixels; a larger picture is shrunk to this
DEEPEST = 3  # levels of subfolders that are searched
THREADED_BYTES = 20_000  # for a smaller picture, threads cost more than they save
File = os.DirEntry[str]  # many times quicker to make and to ask than a Path
Thumbnail = tuple[np.ndarray, bool]  # HxWx1 or HxWx3, and whether it had to be shrunk


def read_folder(source: Source) -> Table:
    """Read a folder's pictures as the rows of a table, labelled by subfolder or file name."""
    files = _picture_files(source.path, DEEPEST)
    if len(files) < 2:
        raise InputError(tr("A folder needs at least two pictures to be an image set."))
    paths = list(files.values())
    if first := next(filter(None, map(_read_thumbnail, paths)), None):
        limits.check_array((len(paths), first[0].size))  # it foretells the size of the set
    pictures, names, unreadable = [], [], []
    for name, picture in zip(files, _read_thumbnails(paths), strict=True):
        if picture:
            pictures.append(picture)
            names.append(name)
        else:
            unreadable.append(name)
    if len(pictures) < 2:
        raise InputError(tr("Its pictures cannot be read: {names}.", names=listed(unreadable)))
    pictures, scaled = _same_depth(pictures, names)
    matrix, shape, notes = _same_size(pictures)
    notes += scaled
    if unreadable:
        notes.append(
            nphrase(
                "Left out {n} unreadable file: {files}.",
                "Left out {n} unreadable files: {files}.",
                len(unreadable),
                files=listed(unreadable),
            )
        )
    folders = Labels.of_text([posixpath.dirname(name) or "." for name in names])
    groupings = [folders] if len(folders.names) > 1 else _groupings_in_names(names)
    table = matrix_table(source.name, matrix, next(iter(groupings), None), shape)
    for number, groups in enumerate(groupings[1:], 2):
        table = table.with_text(f"label {number}", groups)
    return replace(table.with_text("file", Labels.of_text(names), "row_names"), notes=tuple(notes))


def read_pages(source: Source) -> Table | Picture:
    """Read a TIFF's pages as the rows of a table, or as a photo if there is just one.

    Pages of another size than the first are left out, since they are usually previews.
    """
    with decoding(tr("a picture")), source.open() as file:
        image = open_picture(file)
        size, count, pages = image.size, getattr(image, "n_frames", 1), []
        for page in range(count):
            image.seek(page)
            if image.size == size:
                pages.append(page)
        if len(pages) < 2 or source.options.photo:
            return read_picture(source)
        pictures = [_decode_thumbnail(source.name, file, 0)]
        limits.check_array((len(pages), pictures[0][0].size))
        for page in pages[1:]:
            checkpoint(page / count)
            pictures.append(_decode_thumbnail(source.name, file, page))
    pictures, scaled = _same_depth(pictures, [str(page + 1) for page in pages])
    matrix, shape, notes = _same_size(pictures)
    if others := count - len(pages):
        notes.append(
            nphrase(
                "Left out {n} page of another size.", "Left out {n} pages of other sizes.", others
            )
        )
    return matrix_table(source.name, matrix, None, shape, (*notes, *scaled))


def _groupings_in_names(paths: list[str]) -> list[Labels]:
    """Return each part of names such as "subject01.happy" that puts the pictures into groups.

    A part with letters comes first, and one such as "cat12" is tried without its number too.
    """
    stems = [_without_ending(posixpath.basename(path)) for path in paths]
    found = []
    for parts in zip_longest(*(re.split(r"[._\- ]+", stem) for stem in stems), fillvalue=""):
        for spelling in (parts, [part.rstrip(digits) for part in parts]):
            groups = Labels.of_text(spelling)
            named = [name for name in groups.names if name]
            if 2 <= len(named) <= len(paths) / 2 and spelling.count("") <= len(paths) / 2:
                found.append(groups)
                break
    return sorted(found, key=lambda groups: all(map(str.isdigit, groups.names)))


def _without_ending(name: str) -> str:
    """Return a file's name without its ending, if that is a picture's."""
    stem, ending = posixpath.splitext(name)
    return stem if ending.lower() in PICTURE_ENDINGS else name


def _picture_files(folder: os.PathLike[str], depth: int) -> dict[str, File]:
    """Find the pictures in a folder and `depth` levels of subfolders, in natural order.

    Each is listed by its path from the folder, such as "cats/1.png".
    """
    files = {}
    with os.scandir(folder) as entries:
        listed_entries = sorted(entries, key=lambda entry: natural(entry.name))
    for entry in listed_entries:
        if entry.name.startswith((".", "__MACOSX")):
            continue
        if entry.is_dir() and depth:
            checkpoint()
            inner = _picture_files(entry, depth - 1)
            files |= {f"{entry.name}/{name}": file for name, file in inner.items()}
        elif entry.is_file() and (
            _without_ending(entry.name) != entry.name or _starts_as_picture(Path(entry))
        ):
            files[entry.name] = entry
    return files


def _starts_as_picture(path: Path) -> bool:
    """Tell whether a file's first bytes are those of a picture format."""
    with suppress(OSError), path.open("rb") as file:
        return bool(re.match(PICTURE_START, file.read(16), re.DOTALL))
    return False


def _read_thumbnails(files: list[File]) -> list[Thumbnail | None]:
    """Read every picture at a reduced size, with None for each one that cannot be read."""
    if files[0].stat().st_size > THREADED_BYTES:
        return in_parallel(_read_thumbnail, files)
    return [_read_thumbnail(file) for part in blocks(len(files), 20) for file in files[part]]


def _read_thumbnail(entry: File) -> Thumbnail | None:
    """Read a picture file at a reduced size, or return None if it cannot be read."""
    with (
        suppress(InputError),
        about(entry.name),
        decoding(tr("a picture")),
        io.BufferedReader(io.FileIO(entry)) as file,
    ):
        return _decode_thumbnail(entry.name, file, 0)
    return None


def _decode_thumbnail(name: str, file: IO[bytes], page: int) -> Thumbnail:
    """Decode a page, shrink it to fit LONGEST_SIDE, and tell whether it had to be shrunk.

    A grey picture gets one channel. Pictures of more than 8 bits keep their stored values.
    """
    image = open_picture(file, page)
    found = deep_picture(image, file)
    if found is None and max(image.size) <= LONGEST_SIDE:
        # For a small picture, looking for corrections takes longer than decoding it.
        plain = plain_pixels(image)
        found = None if plain is None else (plain, None)
    if found is None:
        picture = decode_picture(name, file, 2 * LONGEST_SIDE, page)
        found = picture.rgb, picture.alpha
    pixels, alpha = found
    if alpha is not None:  # clear parts count as white paper
        white = np.iinfo(pixels.dtype).max
        pixels = np.rint(white - (white - pixels) * (alpha[..., None] / 255)).astype(pixels.dtype)
    height, width = pixels.shape[:2]
    if (scale := LONGEST_SIDE / max(height, width)) < 1:
        pixels = _resized(pixels, max(1, round(height * scale)), max(1, round(width * scale)))
    if pixels.shape[2] > 1 and (pixels == pixels[..., :1]).all():
        pixels = pixels[..., :1].copy()
    return pixels, scale < 1


def _same_depth(
    pictures: list[Thumbnail], names: list[str]
) -> tuple[list[Thumbnail], list[Phrase]]:
    """Scale 8-bit pictures up to match any 16-bit ones, and return them all with any note.

    Other mixtures are refused. Stored values of two kinds are on two scales, and PCA would mostly
    find that.
    """
    examples = {pixels.dtype: name for (pixels, _), name in zip(pictures, names, strict=True)}
    if len(examples) == 1:
        return pictures, []
    if examples.keys() != {np.dtype(np.uint8), np.dtype(np.uint16)}:
        kinds = listed([f"{posixpath.basename(name)} ({kind})" for kind, name in examples.items()])
        raise InputError(tr("Its pictures hold different kinds of number: {kinds}.", kinds=kinds))
    count = sum(pixels.dtype == np.uint8 for pixels, _ in pictures)
    deep = [(p * np.uint16(257) if p.dtype == np.uint8 else p, shrunk) for p, shrunk in pictures]
    return deep, [
        nphrase(
            "Scaled {n} picture from 8 bits to the 16 of the others.",
            "Scaled {n} pictures from 8 bits to the 16 of the others.",
            count,
        )
    ]


def _same_size(pictures: list[Thumbnail]) -> tuple[np.ndarray, ImageShape, list[Phrase]]:
    """Resize pictures to their commonest size. Return them as rows, their shape and any note."""
    height, width = Counter(pixels.shape[:2] for pixels, _ in pictures).most_common(1)[0][0]
    shape = ImageShape(height, width, max(pixels.shape[2] for pixels, _ in pictures))
    limits.check_array((len(pictures), shape.size))
    stack = np.empty((len(pictures), height, width, shape.channels), pictures[0][0].dtype)
    resized = 0
    for slot, (pixels, shrunk) in zip(stack, pictures, strict=True):
        fits = pixels.shape[:2] == (height, width)
        slot[:] = pixels if fits else _resized(pixels, height, width)
        if shrunk or not fits:
            resized += 1
    note = nphrase(
        "Resized {n} picture to {width}×{height} pixels.",
        "Resized {n} pictures to {width}×{height} pixels.",
        resized,
        width=width,
        height=height,
    )
    return stack.reshape(len(stack), -1), shape, [note] if resized else []


def _resized(pixels: np.ndarray, height: int, width: int) -> np.ndarray:
    """Resize an HxWxC picture with Lanczos filtering, keeping its type of number."""
    from PIL import Image

    def resized(plane: np.ndarray) -> np.ndarray:
        return np.asarray(Image.fromarray(plane).resize((width, height), Image.Resampling.LANCZOS))

    if pixels.dtype == np.uint8:
        return np.atleast_3d(resized(pixels[..., 0] if pixels.shape[2] == 1 else pixels))
    planes = np.dstack([resized(plane) for plane in np.moveaxis(pixels, 2, 0).astype(np.float32)])
    if pixels.dtype.kind == "f":
        return planes
    return np.rint(planes).clip(pixels.min(), pixels.max()).astype(pixels.dtype)
