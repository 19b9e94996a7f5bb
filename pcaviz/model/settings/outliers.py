"""The settings of Outliers."""

from dataclasses import dataclass

from pcaviz.core.wording import msg
from pcaviz.model.settings.shared import Tab, ViewSettings, tabs


@dataclass(frozen=True)
class OutliersSettings(ViewSettings):
    mode: str = tabs(
        distances=Tab(
            msg("T² and Q"),
            msg(
                "T² is a row’s distance from the mean within the first k components, and Q is"
                " what they leave out of it. About 5% of ordinary rows pass each limit by chance,"
                " so look for a cause before you leave a row out."
            ),
            msg("Try this: click a far point, and see which features make it odd."),
        ),
    )
