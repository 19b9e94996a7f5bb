"""A scene's question, and what is kept back until its answer."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pcaviz.model.state.state import State, settings_in
from pcaviz.model.state.views import VIEWS
from pcaviz.text.wording import tr

# The keys by which a question hides the figure's sentence, and the numbers in its labels.
SENTENCE, LABELS = "sentence", "number/labels"
MOST_CHOICES = 8
GuessKind = Literal["drawn", "count"]


@dataclass(frozen=True)
class Question:
    """What a scene asks, with any choices, and which parts wait for the answer."""

    text: str = ""
    choices: tuple[str, ...] = ()
    right: int | None = None  # the index of the right choice
    explanation: str = ""
    # What is hidden until the answer: SENTENCE, "pane/NAME", or a key from `layers_of`.
    hidden: frozenset[str] = frozenset({SENTENCE})
    # Numbers are hidden by default, so these are the ones to show, each as "number/ID".
    shown: frozenset[str] = frozenset()
    guess: bool = False  # whether the student is asked to guess in the figure
    replies: tuple[str, ...] = ()  # what is said to a student who takes each choice; may be short

    def __post_init__(self) -> None:
        count = len(self.choices)
        if not len(self.replies) <= count <= MOST_CHOICES or self.right not in (
            None,
            *range(count),
        ):
            raise ValueError("a question does not match its choices")

    def reply_to(self, choice: int | None) -> str:
        """Return what is said to a student who took this choice, which may be nothing."""
        return self.replies[choice] if choice is not None and choice < len(self.replies) else ""

    def hides(self, key: str) -> bool:
        """Tell whether the part of the figure with this key is hidden until the answer."""
        return key not in self.shown if key.startswith("number/") else key in self.hidden

    def hiding(self, key: str, hidden: bool) -> "Question":
        """Return a copy that hides, or shows, the part of the figure with this key."""
        if key.startswith("number/"):
            return replace(self, shown=self.shown - {key} if hidden else self.shown | {key})
        return replace(self, hidden=self.hidden | {key} if hidden else self.hidden - {key})

    def changes(self, kept: State, answered: bool) -> dict[str, Any]:
        """Return the settings to change in a scene's saved state, before or after the answer.

        They switch the hidden layers off or on, and hold back or restore what is to be guessed.
        """
        changes: dict[str, Any] = {}
        for key in sorted(self.hidden & layers_of(kept).keys()):
            path, _, choice = key.partition("/")
            if choice:
                chosen = changes.get(path, kept.get(path))
                changes[path] = chosen | {choice} if answered else chosen - {choice}
            elif answered and kept.get(path) is None:  # it goes back to being automatic
                changes[path] = None
            else:
                changes[path] = answered
        if not self.guess:
            return changes
        if drawn := kept.tab.drawn_guess:
            path = drawn.held_back.path
            changes[path] = drawn.held_back.value(changes.get(path, kept.get(path)), answered)
        elif count := kept.tab.guessed_setting:
            changes[count.path] = kept.get(count.path) if answered else count.waiting
        return changes


def layers_of(state: State) -> dict[str, str]:
    """Return the label of each control that adds something to this tab's figure.

    The key is the setting's path, or "PATH/CHOICE" where one setting has several check boxes.
    """
    layers: dict[str, str] = {}
    for path, setting in settings_in(VIEWS[state.view].settings).items():
        if state.mode not in setting.tabs.split():
            continue
        if isinstance(state.get(path), frozenset):
            layers |= {f"{path}/{key}": tr(text) for key, text in (setting.choices or {}).items()}
        elif setting.kind is bool and setting.control != "segments":
            layers[path] = tr(setting.label)
    return layers


def guess_kind(state: State) -> GuessKind | None:
    """Return the kind of guess that the state's tab can ask for, or None if it has none."""
    if state.tab.drawn_guess:
        return "drawn"
    return "count" if state.tab.guessed_setting else None


def guess_path(state: State) -> str | None:
    """Return the path of the setting that holds a guess in the state's tab, if one does."""
    tab = state.tab
    if tab.drawn_guess:
        return tab.drawn_guess.stored_in
    return tab.guessed_setting.path if tab.guessed_setting else None
