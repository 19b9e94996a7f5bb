"""The list of views. A view's name is also that of its scene, figure and panel modules."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from pcaviz.io.samples import Slot


@dataclass(frozen=True)
class View:
    title: str
    group: str
    slots: tuple[Slot, ...]  # what it can show; the first is what it opens on
    samples: tuple[str, ...]  # for each slot, the sample that fills it if nothing is open
    settings: str = ""  # the field of the state that holds its settings, if it has any
    scenes: str | None = None  # a module in model/scenes, such as "fit", in place of its own


EITHER: tuple[Slot, ...] = ("table", "images")
VIEWS = {
    "data": View("Data", "", EITHER, ("cloud", "mnist"), "preview"),
    "plane": View("Plane", "PCA", ("table",), ("cloud",), "plane"),
    "reconstruct": View("Reconstruct", "PCA", ("images",), ("mnist",), "reconstruct"),
    "components": View("Components", "PCA", EITHER, ("penguins", "mnist"), "components"),
    "routes": View("Two routes", "PCA", EITHER[::-1], ("mnist", "wine"), "routes"),
    "classify": View("Classify", "PCA", EITHER[::-1], ("mnist", "wine")),
    "palette": View("Palette", "K-means", ("photo",), ("coffee",), "palette"),
    "clusters": View("Clusters", "K-means", EITHER, ("blobs", "mnist"), "clusters"),
}


def module_of(name: str, package: str) -> ModuleType:
    """A view's module in a package. It is imported when first needed, for a quick start."""
    return import_module(f"{package}.{name}")
