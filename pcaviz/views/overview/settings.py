"""The settings of Overview."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from pcaviz.model.settings.view_settings import MORE, ViewSettings, axis, tab_setting
from pcaviz.support.settings import setting
from pcaviz.text.wording import msg

COMPONENT = msg("A component, by its number from 1")


def _pair_feature(label: str) -> Any:
    """Declare the feature on one axis of the scatter plot in Correlations."""
    return setting(
        "",
        label,
        msg("The name of a feature to plot"),
        tabs="correlations",
        control="none",
        offered=lambda r: {name: name for name in r.dataset.features},
        reset_by="overview.search",
        tied=True,
    )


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
    by: str = setting(
        "",
        msg("Group by"),
        msg("The name of a column, or cluster; by default, the label"),
        tabs="groups",
        in_use=lambda r: r.grouping.key,
        offered=lambda r: r.choices,
        tied=True,
    )
    group: str = setting(
        "",
        msg("Group"),
        msg("The name of one to open into its rows"),
        tabs="groups",
        control="none",
        offered=lambda r: {key: key for key in r.keys},
        reset_by="overview.by",
        tied=True,
    )
    search: str = setting(
        "",
        msg("Find features"),
        msg("A name, or part of it"),
        tabs="groups correlations",
        control="none",
        tied=True,
    )
    pair_x: str = _pair_feature(msg("Horizontal"))
    pair_y: str = _pair_feature(msg("Vertical"))
    test: str = setting(
        "",
        msg("Group by"),
        msg("The name of a column whose groups to test; by default, the label"),
        tabs="test",
        in_use=lambda r: r.column,
        offered=lambda r: r.choices,
        tied=True,
    )
    subject: str = setting(
        "",
        msg("Subject"),
        msg("The name of a column that says which rows are of one subject"),
        tabs="test",
        offered=lambda r: r.subject_choices,
        tied=True,
    )
    report_test: bool = setting(
        False, msg("Report it in Results"), control="none", option=False, tied=True
    )

    def columns_on_show(self) -> set[str]:
        return {self.colour, self.by, self.test, self.subject}

    def coloured_by(self, column: str) -> Self:
        return replace(self, colour=column, by=column, group="")

    def with_columns_renamed(self, name_now: Callable[[str], str]) -> Self:
        naming = ("colour", "feature", "by", "pair_x", "pair_y", "test", "subject")
        changes: dict[str, Any] = {field: name_now(getattr(self, field)) for field in naming}
        return replace(self, **changes)
