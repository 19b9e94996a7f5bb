"""The tabs of Plane."""

from operator import attrgetter
from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.text.wording import msg
from pcaviz.views.plane import export, figure, result, script

TABS: dict[str, Tab[Any]] = {
    "explore": Tab(
        title=msg("Explore"),
        explanation=msg(
            "PC1 is the direction in which the points spread most, and PC2 is at right angles"
            " to it. Keeping only PC1 moves every point to the nearest spot on its line."
        ),
        experiment=msg("Try this: drag one point far from the line, and watch it pull PC1 round."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "steps": Tab(
        title=msg("Steps"),
        explanation=msg(
            "PCA is a short recipe. Each step is shown with its formula, worked out for the"
            " ringed point."
        ),
        experiment=msg("Try this: go back and forth between Vectors and Project."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "beat": Tab(
        title=msg("Beat PCA"),
        explanation=msg(
            "Any line through the mean splits the variance in two: the part along the line,"
            " which is kept, and the part across it, which is lost. Keeping the most is the"
            " same as losing the least."
        ),
        experiment=msg(
            "Try this: turn your line until the dashes are shortest, and then reveal PC1."
        ),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "regression": Tab(
        title=msg("Not regression"),
        explanation=msg(
            "Least squares predicts y from x, so it counts only vertical gaps. PCA treats"
            " both features alike and counts the shortest gaps. Each line wins by its own"
            " measure."
        ),
        experiment=msg("Try this: lower the correlation, and see the two lines part."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.script,
    ),
}
