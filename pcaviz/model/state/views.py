"""The views, each with the folder of its name in `pcaviz.views`, and how the window lists them."""

from dataclasses import dataclass

from pcaviz.model.data.samples import Slot
from pcaviz.text.wording import msg


@dataclass(frozen=True)
class View:
    """What the rest of the program needs to know of a view without importing it."""

    title: str
    slots: tuple[Slot, ...]  # the kinds of data that it can show; it opens on the first
    samples: tuple[str, ...]  # for each slot, the sample that fills it if nothing is open
    settings: str  # the field of the state that holds its settings
    borrows: tuple[str, ...] = ()  # the settings of other views that it also heeds


@dataclass(frozen=True)
class Entry:
    """An item in the window's list of views. It shows the tabs of its views in one tab bar."""

    views: tuple[str, ...]  # the first gives the entry its title, and its icon in resources/icons
    purpose: str  # what it is for, in about 25 letters at most
    keys: str  # its keyboard shortcut

    @property
    def title(self) -> str:
        return VIEWS[self.views[0]].title


EITHER: tuple[Slot, ...] = ("table", "images")
CLUSTERING = tuple(
    f"clusters.{name}"
    for name in "k start seed space centres ran_on numbered_as_found thorough".split()
)
GROUP_TEST = ("overview.test", "overview.subject", "overview.report_test")
REAL = ("penguins", "mnist")
VIEWS = {
    "data": View(msg("Data"), EITHER, ("cloud", "mnist"), "data_view"),
    "overview": View(msg("Overview"), EITHER, REAL, "overview", borrows=CLUSTERING),
    "plane": View(msg("Plane"), ("table",), ("cloud",), "plane"),
    "space": View(msg("Space"), ("table",), ("pancake",), "space"),
    "reconstruct": View(msg("Reconstruct"), ("images",), ("mnist",), "reconstruct"),
    "algebra": View(msg("Algebra"), EITHER, ("iris", "mnist"), "algebra"),
    "routes": View(msg("Two routes"), EITHER[::-1], ("mnist", "wine"), "routes"),
    "classify": View(msg("Classify"), EITHER[::-1], ("mnist", "wine"), "classify"),
    "components": View(msg("Components"), EITHER, REAL, "components", borrows=CLUSTERING),
    "outliers": View(msg("Outliers"), EITHER, REAL, "outliers"),
    "results": View(msg("Results"), EITHER, REAL, "results", borrows=CLUSTERING + GROUP_TEST),
    "palette": View(msg("Palette"), ("photo",), ("coffee",), "palette"),
    "clusters": View(msg("Clusters"), EITHER, ("blobs", "mnist"), "clusters"),
}
# The entries under each heading. Every view is in just one of them.
SECTIONS = {
    msg("Your data"): (
        Entry(("data",), msg("Open it and check it"), "Ctrl+1"),
        Entry(("overview",), msg("What the data says"), "Ctrl+2"),
        Entry(("components",), msg("The standard PCA plots"), "Ctrl+3"),
        Entry(("clusters",), msg("Find groups of rows"), "Ctrl+4"),
        Entry(("outliers",), msg("Find the odd rows"), "Ctrl+5"),
        Entry(("results",), msg("Tables for a report"), "Ctrl+6"),
    ),
    msg("How it works"): (
        Entry(("plane",), msg("Drag points, watch PCA"), "Ctrl+7"),
        Entry(("reconstruct",), msg("Rebuild digits or faces"), "Ctrl+8"),
        Entry(("palette",), msg("K-means on a photo"), "Ctrl+9"),
        Entry(("space",), msg("Flatten a 3D cloud"), "Ctrl+Shift+D"),
        Entry(("algebra", "routes"), msg("The matrices behind it"), "Ctrl+Shift+G"),
        Entry(("classify",), msg("Does PCA help predict?"), "Ctrl+Shift+K"),
    ),
}
ENTRIES = [entry for entries in SECTIONS.values() for entry in entries]

# The view that shows any table as it was read, and the settings that bring that table up.
IMPORT_VIEW = "data"
IMPORT_PREVIEW = {"view": IMPORT_VIEW, "data_view.mode": "table"}
PHOTO_VIEW = "palette"


def entry_of(view: str) -> Entry:
    """Return the entry that lists a view."""
    return next(entry for entry in ENTRIES if view in entry.views)


def usual_view(slot: Slot, features: int = 0, is_matrix: bool = False) -> str:
    """Return the view that newly opened data goes to, if the user has asked for none."""
    if slot == "photo":
        return PHOTO_VIEW
    if slot == "table" and features == 2:
        return "plane"
    return "components" if is_matrix else "overview"
