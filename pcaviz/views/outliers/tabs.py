"""The tabs of Outliers."""

from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.text.wording import msg
from pcaviz.views.outliers import export, figure, result, script, words
from pcaviz.views.outliers.result import OutliersResult

TABS: dict[str, Tab[Any]] = {
    "distances": Tab[OutliersResult](
        title=msg("T² and Q"),
        explanation=msg(
            "T² is a row’s distance from the mean within the first k components, and Q is"
            " what they leave out of it. About 5% of ordinary rows pass each limit by chance,"
            " so look for a cause before you leave a row out."
        ),
        experiment=msg("Try this: click a far point, and see which features make it odd."),
        results=result.results,
        sentence=words.sentence,
        readouts=words.readouts,
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
}
