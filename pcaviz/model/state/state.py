"""Everything that decides what is on show, as one frozen value."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar

from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table
from pcaviz.model.data.figure_edits import Box, FigureEdits
from pcaviz.model.data.samples import Slot
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.settings.style import Style
from pcaviz.model.settings.tab import Tab, tabs_of
from pcaviz.model.settings.view_settings import REFIT, ViewSettings
from pcaviz.model.state.views import VIEWS
from pcaviz.support.errors import InputError
from pcaviz.support.settings import Setting, settings_of
from pcaviz.views.algebra.settings import AlgebraSettings
from pcaviz.views.classify.settings import ClassifySettings
from pcaviz.views.clusters.settings import ClustersSettings
from pcaviz.views.components.settings import ComponentsSettings
from pcaviz.views.data.settings import DataSettings
from pcaviz.views.outliers.settings import OutliersSettings
from pcaviz.views.overview.settings import OverviewSettings
from pcaviz.views.palette.settings import PaletteSettings
from pcaviz.views.plane.settings import PlaneSettings
from pcaviz.views.reconstruct.settings import ReconstructSettings
from pcaviz.views.results.settings import ResultsSettings
from pcaviz.views.routes.settings import RoutesSettings
from pcaviz.views.space.settings import SpaceSettings

T = TypeVar("T")


@dataclass(frozen=True)
class PendingFile:
    """A file that needs a decision before it can take the place of what is open."""

    source: Source
    data: TableSetup | None
    problem: InputError


@dataclass(frozen=True)
class State:
    """The open data and every setting. A scene or a step of Undo is just one of these."""

    view: str = "plane"
    table: TableSetup | None = None
    images: TableSetup | None = None
    photo: Picture | None = None
    active: Literal["table", "images"] | None = None  # for the views that work on either
    pending: PendingFile | None = None
    zooms: tuple[tuple[str, Box], ...] = ()
    data_view: DataSettings = DataSettings()
    overview: OverviewSettings = OverviewSettings()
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
    photo_figure_edits: FigureEdits = FigureEdits()

    @property
    def slot(self) -> Slot:
        """The slot that the present view shows."""
        slots = VIEWS[self.view].slots
        return self.active if self.active in slots else slots[0]

    @property
    def content(self) -> TableSetup | Picture | None:
        """The data or the photo that the present view shows, with the user's choices about it."""
        return getattr(self, self.slot)

    @property
    def data(self) -> TableSetup:
        """The table or image set on show. It is an error to ask in a view that shows a photo."""
        assert isinstance(self.content, TableSetup)
        return self.content

    @property
    def subject(self) -> Table | Picture | None:
        """The table, image set or photo that the present view shows."""
        return self.content.table if isinstance(self.content, TableSetup) else self.content

    @property
    def shows_matrix(self) -> bool:
        """Whether the data on show is a correlation or covariance matrix, and so has no rows."""
        return isinstance(self.content, TableSetup) and self.content.table.is_matrix

    @property
    def lacks_rows(self) -> bool:
        """Whether the tab on show needs rows, and its data is a matrix."""
        return self.shows_matrix and self.tab.needs_rows

    @property
    def setups(self) -> dict[str, TableSetup]:
        """The table and the image set that are open, by their slots."""
        slots = {"table": self.table, "images": self.images}
        return {slot: data for slot, data in slots.items() if data}

    @property
    def settings(self) -> Any:
        """The settings of the present view."""
        return getattr(self, VIEWS[self.view].settings)

    @property
    def view_settings(self) -> list[ViewSettings]:
        """The settings of every view."""
        return [getattr(self, view.settings) for view in VIEWS.values()]

    @property
    def mode(self) -> str:
        """The name of the tab on show."""
        return str(self.settings.mode)

    @property
    def tab(self) -> Tab[Any]:
        return tabs_of(self.view)[self.mode]

    @property
    def figure_edits(self) -> FigureEdits:
        return (
            self.content.figure_edits
            if isinstance(self.content, TableSetup)
            else self.photo_figure_edits
        )

    def with_figure_edits(self, figure_edits: FigureEdits) -> "State":
        return self.set(
            "photo_figure_edits" if self.slot == "photo" else "data.figure_edits", figure_edits
        )

    def get(self, path: str) -> Any:
        """Return a setting by its dotted path, such as "plane.angle" or "data.subset.count"."""
        value = self
        for name in path.split("."):
            value = getattr(value, name)
        return value

    def set(self, path: str, value: Any) -> "State":
        """Return the state with one setting changed, and those that it outdates reset."""
        if self.get(path) == value:
            return self
        state = self
        if path.startswith("data.") and path != "data.k":  # a slider does not choose the data
            state = with_path(state, f"{self.slot}.is_default", False)
        state = with_path(state, self.slot + path[4:] if path.startswith("data.") else path, value)
        state = state.reset(*_outdated_by(path))
        if state.clusters.numbered_as_found and "clusters.centres" in (path, *_outdated_by(path)):
            state = _without_names_by_number(state)
        if path == "style.legend":
            state = state.with_figure_edits(state.figure_edits.with_legends_home())
        return state.settings.after_change(state, path) if state.content else state

    def updated(self, changes: dict[str, Any]) -> "State":
        """Return the state with these settings changed in turn, each as by `set`."""
        state = self
        for path, value in changes.items():
            state = state.set(path, value)
        return state

    def on_a_tab_that_works(self) -> "State":
        """Return the state on the view's first tab for a matrix, if this one needs rows."""
        if not self.lacks_rows:
            return self
        modes = (mode for mode, tab in tabs_of(self.view).items() if not tab.needs_rows)
        return self.set(f"{VIEWS[self.view].settings}.mode", next(modes, self.mode))

    def reset(self, *paths: str) -> "State":
        """Return the state with these fields back at their defaults."""
        state = self
        for path in paths:
            state = with_path(state, path, State().get(path))
        return state


def _without_names_by_number(state: State) -> State:
    """Drop the names that earlier versions gave to clusters' numbers, which may now be others'."""
    for slot, data in state.setups.items():
        words = tuple(entry for entry in data.figure_edits.words if entry[0].column != "cluster")
        if "cluster" not in data.table.columns and words != data.figure_edits.words:
            state = with_path(state, f"{slot}.figure_edits.words", words)
    return state


def settings_in(section: str) -> dict[str, Setting]:
    """Return the settings of "data", or of another field of the state, by their paths."""
    return settings_of(
        TableSetup if section == "data" else type(getattr(State, section)), f"{section}."
    )


@cache
def all_settings() -> dict[str, Setting]:
    sections = ["data", "style", *(view.settings for view in VIEWS.values())]
    return {path: s for section in sections for path, s in settings_in(section).items()}


@cache
def _outdated_by(path: str) -> list[str]:
    """List the settings that go back to their defaults when this one changes."""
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
    """Return a copy of a dataclass with the field at this dotted path replaced, and no other."""
    name, _, rest = path.partition(".")
    value = with_path(getattr(owner, name), rest, value) if rest else value
    return replace(owner, **{name: value})  # type: ignore[type-var]
