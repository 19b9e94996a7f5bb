"""The settings of Data."""

from dataclasses import dataclass
from typing import Any

from pcaviz.model.settings.view_settings import ViewSettings, tab_setting
from pcaviz.support.settings import setting
from pcaviz.text.wording import msg


@dataclass(frozen=True)
class DataSettings(ViewSettings):
    mode: str = tab_setting("data", "samples")
    show: str = setting(
        "scaling",
        msg("Show"),
        msg("If the data has gaps, they can be drawn in place of the scaling"),
        choices={"gaps": msg("Show gaps"), "scaling": msg("Show scaling")},
        tabs="prepare",
        control="segments",
        when=lambda r: r.status.rows_with_gaps,
        reframes=True,
    )

    def after_change(self, state: Any, path: str) -> Any:
        """Open Prepare on any gaps, and go back to them when they are treated in another way."""
        if self.mode == "prepare" and path in ("data_view.mode", "data.subset.missing"):
            return state.set("data_view.show", "gaps")
        return state
