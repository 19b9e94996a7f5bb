"""The page that a saved figure is laid out for."""

from dataclasses import dataclass
from typing import Literal, get_args

from pcaviz.core.errors import InputError
from pcaviz.core.wording import tr

SIZES = {"slide": (13.333, 7.5), "column": (3.5, 3.5), "two-column": (7.2, 4.4)}  # inches
Background = Literal["white", "dark", "transparent"]
BACKGROUNDS: tuple[Background, ...] = get_args(Background)
FORMATS = ("png", "svg", "pdf")
INCHES = (3.0, 60.0)
DPI = (30, 2400)
MOST_PIXELS = 150_000_000
SMALLEST_POINTS = 7


@dataclass(frozen=True)
class Wording:
    title: str = ""
    caption: str = ""
    sentence: bool = True
    least_lines: int = 0  # of the sentence, so that the panes stay put as its numbers change


@dataclass(frozen=True)
class Paper:
    size: tuple[float, float] = SIZES["slide"]
    dpi: int = 200
    background: Background = "white"
    wording: Wording = Wording()
    panel: str = ""

    @property
    def points(self) -> float:
        """The size of the smallest text, which grows with the paper."""
        return max(SMALLEST_POINTS, min(self.size[0] * 72 / 60, self.size[1] * 72 / 36))

    def check(self) -> None:
        if not all(INCHES[0] <= side <= INCHES[1] for side in self.size):
            raise InputError(
                tr(
                    "Each side of a figure must be from {low} to {high} inches.",
                    low=int(INCHES[0]),
                    high=int(INCHES[1]),
                )
            )
        if (
            not DPI[0] <= self.dpi <= DPI[1]
            or self.size[0] * self.size[1] * self.dpi**2 > MOST_PIXELS
        ):
            raise InputError(
                tr(
                    "The dpi must be from {low} to {high}, and give at most {most} megapixels.",
                    low=DPI[0],
                    high=DPI[1],
                    most=MOST_PIXELS // 10**6,
                )
            )
