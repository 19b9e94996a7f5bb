"""Resampling: every route gives what a plain refit does, and the intervals hold the truth."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from pcaviz.core.intervals import clear_of_zero
from pcaviz.core.preparation import Preparation
from pcaviz.core.resampling import Depth, drawn_counts
from pcaviz.core.rotation import Basis, varimax
from pcaviz.core.tally import matched_patterns
from pcaviz.io.table import matrix_table
from pcaviz.model.analysis import bootstrap
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup

# Two factors behind eight features: one common to all, and a weaker contrast.
FACTORS = np.array([1.3 * np.linspace(0.5, 1.4, 8), 0.7 * (-1.0) ** np.arange(8)])


def setup_of(values, resamples=100, **preparation):
    data = TableSetup.of(matrix_table("t", values))
    return replace(data, preparation=Preparation(**preparation), bootstrap=resamples)


def intervals_of(values, axes=(0, 1), rotated=0, **choices):
    data = setup_of(values, **choices)
    return bootstrap.intervals_of(data, dataset_of(data), Basis.of(fit(data), rotated), axes)


def drawn(random, rows, factors=FACTORS):
    noise = random.normal(size=(rows, factors.shape[1]))
    return random.normal(size=(rows, len(factors))) @ factors + noise


def holds(interval, truth):
    return (interval[0] <= truth) & (truth <= interval[1])


def test_a_resample_is_the_same_in_whatever_batch_it_comes():
    counts = drawn_counts(50, range(400))
    assert (counts.sum(axis=1) == 50).all()
    assert np.array_equal(counts[123:130], drawn_counts(50, range(123, 130)))
    assert (counts == 0).mean() == pytest.approx(0.98**50, abs=0.01)


@pytest.mark.parametrize("scale", ["center", "standardize", "pareto"])
@pytest.mark.parametrize(
    ("shape", "most_variable"), [((40, 5), 0), ((12, 30), 0), ((12, 300), 0), ((30, 20), 6)]
)
def test_each_resample_is_prepared_and_fitted_afresh(shape, most_variable, scale):
    values = np.random.default_rng(0).lognormal(size=shape)
    steps = {"scale": scale, "transform": "log", "most_variable": most_variable}
    data = setup_of(values, **steps)
    dataset, pca = dataset_of(data), fit(data)
    batches = bootstrap.refits_of(dataset, pca, data.preparation, Depth(3, 1), range(3), 3)
    found = [
        (refits.eigenvalues[n], refits.totals[n], patterns[0] / refits.spreads[n])
        for refits in batches
        for n, patterns in enumerate(refits.over_features(refits.patterns))
    ]
    for counts, (eigenvalues, total, correlations) in zip(
        drawn_counts(len(values), range(3)), found, strict=True
    ):
        alone = setup_of(np.repeat(values, counts, axis=0), **steps)
        own = fit(alone)
        assert_allclose([*eigenvalues, total], [*own.eigenvalues[:3], own.total])
        scores = own.transform(dataset_of(alone).values, 1)
        shown = np.repeat(dataset.values, counts, axis=0)
        expected = np.corrcoef(scores.T, shown.T)[0, 1:]
        assert_allclose(correlations * np.sign(correlations @ expected), expected, atol=1e-4)


def test_the_order_and_signs_of_a_resample_do_not_matter():
    data = setup_of(drawn(np.random.default_rng(0), 60))
    pca = fit(data)
    [refits] = bootstrap.refits_of(
        dataset_of(data), pca, data.preparation, Depth(4, 4), range(20), 20
    )
    muddled = replace(refits, patterns=refits.patterns[:, [1, 2, 0, 3]] * [[-1], [1], [-1], [1]])
    matched = matched_patterns(refits, Basis.of(pca), (0, 1))
    assert_allclose(matched_patterns(muddled, Basis.of(pca), (0, 1)), matched)
    assert (np.einsum("raf,af->ra", matched, pca.components[:2]) > 0).all()


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.integers(0, 999),
    st.integers(10, 30),
    st.sampled_from([1, 2, 5, 40, 250]),
    st.sampled_from(["center", "standardize"]),
    st.sampled_from([1e-30, 1, 1e30]),
    st.sampled_from([0.05, 0.5]),
)
def test_intervals_hold_the_values_on_show_on_any_data(seed, rows, width, scale, unit, share):
    values = (np.random.default_rng(seed).random((rows, width)) < share) * unit
    values[0, 0], values[1, 0] = unit, 0
    intervals = intervals_of(values, axes=(0,), resamples=20, scale=scale)
    basis = intervals.basis
    assert holds(intervals.correlations, basis.correlations([0])).all()
    assert holds(intervals.loadings, basis.loadings([0]).clip(-1, 1)).all()
    assert np.abs(intervals.correlations).max() <= 1 + 1e-9
    low, high = intervals.eigenvalues
    leading = basis.pca.eigenvalues[: len(low)]
    assert not ((leading < low * (1 - 1e-9)) | (leading > high * (1 + 1e-9))).any()


@pytest.mark.parametrize("scale", ["center", "standardize"])
def test_intervals_hold_the_truth_about_95_times_in_100(scale):
    random, covariance = np.random.default_rng(0), FACTORS.T @ FACTORS + np.eye(8)
    if scale == "standardize":
        covariance /= np.sqrt(np.outer(covariance.diagonal(), covariance.diagonal()))
    values, vectors = (own[..., :-3:-1] for own in np.linalg.eigh(covariance))
    correlations = vectors * np.sqrt(values / covariance.diagonal()[:, None])
    held = []
    for _ in range(200):
        intervals = intervals_of(drawn(random, 120), scale=scale)
        signs = np.sign((intervals.basis.loadings([0, 1]) * vectors).sum(axis=0))
        checks = (
            holds(intervals.loadings, signs * vectors),
            holds(intervals.correlations, signs * correlations),
            holds(intervals.eigenvalues[:, :2], values),
            holds(intervals.shares[:, :2], values / covariance.trace()),
        )
        held.append([check.mean() for check in checks])
    assert_allclose(np.mean(held, axis=0), 0.95, atol=0.03)


def test_rotated_intervals_hold_the_truth_too():
    random, factors = np.random.default_rng(0), np.kron([[1.5, 0], [0, 1.1]], np.ones(3))
    values, vectors = np.linalg.eigh(factors.T @ factors + np.eye(6))
    sized = (vectors * np.sqrt(values))[:, -2:]
    truth = sized @ varimax(sized)
    held = []
    for _ in range(25):
        intervals = intervals_of(drawn(random, 200, factors), rotated=2, resamples=30)
        held.append(holds(intervals.loadings, truth).mean())
    assert np.mean(held) == pytest.approx(0.95, abs=0.04)


@pytest.mark.parametrize("scale", ["center", "standardize"])
def test_noise_has_no_loading_that_is_safe(scale):
    random = np.random.default_rng(0)
    found = [intervals_of(random.normal(size=(80, 6)), scale=scale) for _ in range(60)]
    assert sum(clear_of_zero(intervals.loadings).any() for intervals in found) <= 3


def test_eigenvalues_of_few_rows_and_many_features_get_no_interval():
    intervals = intervals_of(np.random.default_rng(0).normal(size=(15, 2000)), axes=())
    assert np.isnan(intervals.eigenvalues).all() and np.isnan(intervals.shares).all()


def test_two_equal_eigenvalues_are_one_run_apart_from_the_rest():
    factors = np.kron(np.diag([4.0, 1.5, 1.5]), np.ones(2))
    intervals = intervals_of(drawn(np.random.default_rng(0), 300, factors), axes=(0, 1, 2))
    assert [intervals.run_of(axis) for axis in range(3)] == [range(1), range(1, 3), range(1, 3)]
    assert clear_of_zero(intervals.loadings).sum(axis=0).tolist()[1:] == [0, 0]
    assert clear_of_zero(intervals.loadings)[:2, 0].all()


def test_stages_and_routes_give_the_same_intervals(monkeypatch):
    values = drawn(np.random.default_rng(0), 50)
    at_once = intervals_of(values, scale="standardize")
    monkeypatch.setattr(bootstrap, "SLOW_WORK", 0)
    monkeypatch.setattr(bootstrap, "STACKED_SIDE", 1)
    data = setup_of(values, scale="standardize")
    stages = list(bootstrap.sharpening(data, dataset_of(data), Basis.of(fit(data)), (0, 1)))
    assert [stage and stage.resamples for stage in stages] == [None, 20, 60, 100]
    for name in ("loadings", "correlations", "eigenvalues", "shares"):
        assert_allclose(getattr(stages[-1], name), getattr(at_once, name))


@pytest.mark.parametrize("missing", ["mean", "pca"])
def test_each_resample_fills_its_own_gaps(missing):
    def filling(values):
        data = setup_of(values, scale="standardize")
        return replace(data, subset=replace(data.subset, missing=missing, fill_components=2))

    random = np.random.default_rng(0)
    values = np.where(random.random((60, 8)) < 0.15, np.nan, drawn(random, 60))
    data = filling(values)
    [refits] = bootstrap.refits_of(
        dataset_of(data), fit(data), data.preparation, Depth(3, 1), range(1), 1
    )
    own = fit(filling(np.repeat(values, drawn_counts(60, range(1))[0], axis=0)))
    assert_allclose(refits.eigenvalues[0], own.eigenvalues[:3], rtol=1e-3)


def test_a_resample_whose_estimates_cannot_be_transformed_keeps_the_sample_s():
    values = np.random.default_rng(0).integers(1, 9, (12, 3)) * [1.0, 1, 0]
    values[0], values[1, 2] = (0, 0, np.nan), 5  # without the second row, the first has no total
    data = setup_of(values, transform="hellinger")
    data = replace(data, subset=replace(data.subset, missing="mean"))
    assert bootstrap.intervals_of(data, dataset_of(data), Basis.of(fit(data))).resamples == 100
