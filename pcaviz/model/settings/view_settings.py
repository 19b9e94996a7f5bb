"""What the views' settings have in common."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from pcaviz.model.settings.tab import tabs_of
from pcaviz.support.bounds import Bounds
from pcaviz.support.settings import ANY_COUNT, setting
from pcaviz.text.wording import msg

MORE, LAYERS = msg("More"), msg("Layers")
# The settings whose change gives another fit.
REFIT = (
    "data.preparation.scale data.preparation.transform data.preparation.most_variable"
    " data.preparation.derivative data.preparation.derivative_window"
    " data.subset.roles data.subset.classes data.subset.only data.subset.count active"
    " data.subset.missing data.subset.fill_components"
)
AXES = (msg("First axis"), msg("Second axis"), msg("Third axis"))
FEATURE = msg("A feature, by its name or its number from 1")
Turn = tuple[float, float]  # yaw and pitch, in degrees
Rows = tuple[tuple[float, ...], ...]


class FeatureMoves(NamedTuple):
    """The new place of each feature that remains after the data was replaced, by its old place."""

    given: dict[int, int]  # among all the features
    fitted: dict[int, int]  # among those that are fitted, which may be only the most variable


@dataclass(frozen=True)
class ViewSettings:
    """The base of each view's settings. Its hooks tell shared code what it needs of the view."""

    BOUNDS: ClassVar[dict[str, Bounds]] = {}  # of the fields that may be larger than is usual
    HOLDS_DATA: ClassVar[tuple[str, ...]] = ()  # the fields whose values could give the data away

    def columns_on_show(self) -> set[str]:
        """Return the names of any columns that these settings draw, which a lesson must keep."""
        return set()

    def uses_parallel_analysis(self) -> bool:
        """Tell whether the user has asked for it, so that the methods paragraph reports it."""
        return False

    def shows_held_out_images(self) -> bool:
        """Tell whether images beyond the fitted ones are drawn, so that a lesson must keep them."""
        return False

    def coloured_by(self, column: str) -> Self:
        """Return the settings with the rows coloured by this column, or ("") by their label."""
        return self

    def with_columns_renamed(self, name_now: Callable[[str], str]) -> Self:
        """Return the settings with each column that they name under its new name."""
        return self

    def with_features_moved(self, moves: FeatureMoves) -> Self:
        """Return the settings with each feature that they number in its new place."""
        return self

    def after_arriving(self, state: Any) -> Any:
        """Return the state as this view opens in the window, or as other data comes into it."""
        return state

    def after_leaving(self, state: Any) -> Any:
        """Return the state with whatever follows from leaving this view, on the same data."""
        return state

    def after_change(self, state: Any, path: str) -> Any:
        """Return the state with whatever follows from a changed setting, while this view is up."""
        return state


class _TabTitles(Mapping[str, str]):
    """The titles of a view's tabs by name. Its tabs are not imported until one is asked for."""

    def __init__(self, view: str) -> None:
        self._view = view

    def __getitem__(self, name: str) -> str:
        return tabs_of(self._view)[name].title

    def __iter__(self) -> Iterator[str]:
        return iter(tabs_of(self._view))

    def __len__(self) -> int:
        return len(tabs_of(self._view))


def tab_setting(view: str, default: str) -> Any:
    """Declare the field `mode`, which names one of the view's tabs."""
    return setting(default, msg("The tab"), choices=_TabTitles(view), control="none", reframes=True)


def axis(number: int, help: str, **details: Any) -> Any:
    """Declare the setting of an axis. The view's result must have `axes` and `axis_names`."""
    details |= {"in_use": lambda r: r.axes[number], "offered": lambda r: r.axis_names}
    return setting(
        number, AXES[number], help, between=ANY_COUNT, tied=True, reframes=True, **details
    )


def row_naming(tabs: str, **details: Any) -> Any:
    """Declare which rows are named: True for all, False for none, or None for the usual ones."""
    return setting(
        None,
        msg("Row names"),
        msg("By default, rows with names show them: all of up to 60, or else the most extreme"),
        choices={None: msg("Automatic"), True: msg("All"), False: msg("Off")},
        tabs=tabs,
        tied=True,
        **details,
    )


def seed(when: Callable[[Any], bool], **details: Any) -> Any:
    """Declare the seed of a random start, with a button that tries the next one."""
    details |= {"between": ANY_COUNT, "button": msg("Try again"), "when": when}
    return setting(0, msg("Seed"), msg("Of the random start"), **details)


def turn(default: Turn, tabs: str) -> Any:
    """Declare the direction from which a 3D view is seen."""
    return setting(default, msg("Turn"), msg("Yaw,pitch in degrees"), tabs=tabs, control="none")
