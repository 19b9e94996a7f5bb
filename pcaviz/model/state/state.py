"""Everything that decides what is on show, as one frozen value."""

from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, Literal, TypeVar

from pcaviz.core.errors import InputError
from pcaviz.core.settings import Setting, settings_of
from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table
from pcaviz.model.data.samples import Slot
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.data.touches import Box, Touches
from pcaviz.model.settings.algebra import AlgebraSettings
from pcaviz.model.settings.classify import ClassifySettings
from pcaviz.model.settings.clusters import ClustersSettings
from pcaviz.model.settings.components import ComponentsSettings
from pcaviz.model.settings.data import DataSettings
from pcaviz.model.settings.outliers import OutliersSettings
from pcaviz.model.settings.palette import PaletteSettings
from pcaviz.model.settings.plane import PlaneSettings
from pcaviz.model.settings.reconstruct import ReconstructSettings
from pcaviz.model.settings.results import ResultsSettings
from pcaviz.model.settings.routes import RoutesSettings
from pcaviz.model.settings.shared import REFIT, Tab
from pcaviz.model.settings.space import SpaceSettings
from pcaviz.model.settings.style import Style
from pcaviz.model.state.views import VIEWS

T = TypeVar("T")


@dataclass(frozen=True)
class PendingFile:
    """A file that needs a decision before it can take the place of what is open."""

    source: Source
    data: TableSetup | None
    problem: InputError


@dataclass(frozen=True)
class State:
    view: str = "plane"
    table: TableSetup | None = None
    images: TableSetup | None = None
    photo: Picture | None = None
    active: Literal["table", "images"] | None = None  # for the views that work on either
    pending: PendingFile | None = None
    zooms: tuple[tuple[str, Box], ...] = ()
    data_view: DataSettings = DataSettings()
    plane: PlaneSettings = PlaneSettings()
    space: SpaceSettings = SpaceSettings()
    reconstruct: ReconstructSettings = ReconstructSettings()
    algebra: AlgebraSettings = AlgebraSettings()
    components: ComponentsSettings = ComponentsSettings()
    outliers: OutliersSettings = OutliersSettings()
    results: ResultsSettings = ResultsSettings()
    routes: RoutesSettings = RoutesSettings()
    classify: ClassifySettings = ClassifySettings()
    palette: PaletteSettings = PaletteSettings()
    clusters: ClustersSettings = ClustersSettings()
    style: Style = Style()
    photo_touches: Touches = Touches()

    @property
    def slot(self) -> Slot:
        """The slot that the present view shows."""
        slots = VIEWS[self.view].slots
        return self.active if self.active in slots else slots[0]

    @property
    def content(self) -> TableSetup | Picture | None:
        """What is in that slot."""
        return getattr(self, self.slot)

    @property
    def data(self) -> TableSetup:
        assert isinstance(self.content, TableSetup)
        return self.content

    @property
    def subject(self) -> Table | Picture | None:
        """The table, image set or photo that the present view shows."""
        return self.content.table if isinstance(self.content, TableSetup) else self.content

    @property
    def settings(self) -> Any:
        """Those of the present view."""
        return getattr(self, VIEWS[self.view].settings)

    @property
    def mode(self) -> str:
        return str(self.settings.mode)

    @property
    def touches(self) -> Touches:
        return self.content.touches if isinstance(self.content, TableSetup) else self.photo_touches

    def with_touches(self, touches: Touches) -> "State":
        return self.set("photo_touches" if self.slot == "photo" else "data.touches", touches)

    def get(self, path: str) -> Any:
        """A setting by its dotted path, such as "plane.angle" or "data.subset.count"."""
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
            state = with_path(state, f"{self.slot}.is_default", False)
        state = with_path(state, self.slot + path[4:] if path.startswith("data.") else path, value)
        state = state.reset(*_outdated_by(path))
        if path == "style.legend":
            state = state.with_touches(state.touches.with_legends_home())
        return state.settings.after_change(state, path) if state.content else state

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


def settings_in(section: str) -> dict[str, Setting]:
    """Those of "data", or of another field of the state, by their paths."""
    return settings_of(
        TableSetup if section == "data" else type(getattr(State, section)), f"{section}."
    )


@cache
def all_settings() -> dict[str, Setting]:
    sections = ["data", "style", *(view.settings for view in VIEWS.values())]
    return {path: s for section in sections for path, s in settings_in(section).items()}


def tabs_of(view: str) -> dict[str, Tab]:
    return dict(fields(getattr(State, VIEWS[view].settings))[0].metadata["tabs"])


@cache
def _outdated_by(path: str) -> list[str]:
    settings = all_settings()
    causes = {other: setting.reset_by.split() for other, setting in settings.items()}
    causes["zooms"] = [
        "view",
        "data.rotate",
        "data.flip",
        *REFIT.split(),
        *(p for p, s in settings.items() if s.reframes),
    ]
    return [
        other
        for other, paths in causes.items()
        if any(f"{path}.".startswith(f"{cause}.") for cause in paths)
    ]


def with_path(owner: T, path: str, value: Any) -> T:
    name, _, rest = path.partition(".")
    value = with_path(getattr(owner, name), rest, value) if rest else value
    return replace(owner, **{name: value})  # type: ignore[type-var]
