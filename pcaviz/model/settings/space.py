"""The settings of Space."""

from dataclasses import dataclass

from pcaviz.core.settings import setting
from pcaviz.core.wording import msg
from pcaviz.model.settings.plane import FEATURE
from pcaviz.model.settings.shared import LAYERS, Tab, Turn, ViewSettings, axis, tabs, turn

PARTS = {
    "fit": msg("Best line or plane"),
    "projections": msg("Projections"),
    "shadows": msg("Shadows on the floor"),
}


@dataclass(frozen=True)
class SpaceSettings(ViewSettings):
    mode: str = tabs(
        flatten=Tab(
            msg("Flatten"),
            msg(
                "The best plane is the one that the points are nearest to. Drop each point onto"
                " it and look at it face on, and you have the score plot."
            ),
            msg("Try this: choose the Curved sheet, and see which points land on each other."),
        ),
        tilt=Tab(
            msg("Beat PCA"),
            msg(
                "Any plane through the mean keeps the variance along it, and loses that across"
                " it. Drag to tilt yours, and Shift-drag to look from elsewhere."
            ),
            msg("Try this: make the dashes as short as you can, and then reveal the best plane."),
        ),
    )
    x: int = axis(0, FEATURE, when=lambda r: len(r.axis_names) > 3)
    y: int = axis(1, FEATURE, when=lambda r: len(r.axis_names) > 3)
    z: int = axis(2, FEATURE, when=lambda r: len(r.axis_names) > 3)
    k: int = setting(
        2,
        msg("Keep"),
        choices={1: msg("A line"), 2: msg("A plane")},
        tabs="flatten",
        control="segments",
    )
    flatten: int = setting(
        0, msg("Flatten"), msg("In percent"), between=(0, 100), tabs="flatten", control="none"
    )
    layers: frozenset[str] = setting(
        frozenset(PARTS), LAYERS, choices=PARTS, tabs="flatten", fold=LAYERS
    )
    slope: float = setting(
        0,
        msg("Slope"),
        msg("Of your plane, in degrees"),
        between=(-90, 90),
        tabs="tilt",
        control="none",
    )
    bearing: float = setting(
        0,
        msg("Bearing"),
        msg("In which your plane rises, in degrees from the first axis"),
        between=(-90, 90),
        step=1,
        form=".0f",
        tabs="tilt",
    )
    revealed: bool = setting(False, msg("Reveal the best plane"), tabs="tilt")
    turn: Turn = turn((25, 22), "flatten tilt")
