"""What the benchmarks run on."""

from functools import cache

import numpy as np
from PIL import Image

from pcaviz.core.labels import Labels
from pcaviz.io.read import read
from pcaviz.io.samples import SAMPLES, read_sample
from pcaviz.io.source import Source
from pcaviz.io.table import ImageShape, matrix_table


@cache
def mnist():
    return read_sample("mnist")


def correlated(rows, features):
    random = np.random.default_rng(rows + features)
    return random.normal(size=(rows, 8)) @ random.normal(size=(8, features)) + random.normal(
        3, 1, (rows, features)
    )


def crowd(rows, features=5):
    labels = Labels(np.arange(rows) % 5, list("abcde"))
    return matrix_table("crowd", correlated(rows, features) + labels.codes[:, None], labels)


@cache
def faces():
    """400 grey pictures of 92x112, the size of the AT&T faces, cut from a sample photo."""
    grey, corners = (
        read_sample("astronaut").rgb[..., 1],
        np.random.default_rng(0).integers(0, 400, (400, 2)),
    )
    rows = np.array([grey[y : y + 112, x : x + 92].ravel() for y, x in corners])
    return matrix_table("faces", rows, Labels.of_numbers(np.arange(400) // 10), ImageShape(112, 92))


def photos(folder):
    if folder:
        return [read(Source(path)).rgb for path in sorted(folder.iterdir())]
    return [read_sample(key).rgb for key, sample in SAMPLES.items() if sample.slot == "photo"]


@cache
def large_photo(path, megapixels=None):
    """A camera's photo as it is, or else a picture enlarged and given a sensor's noise."""
    rgb = read(Source(path)).rgb if path else read_sample("coffee").rgb
    if path and not megapixels:
        return rgb
    scale = ((megapixels or 9) * 3e6 / rgb.size) ** 0.5
    larger = np.asarray(
        Image.fromarray(rgb).resize((round(rgb.shape[1] * scale), round(rgb.shape[0] * scale)))
    )
    return larger ^ np.random.default_rng(0).integers(0, 2, larger.shape, np.uint8)
