"""The settings of Components."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from pcaviz.model.settings.view_settings import (
    MORE,
    FeatureMoves,
    Turn,
    ViewSettings,
    axis,
    row_naming,
    tab_setting,
    turn,
)
from pcaviz.support.settings import ANY_COUNT, setting
from pcaviz.text.wording import msg

COMPONENT = msg("A component, by its number from 1")
# What Colour by offers besides the table's columns.
COLOURS = {
    "label": msg("Label"),
    "feature": msg("A feature"),
    "clusters": msg("K-means cluster"),
    "cos2": msg("cos2"),
    "contribution": msg("Contribution"),
    "none": msg("Nothing"),
}
# Those of them that measure how a row or feature lies on the axes, with their colour bars' titles.
QUALITIES = {"cos2": msg("cos2"), "contribution": msg("contribution (%)")}
ROW_TABS = "scores biplot pairs cloud"  # the tabs that draw each row as a point


@dataclass(frozen=True)
class ComponentsSettings(ViewSettings):
    def uses_parallel_analysis(self) -> bool:
        return self.parallel

    def columns_on_show(self) -> set[str]:
        """Return the names of the columns that give the points their shapes and colours."""
        return {self.shape} if self.colour in COLOURS else {self.shape, self.colour}

    def coloured_by(self, column: str) -> Self:
        return replace(self, colour=column or "label")

    def with_columns_renamed(self, name_now: Callable[[str], str]) -> Self:
        colour = self.colour if self.colour in COLOURS else name_now(self.colour)
        return replace(self, colour=colour, shape=name_now(self.shape))

    def with_features_moved(self, moves: FeatureMoves) -> Self:
        """Colour by the same feature as before or, if it is gone, by the label."""
        if self.feature in moves.given:
            return replace(self, feature=moves.given[self.feature])
        return replace(self, feature=0, colour="label" if self.colour == "feature" else self.colour)

    mode: str = tab_setting("components", "scores")
    x: int = axis(0, COMPONENT, tabs="scores biplot circle loadings cloud")
    y: int = axis(1, COMPONENT, tabs="scores biplot circle loadings cloud")
    z: int = axis(2, COMPONENT, tabs="cloud")
    pairs: int = setting(
        4,
        msg("Components"),
        between=(2, 6),
        tabs="pairs",
        in_use=lambda r: len(r.axes),
        reframes=True,
    )
    colour: str = setting(
        "label",
        msg("Colour by"),
        msg("A column’s name, or one of label, feature, clusters, cos2, contribution and none"),
        tabs=f"{ROW_TABS} circle",
        in_use=lambda r: r.colour,
        offered=lambda r: r.colour_choices,
    )
    feature: int = setting(
        0,
        msg("Feature"),
        msg("To colour by: its name, or its number from 1"),
        between=ANY_COUNT,
        tabs=ROW_TABS,
        when=lambda r: r.state.components.colour == "feature",
        offered=lambda r: r.dataset.given.features,
        tied=True,
    )
    shape: str = setting(
        "",
        msg("Shape by"),
        msg("A column with at most seven values"),
        tabs=ROW_TABS,
        fold=MORE,
        when=lambda r: len(r.shape_choices) > 1,
        in_use=lambda r: r.colouring.shape_title,
        offered=lambda r: r.shape_choices,
        tied=True,
    )
    arrows: int = setting(
        15,
        msg("Arrows"),
        msg("How many are drawn: the longest along each axis"),
        between=(1, 100),
        tabs="biplot circle",
        when=lambda r: r.most_arrows > 5 or r.state.components.arrows <= 5,
        in_use=lambda r: min(r.state.components.arrows, r.most_arrows),
    )
    fade_unnamed: bool = setting(
        False,
        msg("Fade unnamed arrows"),
        msg("Arrows whose names you have erased are pale"),
        tabs="biplot circle",
        when=lambda r: r.state.components.fade_unnamed or r.figure_edits.erases_words,
    )
    tool: str = setting(
        "pan",
        msg("Dragging"),
        choices={"pan": msg("Pan"), "lasso": msg("Lasso")},
        tabs="scores biplot",
        option=False,
        control="segments",
    )
    names: bool | None = row_naming("scores biplot cloud")
    table: bool = setting(
        False,
        msg("Show as"),
        choices={False: msg("Figure"), True: msg("Table")},
        tabs="loadings",
        option=False,
        control="segments",
    )
    contributions: bool = setting(
        False,
        msg("Contributions"),
        msg("Chart each feature’s share of a component, in place of its loading"),
        tabs="loadings",
        when=lambda r: not r.state.components.table,
    )
    parallel: bool = setting(False, msg("Parallel analysis"), tabs="scree")
    turn: Turn = turn((25, 20), "cloud")
