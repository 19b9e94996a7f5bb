"""The look of every figure, whatever its data."""

from dataclasses import dataclass

from pcaviz.support.settings import setting
from pcaviz.text.wording import msg

STYLE = msg("Style")
OUTLINES = {
    "none": msg("Points only"),
    "data": msg("Ellipses of the data"),
    "mean": msg("Ellipses of the mean"),
    "hull": msg("Hulls"),
}
PALETTES = {
    "usual": msg("Usual"),
    "okabe-ito": msg("Okabe and Ito"),
    "muted": msg("Muted"),
    "grey": msg("Greyscale"),
}


@dataclass(frozen=True)
class Style:
    outlines: str = setting(
        "none",
        msg("Groups as"),
        msg("95% of a normal fit, a 95% confidence region, or the convex hull"),
        choices=OUTLINES,
        tabs="scores biplot",
        when=lambda r: r.colouring.groups,
    )
    palette: str = setting("usual", msg("Colours"), choices=PALETTES)
    legend: str = setting(
        "above",
        msg("Legend"),
        choices={"above": msg("Above"), "right": msg("On the right"), "none": msg("None")},
    )
    point_size: float = setting(
        1, msg("Point size"), msg("Times the usual"), between=(0.3, 2.5), step=0.05, form=".0%"
    )
    opacity: float = setting(
        0.9, msg("Opacity"), msg("Of points"), between=(0.05, 1), step=0.05, form=".0%"
    )
    text_size: float = setting(
        1, msg("Text size"), msg("Times the usual"), between=(0.7, 1.6), step=0.05, form=".0%"
    )
    grid: bool = setting(True, msg("Grid"))
