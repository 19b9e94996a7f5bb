"""The settings of Data."""

from dataclasses import dataclass

from pcaviz.core.wording import msg
from pcaviz.model.settings.shared import Tab, ViewSettings, tabs


@dataclass(frozen=True)
class DataSettings(ViewSettings):
    mode: str = tabs(
        samples=Tab(
            msg("Samples"),
            msg(
                "Each sample opens in the view where it makes its point. Your own data opens by"
                " File > Open, by dropping a file or folder on the window, or by pasting cells."
            ),
            msg("Try this: open Mismatched units, and switch between Standardise and Centre only."),
        ),
        table=Tab(
            msg("Table"),
            msg(
                "This is the data as it was understood. Features go into PCA; the label only"
                " colours and groups the rows. Grey cells are not used."
            ),
            msg("Try this: untick a feature, and see what changes in Components."),
        ),
        overview=Tab(
            msg("Prepare"),
            msg(
                "PCA looks for variance, so a feature with large numbers can drown the rest."
                " Standardising divides each by its standard deviation, and Pareto scaling by the"
                " root of that. The order is fixed: gaps, transform, most variable, scaling."
            ),
            msg("Try this: open Penguins, and compare Standardise with Centre only."),
        ),
    )
