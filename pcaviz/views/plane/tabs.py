"""The tabs of Plane."""

from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.text.wording import msg
from pcaviz.views.plane import export, figure, guess, result, script, steps_figure, words
from pcaviz.views.plane.result import BeatResult, PlaneResult, StepsResult

TABS: dict[str, Tab[Any]] = {
    "explore": Tab[PlaneResult](
        title=msg("Explore"),
        explanation=msg(
            "PC1 is the direction in which the points spread most, and PC2 is at right angles"
            " to it. Keeping only PC1 moves every point to the nearest spot on its line."
            " The error is the mean squared length of those moves. With the divisor n, it"
            " equals PC2’s eigenvalue."
        ),
        experiment=msg("Try this: drag one point far from the line, and watch it pull PC1 round."),
        results=result.explore_results,
        resamples=True,
        sentence=words.explore_sentence,
        readouts=words.explore_readouts,
        panes=figure.explore_panes,
        caption=export.explore_caption,
        numbers=export.numbers,
        script=script.fit_script,
        matrix_script=script.fit_of_matrix,
        drawn_guess=guess.EXPLORE_GUESS,
    ),
    "steps": Tab[StepsResult](
        title=msg("Steps"),
        explanation=msg(
            "PCA is a short recipe. Each step is shown with its formula, worked out for the"
            " ringed point."
        ),
        experiment=msg("Try this: go back and forth between Vectors and Project."),
        results=result.steps_results,
        sentence=words.steps_sentence,
        readouts=words.steps_readouts,
        panes=steps_figure.steps_panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.steps_script,
        steps_through_slider=True,
    ),
    "beat": Tab[BeatResult](
        title=msg("Beat PCA"),
        explanation=msg(
            "Any line through the mean splits the variance in two: the part along the line,"
            " which is kept, and the part across it, which is lost. Keeping the most is the"
            " same as losing the least."
        ),
        experiment=msg(
            "Try this: turn your line until the dashes are shortest, and then reveal PC1."
        ),
        results=result.beat_results,
        sentence=words.beat_sentence,
        readouts=words.beat_readouts,
        panes=figure.beat_panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.beat_script,
        matrix_script=script.beat_of_matrix,
        drawn_guess=guess.BEAT_GUESS,
    ),
    "regression": Tab[PlaneResult](
        title=msg("Not regression"),
        explanation=msg(
            "Least squares predicts y from x, so it counts only vertical gaps. PCA treats"
            " both features alike and counts the shortest gaps. Each line wins by its own"
            " measure."
        ),
        experiment=msg("Try this: lower the correlation, and see the two lines part."),
        results=result.regression_results,
        sentence=words.regression_sentence,
        readouts=words.regression_readouts,
        panes=figure.regression_panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.regression_script,
    ),
}
