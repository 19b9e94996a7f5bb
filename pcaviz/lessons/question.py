"""A scene's question, and what is kept back until its answer."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pcaviz.model.state.state import State, settings_in
from pcaviz.model.state.views import VIEWS
from pcaviz.text.wording import tr

SENTENCE, LABELS = "sentence", "number/labels"
MOST_CHOICES = 8
GuessKind = Literal["line", "centres", "count"]


@dataclass(frozen=True)
class Question:
    text: str = ""
    choices: tuple[str, ...] = ()
    right: int | None = None  # among the choices
    explanation: str = ""
    hidden: frozenset[str] = frozenset({SENTENCE})  # or "pane/NAME", or a layer's key
    shown: frozenset[str] = frozenset()  # "number/ID"; any other read-out is hidden
    guess: bool = False

    def __post_init__(self) -> None:
        if len(self.choices) > MOST_CHOICES or self.right not in (None, *range(len(self.choices))):
            raise ValueError("a question does not match its choices")

    def hides(self, key: str) -> bool:
        return key not in self.shown if key.startswith("number/") else key in self.hidden

    def hiding(self, key: str, hidden: bool) -> "Question":
        if key.startswith("number/"):
            return replace(self, shown=self.shown - {key} if hidden else self.shown | {key})
        return replace(self, hidden=self.hidden | {key} if hidden else self.hidden - {key})

    def changes(self, kept: State, answered: bool) -> dict[str, Any]:
        """To a scene's state, before or after the answer."""
        changes: dict[str, Any] = {}
        for key in sorted(self.hidden & layers_of(kept).keys()):
            path, _, choice = key.partition("/")
            now = changes.get(path, kept.get(path))
            changes[path] = (now | {choice} if answered else now - {choice}) if choice else answered
        kind = guess_kind(kept) if self.guess else None
        if kind == "count":
            path, waiting = count_of(kept)
            changes[path] = kept.get(path) if answered else waiting
        elif kind == "centres":
            changes["clusters.step"] = None if answered else 0
        elif kind and kept.mode == "beat":
            changes["plane.revealed"] = answered
        elif kind:
            layers = changes.get("plane.layers", kept.plane.layers)
            changes["plane.layers"] = layers | {"line"} if answered else layers & {"mean"}
        return changes


def layers_of(state: State) -> dict[str, str]:
    """What the check boxes of this tab add to its figure, each with its label."""
    layers: dict[str, str] = {}
    for path, setting in settings_in(VIEWS[state.view].settings).items():
        if state.mode not in setting.tabs.split():
            continue
        if isinstance(value := state.get(path), frozenset):
            layers |= {f"{path}/{key}": tr(text) for key, text in (setting.choices or {}).items()}
        elif isinstance(value, bool) and not setting.choices:
            layers[path] = tr(setting.label)
    return layers


def guess_kind(state: State) -> GuessKind | None:
    if state.view == "plane" and state.mode in ("explore", "beat"):
        return "line"
    if (state.view, state.mode) == ("clusters", "steps"):
        return "centres"
    return "count" if state.tab.guessed_setting else None


def count_of(state: State) -> tuple[str, int]:
    assert state.tab.guessed_setting
    return state.tab.guessed_setting
