"""The tabs of Clusters."""

from typing import Any

from pcaviz.model.settings.tab import GuessedSetting, Tab
from pcaviz.text.wording import msg
from pcaviz.views.clusters import (
    export,
    figure,
    guess,
    result,
    script,
    summary,
    summary_figure,
    summary_words,
    words,
)
from pcaviz.views.clusters.result import (
    ElbowResult,
    LabelsResult,
    StartsResult,
    SteppedResult,
    StepsResult,
)

TABS: dict[str, Tab[Any]] = {
    "summary": Tab[summary.SummaryResult](
        title=msg("Summary"),
        explanation=msg(
            "Each card tells who is in a cluster: how many rows, the features in which they are"
            " high or low against all the rows, and the rows nearest its centre. K-means makes"
            " clusters of any data, and another scaling can give other clusters."
        ),
        experiment=msg("Try this: change the scaling, and see which clusters stay."),
        results=summary.summary_results,
        resamples=True,
        sentence=summary_words.sentence,
        readouts=summary_words.readouts,
        panes=summary_figure.summary_panes,
        caption=export.summary_caption,
        numbers=export.summary_numbers,
        script=script.summary_script,
    ),
    "steps": Tab[StepsResult](
        title=msg("Steps"),
        explanation=msg(
            "K-means takes turns: points join their nearest centre, and centres move to the"
            " mean of their points. It stops when nothing changes. Right-click a centre to"
            " remove it."
        ),
        experiment=msg("Try this: drag two centres into one group, and press Play."),
        results=result.steps_results,
        resamples=True,
        sentence=words.steps_sentence,
        readouts=words.steps_readouts,
        panes=figure.steps_panes,
        caption=export.steps_caption,
        numbers=export.points_and_centres,
        script=script.steps_script,
        drawn_guess=guess.CENTRES_GUESS,
        steps_through_slider=True,
    ),
    "starts": Tab[StartsResult](
        title=msg("Starts"),
        explanation=msg(
            "K-means only ever improves on its start, so it can settle in a local optimum."
            " That is why the usual start here is the best of many."
        ),
        experiment=msg("Try this: click the run with the highest cost, and step through it."),
        results=result.starts_results,
        sentence=words.starts_sentence,
        readouts=words.starts_readouts,
        panes=figure.starts_panes,
        caption=export.starts_caption,
        numbers=export.points_and_centres,
        script=script.starts_script,
    ),
    "elbow": Tab[ElbowResult](
        title=msg("Choosing K"),
        explanation=msg(
            "More clusters always lower the cost, so look for the K after which it falls"
            " slowly. The silhouette is high where clusters are tight and far apart."
        ),
        experiment=msg("Try this: compare Three groups with Nested rings."),
        results=result.elbow_results,
        sentence=words.elbow_sentence,
        readouts=words.elbow_readouts,
        panes=figure.elbow_panes,
        caption=export.elbow_caption,
        numbers=export.elbow_numbers,
        script=script.elbow_script,
        guessed_setting=GuessedSetting("clusters.k", 1, lambda elbow: elbow.largest_k),
        right_count=guess.cluster_count,
    ),
    "labels": Tab[LabelsResult](
        title=msg("Against labels"),
        explanation=msg(
            "Each cell counts the rows that have one cluster and one label. K-means has found"
            " the labels if each cluster’s rows fall in one cell."
        ),
        experiment=msg("Try this: choose MNIST, and see which digits get mixed up."),
        results=result.labels_results,
        sentence=words.labels_sentence,
        readouts=words.steps_readouts,
        panes=figure.labels_panes,
        caption=export.labels_caption,
        numbers=export.labels_numbers,
        script=script.labels_script,
    ),
    "centres": Tab[SteppedResult](
        title=msg("Centres"),
        explanation=msg(
            "A centre is the mean of its cluster, so it can be shown just like a row of the data."
        ),
        experiment=msg("Try this: choose MNIST, and press Play."),
        results=result.centres_results,
        sentence=words.centres_sentence,
        readouts=words.steps_readouts,
        panes=figure.centres_panes,
        caption=export.centres_caption,
        numbers=export.points_and_centres,
        script=script.steps_script,
    ),
}
