"""Classify: each of its tabs is an experiment with a result of its own."""

from collections.abc import Iterator

from pcaviz.model.state.state import State
from pcaviz.views.classify import nearest, overfitting, training
from pcaviz.views.classify.split_result import SplitResult


def results(state: State) -> Iterator[SplitResult]:
    experiments = {"nearest": nearest, "training": training, "overfitting": overfitting}
    yield from experiments[state.mode].results(state)
