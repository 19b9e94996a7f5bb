"""The settings of Algebra."""

from dataclasses import dataclass

from pcaviz.model.settings.view_settings import ViewSettings, tab_setting
from pcaviz.support.settings import setting
from pcaviz.text.wording import msg


@dataclass(frozen=True)
class AlgebraSettings(ViewSettings):
    mode: str = tab_setting("algebra", "basis")
    part: str = setting(
        "all",
        msg("Show"),
        choices={"scores": msg("Scores"), "rebuilt": msg("Rebuilt"), "all": msg("All")},
        tabs="shapes",
        control="segments",
    )
    skewed: bool = setting(
        False,
        msg("Skew the basis"),
        msg("Other columns that span the same space"),
        tabs="projection",
    )
