"""Colours. Each has one meaning in every view, and all suit colour-blind eyes."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

# A role below, "faint", "class 3", "shade 0.5" of the ramp, "#rrggbb", or red, green and blue.
Colour = str | tuple[int, int, int]

# Figures are laid out in units of which this many make the height of the smallest text.
# Painting scales them as one, so that text, lines and points grow together.
EM = 16.0
LEGIBLE, LEGIBLE_IF_LARGE = 4.5, 3  # the least contrast of text, by the WCAG
FONT = "Liberation Sans"  # it has Arial's widths, so an SVG looks the same where it is missing


@dataclass(frozen=True)
class Theme:
    """The colour for each role in a figure, as "#rrggbb"."""

    paper: str
    panel: str
    ink: str
    muted: str
    grid: str
    data: str
    rebuilt: str
    error: str
    pc1: str
    pc2: str
    other: str  # a rival to PCA: the user's line, least squares, raw features
    classes: str  # the colours for groups, with spaces between
    # Viridis, less the ends that are lost on a dark or a white page.
    ramp: str = "#443a83 #34608d #26828e #1fa386 #4ec36b #8ed645 #cde11d"

    def hex(self, colour: Colour) -> str:
        """Return any kind of `Colour` as "#rrggbb"."""
        if not isinstance(colour, str):
            return "#{:02x}{:02x}{:02x}".format(*colour)
        if colour.startswith("#"):
            return colour
        if colour.startswith("shade "):
            stops = np.array([list(bytes.fromhex(stop[1:])) for stop in self.ramp.split()])
            mixed = (
                np.interp(float(colour[6:]), np.linspace(0, 1, len(stops)), channel)
                for channel in stops.T
            )
            return "#" + "".join(f"{round(level):02x}" for level in mixed)
        if colour == "faint":
            pairs = zip(self.rgb("muted"), self.rgb("paper"), strict=True)
            return "#" + "".join(f"{(ink + paper) // 2:02x}" for ink, paper in pairs)
        if colour.startswith("class "):
            classes = self.classes.split()
            return classes[int(colour[6:]) % len(classes)]
        return str(getattr(self, colour))

    def rgb(self, colour: Colour) -> tuple[int, int, int]:
        """Return any kind of `Colour` as red, green and blue from 0 to 255."""
        red, green, blue = bytes.fromhex(self.hex(colour)[1:])
        return red, green, blue

    def legible(self, colour: Colour, contrast: float = LEGIBLE) -> str:
        """Return a mark's colour as "#rrggbb", with as much ink mixed in as words in it need."""
        own, ink = np.array(self.rgb(colour)), np.array(self.rgb("ink"))
        for share in np.linspace(0, 1, 21):
            red, green, blue = (round(level) for level in own + share * (ink - own))
            if _contrast((red, green, blue), self.rgb("panel")) >= contrast:
                break
        return self.hex((red, green, blue))


def _contrast(*colours: tuple[int, int, int]) -> float:
    """Return the ratio of two colours' luminances, as the WCAG define it: from 1 to 21."""
    levels = np.array(colours) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    luminances = linear @ (0.2126, 0.7152, 0.0722) + 0.05
    return float(luminances.max() / luminances.min())


# The roles follow Okabe and Ito's palette, and the classes Petroff's.
THEMES = {
    "light": Theme(
        paper="#ffffff",
        panel="#f3f5f8",
        ink="#1b2230",
        muted="#566072",
        grid="#e3e7ed",
        data="#0f6fb8",
        rebuilt="#d98e00",
        error="#b8538c",
        pc1="#d04f00",
        pc2="#00875f",
        other="#5b3fb5",
        classes="#2f80d0 #f59c00 #832db6 #bd1f01 #3fbfc4 #a96b59 #5b6070 #e76300 #a89a50 #e77fc0",
    ),
    "dark": Theme(
        paper="#151922",
        panel="#1f2530",
        ink="#eef1f6",
        muted="#a9b2c3",
        grid="#2f3745",
        data="#56b4e9",
        rebuilt="#f5c242",
        error="#e593c3",
        pc1="#ff8543",
        pc2="#2fcf9f",
        other="#b3a0ff",
        classes="#56a8f5 #ffb633 #c58af0 #ff6450 #92dadd #c9917f #c3c8d4 #ff8a30 #cfc284 #f7a0d8",
    ),
    "contrast": Theme(
        paper="#000000",
        panel="#000000",
        ink="#ffffff",
        muted="#ffffff",
        grid="#555555",
        data="#4fd0ff",
        rebuilt="#ffee33",
        error="#ff9ad5",
        pc1="#ff8a3d",
        pc2="#33ffb8",
        other="#c9b8ff",
        classes="#4fc3ff #ffd21f #e09bff #ff6450 #9ffcff #e0a892 #ffffff #ff9a30 #e6dc96 #ffa8e0",
    ),
}


# The first is Okabe and Ito's, and the second Tol's. Each has a form for white paper, and for dark.
CLASSES = {
    "okabe-ito": (
        "#0072b2 #e69f00 #009e73 #cc79a7 #d55e00 #56b4e9 #000000 #c7b800",
        "#56b4e9 #e69f00 #009e73 #cc79a7 #d55e00 #0072b2 #ffffff #f0e442",
    ),
    "muted": (
        "#332288 #cc6677 #44aa99 #ddcc77 #882255 #88ccee #117733 #aa4499 #999933",
        "#88ccee #cc6677 #44aa99 #ddcc77 #aa4499 #999933",
    ),
}


@cache
def in_palette(theme: Theme, palette: str) -> Theme:
    """Return the theme with a palette's colours for groups, or wholly in greys for "grey".

    Any palette that is not in CLASSES leaves the theme as it is.
    """
    dark = sum(theme.rgb("paper")) < 384
    if palette != "grey":
        return replace(theme, classes=CLASSES[palette][dark]) if palette in CLASSES else theme

    def grey(level: int) -> str:
        """Return a grey of this level as "#rrggbb", inverted on dark paper."""
        return "#" + f"{255 - level if dark else level:02x}" * 3

    levels = {
        "ink": 0,
        "muted": 90,
        "grid": 230,
        "panel": 245,
        "data": 60,
        "rebuilt": 150,
        "error": 120,
        "pc1": 40,
        "pc2": 130,
        "other": 100,
    }
    classes, ramp = (" ".join(map(grey, greys)) for greys in ((17, 130, 190, 80), (205, 17)))
    return replace(
        theme, classes=classes, ramp=ramp, **{role: grey(n) for role, n in levels.items()}
    )
