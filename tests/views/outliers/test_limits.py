"""The limits of T² and Q hold what they claim, for fitted rows and for new ones."""

from dataclasses import replace

import numpy as np
import pytest

from pcaviz.core.preparation import Preparation
from pcaviz.io.table import matrix_table
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.reports.caption import caption_of
from pcaviz.reports.methods import methods_of
from pcaviz.reports.script import script_of

SHAPES = [(6, 30, 2), (8, 3, 2), (14, 400, 2), (12, 60, 5), (40, 10, 3), (300, 20, 3)]


def outliers_of(fitted, k, new=None, preparation=Preparation.of(True)):
    projected = None if new is None else matrix_table("new", new)
    data = TableSetup.of(matrix_table("table", fitted))
    data = replace(data, k=k, projected=projected, preparation=preparation)
    return result_of(shown(State(), data, "outliers").set("view", "outliers"))


def population(random, features, k):
    """Return a function that draws rows with k strong components, and noise."""
    pattern = 2 * random.normal(size=(k, features))
    return lambda n: random.normal(size=(n, k)) @ pattern + random.normal(size=(n, features))


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("rows", "features", "k"), SHAPES)
def test_few_ordinary_rows_pass_any_one_limit(rows, features, k, standardize):
    random, shares = np.random.default_rng(0), []
    for _ in range(max(400 // rows, 4)):
        draw = population(random, features, k)
        odd = outliers_of(draw(rows), k, draw(100), Preparation.of(standardize)).oddness
        fitted, new = np.split(odd.points.values, [rows])
        shares.append([*(fitted > odd.limits).mean(axis=0), *(new > odd.new_limits).mean(axis=0)])
    shares = np.mean(shares, axis=0)
    assert shares.max() <= 0.1
    if rows >= 40:  # with enough rows, no limit is needlessly far out either
        assert shares.min() >= 0.02


@pytest.mark.parametrize(("rows", "features", "k"), SHAPES)
def test_planted_outliers_are_found_among_fitted_rows_and_new_ones(rows, features, k):
    random = np.random.default_rng(1)
    draw = population(random, features, k)
    fitted, new = draw(rows), draw(3)
    new[0] *= 100
    new[1] += 40 * random.normal(size=features)
    assert {rows, rows + 1} <= set(outliers_of(fitted, k, new).oddness.beyond)
    fitted[2] += 40 * random.normal(size=features)
    assert 2 in outliers_of(fitted, k).fitted_beyond


@pytest.mark.parametrize(("ddof", "limit"), [(1, 4.6584), (0, 5.1760)])
def test_one_far_row_among_ten_is_beyond_the_t2_limit(ddof, limit):
    values = np.random.default_rng(0).normal(size=(10, 4))
    values[3] += 1000
    result = outliers_of(values, 2, preparation=Preparation.of(True, ddof))
    assert result.oddness.limits.t2 == pytest.approx(limit, abs=1e-4)
    assert result.oddness.points.values[3, 0] > limit


def test_a_gross_outlier_does_not_hide_a_lesser_one():
    values = np.random.default_rng(0).normal(size=(60, 6)) * [500, 300, 1, 1, 1, 1]
    values[0, 2], values[1, 3] = 100, 8
    result = outliers_of(values, 2, preparation=Preparation.of(False))
    assert (result.oddness.points.values[:2, 1] > result.oddness.limits.q).all()


def test_with_every_component_of_a_wide_fit_only_new_rows_can_be_judged():
    draw = population(np.random.default_rng(0), 50, 2)
    result = outliers_of(draw(8), 7, draw(2) * [[1], [30]])
    assert result.oddness.limits == (None, None)
    assert result.oddness.beyond.tolist() == [9]
    assert "Dashed" not in caption_of(result)


def test_the_words_and_the_copied_code_give_both_kinds_of_limit():
    draw = population(np.random.default_rng(0), 12, 2)
    result = outliers_of(draw(30), 2, draw(5))
    exec(script_of(result).text(), found := {})
    names = ("t2_limit", "q_limit", "t2_limit_new", "q_limit_new")
    expected = [*result.oddness.limits, *result.oddness.new_limits]
    assert [found[name] for name in names] == pytest.approx(expected)
    methods = " ".join(methods_of(result, 2))
    assert all(result.readouts[name][1] in methods for name in names)
    assert "Solid lines are 95% limits for rows that were not fitted." in caption_of(result)
