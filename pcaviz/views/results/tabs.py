"""The tabs of Results."""

from operator import attrgetter
from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.reports.caption import sentence_as_caption
from pcaviz.text.wording import msg
from pcaviz.views.results import export, figure, result, script

TABS: dict[str, Tab[Any]] = {
    "components": Tab(
        title=msg("Components"),
        explanation=msg(
            "KMO runs from 0 to 1, and above 0.6 the features share enough to be summed up."
            " Bartlett’s test asks whether they are correlated at all."
        ),
        experiment=msg(
            "Try this: choose Varimax, and see the same variance shared out more evenly."
        ),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "features": Tab(
        title=msg("Features"),
        explanation=msg(
            "A feature’s cos2 is the share of it that a component explains. Its contribution"
            " is the share of the component that it makes up."
        ),
        experiment=msg(
            "Try this: sort by contribution PC1 to list the features behind that component."
        ),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "rows": Tab(
        title=msg("Rows"),
        explanation=msg(
            "A row’s cos2 says how well a component shows it: near 0, its place on that axis"
            " means little. Its contribution is its share of the component’s variance."
        ),
        experiment=msg("Try this: sort by Q to find the rows that the components fit worst."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "clusters": Tab(
        title=msg("Clusters"),
        explanation=msg("These are the clusters of the Clusters view, at the end of its run."),
        experiment=msg("Try this: sort by a feature, and see which cluster has most of it."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.script,
    ),
}
