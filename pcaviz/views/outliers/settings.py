"""The settings of Outliers."""

from dataclasses import dataclass

from pcaviz.model.settings.view_settings import ViewSettings, row_naming, tab_setting


@dataclass(frozen=True)
class OutliersSettings(ViewSettings):
    mode: str = tab_setting("outliers", "distances")
    names: bool | None = row_naming("distances")
