"""The list of views. Each has the folder of its name in `pcaviz.views`."""

from dataclasses import dataclass

from pcaviz.model.data.samples import Slot
from pcaviz.text.wording import msg


@dataclass(frozen=True)
class View:
    """What the rest of the program needs to know of a view without importing it."""

    title: str
    group: str  # the heading that it is listed under
    slots: tuple[Slot, ...]  # the kinds of data that it can show; it opens on the first
    samples: tuple[str, ...]  # for each slot, the sample that fills it if nothing is open
    settings: str  # the field of the state that holds its settings
    borrows: tuple[str, ...] = ()  # the settings of other views that it also heeds
    keys: str = ""  # its keyboard shortcut


EITHER: tuple[Slot, ...] = ("table", "images")
PCA, ANALYSE, K_MEANS = msg("Learn PCA"), msg("Analyse"), msg("K-means")
CLUSTERING = tuple(
    f"clusters.{name}" for name in "k start seed space centres ran_on numbered_as_found".split()
)
REAL = ("penguins", "mnist")
VIEWS = {
    "data": View(msg("Data"), "", EITHER, ("cloud", "mnist"), "data_view", keys="Ctrl+1"),
    "overview": View(
        msg("Overview"), "", EITHER, REAL, "overview", borrows=CLUSTERING, keys="Ctrl+Shift+V"
    ),
    "plane": View(msg("Plane"), PCA, ("table",), ("cloud",), "plane", keys="Ctrl+2"),
    "space": View(msg("Space"), PCA, ("table",), ("pancake",), "space", keys="Ctrl+Shift+D"),
    "reconstruct": View(
        msg("Reconstruct"), PCA, ("images",), ("mnist",), "reconstruct", keys="Ctrl+3"
    ),
    "algebra": View(msg("Algebra"), PCA, EITHER, ("iris", "mnist"), "algebra", keys="Ctrl+Shift+G"),
    "routes": View(
        msg("Two routes"), PCA, EITHER[::-1], ("mnist", "wine"), "routes", keys="Ctrl+5"
    ),
    "classify": View(
        msg("Classify"), PCA, EITHER[::-1], ("mnist", "wine"), "classify", keys="Ctrl+6"
    ),
    "components": View(
        msg("Components"), ANALYSE, EITHER, REAL, "components", borrows=CLUSTERING, keys="Ctrl+4"
    ),
    "outliers": View(msg("Outliers"), ANALYSE, EITHER, REAL, "outliers", keys="Ctrl+9"),
    "results": View(
        msg("Results"), ANALYSE, EITHER, REAL, "results", borrows=CLUSTERING, keys="Ctrl+Shift+R"
    ),
    "palette": View(msg("Palette"), K_MEANS, ("photo",), ("coffee",), "palette", keys="Ctrl+7"),
    "clusters": View(
        msg("Clusters"), K_MEANS, EITHER, ("blobs", "mnist"), "clusters", keys="Ctrl+8"
    ),
}

# The view that shows any table as it was read, and the settings that bring that table up.
IMPORT_VIEW = "data"
IMPORT_PREVIEW = {"view": IMPORT_VIEW, "data_view.mode": "table"}
PHOTO_VIEW = "palette"


def usual_view(slot: Slot, features: int = 0) -> str:
    """Return the view that newly opened data goes to, if the user has asked for none."""
    if slot == "photo":
        return PHOTO_VIEW
    if slot == "images":
        return "reconstruct"
    return "plane" if features == 2 else IMPORT_VIEW
