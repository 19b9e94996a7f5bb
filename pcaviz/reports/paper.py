"""The page that a saved figure is laid out for."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from pcaviz.lessons.lesson import TextSlide
from pcaviz.lessons.scene_text import PageText
from pcaviz.reports.multi_panel import Figure, MultiPanel
from pcaviz.support.errors import InputError
from pcaviz.support.settings import setting
from pcaviz.text.wording import msg, tr

MM = 1 / 25.4  # a millimetre, in inches
SIZES = {  # inches
    "slide": (13.333, 7.5),
    "89mm": (89 * MM, 89 * MM),
    "183mm": (183 * MM, 112 * MM),
    "column": (3.5, 3.5),
    "two-column": (7.2, 4.4),
}
JOURNAL_SIZES = ("89mm", "183mm", "column", "two-column")
SHEETS = {"a4": (210 * MM, 297 * MM), "letter": (8.5, 11.0)}
# The columns and rows for each number of figures on a page.
GRIDS = {1: (1, 1), 2: (1, 2), 3: (1, 3), 4: (2, 2)}
Background = Literal["white", "dark", "transparent"]
BACKGROUNDS: tuple[Background, ...] = get_args(Background)
FORMATS = ("png", "svg", "pdf", "tiff")
PIXEL_FORMATS = ("png", "tiff")
INCHES = (2.0, 60.0)  # the shortest and longest side that a figure may have
DPI = (30, 2400)
MOST_PIXELS = 150_000_000
SMALLEST_POINTS = 7


@dataclass(frozen=True)
class Handout:
    """The settings for saving a lesson as a PDF."""

    paper: str = setting(
        "slides",
        msg("Paper"),
        msg("Of a lesson’s PDF"),
        choices={"slides": msg("Slides"), "a4": "A4", "letter": msg("Letter")},
    )
    per_page: int = setting(
        2, msg("Figures a page"), msg("On A4 or Letter"), choices={n: str(n) for n in GRIDS}
    )
    worksheet: bool = setting(
        False, msg("Worksheet"), msg("Questions with room to write, and a key in a separate file")
    )

    @property
    def size(self) -> tuple[float, float] | None:
        """Return the sheet's width and height in inches, or None for slides.

        A sheet of one or four figures is landscape.
        """
        size = SHEETS.get(self.paper)
        return size[::-1] if size and self.per_page in (1, 4) else size

    def paths(self, path: Path) -> list[Path]:
        """Return the files that saving under this name writes."""
        return [path, key_path(path)] if self.worksheet else [path]

    @property
    def grid(self) -> tuple[int, int]:
        """Return the number of columns and of rows of figures on a page."""
        return GRIDS[self.per_page] if self.size else (1, 1)


@dataclass(frozen=True)
class Paper:
    """The size in inches, resolution, background and words with which a figure is saved."""

    size: tuple[float, float] = SIZES["slide"]
    dpi: int = 200
    background: Background = "white"
    wording: PageText = PageText()
    panel: str = ""  # the name of the one pane to save, or empty for all

    @property
    def theme(self) -> str:
        """Return the name of the colour theme that suits the background."""
        return "dark" if self.background == "dark" else "light"

    @property
    def pixels(self) -> tuple[int, int]:
        """Return the figure's width and height in pixels."""
        return round(self.size[0] * self.dpi), round(self.size[1] * self.dpi)

    def points(self, figure: Figure | TextSlide) -> float:
        """Return the size in points of the smallest text, which grows with the room for a plot."""
        across, down = figure.shape if isinstance(figure, MultiPanel) else (1, 1)
        first = figure.panels[0].result if isinstance(figure, MultiPanel) else figure
        usual = min(self.size[0] / across * 72 / 60, self.size[1] / down * 72 / 36)
        text_size = 1 if isinstance(first, TextSlide) else first.state.style.text_size
        return max(SMALLEST_POINTS, usual) * text_size

    def check(self, form: str) -> None:
        """Raise an `InputError` if the size or the dpi is out of bounds for this file format."""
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
        too_large = form in PIXEL_FORMATS and math.prod(self.pixels) > MOST_PIXELS
        if too_large or not DPI[0] <= self.dpi <= DPI[1]:
            raise InputError(
                tr(
                    "The dpi must be from {low} to {high}, and give at most {most} megapixels.",
                    low=DPI[0],
                    high=DPI[1],
                    most=MOST_PIXELS // 10**6,
                )
            )


def key_path(worksheet: Path) -> Path:
    """Return the path of the answer key that is saved beside a worksheet."""
    return worksheet.with_stem(f"{worksheet.stem}-key")


def file_format_of(path: Path) -> str:
    """Return the file format that a path's ending names, such as "png"."""
    ending = path.suffix.lower().lstrip(".")
    return "tiff" if ending == "tif" else ending


def is_for_journal(size: tuple[float, float]) -> bool:
    """Tell whether a page has the width of one of the journal sizes, whatever its height."""
    return any(math.isclose(size[0], SIZES[name][0]) for name in JOURNAL_SIZES)


def usual_dpi(form: str, size: tuple[float, float]) -> int:
    """Return the default dpi for a format and a size in inches."""
    if form != "tiff" and not is_for_journal(size):
        return Paper.dpi
    return 600 if max(size) < 12 else 300  # journals ask for 600
