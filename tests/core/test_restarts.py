import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.vq import kmeans2, vq

from pcaviz.core import kmeans, restarts
from pcaviz.core.kmeans import lloyd
from pcaviz.core.points import Points
from pcaviz.core.restarts import best_start
from pcaviz.model.results.base import result_of
from tests.states import small_state, state_of


def best_cost(values, k, seed=0):
    points = Points(values - values.mean(axis=0))
    return list(lloyd(points, best_start(points, k, seed)))[-1].assigned_cost


def best_of_ten(values, k):
    runs = (kmeans2(values, k, 60, minit="++", missing="warn", rng=seed) for seed in range(10))
    return min((vq(values, centres)[1] ** 2).mean() for centres, _ in runs)


@pytest.mark.parametrize("seed", range(5))
def test_iris_reaches_its_optimum(seed):
    result = result_of(state_of("clusters", "iris", {"clusters.seed": seed}))
    assert result.clustering.run[-1].assigned_cost == pytest.approx(0.925922, abs=1e-6)
    assert sorted(result.labels.counts()) == [47, 50, 53]


def test_every_tab_has_the_same_run():
    steps, elbow, colours = (
        result_of(state_of(view, "wine", {"clusters.k": 6} | changes))
        for view, changes in [
            ("clusters", {}),
            ("clusters", {"clusters.mode": "elbow"}),
            ("components", {"components.colour": "clusters"}),
        ]
    )
    assert elbow.curve[6].cost == steps.clustering.run[-1].assigned_cost
    assert np.array_equal(colours.colouring.groups.codes, steps.labels.codes)


def test_a_single_start_is_still_a_choice():
    result = result_of(state_of("clusters", "iris", {"clusters.start": "kmeans++"}))
    assert result.readouts["cost"][1] == "1.3077"


@settings(max_examples=20)
@given(st.integers(0, 999), st.sampled_from([1, 2, 30]))
def test_a_few_points_get_the_best_of_all_partitions(seed, dimensions):
    values = np.random.default_rng(seed).normal(size=(7, dimensions))
    costs = (
        sum(((values[mine] - values[mine].mean(axis=0)) ** 2).sum() for mine in members) / 7
        for labels in itertools.product(range(3), repeat=6)
        if (members := np.equal.outer(range(3), (0, *labels))).any(axis=1).all()
    )
    assert best_cost(values, 3) <= 1.001 * min(costs)


@pytest.mark.parametrize("k", [2, 5, 12])
@pytest.mark.parametrize("rows", [40, 600, 9000])
@pytest.mark.parametrize("kind", ["uniform", "lognormal", "groups"])
def test_it_is_as_good_as_the_best_of_ten_by_scipy(kind, rows, k):
    random = np.random.default_rng(rows + k)
    values = {
        "uniform": random.random((rows, 2)),
        "lognormal": random.lognormal(0, 2, (rows, 3)),
        "groups": random.normal(size=(rows, 5))
        + 4 * random.normal(size=(15, 5))[np.arange(rows) % 15],
    }[kind]
    assert best_cost(values, k) <= 1.005 * best_of_ten(values, k)


def test_a_sample_does_not_miss_a_tiny_far_group(monkeypatch):
    monkeypatch.setattr(restarts, "LARGER_SAMPLE_WORK", 0)
    values = np.random.default_rng(0).normal(size=(100_000, 2))
    values[[5, 50_000]] += [[3000, 0], [0, 2000]]
    assert best_cost(values, 3) == pytest.approx(2, rel=0.02)


@pytest.mark.parametrize("rows", [10, 10_000])
def test_more_clusters_than_distinct_points(rows):
    assert best_cost(np.array([[0.1, 0.7], [3.3, 1.1]] * rows), 5) == pytest.approx(0, abs=1e-20)


@pytest.mark.parametrize(
    ("view", "mode", "changes"),
    [
        ("clusters", "steps", {"clusters.start": "random", "clusters.seed": 77}),
        ("clusters", "elbow", {"clusters.start": "random", "clusters.seed": 78}),
        ("palette", "steps", {"palette.step": None, "palette.seed": 77}),
    ],
)
def test_a_run_that_reaches_the_cap_says_so(monkeypatch, view, mode, changes):
    monkeypatch.setattr(kmeans, "MOST_ITERATIONS", 2)
    sentence = result_of(small_state(view, mode).updated(changes)).sentence
    assert "before it had settled" in sentence
    assert "Settled" not in sentence


def test_a_wide_table_gets_the_same_start_within_the_span_of_its_rows(monkeypatch):
    points = Points(np.random.default_rng(0).normal(size=(16, 2100)))
    spanned = restarts.best_start(points, 3, 0)
    monkeypatch.setattr(restarts, "MANY_FEATURES", 10**9)
    assert np.allclose(spanned, restarts.best_start(points, 3, 0))


@pytest.mark.parametrize(("unit", "huge"), [(1, 1), (1, 1e3), (1, 1e8), (1e-30, 1), (1e30, 1)])
def test_float32_does_not_hide_groups_in_small_or_extreme_units(unit, huge):
    kinds = np.arange(800) % 8
    values = np.column_stack([kinds % 2 * huge, kinds // 2])
    values = values + np.random.default_rng(0).normal(0, 0.1, values.shape)
    assert best_cost(values * unit, 8) / unit**2 == pytest.approx(0.02, rel=0.1)
