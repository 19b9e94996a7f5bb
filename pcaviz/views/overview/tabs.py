"""The tabs of Overview."""

from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.text.wording import msg
from pcaviz.views.overview import export, figure, result, script, words
from pcaviz.views.overview.group_test.tab import GROUP_TEST
from pcaviz.views.overview.heatmap_tabs import CORRELATIONS, GROUPS
from pcaviz.views.overview.links.tab import LINKS
from pcaviz.views.overview.result import MapResult

TABS: dict[str, Tab[Any]] = {
    "map": Tab[MapResult](
        title=msg("Map"),
        explanation=msg(
            "Each point is a row, and rows that are alike lie close together. The words at the ends"
            " of an axis name the features that are high or low that way. A flat map cannot show"
            " everything, so point at a row to check which rows it is really like."
        ),
        experiment=msg("Try this: draw round a few points, and see what sets them apart."),
        results=result.map_results,
        resamples=True,
        sentence=words.sentence,
        readouts=words.readouts,
        panes=figure.map_panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.map_script,
        columns_drawn=result.columns_compared,
    ),
    "groups": GROUPS,
    "correlations": CORRELATIONS,
    "test": GROUP_TEST,
    "links": LINKS,
}
