"""The tabs of Classify."""

from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.reports.caption import sentence_as_caption
from pcaviz.text.wording import msg
from pcaviz.views.classify import export, figure, nearest, overfitting, script, training, words

TABS: dict[str, Tab[Any]] = {
    "nearest": Tab[nearest.NearestResult](
        title=msg("Nearest neighbour"),
        explanation=msg(
            "Each test row is given the label of the nearest training row. PCA is fitted"
            " on the training rows alone. A few components often do as well as all the"
            " features, in far less time."
        ),
        experiment=msg("Try this: choose Wine, and compare Standardise with Centre only."),
        results=nearest.results,
        sentence=words.nearest_sentence,
        readouts=words.nearest_readouts,
        panes=figure.nearest_panes,
        caption=sentence_as_caption,
        numbers=export.nearest_numbers,
        script=script.nearest_script,
    ),
    "training": Tab[training.TrainingResult](
        title=msg("Training rows"),
        explanation=msg(
            "The mean, the scale and the components are all learnt from data. Test rows stand"
            " for rows that have not arrived yet, so they may not help to learn them. They go"
            " through the training rows’ fit, unchanged."
        ),
        experiment=msg("Try this: give each part its own fit, raise k, and watch the accuracy."),
        results=training.results,
        sentence=words.training_sentence,
        readouts=words.training_readouts,
        panes=figure.training_panes,
        caption=sentence_as_caption,
        numbers=export.training_numbers,
        script=script.training_script,
    ),
    "overfitting": Tab[overfitting.OverfittingResult](
        title=msg("Overfitting"),
        explanation=msg(
            "With few rows, a linear model learns their noise. Keeping few components holds it"
            " back, but PCA chooses them without the labels. A penalty on large weights holds"
            " it back too. Each is tuned by cross-validation within the training rows."
        ),
        experiment=msg("Try this: choose Faint difference, and see how many components it needs."),
        results=overfitting.results,
        sentence=words.overfitting_sentence,
        readouts=words.overfitting_readouts,
        panes=figure.overfitting_panes,
        caption=sentence_as_caption,
        numbers=export.overfitting_numbers,
        script=script.overfitting_script,
    ),
}
