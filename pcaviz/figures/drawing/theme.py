"""Colours. Each has one meaning in every view, and all suit colour-blind eyes."""

from dataclasses import dataclass

Colour = str | tuple[int, int, int]  # a role below, "faint", "class 3", or red, green and blue

# Figures are laid out in units of which this many make the height of the smallest text.
# Painting scales them as one, so that text, lines and points grow together.
EM = 16.0
FONT = "Liberation Sans"  # it has Arial's widths, so an SVG looks the same where it is missing


@dataclass(frozen=True)
class Theme:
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
    classes: str

    def hex(self, colour: Colour) -> str:
        if not isinstance(colour, str):
            return "#{:02x}{:02x}{:02x}".format(*colour)
        if colour == "faint":
            pairs = zip(self.rgb("muted"), self.rgb("paper"), strict=True)
            return "#" + "".join(f"{(ink + paper) // 2:02x}" for ink, paper in pairs)
        if colour.startswith("class "):
            classes = self.classes.split()
            return classes[int(colour[6:]) % len(classes)]
        return str(getattr(self, colour))

    def rgb(self, colour: Colour) -> tuple[int, int, int]:
        red, green, blue = bytes.fromhex(self.hex(colour)[1:])
        return red, green, blue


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


def class_colours(count: int) -> tuple[Colour, ...]:
    return tuple(f"class {number}" for number in range(count))
