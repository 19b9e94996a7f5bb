"""A view's main slider. The window shows it, a clicker steps it, and a web page has its frames."""

from dataclasses import dataclass
from typing import Any

from pcaviz.model.state.state import all_settings
from pcaviz.text.wording import fixed, tr


@dataclass(frozen=True)
class Slider:
    name: str
    path: str
    low: int
    high: int
    value: float
    landmarks: dict[int, str] | None = None
    steps: bool = False  # it has Back and Next in place of a number to type
    glides: bool = False  # the setting passes through the fractions on its way
    continuous: bool = False  # a figure can be drawn at any fraction, as of an angle
    even: bool = False  # small values get no more room than large ones
    unit: str = ""
    finished: bool = True  # or else its upper end is still being worked out
    slow: bool = False  # each value takes an experiment of its own

    def text_of(self, value: int) -> str:
        """Return a value's landmark if it has one, or else the number with its unit."""
        return (self.landmarks or {}).get(value, f"{fixed(value)}{self.unit}")

    @classmethod
    def of(cls, path: str, value: float, **details: Any) -> "Slider":
        """Make the slider for a setting, with its declared label and, by default, its bounds."""
        setting = all_settings()[path]
        low, high = setting.between or (0, 0)
        details = {"low": low, "high": high} | details
        return cls(tr(setting.label), path, value=value, **details)
