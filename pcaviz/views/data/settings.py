"""The settings of Data."""

from dataclasses import dataclass

from pcaviz.model.settings.view_settings import ViewSettings, tab_setting


@dataclass(frozen=True)
class DataSettings(ViewSettings):
    mode: str = tab_setting("data", "samples")
