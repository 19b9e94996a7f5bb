"""The page that a saved figure is laid out for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from pcaviz.core.errors import InputError
from pcaviz.core.wording import tr
from pcaviz.model.output.plate import Figure, Plate

MM = 1 / 25.4
SIZES = {  # inches
    "slide": (13.333, 7.5),
    "89mm": (89 * MM, 89 * MM),
    "183mm": (183 * MM, 112 * MM),
    "column": (3.5, 3.5),
    "two-column": (7.2, 4.4),
}
Background = Literal["white", "dark", "transparent"]
BACKGROUNDS: tuple[Background, ...] = get_args(Background)
FORMATS = ("png", "svg", "pdf", "tiff")
PIXEL_FORMATS = ("png", "tiff")
INCHES = (2.0, 60.0)
DPI = (30, 2400)
MOST_PIXELS = 150_000_000
SMALLEST_POINTS = 7


@dataclass(frozen=True)
class Wording:
    title: str = ""
    caption: str = ""
    sentence: bool = True
    least_lines: int = 0  # of the sentence, so that the panes stay put as its numbers change
    steps: bool = True  # any line on how the data was prepared


@dataclass(frozen=True)
class Paper:
    size: tuple[float, float] = SIZES["slide"]
    dpi: int = 200
    background: Background = "white"
    wording: Wording = Wording()
    panel: str = ""

    def points(self, figure: Figure) -> float:
        """The size of the smallest text, which grows with the room that a plot has."""
        across, down = figure.shape if isinstance(figure, Plate) else (1, 1)
        state = figure.panels[0].result.state if isinstance(figure, Plate) else figure.state
        usual = min(self.size[0] / across * 72 / 60, self.size[1] / down * 72 / 36)
        return max(SMALLEST_POINTS, usual) * state.style.text_size

    def check(self) -> None:
        if not all(INCHES[0] <= side <= INCHES[1] for side in self.size):
            raise InputError(
                tr(
                    "Each side of a figure must be from {low} to {high} inches, or {least} to"
                    " {most} mm.",
                    least=round(INCHES[0] / MM),
                    most=round(INCHES[1] / MM),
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


def form_of(path: Path) -> str:
    ending = path.suffix.lower().lstrip(".")
    return "tiff" if ending == "tif" else ending


def usual_dpi(form: str, size: tuple[float, float]) -> int:
    """Journals ask for TIFF at 600."""
    return Paper.dpi if form != "tiff" else 600 if max(size) < 12 else 300
