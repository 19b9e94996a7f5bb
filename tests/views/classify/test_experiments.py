"""Classify's two experiments: whose rows make the fit, and what holds back overfitting."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaviz.model.results.base import result_of
from pcaviz.support.errors import InputError
from tests.states import state_of


def with_other_test_rows(state):
    numbers = state.data.table.numbers.copy()
    rows = result_of(state).split.test.rows
    numbers[rows] = np.random.default_rng(0).normal(size=numbers[rows].shape)
    return state.set("data.table", replace(state.data.table, numbers=numbers))


def test_the_test_rows_have_no_say_in_the_tuning():
    state = state_of("classify", "wine", {"classify.mode": "overfitting", "classify.rows": 20})
    first, second = result_of(state), result_of(with_other_test_rows(state))
    assert [
        first.readouts[key] == second.readouts[key] for key in ("k", "penalty", "with_pca")
    ] == [
        True,
        True,
        False,
    ]
    assert first.split.training.labels.counts().tolist() == [7, 8, 5]


@pytest.mark.parametrize(("source", "leaks"), [("training", False), ("all", True)])
def test_only_a_fit_on_all_the_rows_hears_of_the_test_rows(source, leaks):
    state = state_of("classify", "wine", {"classify.mode": "training", "classify.fit_on": source})
    first, second = (result_of(s).points[0].values for s in (state, with_other_test_rows(state)))
    assert np.allclose(first, second) != leaks


def test_a_fit_for_each_part_centres_each_and_costs_accuracy(start):
    app = start("classify", "faint", {"data.k": 30})
    app.tab("Training rows")
    fair = app.readout("Labelled correctly")
    assert np.abs(app.result.points[1].values.mean(axis=0)).max() > 0.001
    app.choose("Fit on", "Each part by itself")
    assert_allclose(app.result.points[1].values.mean(axis=0), 0, atol=1e-12)
    assert app.readout("If fitted on training rows") == fair != app.readout("Labelled correctly")


def test_few_components_miss_classes_that_differ_where_there_is_little_variance(start):
    app = start("classify", "faint")
    app.tab("Overfitting")
    app.slide(300)
    fewer, rows = app.result.by_count, app.result.split.training.rows
    assert fewer.test[:15].max() < 0.62 and fewer.test[-1] > 0.9
    app.click("Draw other rows")
    assert len(np.intersect1d(rows, app.result.split.training.rows)) < 200
    app.keys("Ctrl+Z")
    assert app.result.split.training.rows.tolist() == rows.tolist()


def test_the_sentence_names_whichever_wins():
    verdicts = set()
    for seed in range(12):
        changes = {"classify.mode": "overfitting", "classify.rows": 40, "classify.seed": seed}
        result = result_of(state_of("classify", "faint", changes))
        pca, penalty = (own.test[own.best] for own in (result.by_count, result.by_penalty))
        verdicts.add(verdict := result.sentence.rpartition(". ")[2])
        assert {"Here PCA wins.": pca > penalty, "Here the penalty wins.": pca < penalty}.get(
            verdict, abs(pca - penalty) < 0.1
        )
    assert len(verdicts) == 3


def test_too_few_rows_are_refused():
    state = state_of("classify", "faint", {"classify.mode": "overfitting"})
    left_out = replace(state.data.subset.edits, deleted=frozenset(range(5, 795)))
    with pytest.raises(InputError, match="needs 10 training rows"):
        result_of(state.set("data.subset.edits", left_out))
