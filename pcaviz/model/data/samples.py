"""The data that ships with the program."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from pcaviz.core.clouds import Cloud
from pcaviz.core.labels import Labels
from pcaviz.io.bundled import resource
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.io.table import DIGIT, Picture, Table, matrix_table
from pcaviz.text.wording import msg, tr

Slot = Literal["table", "images", "photo"]


@dataclass(frozen=True)
class Sample:
    title: str
    blurb: str
    view: str  # where it makes its point
    file: str = ""
    slot: Slot = "table"
    standardize: bool = False


SAMPLES = {
    "cloud": Sample(msg("Tilted cloud"), msg("Shape it with sliders"), "plane"),
    "outlier": Sample(
        msg("One outlier"), msg("A single point steers PC1"), "plane", "clouds/outlier.csv"
    ),
    "units": Sample(
        msg("Mismatched units"), msg("The bigger numbers win"), "plane", "clouds/units.csv"
    ),
    "ring": Sample(msg("Ring"), msg("No straight line fits"), "plane", "clouds/ring.csv"),
    "classes": Sample(msg("Two classes"), msg("PC1 mixes them up"), "plane", "clouds/classes.csv"),
    "pancake": Sample(msg("Pancake"), msg("Nearly flat, in 3D"), "space", "clouds/pancake.csv"),
    "sheet": Sample(msg("Curved sheet"), msg("No plane fits"), "space", "clouds/sheet.csv"),
    "faint": Sample(
        msg("Faint difference"), msg("Classes that PCA drops"), "classify", "clouds/faint.csv"
    ),
    "mnist": Sample(
        msg("MNIST digits"), msg("70,000 images of 28×28"), "reconstruct", slot="images"
    ),
    "penguins": Sample(
        msg("Penguins"),
        msg("344 birds, 4 measures"),
        "components",
        "tables/penguins.csv",
        standardize=True,
    ),
    "iris": Sample(
        msg("Iris"),
        msg("150 flowers, 4 measures"),
        "components",
        "tables/iris.csv",
        standardize=True,
    ),
    "wine": Sample(
        msg("Wine"),
        msg("178 wines, 13 measures"),
        "components",
        "tables/wine.csv",
        standardize=True,
    ),
    "blobs": Sample(msg("Three groups"), msg("K-means finds them"), "clusters", "clouds/blobs.csv"),
    "rings": Sample(
        msg("Nested rings"), msg("K-means cuts across"), "clusters", "clouds/rings.csv"
    ),
    "unequal": Sample(
        msg("Unequal groups"), msg("The big one is split"), "clusters", "clouds/unequal.csv"
    ),
    "stretched": Sample(
        msg("Stretched groups"), msg("K-means wants them round"), "clusters", "clouds/stretched.csv"
    ),
    "coffee": Sample(
        msg("Coffee"), msg("Warm, smooth shades"), "palette", "photos/coffee.png", "photo"
    ),
    "astronaut": Sample(
        msg("Astronaut"), msg("Many different hues"), "palette", "photos/astronaut.png", "photo"
    ),
    "cat": Sample(
        msg("Cat"), msg("Fine texture, few hues"), "palette", "photos/chelsea.png", "photo"
    ),
    "rocket": Sample(
        msg("Rocket"), msg("A sky that shows bands"), "palette", "photos/rocket.jpg", "photo"
    ),
}


def read_sample(key: str) -> Table | Picture:
    """Load one of the SAMPLES, by its key."""
    sample = SAMPLES[key]
    if not sample.file:
        return cloud_table(Cloud()) if key == "cloud" else _mnist()
    content = replace(read(Source(resource(sample.file))), name=tr(sample.title), sample=key)
    return replace(content, source=None) if isinstance(content, Table) else content


def translated_name(content: Table | Picture) -> str:
    """Return the name of a table or a photo. A sample's is in the present language."""
    return tr(SAMPLES[content.sample].title) if content.sample else content.name


def cloud_table(cloud: Cloud) -> Table:
    table = matrix_table(tr(SAMPLES["cloud"].title), cloud.positions())
    return replace(table, columns=("x", "y"), sample="cloud")


def _mnist() -> Table:
    """Load the MNIST digits as one table: the training images, and then the test images."""
    from pcaviz.io.arrays.idx import idx_array

    def train_and_test(part: str) -> list[np.ndarray]:
        paths = [resource(f"mnist/{half}-{part}-ubyte.gz") for half in ("train", "t10k")]
        return [idx_array(Source(path)) for path in paths]

    images, digits = train_and_test("images-idx3"), train_and_test("labels-idx1")
    pixels = np.concatenate(images).reshape(-1, DIGIT.size)
    table = matrix_table(
        tr(SAMPLES["mnist"].title), pixels, Labels.of_numbers(np.concatenate(digits)), DIGIT
    )
    return replace(table, sample="mnist", test_from=len(images[0]))
