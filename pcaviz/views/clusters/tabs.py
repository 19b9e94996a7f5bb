"""The tabs of Clusters."""

from operator import attrgetter
from typing import Any

from pcaviz.model.settings.tab import GuessedSetting, Tab
from pcaviz.text.wording import msg
from pcaviz.views.clusters import export, figure, result, script

TABS: dict[str, Tab[Any]] = {
    "steps": Tab(
        title=msg("Steps"),
        explanation=msg(
            "K-means takes turns: points join their nearest centre, and centres move to the"
            " mean of their points. It stops when nothing changes. Right-click a centre to"
            " remove it."
        ),
        experiment=msg("Try this: drag two centres into one group, and press Play."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "starts": Tab(
        title=msg("Starts"),
        explanation=msg(
            "K-means only ever improves on its start, so it can settle in a local optimum."
            " That is why the usual start here is the best of many."
        ),
        experiment=msg("Try this: click the run with the highest cost, and step through it."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "elbow": Tab(
        title=msg("Choosing K"),
        explanation=msg(
            "More clusters always lower the cost, so look for the K after which it falls"
            " slowly. The silhouette is high where clusters are tight and far apart."
        ),
        experiment=msg("Try this: compare Three groups with Nested rings."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
        guessed_setting=GuessedSetting("clusters.k", 1),
    ),
    "labels": Tab(
        title=msg("Against labels"),
        explanation=msg(
            "Each cell counts the rows that have one cluster and one label. K-means has found"
            " the labels if each cluster’s rows fall in one cell."
        ),
        experiment=msg("Try this: choose MNIST, and see which digits get mixed up."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "centres": Tab(
        title=msg("Centres"),
        explanation=msg(
            "A centre is the mean of its cluster, so it can be shown just like a row of the data."
        ),
        experiment=msg("Try this: choose MNIST, and press Play."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
}
