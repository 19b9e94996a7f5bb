"""The settings of Two routes."""

from dataclasses import dataclass

from pcaviz.model.settings.view_settings import ViewSettings, tab_setting
from pcaviz.support.settings import ANY_COUNT, setting
from pcaviz.text.wording import msg

MOST_ROWS = 1200  # beyond this, the Gram route is too slow to follow a slider


@dataclass(frozen=True)
class RoutesSettings(ViewSettings):
    mode: str = tab_setting("routes", "matrices")
    rows: int = setting(
        300, msg("Rows n"), between=(2, MOST_ROWS), tabs="matrices vectors svd", control="none"
    )
    part: str = setting(
        "all",
        msg("Show"),
        choices={"factors": msg("Factors"), "residual": msg("Residual"), "all": msg("All")},
        tabs="svd",
        control="segments",
    )
    race: int = setting(
        0,
        msg("Race"),
        between=ANY_COUNT,
        tabs="race",
        option=False,
        control="none",
        button=msg("Race again"),
    )
