"""Makes the tables, images and photos that the benchmarks run on."""

from functools import cache

import numpy as np
from PIL import Image

from pcaviz.core.labels import Labels
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.io.table import DIGIT, ImageShape, Picture, matrix_table
from pcaviz.model.data.samples import SAMPLES, read_sample
from pcaviz.model.data.setup import TableSetup

SIZES = ("small", "large", "ten times")
ROWS = dict(zip(SIZES, (150, 100_000, 1_000_000), strict=True))
IMAGES = dict(zip(SIZES, (200, 10_000, 100_000), strict=True))
MEGAPIXELS = dict(zip(SIZES, (0.3, 4, 40), strict=True))
FEATURES = 20


@cache
def mnist():
    return read_sample("mnist")


def correlated(rows, features):
    """Return a random matrix with eight strong components over some noise."""
    random = np.random.default_rng(rows + features)
    signal = random.normal(size=(rows, 8)) @ np.random.default_rng(0).normal(size=(8, features))
    return signal + random.normal(3, 1, (rows, features))


def grouped(rows, features, groups):
    """Return rows that fall into so many clear groups of equal size."""
    random = np.random.default_rng(0)
    centres = 3 * random.normal(size=(groups, features))
    return random.normal(size=(rows, features)) + centres[np.arange(rows) % groups]


def falling(rows, features):
    """Return a random matrix whose eigenvalues fall as 1/k, as in much real data, plus noise."""
    random = np.random.default_rng(rows)
    signal = random.normal(size=(rows, 300)) / np.sqrt(np.arange(1, 301))
    return signal @ random.normal(size=(300, features)) + random.normal(3, 2, (rows, features))


def crowd(rows):
    """Return a table of correlated features whose rows fall into five groups."""
    labels = Labels(np.arange(rows) % 5, list("abcde"))
    return matrix_table("crowd", correlated(rows, FEATURES) + 2 * labels.codes[:, None], labels)


def digits(count):
    """Return a table of MNIST's digits, mirrored. After 70,000 they repeat, one pixel lower."""
    rows = np.arange(count) % len(mnist())
    pictures = mnist().numbers.reshape(-1, 28, 28)[rows, :, ::-1]
    pictures[len(mnist()) :] = np.roll(pictures[len(mnist()) :], 1, axis=1)
    return matrix_table("digits", pictures.reshape(count, -1), mnist().texts[0].take(rows), DIGIT)


@cache
def faces():
    """Return 400 grey pictures of 92x112, the size of the AT&T faces, cut from a sample photo."""
    grey = read_sample("astronaut").rgb[..., 1]
    corners = np.random.default_rng(0).integers(0, 400, (400, 2))
    rows = np.array([grey[y : y + 112, x : x + 92].ravel() for y, x in corners])
    return matrix_table("faces", rows, Labels.of_numbers(np.arange(400) // 10), ImageShape(112, 92))


def photos(folder):
    """Return the pixels of each photo in a folder, or else of each sample photo."""
    if folder:
        return [read(Source(path)).rgb for path in sorted(folder.iterdir())]
    return [read_sample(key).rgb for key, sample in SAMPLES.items() if sample.slot == "photo"]


@cache
def large_photo(path, megapixels=None):
    """Return the pixels of the photo at `path`, or of a sample photo if there is no path.

    A given photo is left as it is unless `megapixels` is set. Otherwise the picture is resized (to
    9 megapixels by default) and given noise like a sensor's.
    """
    rgb = read(Source(path)).rgb if path else read_sample("coffee").rgb
    if path and not megapixels:
        return rgb
    scale = ((megapixels or 9) * 3e6 / rgb.size) ** 0.5
    size = round(rgb.shape[1] * scale), round(rgb.shape[0] * scale)
    resized = np.asarray(Image.fromarray(rgb).resize(size))
    return resized ^ np.random.default_rng(0).integers(0, 2, resized.shape, np.uint8)


@cache
def content(slot, size, photo):
    """Return the input of a size in SIZES for a slot: "table", "images" or "photo"."""
    if slot == "photo":
        return Picture("photo", large_photo(photo, MEGAPIXELS[size]))
    return TableSetup.of(crowd(ROWS[size]) if slot == "table" else digits(IMAGES[size]))
