"""The settings of Overview."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from pcaviz.model.settings.view_settings import MORE, ViewSettings, axis, tab_setting
from pcaviz.support.settings import setting
from pcaviz.text.wording import msg

COMPONENT = msg("A component, by its number from 1")


@dataclass(frozen=True)
class OverviewSettings(ViewSettings):
    mode: str = tab_setting("overview", "map")
    colour: str = setting(
        "",
        msg("Colour by"),
        msg("The name of a column that is not a feature"),
        tabs="map",
        when=lambda r: len(r.colour_choices) > 1,
        in_use=lambda r: r.colour,
        offered=lambda r: r.colour_choices,
        tied=True,
    )
    feature: str = setting(
        "",
        msg("Feature"),
        msg("The name of one to colour the map by, and to show by group"),
        tabs="map",
        control="none",
        offered=lambda r: {name: name for name in r.dataset.features},
        tied=True,
    )
    x: int = axis(0, COMPONENT, tabs="map", fold=MORE)
    y: int = axis(1, COMPONENT, tabs="map", fold=MORE)
    pans: bool = setting(
        False, msg("Drag to pan"), tabs="map", option=False, when=lambda r: r.state.zooms
    )

    def columns_on_show(self) -> set[str]:
        return {self.colour}

    def coloured_by(self, column: str) -> Self:
        return replace(self, colour=column)

    def with_columns_renamed(self, name_now: Callable[[str], str]) -> Self:
        return replace(self, colour=name_now(self.colour), feature=name_now(self.feature))
