"""The settings of Classify."""

from dataclasses import dataclass

from pcaviz.core.settings import ANY_COUNT, setting
from pcaviz.core.wording import msg
from pcaviz.model.settings.shared import Tab, ViewSettings, tabs

FEW_ROWS = (10, 1000)


@dataclass(frozen=True)
class ClassifySettings(ViewSettings):
    mode: str = tabs(
        nearest=Tab(
            msg("Nearest neighbour"),
            msg(
                "Each test row is given the label of the nearest training row. PCA is fitted"
                " on the training rows alone. A few components often do as well as all the"
                " features, in far less time."
            ),
            msg("Try this: choose Wine, and compare Standardise with Centre only."),
        ),
        training=Tab(
            msg("Training rows"),
            msg(
                "The mean, the scale and the components are all learnt from data. Test rows stand"
                " for rows that have not arrived yet, so they may not help to learn them. They go"
                " through the training rows’ fit, unchanged."
            ),
            msg("Try this: give each part its own fit, raise k, and watch the accuracy."),
        ),
        overfitting=Tab(
            msg("Overfitting"),
            msg(
                "With few rows, a linear model learns their noise. Keeping few components holds it"
                " back, but PCA chooses them without the labels. A penalty on large weights holds"
                " it back too. Each is tuned by cross-validation within the training rows."
            ),
            msg("Try this: choose Faint difference, and see how many components it needs."),
        ),
    )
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
    # A scene of format 1 counted the rows that were deleted by hand.
    uses_deleted: bool = setting(
        False, "", option=False, control="none", reset_by="data.subset", tied=True
    )
