"""The tabs of Components."""

from operator import attrgetter
from typing import Any

from pcaviz.model.settings.tab import GuessedSetting, Tab
from pcaviz.text.wording import msg
from pcaviz.views.components import export, figure, result, script

TABS: dict[str, Tab[Any]] = {
    "scores": Tab(
        title=msg("Scores"),
        explanation=msg(
            "A score is a row’s position along a component. Rows that are alike land close"
            " together, though PCA never sees their labels."
        ),
        experiment=msg("Try this: lasso a group of points, and find them in the other views."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "biplot": Tab(
        title=msg("Biplot"),
        explanation=msg(
            "Each arrow shows the way in which a feature grows across the plot. Rows far"
            " along an arrow have high values of that feature."
        ),
        experiment=msg("Try this: colour by a feature, and compare the colours with its arrow."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "circle": Tab(
        title=msg("Circle"),
        explanation=msg(
            "Long arrows that point the same way are features that rise together, and"
            " opposite ones are opposed. A short arrow lies mostly along other components."
        ),
        experiment=msg("Try this: put PC3 up the side, and see which arrows grow."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "loadings": Tab(
        title=msg("Loadings"),
        explanation=msg(
            "A loading is a feature’s weight in a component. Their squares add up to 1, so"
            " each square is that feature’s contribution."
        ),
        experiment=msg("Try this: show the table, and click a heading to sort by it."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "scree": Tab(
        title=msg("Scree"),
        explanation=msg(
            "An eigenvalue is the variance along its component. Kaiser’s rule keeps those"
            " above 1 for standardised data; parallel analysis keeps those above what shuffled"
            " data would give."
        ),
        experiment=msg("Try this: drag k to the bend in the curve, and read the variance kept."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
        guessed_setting=GuessedSetting("data.k", 0),
    ),
    "pairs": Tab(
        title=msg("Pairs"),
        explanation=msg(
            "Groups that overlap on two components may part on another. Each component is"
            " stretched to fill its row and column, so compare sizes by the ticks."
        ),
        experiment=msg("Try this: lasso some points in one cell, and find them in the others."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "cloud": Tab(
        title=msg("3D"),
        explanation=msg("The usual scores plot is this cloud’s shadow on the tinted sheet."),
        experiment=msg(
            "Try this: turn the cloud until you see the sheet edge-on. That spread is what 2D"
            " leaves out."
        ),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
}
