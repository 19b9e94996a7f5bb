"""Transforms, rotation, outlier limits and adequacy, against their definitions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

from pcaviz import InputError, fit_pca
from pcaviz.core import outliers
from pcaviz.core.adequacy import adequacy_of
from pcaviz.core.geometry import direction
from pcaviz.core.moments import moments_of
from pcaviz.core.pca import solve
from pcaviz.core.preparation import Preparation, most_variable
from pcaviz.core.rotation import Basis, varimax
from pcaviz.core.transforms import TRANSFORMS

DEFINITIONS = {
    "sqrt": np.sqrt,
    "hellinger": lambda x: np.sqrt(x / x.sum(axis=1)[:, None]),
    "clr": lambda x: np.log(x / stats.gmean(x, axis=1)[:, None]),
    "log": np.log,
    "log1p": lambda x: np.log(1 + x),
    "log-cpm": lambda x: np.log2(1 + 1e6 * x / x.sum(axis=1)[:, None]),
    "snv": lambda x: stats.zscore(x, axis=1, ddof=1),
}


@st.composite
def tables(draw):
    random, width = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(2, 8))
    return random.normal(size=(40, width)) @ random.normal(size=(width, width))


def fits(data, scale):
    return solve(moments_of(data), Preparation(scale=scale))


scales = st.sampled_from(["standardize", "center", "pareto"])


@given(tables(), st.sampled_from(list(DEFINITIONS)))
def test_a_transform_is_its_definition_and_can_be_undone(data, name):
    transform = TRANSFORMS[name](data := np.exp(data / 3))
    values = transform.columns(np.arange(data.shape[1]))
    assert_allclose(values, DEFINITIONS[name](data), atol=1e-12)
    assert_allclose(transform.variances(), values.var(axis=0), atol=1e-12)
    assert_allclose(transform.back(values[5:9], slice(5, 9)), data[5:9], rtol=1e-9)


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.float32])
def test_many_columns_of_any_type_give_the_most_variable_in_their_own_order(dtype):
    counts = np.random.default_rng(0).integers(0, 256, (30, 20_000)).astype(dtype)
    for name in ("log-cpm", "snv"):
        wanted = np.argsort(-DEFINITIONS[name](counts.astype(float)).var(axis=0))[:50]
        assert most_variable(TRANSFORMS[name](counts), 50).tolist() == sorted(wanted)


@given(tables())
def test_pareto_scaling_leaves_each_feature_its_deviation_for_a_variance(data):
    assert_allclose(fits(data, "pareto").variances, data.std(axis=0, ddof=1))


@given(tables(), scales, st.integers(1, 5))
def test_rotation_keeps_what_is_explained_and_gives_uncorrelated_unit_scores(data, scale, k):
    pca = fits(data, scale)
    basis = Basis.of(pca, k := min(k, pca.rank))
    scores, loadings = pca.scores_on(data, basis.weights(range(k))), basis.loadings(range(k))
    assert_allclose(np.atleast_2d(np.cov(scores.T)), np.eye(k), atol=1e-7)
    assert_allclose(pca.denormalize(scores @ loadings.T), pca.reconstruct(data, k), atol=1e-7)
    assert_allclose(basis.variances[:k], (loadings**2).sum(axis=0))
    assert (np.diff(basis.variances[:k]) <= 1e-9).all()
    correlations = np.corrcoef(data.T, scores.T)[: data.shape[1], data.shape[1] :]
    assert_allclose(basis.correlations(range(k)), correlations, atol=1e-7)


@given(tables())
def test_no_turn_of_two_components_is_simpler_than_varimax(data):
    def simplicity(loadings):
        return (loadings**2 / (loadings**2).sum(axis=1)[:, None]).var(axis=0).sum()

    pca = fit_pca(data, standardize=True)
    loadings = pca.components[:2].T * np.sqrt(pca.eigenvalues[:2])
    others = [simplicity(loadings @ direction(np.array([a, a + 90]))) for a in range(90)]
    assert simplicity(loadings @ varimax(loadings)) >= max(others) - 1e-9


def test_varimax_settles_on_a_ridge_in_few_iterations(monkeypatch):
    # With no momentum, these loadings take over 1,700 iterations.
    monkeypatch.setattr("pcaviz.core.rotation.MOST_ITERATIONS", 800)
    loadings = np.random.default_rng(0).normal(size=(200, 20))
    unit = loadings / np.linalg.norm(loadings, axis=1, keepdims=True) @ varimax(loadings)
    slope = unit.T @ (unit * (unit**2 - (unit**2).mean(axis=0)))
    assert_allclose(slope, slope.T, atol=1e-9)  # so no small turn raises the criterion


@given(tables(), scales)
def test_the_features_parts_add_up_to_t2_and_q(data, scale):
    pca, k = fits(data, scale), data.shape[1] - 1
    found = outliers.t2_and_q(pca.transform(data, k), outliers.squared_distances(data, pca), pca)
    assert_allclose(found.mean(axis=0), [k * 39 / 40, pca.errors[k]], rtol=1e-6)
    assert_allclose(outliers.contributions(data[3], pca, k).sum(axis=0), found[3], atol=1e-9)


@given(tables(), scales)
def test_kmo_and_bartlett_are_those_of_the_correlations_whatever_the_scaling(data, scale):
    width, plain = data.shape[1], np.corrcoef(data.T)
    inverse, off = np.linalg.inv(plain), ~np.eye(width, dtype=bool)
    partial = inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    found = adequacy_of(fits(data, scale))
    assert found.kmo == pytest.approx(1 / (1 + (partial[off] ** 2).sum() / (plain[off] ** 2).sum()))
    assert found.chi2 == pytest.approx(-(39 - (2 * width + 5) / 6) * np.log(np.linalg.det(plain)))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[1, 2, 3], [4, 6, 5]], "more rows than features"),
        ([[1, 7], [2, 7], [4, 7]], "constant"),
        ([[1, 2], [2, 4], [4, 8]], "exact mix"),
        ([[1], [2]], "two features"),
        ([[1, 1], [1, -1], [-1, 1], [-1, -1]], "no features are correlated"),
    ],
)
def test_kmo_says_why_it_is_undefined(rows, cause):
    with pytest.raises(InputError, match=cause):
        adequacy_of(fit_pca(rows))
