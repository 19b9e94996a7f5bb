"""The tabs of Components."""

from typing import Any

from pcaviz.model.settings.tab import GuessedSetting, Tab
from pcaviz.text.wording import msg
from pcaviz.views.components import (
    export,
    figure,
    loadings_figure,
    pairs_figure,
    scree_figure,
    script,
    tab_results,
    words,
)
from pcaviz.views.components.tab_results import (
    BiplotResult,
    CircleResult,
    CloudResult,
    LoadingsResult,
    PairsResult,
    ScoresResult,
    ScreeResult,
)

TABS: dict[str, Tab[Any]] = {
    "scores": Tab[ScoresResult](
        title=msg("Scores"),
        title_alone=msg("Scores"),
        explanation=msg(
            "A score is a row’s position along a component. Rows that are alike land close"
            " together, though PCA never sees their labels."
        ),
        experiment=msg("Try this: lasso a group of points, and find them in the other views."),
        results=tab_results.scores_results,
        sentence=words.scores_sentence,
        readouts=words.axes_readouts,
        panes=figure.scores_panes,
        caption=export.scores_caption,
        numbers=export.scores_numbers,
        script=script.scores_script,
    ),
    "biplot": Tab[BiplotResult](
        title=msg("Biplot"),
        title_alone=msg("Biplot"),
        explanation=msg(
            "Each arrow shows the way in which a feature grows across the plot. Rows far"
            " along an arrow have high values of that feature."
        ),
        experiment=msg("Try this: colour by a feature, and compare the colours with its arrow."),
        results=tab_results.biplot_results,
        sentence=words.biplot_sentence,
        readouts=words.axes_readouts,
        panes=figure.biplot_panes,
        caption=export.biplot_caption,
        numbers=export.biplot_numbers,
        script=script.biplot_script,
    ),
    "circle": Tab[CircleResult](
        title=msg("Circle"),
        title_alone=msg("Correlation circle"),
        explanation=msg(
            "Long arrows that point the same way are features that rise together, and"
            " opposite ones are opposed. A short arrow lies mostly along other components."
        ),
        experiment=msg("Try this: put PC3 up the side, and see which arrows grow."),
        results=tab_results.circle_results,
        resamples=True,
        sentence=words.circle_sentence,
        readouts=words.axes_readouts,
        panes=figure.circle_panes,
        caption=export.circle_caption,
        numbers=export.circle_numbers,
        script=script.features_script,
        matrix_script=script.features_of_matrix,
    ),
    "loadings": Tab[LoadingsResult](
        title=msg("Loadings"),
        title_alone=msg("Loadings"),
        explanation=msg(
            "A loading is a feature’s weight in a component. Their squares add up to 1, so"
            " each square is that feature’s contribution."
        ),
        experiment=msg("Try this: show the table, and click a heading to sort by it."),
        results=tab_results.loadings_results,
        resamples=True,
        sentence=words.loadings_sentence,
        readouts=words.axes_readouts,
        panes=loadings_figure.loadings_panes,
        caption=export.loadings_caption,
        numbers=export.loadings_numbers,
        script=script.loadings_script,
        matrix_script=script.features_of_matrix,
    ),
    "scree": Tab[ScreeResult](
        title=msg("Scree"),
        title_alone=msg("Scree"),
        explanation=msg(
            "An eigenvalue is the variance along its component. Kaiser’s rule keeps those"
            " above 1 for standardised data; parallel analysis keeps those above what shuffled"
            " data would give."
        ),
        experiment=msg("Try this: drag k to the bend in the curve, and read the variance kept."),
        results=tab_results.scree_results,
        resamples=True,
        sentence=words.scree_sentence,
        readouts=words.scree_readouts,
        panes=scree_figure.scree_panes,
        caption=export.scree_caption,
        numbers=export.scree_numbers,
        script=script.scree_script,
        matrix_script=script.scree_of_matrix,
        guessed_setting=GuessedSetting("data.k", 0),
    ),
    "pairs": Tab[PairsResult](
        title=msg("Pairs"),
        title_alone=msg("Pairs of components"),
        explanation=msg(
            "Groups that overlap on two components may part on another. Each component is"
            " stretched to fill its row and column, so compare sizes by the ticks."
        ),
        experiment=msg("Try this: lasso some points in one cell, and find them in the others."),
        results=tab_results.pairs_results,
        sentence=words.pairs_sentence,
        readouts=words.axes_readouts,
        panes=pairs_figure.pairs_panes,
        caption=export.pairs_caption,
        numbers=export.scores_numbers,
        script=script.scores_script,
    ),
    "cloud": Tab[CloudResult](
        title=msg("3D"),
        title_alone=msg("Scores in 3D"),
        explanation=msg("The usual scores plot is this cloud’s shadow on the tinted sheet."),
        experiment=msg(
            "Try this: turn the cloud until you see the sheet edge-on. That spread is what 2D"
            " leaves out."
        ),
        results=tab_results.cloud_results,
        sentence=words.cloud_sentence,
        readouts=words.axes_readouts,
        panes=figure.cloud_panes,
        caption=export.cloud_caption,
        numbers=export.scores_numbers,
        script=script.scores_script,
    ),
}
