"""Reads IDX, the format of MNIST, with the labels file that lies beside the images."""

import math
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from pcaviz.io import limits
from pcaviz.io.arrays.kinds import from_array
from pcaviz.io.arrays.vectors import Vectors
from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table
from pcaviz.support.errors import InputError, about, decoding
from pcaviz.support.progress import blocks
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import tr

TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def read_idx(source: Source) -> Table | Picture:
    """Read an IDX file of images, with the labels from the file beside it if there is one."""
    array = idx_array(source)
    if array.ndim == 1:
        raise InputError(
            tr("It holds only labels. Open the images file, and they are found beside it.")
        )
    beside = _labels_beside(source.path)
    if beside is None:
        return from_array(source, array)
    with about(beside.name):
        labels = idx_array(Source(beside))
    labels = labels[:, 0] if labels.ndim == 2 else labels  # QMNIST has more facts after the digit
    result = from_array(source, array, Vectors((labels,) if labels.ndim == 1 else ()))
    if labels.shape != array.shape[:1]:
        note = phrase("{name} does not have one label for each image.", name=beside.name)
        return replace(result, notes=(*result.notes, note))
    return result


def idx_array(source: Source) -> np.ndarray:
    """Return the array in an IDX file, and refuse a file whose length does not fit its header."""
    cut_off = InputError(tr("It is cut off: it has fewer values than its header says."))
    with decoding(tr("an IDX file")), source.open() as file:
        start = file.read(4)  # two zeros, the type, and the number of dimensions
        if len(start) < 4 or start[2] not in TYPES or not start[3]:
            raise InputError(tr("It is not an IDX file."))
        sides = file.read(4 * start[3])
        if len(sides) < 4 * start[3]:
            raise cut_off
        shape = np.frombuffer(sides, ">u4").tolist()
        limits.check_array((shape[0], math.prod(shape[1:])))
        array = np.empty(shape, TYPES[start[2]])
        content = array.reshape(-1).view(np.uint8)
        for part in blocks(len(content), 1 << 20):
            chunk = file.read(part.stop - part.start)
            if len(chunk) < part.stop - part.start:
                raise cut_off
            content[part] = np.frombuffer(chunk, np.uint8)
        if file.read(1):  # reading to the end also makes gzip check its sum
            raise InputError(tr("It is damaged: it has more values than its header says."))
    return array


def _labels_beside(images: Path) -> Path | None:
    """Return the labels file that goes with an images file, by MNIST's naming, or None."""
    stem = re.sub(r"idx\d", "idx1", images.name.removesuffix(".gz")).replace("images", "labels")
    stems = (stem, stem.replace("idx1-ubyte", "idx2-int"))
    choices = (images.with_name(stem + ending) for stem in stems for ending in ("", ".gz"))
    return next((path for path in choices if path != images and path.is_file()), None)
