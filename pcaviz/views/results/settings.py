"""The settings of Results."""

from dataclasses import dataclass

from pcaviz.model.settings.view_settings import MORE, ViewSettings, tab_setting
from pcaviz.support.settings import setting
from pcaviz.text.wording import msg


@dataclass(frozen=True)
class ResultsSettings(ViewSettings):
    mode: str = tab_setting("results", "components")
    sort: str = setting(
        "",
        msg("Sort by"),
        msg("A column’s heading"),
        control="none",
        offered=lambda r: r.headings,
        reset_by="results.mode results.grouped",
        tied=True,
    )
    ascending: bool = setting(False, msg("Smallest first"), control="none")
    grouped: bool | None = setting(
        None,
        msg("Group by strongest component"),
        msg("By default, if they are rotated"),
        tabs="features",
        fold=MORE,
        in_use=lambda r: (
            r.basis.rotated if r.state.results.grouped is None else r.state.results.grouped
        ),
    )
    fade: float = setting(
        0.3,
        msg("Fade under"),
        msg("The size of a correlation"),
        between=(0, 1),
        tabs="features",
        step=0.05,
        fold=MORE,
    )
