"""The settings of Outliers."""

from dataclasses import dataclass

from pcaviz.model.settings.view_settings import ViewSettings, tab_setting


@dataclass(frozen=True)
class OutliersSettings(ViewSettings):
    mode: str = tab_setting("outliers", "distances")
