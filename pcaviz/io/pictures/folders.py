"""Reads an image set: a folder of pictures, labelled by subfolder or name, or a TIFF's pages."""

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
from pcaviz.io.pictures.photos import decode_picture, deep_picture, open_picture, read_picture
from pcaviz.io.source import PICTURE_ENDINGS, PICTURE_START, Source
from pcaviz.io.table import ImageShape, Picture, Table, matrix_table
from pcaviz.support.errors import InputError, about, decoding
from pcaviz.support.progress import blocks, checkpoint, in_parallel
from pcaviz.text.wording import listed, ntr, tr

LONGEST_SIDE = 256
DEEPEST = 3
THREADED_BYTES = 20_000  # for a smaller picture, threads cost more than they save
Small = tuple[np.ndarray, bool]  # HxWx1 or HxWx3, and whether it had to be shrunk


def read_folder(source: Source) -> Table:
    paths = _picture_paths(source.path, DEEPEST)
    if len(paths) < 2:
        raise InputError(tr("A folder needs at least two pictures to be an image set."))
    if first := next(filter(None, map(_small_picture, paths)), None):
        limits.check_array((len(paths), first[0].size))  # it foretells the size of the set
    pictures, names, unreadable = [], [], []
    for path, picture in zip(paths, _all_small(paths), strict=True):
        if picture:
            pictures.append(picture)
            names.append(path.relative_to(source.path))
        else:
            unreadable.append(path.relative_to(source.path).as_posix())
    if len(pictures) < 2:
        raise InputError(tr("Its pictures cannot be read: {names}.", names=listed(unreadable)))
    pictures, scaled = _same_depth(pictures, names)
    matrix, shape, notes = _same_size(pictures)
    notes += scaled
    if unreadable:
        notes.append(
            ntr(
                "Left out {n} unreadable file: {files}.",
                "Left out {n} unreadable files: {files}.",
                len(unreadable),
                files=listed(unreadable),
            )
        )
    folders = Labels.of_text([name.parent.as_posix() for name in names])
    groupings = [folders] if len(folders.names) > 1 else _groupings_in_names(names)
    table = matrix_table(source.name, matrix, next(iter(groupings), None), shape)
    for number, groups in enumerate(groupings[1:], 2):
        table = table.with_text(f"label {number}", groups)
    files = Labels.of_text([name.as_posix() for name in names])
    return replace(table.with_text("file", files, "row_names"), notes=tuple(notes))


def read_pages(source: Source) -> Table | Picture:
    """Pages of other sizes are only previews of the first."""
    with decoding(tr("a picture")), source.open() as file:
        image = open_picture(file)
        size, count, pages = image.size, getattr(image, "n_frames", 1), []
        for page in range(count):
            image.seek(page)
            if image.size == size:
                pages.append(page)
        if len(pages) < 2 or source.options.photo:
            return read_picture(source)
        pictures = [_small(source.name, file, 0)]
        limits.check_array((len(pages), pictures[0][0].size))
        for page in pages[1:]:
            checkpoint(page / count)
            pictures.append(_small(source.name, file, page))
    pictures, scaled = _same_depth(pictures, [Path(str(page + 1)) for page in pages])
    matrix, shape, notes = _same_size(pictures)
    if others := count - len(pages):
        notes.append(
            ntr("Left out {n} page of another size.", "Left out {n} pages of other sizes.", others)
        )
    return matrix_table(source.name, matrix, None, shape, (*notes, *scaled))


def _groupings_in_names(paths: list[Path]) -> list[Labels]:
    """Return each part of names such as "subject01.happy" that puts the pictures into groups.

    A part with letters comes first, and one such as "cat12" is tried without its number too.
    """
    stems = [path.stem if path.suffix.lower() in PICTURE_ENDINGS else path.name for path in paths]
    found = []
    for parts in zip_longest(*(re.split(r"[._\- ]+", stem) for stem in stems), fillvalue=""):
        for spelling in (parts, [part.rstrip(digits) for part in parts]):
            groups = Labels.of_text(spelling)
            named = [name for name in groups.names if name]
            if 2 <= len(named) <= len(paths) / 2 and spelling.count("") <= len(paths) / 2:
                found.append(groups)
                break
    return sorted(found, key=lambda groups: all(map(str.isdigit, groups.names)))


