"""The parts of the Links tab, put together."""

from pcaviz.model.settings.tab import Tab
from pcaviz.text.wording import msg
from pcaviz.views.overview.links import export, figure, result, script, words

LINKS = Tab[result.LinksResult](
    title=msg("Links"),
    explanation=msg(
        "Each cell is the share of a component that a column explains, less what chance would. A"
        " batch or a date that explains much of PC1 is a warning. A link is not a cause. Clusters"
        " and kept groups are left out, since they were made from the same data."
    ),
    experiment=msg("Try this: click the darkest cell, and look for that pattern on the map."),
    results=result.links_results,
    sentence=words.sentence,
    readouts=words.readouts,
    panes=figure.panes,
    caption=export.caption,
    numbers=export.numbers,
    script=script.links_script,
    columns_used=result.columns_linked,
)
