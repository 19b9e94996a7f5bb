"""The tables of numbers that go with a saved figure of Classify."""

import numpy as np

from pcaviz.reports.numbers import Tables, number_table
from pcaviz.text.wording import english, pc
from pcaviz.views.classify.nearest import NearestResult
from pcaviz.views.classify.overfitting import OverfittingResult
from pcaviz.views.classify.training import TrainingResult


def training_numbers(result: TrainingResult) -> Tables:
    """Return the plotted scores of the training rows, and those of the test rows."""
    parts = {"training": result.split.training, "test": result.split.test}
    columns = [pc(n, english) for n in result.axes]
    return {
        name: number_table("row", (part.rows + 1).tolist(), columns, points.values)
        for (name, part), points in zip(parts.items(), result.points, strict=True)
    }


def overfitting_numbers(result: OverfittingResult) -> Tables:
    """Return the three accuracies at each number of components, and at each penalty."""
    tables = {}
    for name, tuning in (("components", result.by_count), ("penalty", result.by_penalty)):
        values = np.transpose([tuning.training, tuning.validated, tuning.test])
        tables[name] = number_table(
            name, tuning.settings, ["training", "validated", "test"], values
        )
    return tables


def nearest_numbers(result: NearestResult) -> Tables:
    """Return the accuracy and the time of each trial."""
    trials = {str(k): trial for k, trial in result.trials.items()}
    if result.raw:
        trials["none"] = result.raw
    values = [(trial.accuracy, trial.seconds) for trial in trials.values()]
    return {"accuracy": number_table("components", list(trials), ["accuracy", "seconds"], values)}
