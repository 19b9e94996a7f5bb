"""The settings of Space."""

from dataclasses import dataclass, replace
from typing import Self

from pcaviz.model.settings.view_settings import (
    FEATURE,
    LAYERS,
    FeatureMoves,
    Turn,
    ViewSettings,
    axis,
    tab_setting,
    turn,
)
from pcaviz.support.settings import setting
from pcaviz.text.wording import msg

PARTS = {
    "fit": msg("Best line or plane"),
    "projections": msg("Projections"),
    "shadows": msg("Shadows on the floor"),
}


@dataclass(frozen=True)
class SpaceSettings(ViewSettings):
    mode: str = tab_setting("space", "flatten")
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

    def with_features_moved(self, moves: FeatureMoves) -> Self:
        now = moves.fitted
        return replace(self, x=now.get(self.x, 0), y=now.get(self.y, 1), z=now.get(self.z, 2))
