"""The settings of Classify."""

from dataclasses import dataclass

from pcaviz.core.settings import setting
from pcaviz.core.wording import msg
from pcaviz.model.settings.shared import Tab, ViewSettings, tabs


@dataclass(frozen=True)
class ClassifySettings(ViewSettings):
    mode: str = tabs(
        nearest=Tab(
            msg("Nearest neighbour"),
            msg(
                "Each held-out row is given the label of the nearest training row. PCA is fitted"
                " on the training rows alone. A few components often do as well as all the"
                " features, in far less time."
            ),
            msg("Try this: choose Wine, and compare Standardise with Centre only."),
        ),
    )
    # A scene of format 1 counted the rows that were deleted by hand.
    uses_deleted: bool = setting(
        False, "", option=False, control="none", reset_by="data.subset", tied=True
    )