def _picture_paths(folder: Path, depth: int) -> list[Path]:
    paths = []
    for path in sorted(folder.iterdir(), key=lambda path: natural(path.name)):
        if path.name.startswith((".", "__MACOSX")):
            continue
        if path.is_dir() and depth:
            checkpoint()
            paths += _picture_paths(path, depth - 1)
        elif path.is_file() and (
            path.suffix.lower() in PICTURE_ENDINGS or _starts_as_picture(path)
        ):
            paths.append(path)
    return paths


def _starts_as_picture(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return bool(re.match(PICTURE_START, file.read(16), re.DOTALL))
    return False


def _all_small(paths: list[Path]) -> list[Small | None]:
    if paths[0].stat().st_size > THREADED_BYTES:
        return in_parallel(_small_picture, paths)
    return [_small_picture(path) for part in blocks(len(paths), 20) for path in paths[part]]


def _small_picture(path: Path) -> Small | None:
    with suppress(InputError), about(path.name), decoding(tr("a picture")), path.open("rb") as file:
        return _small(path.name, file, 0)
    return None


def _small(name: str, file: IO[bytes], page: int) -> Small:
    """Pictures of more than 8 bits keep their stored values."""
    if not (found := deep_picture(open_picture(file, page), file)):
        picture = decode_picture(name, file, 2 * LONGEST_SIDE, page)
        found = picture.rgb, picture.alpha
    pixels, alpha = found
    if alpha is not None:  # clear parts count as white paper
        white = np.iinfo(pixels.dtype).max
        pixels = np.rint(white - (white - pixels) * (alpha[..., None] / 255)).astype(pixels.dtype)
    height, width = pixels.shape[:2]
    if (scale := LONGEST_SIDE / max(height, width)) < 1:
        pixels = _resized(pixels, max(1, round(height * scale)), max(1, round(width * scale)))
    grey = all((pixels[..., 0] == channel).all() for channel in np.moveaxis(pixels, 2, 0)[1:])
    return (pixels[..., :1].copy() if grey else pixels), scale < 1


def _same_depth(pictures: list[Small], names: list[Path]) -> tuple[list[Small], list[str]]:
    """Stored values of two kinds are on two scales, and PCA would mostly find that."""
    examples = {pixels.dtype.name: name for (pixels, _), name in zip(pictures, names, strict=True)}
    if len(examples) == 1:
        return pictures, []
    if examples.keys() != {"uint8", "uint16"}:
        kinds = listed([f"{name.name} ({kind})" for kind, name in examples.items()])
        raise InputError(tr("Its pictures hold different kinds of number: {kinds}.", kinds=kinds))
    count = sum(pixels.dtype == np.uint8 for pixels, _ in pictures)
    deep = [(p * np.uint16(257) if p.dtype == np.uint8 else p, shrunk) for p, shrunk in pictures]
    return deep, [
        ntr(
            "Scaled {n} picture from 8 bits to the 16 of the others.",
            "Scaled {n} pictures from 8 bits to the 16 of the others.",
            count,
        )
    ]


def _same_size(pictures: list[Small]) -> tuple[np.ndarray, ImageShape, list[str]]:
    height, width = Counter(pixels.shape[:2] for pixels, _ in pictures).most_common(1)[0][0]
    shape = ImageShape(height, width, max(pixels.shape[2] for pixels, _ in pictures))
    limits.check_array((len(pictures), shape.size))
    stack = np.empty((len(pictures), height, width, shape.channels), pictures[0][0].dtype)
    resized = 0
    for slot, (pixels, shrunk) in zip(stack, pictures, strict=True):
        fits = pixels.shape[:2] == (height, width)
        slot[:] = pixels if fits else _resized(pixels, height, width)
        resized += shrunk or not fits
    note = ntr(
        "Resized {n} picture to {width}×{height} pixels.",
        "Resized {n} pictures to {width}×{height} pixels.",
        resized,
        width=width,
        height=height,
    )
    return stack.reshape(len(stack), -1), shape, [note] if resized else []


def _resized(pixels: np.ndarray, height: int, width: int) -> np.ndarray:
    from PIL import Image

    def resized(plane: np.ndarray) -> np.ndarray:
        return np.asarray(Image.fromarray(plane).resize((width, height), Image.Resampling.LANCZOS))

    if pixels.dtype == np.uint8:
        return np.atleast_3d(resized(pixels[..., 0] if pixels.shape[2] == 1 else pixels))
    planes = np.dstack([resized(plane) for plane in np.moveaxis(pixels, 2, 0).astype(np.float32)])
    if pixels.dtype.kind == "f":
        return planes
    return np.rint(planes).clip(pixels.min(), pixels.max()).astype(pixels.dtype)
