"""The parts of the Group test tab, put together."""

from pcaviz.model.settings.tab import Tab
from pcaviz.text.wording import msg
from pcaviz.views.overview.group_test import export, figure, result, words

GROUP_TEST = Tab[result.GroupTestResult](
    title=msg("Group test"),
    explanation=msg(
        "Even groups made at random explain some of the variance. So the groups are shuffled many"
        " times, and p is how often they then explain as much as the real ones. A small p does not"
        " make a difference large, and it means nothing if the groups were used to pick the"
        " features."
    ),
    experiment=msg("Try this: group by a column that should not matter, and see where it falls."),
    results=result.group_test_results,
    sentence=words.sentence,
    readouts=words.readouts,
    panes=figure.panes,
    caption=export.caption,
    numbers=export.numbers,
    script=export.script,
    columns_used=result.column_tested,
)
