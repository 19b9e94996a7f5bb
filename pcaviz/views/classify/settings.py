"""The settings of Classify."""

from dataclasses import dataclass

from pcaviz.model.settings.view_settings import ViewSettings, tab_setting
from pcaviz.support.settings import ANY_COUNT, setting
from pcaviz.text.wording import msg

FEW_ROWS = (10, 1000)  # the least and the most training rows in Overfitting


@dataclass(frozen=True)
class ClassifySettings(ViewSettings):
    mode: str = tab_setting("classify", "nearest")
    fit_on: str = setting(
        "training",
        msg("Fit on"),
        msg("The rows that give the mean, the scale and the components"),
        choices={
            "training": msg("The training rows"),
            "all": msg("All the rows"),
            "apart": msg("Each part by itself"),
        },
        tabs="training",
    )
    rows: int = setting(
        100, msg("Training rows"), between=FEW_ROWS, tabs="overfitting", control="none"
    )
    seed: int = setting(
        0,
        msg("Seed"),
        msg("Of the choice of training rows"),
        between=ANY_COUNT,
        tabs="overfitting",
        control="none",
        button=msg("Draw other rows"),
    )
