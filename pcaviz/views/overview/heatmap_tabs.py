"""The two tabs of Overview that are heatmaps: Groups and Correlations."""

from pcaviz.model.settings.tab import Tab
from pcaviz.text.wording import msg
from pcaviz.views.overview import (
    correlations_export,
    correlations_words,
    groups_export,
    groups_words,
    script,
)
from pcaviz.views.overview.correlations_figure import correlations_panes
from pcaviz.views.overview.correlations_result import CorrelationsResult, correlations_results
from pcaviz.views.overview.groups_figure import groups_panes
from pcaviz.views.overview.groups_result import GroupsResult, groups_results

GROUPS = Tab[GroupsResult](
    title=msg("Groups"),
    explanation=msg(
        "Each group is summed up by its means. In the heatmap, red is above the mean of all the"
        " rows, and blue is below it. A mean can hide much, so open a group to see whether its rows"
        " agree."
    ),
    experiment=msg("Try this: click a group, and look for rows that are unlike the rest of it."),
    results=groups_results,
    sentence=groups_words.sentence,
    readouts=groups_words.readouts,
    panes=groups_panes,
    caption=groups_export.caption,
    numbers=groups_export.numbers,
    script=script.groups_script,
)
CORRELATIONS = Tab[CorrelationsResult](
    title=msg("Correlations"),
    explanation=msg(
        "Two features are red if they rise together, and blue if one rises as the other falls."
        " Features that go together are put side by side, so they form blocks. A correlation"
        " measures only a straight trend, and a single far row can make one."
    ),
    experiment=msg("Try this: click a cell, and see whether each group follows the overall trend."),
    results=correlations_results,
    sentence=correlations_words.sentence,
    readouts=correlations_words.readouts,
    panes=correlations_panes,
    caption=correlations_export.caption,
    numbers=correlations_export.numbers,
    script=script.correlations_script,
    matrix_script=script.correlations_of_matrix,
)
