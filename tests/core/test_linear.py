"""The linear classifier, against the textbook's normal equations."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pcaviz.core import linear
from pcaviz.core.pca import fit_pca
from pcaviz.core.preparation import Preparation


def examples(seed, count, width):
    random = np.random.default_rng(seed)
    classes = np.arange(count) % 3
    return linear.Examples(random.normal(size=(count, width)) + classes[:, None], classes)


@given(st.integers(0, 99), st.integers(10, 30), st.integers(2, 40), st.sampled_from([0.01, 1, 30]))
def test_the_models_are_ridge_regression_and_least_squares_on_scores(seed, count, width, penalty):
    known, asked = examples(seed, count, width), examples(seed + 100, 50, width)
    pca = fit_pca(known.values, standardize=True)
    x, targets = pca.normalize(known.values), np.eye(3)[known.classes]
    ridge = np.linalg.solve(x.T @ x + (count - 1) * penalty * np.eye(width), x.T @ targets)
    basis = pca.components[:2].T
    fewer = basis @ np.linalg.lstsq(x @ basis, targets)[0]
    outputs = [targets.mean(axis=0) + pca.normalize(asked.values) @ w for w in (fewer, ridge)]
    expected = np.argmax(outputs, axis=2) == asked.classes
    assert linear.hits(pca, known, asked, [2], [penalty]).tolist() == expected.tolist()


def test_cross_validation_is_not_fooled_by_a_model_that_has_learnt_noise():
    noise = linear.Examples(np.random.default_rng(0).normal(size=(60, 200)), np.arange(60) % 2)
    pca = fit_pca(noise.values)
    assert linear.hits(pca, noise, noise, [pca.rank], []).all()
    assert linear.cross_validated(noise, Preparation(), [pca.rank], [1e-6]).max() < 0.7
