"""The tabs of Results."""

from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.reports.caption import sentence_as_caption
from pcaviz.text.wording import msg
from pcaviz.views.results import export, figure, result, script, words
from pcaviz.views.results.result import (
    ClusterTableResult,
    ComponentTableResult,
    FeatureTableResult,
    RowTableResult,
)

TABS: dict[str, Tab[Any]] = {
    "components": Tab[ComponentTableResult](
        title=msg("Components"),
        explanation=msg(
            "KMO runs from 0 to 1, and above 0.6 the features share enough to be summed up."
            " Bartlett’s test asks whether they are correlated at all."
        ),
        experiment=msg(
            "Try this: choose Varimax, and see the same variance shared out more evenly."
        ),
        results=result.components_results,
        resamples=True,
        sentence=words.components_sentence,
        readouts=words.components_readouts,
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.components_script,
        matrix_script=script.components_of_matrix,
    ),
    "features": Tab[FeatureTableResult](
        title=msg("Features"),
        explanation=msg(
            "A feature’s cos2 is the share of it that a component explains. Its contribution"
            " is the share of the component that it makes up."
        ),
        experiment=msg(
            "Try this: sort by contribution PC1 to list the features behind that component."
        ),
        results=result.features_results,
        resamples=True,
        sentence=words.features_sentence,
        readouts=words.kept_readouts,
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.features_script,
        matrix_script=script.features_of_matrix,
    ),
    "rows": Tab[RowTableResult](
        title=msg("Rows"),
        explanation=msg(
            "A row’s cos2 says how well a component shows it: near 0, its place on that axis"
            " means little. Its contribution is its share of the component’s variance."
        ),
        experiment=msg("Try this: sort by Q to find the rows that the components fit worst."),
        results=result.rows_results,
        sentence=words.rows_sentence,
        readouts=words.kept_readouts,
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.rows_script,
    ),
    "clusters": Tab[ClusterTableResult](
        title=msg("Clusters"),
        explanation=msg("These are the clusters of the Clusters view, at the end of its run."),
        experiment=msg("Try this: sort by a feature, and see which cluster has most of it."),
        results=result.clusters_results,
        resamples=True,
        sentence=words.clusters_sentence,
        readouts=words.no_readouts,
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.clusters_script,
    ),
}
