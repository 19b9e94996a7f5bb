"""The sentences and read-outs of Classify's tabs."""

from pcaviz.model.results.base import Readouts
from pcaviz.text.wording import counted, fixed, msg, ntr, number, percent, tr, written
from pcaviz.views.classify.nearest import NearestResult, Trial
from pcaviz.views.classify.overfitting import OverfittingResult
from pcaviz.views.classify.training import TrainingResult

FIT_SENTENCES = {  # by the setting `fit_on`
    "training": msg("The test rows are placed by a fit that has never seen them."),
    "all": msg("The test rows helped to make the fit, so this is no longer a fair test."),
    "apart": msg("Each part has axes of its own, so their scores do not mean the same."),
}
VERDICTS = {  # by the result's `winner`
    1: msg("Here PCA wins."),
    0: msg("That gap could be chance."),
    -1: msg("Here the penalty wins."),
}


def nearest_sentence(result: NearestResult) -> str:
    """Give the best accuracy so far and, once it is known, the accuracy with no PCA."""
    trials, test = result.trials, result.split.test
    best = max(trials, key=lambda k: trials[k].accuracy)
    sentence = ntr(
        "With {components}, the nearest neighbour labels {share} of {n} test row correctly.",
        "With {components}, the nearest neighbour labels {share} of {n} test rows correctly.",
        len(test),
        components=counted(best, "component"),
        share=percent(trials[best].accuracy),
    )
    if result.raw is None:
        return sentence + " " + tr("That is the best so far.")
    without_pca = tr(
        "With all {features} and no PCA it is {share}.",
        features=counted(test.column_count, "feature"),
        share=percent(result.raw.accuracy),
    )
    return f"{sentence} {without_pca}"


def nearest_readouts(result: NearestResult) -> Readouts:
    """Return the accuracy and the time of each trial."""
    readouts = {f"k{k}": (f"k = {k}", _trial_cells(result.trials.get(k))) for k in result.counts}
    return readouts | {"raw": (tr("No PCA"), _trial_cells(result.raw))}


def _trial_cells(trial: Trial | None) -> str:
    """Write a trial's accuracy and time as two cells, which are ellipses until it is made."""
    if trial is None:
        return "…\t…"
    time = tr("{time} ms", time=number(trial.seconds * 1000, 2))
    return f"{percent(trial.accuracy)}\t{time}"


def training_sentence(result: TrainingResult) -> str:
    """Say whether the fit makes a fair test and, once it is known, give the accuracy."""
    sentence = tr(FIT_SENTENCES[result.state.classify.fit_on])
    if result.accuracy is None:
        return sentence
    measured = tr(
        "With {components}, the nearest training row gives the right label to {share} of the test"
        " rows.",
        components=counted(result.k, "component"),
        share=percent(result.accuracy),
    )
    return f"{sentence} {measured}"


def training_readouts(result: TrainingResult) -> Readouts:
    """Return the accuracy and, if the test was not fair, what a fair one gives."""
    share, fair = (
        "…" if own is None else percent(own) for own in (result.accuracy, result.fair_accuracy)
    )
    readouts = {"accuracy": (tr("Labelled correctly"), share)}
    if result.state.classify.fit_on != "training":
        readouts["fair"] = tr("If fitted on training rows"), fair
    return readouts


def overfitting_sentence(result: OverfittingResult) -> str:
    """Give the test accuracy of the chosen k and of the chosen penalty, and say which wins."""
    fewer, penalised, training = result.by_count, result.by_penalty, result.split.training
    sentence = tr(
        "Trained on {rows}, a linear model gets {with_pca} of the test rows right with"
        " {components}, and {with_penalty} with a penalty on all {features}.",
        rows=counted(len(training), "row"),
        components=counted(result.components_shown, "component"),
        features=counted(training.column_count, "feature"),
        with_pca=percent(fewer.test[fewer.best]),
        with_penalty=percent(penalised.test[penalised.best]),
    )
    return f"{sentence} {tr(VERDICTS[result.winner])}"


def overfitting_readouts(result: OverfittingResult) -> Readouts:
    """Return the chosen k and penalty, and the accuracies with each and with neither."""
    fewer, penalised = result.by_count, result.by_penalty
    return {
        "k": (tr("Chosen k"), fixed(fewer.settings[fewer.best])),
        "with_pca": (tr("Test, with PCA"), percent(fewer.test[fewer.best])),
        "penalty": (tr("Chosen penalty"), written(penalised.settings[penalised.best], ",.10g")),
        "with_penalty": (tr("Test, with penalty"), percent(penalised.test[penalised.best])),
        "with_neither": (tr("Test, with neither"), percent(fewer.test[-1])),
        "trained": (tr("Training, with neither"), percent(fewer.training[-1])),
    }
