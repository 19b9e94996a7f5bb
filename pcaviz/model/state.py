"""Everything that decides what is on show, as one frozen value."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, Literal, TypeVar

from pcaviz.core.errors import InputError
from pcaviz.io.samples import Slot
from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table
from pcaviz.model.data import Data
from pcaviz.model.settings import (
    ClustersSettings,
    ComponentsSettings,
    DataSettings,
    PaletteSettings,
    PlaneSettings,
    ReconstructSettings,
    RoutesSettings,
)
from pcaviz.model.views import VIEWS

T = TypeVar("T")
Box = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True)
class Draft:
    """A file that needs a decision before it can take the place of what is open."""

    source: Source
    data: Data | None
    problem: InputError


@dataclass(frozen=True)
class State:
    view: str = "plane"
    table: Data | None = None
    images: Data | None = None
    photo: Picture | None = None
    active: Literal["table", "images"] | None = None  # for the views that work on either
    draft: Draft | None = None
    zooms: tuple[tuple[str, Box], ...] = ()
    preview: DataSettings = DataSettings()
    plane: PlaneSettings = PlaneSettings()
    reconstruct: ReconstructSettings = ReconstructSettings()
    components: ComponentsSettings = ComponentsSettings()
    routes: RoutesSettings = RoutesSettings()
    palette: PaletteSettings = PaletteSettings()
    clusters: ClustersSettings = ClustersSettings()

    @property
    def slot(self) -> Slot:
        """The slot that the present view shows."""
        slots = VIEWS[self.view].slots
        return self.active if self.active in slots else slots[0]

    @property
    def content(self) -> Data | Picture | None:
        """What is in that slot."""
        return getattr(self, self.slot)

    @property
    def data(self) -> Data:
        assert isinstance(self.content, Data)
        return self.content

    @property
    def subject(self) -> Table | Picture | None:
        """The table, image set or photo that the present view shows."""
        return self.content.table if isinstance(self.content, Data) else self.content

    @property
    def mode(self) -> str:
        section = VIEWS[self.view].settings
        return getattr(self, section).mode if section else ""

    def get(self, path: str) -> Any:
        """A setting by its dotted path, such as "plane.angle" or "data.choice.count"."""
        value = self
        for name in path.split("."):
            value = getattr(value, name)
        return value

    def set(self, path: str, value: Any) -> "State":
        """A state with one setting changed, and without those that the change outdates."""
        if self.get(path) == value:
            return self
        state = self
        if path.startswith("data.") and path != "data.k":  # a slider does not choose the data
            state = with_path(state, f"{self.slot}.stand_in", False)
        state = with_path(state, self.slot + path[4:] if path.startswith("data.") else path, value)
        return state.reset(*_outdated_by(path))

    def updated(self, changes: dict[str, Any]) -> "State":
        state = self
        for path, value in changes.items():
            state = state.set(path, value)
        return state

    def reset(self, *paths: str) -> "State":
        state = self
        for path in paths:
            state = with_path(state, path, State().get(path))
        return state


@cache
def _outdated_by(path: str) -> list[str]:
    return [
        setting
        for setting, causes in OUTDATED_BY.items()
        if any(fnmatchcase(f"{path}.", f"{cause}.*") for cause in causes)
    ]


def with_path(owner: T, path: str, value: Any) -> T:
    name, _, rest = path.partition(".")
    value = with_path(getattr(owner, name), rest, value) if rest else value
    return replace(owner, **{name: value})  # type: ignore[type-var]


_REFITS = (
    "data.standardize",
    "data.choice.roles",
    "data.choice.classes",
    "data.choice.count",
    "active",
)
_FRAMINGS = ("view", "*.mode", "*.x", "*.y", "plane.units", "clusters.space")
_STARTS = ("clusters.k", "clusters.space", "clusters.start", "clusters.seed")
_EXAMPLES = ("reconstruct.page", "reconstruct.chosen", "reconstruct.held_out")
# Each setting that goes back to its default when any of some others changes.
OUTDATED_BY = {
    "zooms": (*_REFITS, *_FRAMINGS),
    "plane.facing": (*_REFITS, "plane.x", "plane.y"),
    "reconstruct.scores": (*_REFITS, *_EXAMPLES),
    "clusters.placed": (*_REFITS, *_STARTS),
}
