"""A tab of a view is one object, which carries all that the window and the exports need of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    import numpy as np

    from pcaviz.drawing.area import Area
    from pcaviz.drawing.pane import Pane
    from pcaviz.io.results import ResultTable
    from pcaviz.model.results.base import Readouts, ViewResult
    from pcaviz.model.state.state import State
    from pcaviz.reports.script import Script

R = TypeVar("R", bound="ViewResult")
# A student's guess, such as a count, the angle of a line, or the x and y of each of some centres.
# It is empty until a guess is made.
Guess = tuple[float, ...]


class GuessedSetting(NamedTuple):
    """A count that a student can be asked to guess, such as k."""

    path: str
    waiting: int  # its value until the answer is shown
    most: Callable[[Any], int] | None = None  # gives a result's highest, if it has no slider for it


class HeldBackSetting(NamedTuple):
    """A setting that would give the answer away, and so changes when the answer is shown."""

    path: str
    # Returns the value to use, given the scene's own value and whether the answer is shown.
    value: Callable[[Any, bool], Any]


@dataclass(frozen=True, kw_only=True)
class DrawnGuess(Generic[R]):
    """A guess that a student can be asked to draw in the figure, such as a line.

    Give `with_spot` if the guess takes over the mouse, or `stored_in` if the tab's usual drag
    already makes the guess by changing a setting.
    """

    prompt: str  # tells the student how to guess
    held_back: HeldBackSetting
    verdict: Callable[[R, Guess], str]  # says how good the guess was
    # Returns the guess after a click or a drag at a spot of the plot.
    with_spot: Callable[[R, Guess, "np.ndarray"], Guess] | None = None
    stored_in: str | None = None  # the path of the setting that holds the guess
    # Returns a pane with the guess drawn in it. The flag tells whether the answer is shown.
    drawn_in: Callable[["Pane", R, Guess, bool], "Pane"] | None = None
    locks_slider: bool = False  # for a main slider that would give the answer away
    is_angle: bool = False  # whether it is one angle in degrees, which a web page's slider can set


@dataclass(frozen=True, kw_only=True)
class Tab(Generic[R]):
    """What a tab says, draws and exports. Each function is given a result that `results` yields."""

    title: str
    title_alone: str = ""  # names a new scene; by default, the view's title and the tab's do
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
    # The same for a correlation or covariance matrix. A tab without this needs rows, and says so.
    matrix_script: Callable[[R], "Script"] | None = None
    resamples: bool = False  # whether it heeds `data.bootstrap`, and so has that switch
    # What a scene's question can ask a student to guess. A tab has at most one of these two.
    guessed_setting: GuessedSetting | None = None
    drawn_guess: DrawnGuess[R] | None = None
    # Returns the answer to `guessed_setting`, where that may not be the setting's own value.
    right_count: Callable[[R], int] | None = None
    # Whether Next takes a scene through the main slider's values, even if it marks no stops.
    steps_through_slider: bool = False
    # Returns the columns that it draws for a selection, so that a document keeps them.
    columns_drawn: Callable[["State"], set[int]] | None = None
    # Returns the rows that it draws although they are not fitted, for the same reason.
    rows_drawn: Callable[["State"], "np.ndarray"] | None = None
    # Returns the columns that it uses though no setting names them, which a document keeps too.
    columns_used: Callable[["State"], set[int]] | None = None

    @property
    def needs_rows(self) -> bool:
        """Tell whether it has nothing to show of a correlation or covariance matrix."""
        return self.matrix_script is None


def tabs_of(view: str) -> dict[str, Tab[Any]]:
    """Return a view's tabs by name. They are imported when first needed, for a quick start."""
    tabs: dict[str, Tab[Any]] = import_module(f"pcaviz.views.{view}.tabs").TABS
    return tabs
