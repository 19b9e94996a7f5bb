"""A setting is one field. Its control, its option, their help and its checks all come from that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from types import UnionType
from typing import Any, Literal, get_args

from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr, written

ANY_COUNT = (0, 10**9)


@dataclass(frozen=True)
class Setting:
    """Describes one setting: its label, its allowed values, its control, and when it is reset."""

    label: str
    help: str = ""
    between: tuple[float, float] | None = None
    choices: Mapping[Any, str] | None = None  # each value, with its label
    tabs: str = ""  # the tabs in which it matters, with spaces between; empty for all
    option: bool = True  # whether it changes a saved figure, and so has a command-line option
    # Its control follows from its type: a box to tick, a list, a number box or a slider.
    control: Literal["usual", "segments", "none"] = "usual"
    fold: str = ""  # the title that it is folded under
    button: str = ""  # the text of a button that counts it up
    zero: str = ""  # what a number box shows for 0
    step: float = 0.01  # the step of a slider
    form: str = ".2f"  # the format in which its value is written
    # These are given the view's latest result.
    when: Callable[[Any], object] | None = None  # whether the control is of any use
    in_use: Callable[[Any], Any] | None = None  # the value, once it is fitted to the data
    # The choices to offer: some of `choices`, or names for 0, 1…, or a mapping from values to
    # names.
    offered: Callable[[Any], Any] | None = None
    # It goes back to its default when one of these paths changes or, if `tied`, with other data.
    reset_by: str = ""
    tied: bool = False
    reframes: bool = False  # a change undoes any zoom
    kind: Any = None  # the field's type, less None

    def check(self, value: Any, name: str) -> None:
        """Raise an `InputError` if a value, or any item in it, is not allowed.

        The message calls the setting `name`.
        """
        for part in _flattened(value):
            if self.choices and part not in self.choices:
                allowed = ", ".join(map(str, self.choices))
                text = tr(
                    "{name} is one of {choices}, not “{value}”.",
                    name=name,
                    choices=allowed,
                    value=str(part),
                )
                raise InputError(text)
            low, high = self.between or (-1e300, 1e300)
            if isinstance(part, int | float) and not low <= part <= high:
                low_text, high_text, given = (written(n, ",.10g") for n in (low, high, part))
                text = tr(
                    "{name} must be from {low} to {high}, not {value}.",
                    name=name,
                    low=low_text,
                    high=high_text,
                    value=given,
                )
                raise InputError(text)


def setting(default: Any, label: str, help: str = "", **details: Any) -> Any:
    """Declare a dataclass field that is a setting. `details` are further fields of `Setting`."""
    return field(default=default, metadata={"setting": Setting(label, help, **details)})


def settings_of(owner: Any, prefix: str = "") -> dict[str, Setting]:
    """Return the settings of a dataclass and of the dataclasses in it, by dotted path."""
    found = {}
    for part in fields(owner):
        kind = get_args(part.type)[0] if isinstance(part.type, UnionType) else part.type
        if "setting" in part.metadata:
            found[prefix + part.name] = replace(part.metadata["setting"], kind=kind)
        elif is_dataclass(kind):
            found |= settings_of(kind, f"{prefix}{part.name}.")
    return found


def clamped(value: int, low: int, high: int) -> int:
    """Return the nearest value from `low` to `high`.

    Settings outlive the data that they were chosen on, so they are held in range when used.
    """
    return max(low, min(value, high))


def _flattened(value: Any) -> list[Any]:
    """List the single values within nested tuples and sets, leaving out None."""
    if isinstance(value, tuple | frozenset):
        return [part for item in value for part in _flattened(item)]
    return [] if value is None else [value]
