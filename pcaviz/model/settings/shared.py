"""What the views' settings have in common."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pcaviz.core.settings import ANY_COUNT, Setting, setting
from pcaviz.core.wording import msg

MORE, LAYERS = msg("More"), msg("Layers")
REFIT = (
    "data.preparation.scale data.preparation.transform data.preparation.most_variable"
    " data.subset.roles data.subset.classes data.subset.count active"
)
AXES = (msg("First axis"), msg("Second axis"), msg("Third axis"))
Turn = tuple[float, float]  # yaw and pitch, in degrees
Rows = tuple[tuple[float, ...], ...]


class Tab(NamedTuple):
    title: str
    explanation: str
    experiment: str


@dataclass(frozen=True)
class ViewSettings:
    def after_change(self, state: Any, path: str) -> Any:
        """While this view is on show, the state with all that follows from a changed setting."""
        return state


def tabs(**named: Tab) -> Any:
    """The field `mode`. The first tab is the default."""
    choices = {name: tab.title for name, tab in named.items()}
    mode = Setting(msg("The tab"), choices=choices, control="none", reframes=True)
    return field(default=next(iter(named)), metadata={"setting": mode, "tabs": named})


def axis(number: int, help: str, **details: Any) -> Any:
    """The view's result has the `axes` in use, among its `axis_names`."""
    details |= {"in_use": lambda r: r.axes[number], "offered": lambda r: r.axis_names}
    return setting(
        number, AXES[number], help, between=ANY_COUNT, tied=True, reframes=True, **details
    )


def seed(when: Callable[[Any], bool], **details: Any) -> Any:
    details |= {"between": ANY_COUNT, "button": msg("Try again"), "when": when}
    return setting(0, msg("Seed"), msg("Of the random start"), **details)


def turn(default: Turn, tabs: str) -> Any:
    return setting(default, msg("Turn"), msg("Yaw,pitch in degrees"), tabs=tabs, control="none")
