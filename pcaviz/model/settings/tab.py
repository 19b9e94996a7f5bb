"""A tab of a view is one object, which carries all that the window and the exports need of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    from pcaviz.drawing.area import Area
    from pcaviz.drawing.pane import Pane
    from pcaviz.io.results import ResultTable
    from pcaviz.model.results.base import Readouts, ViewResult
    from pcaviz.model.state.state import State
    from pcaviz.reports.script import Script

R = TypeVar("R", bound="ViewResult")


class GuessedSetting(NamedTuple):
    """A count that a student can be asked to guess, such as k."""

    path: str
    waiting: int  # its value until the answer is shown


@dataclass(frozen=True, kw_only=True)
class Tab(Generic[R]):
    """What a tab says, draws and exports. Each function is given a result that `results` yields."""

    title: str
    explanation: str  # shown under Help
    experiment: str  # something to try, also under Help
    results: Callable[["State"], Iterator[R]]  # rough ones may come before the finished one
    sentence: Callable[[R], str]  # the finding, above the figure
    readouts: Callable[[R], "Readouts"]  # the numbers beside the figure
    panes: Callable[[R, "Area"], list["Pane"]]
    # The sentences that say what is plotted: in the pane of this name, or in all if it is empty.
    caption: Callable[[R, str], list[str]]
    numbers: Callable[[R], dict[str, "ResultTable"]]  # what is plotted, by the files' names
    script: Callable[[R], "Script"]  # for Copy as code
    guessed_setting: GuessedSetting | None = None


def tabs_of(view: str) -> dict[str, Tab[Any]]:
    """Return a view's tabs by name. They are imported when first needed, for a quick start."""
    tabs: dict[str, Tab[Any]] = import_module(f"pcaviz.views.{view}.tabs").TABS
    return tabs
