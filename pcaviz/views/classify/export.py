"""The captions and the tables of numbers that go with a saved figure of Classify."""

import numpy as np

from pcaviz.reports.numbers import Tables, number_table
from pcaviz.text.wording import english, pc
from pcaviz.views.classify.nearest import NearestResult
from pcaviz.views.classify.overfitting import OverfittingResult
from pcaviz.views.classify.split_result import SplitResult
from pcaviz.views.classify.training import TrainingResult


def numbers(result: SplitResult) -> Tables:
    if isinstance(result, TrainingResult):
        parts = {"training": result.split.training, "test": result.split.test}
        columns = [pc(n, english) for n in result.axes]
        return {
            name: number_table("row", (part.rows + 1).tolist(), columns, points.values)
            for (name, part), points in zip(parts.items(), result.points, strict=True)
        }
    if isinstance(result, OverfittingResult):
        columns = ["training", "validated", "test"]
        return {
            name: number_table(
                name, own.settings, columns, np.transpose([getattr(own, c) for c in columns])
            )
            for name, own in (("components", result.by_count), ("penalty", result.by_penalty))
        }
    assert isinstance(result, NearestResult)
    trials = {str(k): trial for k, trial in result.trials.items()}
    if result.raw:
        trials["none"] = result.raw
    values = [(trial.accuracy, trial.seconds) for trial in trials.values()]
    return {"accuracy": number_table("components", list(trials), ["accuracy", "seconds"], values)}
