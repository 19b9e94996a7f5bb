import subprocess
import sys
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from pcaviz import InputError, fit_pca
from pcaviz.core.preparation import Preparation
from pcaviz.core.routes import by_covariance, by_gram
from pcaviz.text.wording import share_kept


@st.composite
def matrices(draw):
    rows, features = draw(st.integers(3, 30)), draw(st.integers(1, 30))
    random = np.random.default_rng(draw(st.integers(0, 999)))
    return random.normal(size=(rows, features)) * random.uniform(0.1, 10, features) + 5


options = {"standardize": st.booleans(), "ddof": st.integers(0, 1)}


@given(data=matrices(), **options)
def test_agrees_with_the_singular_value_decomposition(data, standardize, ddof):
    pca = fit_pca(data, standardize, ddof)
    z = (data - data.mean(axis=0)) / (data.std(axis=0, ddof=ddof) if standardize else 1)
    expected = np.linalg.svd(z, compute_uv=False)[: pca.rank] ** 2 / (len(z) - ddof)
    assert pca.rank == min(len(data) - 1, data.shape[1])
    assert_allclose(pca.eigenvalues, expected, rtol=1e-9, atol=1e-12 * expected[0])
    assert_allclose(pca.components @ pca.components.T, np.eye(pca.rank), atol=1e-8)
    assert_allclose(pca.reconstruct(data), data, atol=1e-7)
    scores = pca.transform(data)
    assert_allclose(scores.T @ scores / (len(z) - ddof), np.diag(expected), atol=1e-8)


@given(data=matrices(), k=st.integers(0, 30), **options)
def test_the_error_curve_is_the_real_error(data, k, standardize, ddof):
    pca = fit_pca(data, standardize, ddof)
    k = min(k, pca.rank)
    gaps = (data - pca.reconstruct(data, k)) / pca.scale
    assert pca.errors[k] == pytest.approx((gaps**2).sum(axis=1).mean(), abs=1e-9)


@given(data=matrices(), **options)
def test_both_routes_and_any_row_order_give_the_same_components(data, standardize, ddof):
    preparation = Preparation.of(standardize, ddof)
    first, second = by_covariance(data, preparation), by_gram(data[::-1], preparation)
    assert_allclose(first.eigenvalues, second.eigenvalues, rtol=1e-7)
    assert_allclose(first.components, second.components, atol=1e-6)


@given(matrices(), st.floats(0.01, 1))
def test_a_share_gets_the_fewest_components_that_reach_it(data, share):
    pca = fit_pca(data)
    k = pca.components_for_share(share)
    assert pca.kept[k] >= share - 1e-12
    assert pca.kept[k - 1] < share or share == 1


@pytest.mark.parametrize("rows", [40, 3])
def test_an_offset_of_a_billion_changes_nothing(rows):
    data = np.random.default_rng(0).integers(-999, 999, (rows, 4)) / 1024
    assert_allclose(fit_pca(data + 1e9).eigenvalues, fit_pca(data).eigenvalues, rtol=1e-12)


@pytest.mark.parametrize("rows", [50, 4])
def test_a_tiny_feature_survives_beside_a_huge_one(rows):
    data = np.random.default_rng(0).normal(size=(rows, 5)) * [1e-3, 1e9, 1, 1e-2, 10]
    pca, centred = fit_pca(data), data - data.mean(axis=0)
    by_size = centred[:, [1, 4, 2, 3, 0]]
    expected = np.linalg.svd(by_size if rows > 5 else by_size.T, compute_uv=False) ** 2 / (rows - 1)
    assert pca.rank == min(5, rows - 1)
    assert_allclose(pca.eigenvalues, expected[: pca.rank], rtol=1e-7)


def test_bytes_are_exact_even_at_their_extremes():
    data = np.zeros((5000, 3), np.uint8)
    data[::2, 0], data[7, 1], data[:, 2] = 255, 1, 255
    pca = fit_pca(data)
    assert pca.variances.tolist() == pytest.approx(
        [255**2 / 4 * 5000 / 4999, Fraction(1, 5000), 0], rel=1e-15
    )
    assert pca.rank == 2


@given(st.integers(2, 12), st.integers(1, 2100), st.sampled_from([2, 256]), st.booleans())
def test_bytes_give_what_the_same_floats_give(rows, features, levels, standardize):
    data = np.random.default_rng(rows).integers(0, levels, (rows, features)).astype(np.uint8)
    data[:2, 0] = 0, 1
    ours, theirs = fit_pca(data, standardize), fit_pca(data.astype(float), standardize)
    assert_allclose(ours.eigenvalues, theirs.eigenvalues, rtol=1e-11)
    assert_allclose(ours.reconstruct(data), data, atol=1e-9)


def test_a_constant_feature_keeps_scale_one():
    pca = fit_pca([[0.1, 1], [0.1, 2], [0.1, 4]], standardize=True)
    assert (pca.scale[0], pca.eigenvalues.tolist()) == (1, pytest.approx([1]))


def test_two_points_have_one_component():
    assert fit_pca([[1, 0], [0, 1]]).explained_variance_ratio.tolist() == [1]


def test_tied_loadings_are_settled_by_position():
    pca = fit_pca([[1, 9], [2, 4], [4, 3]], standardize=True)
    assert_allclose(pca.components, np.array([[1, -1], [1, 1]]) / 2**0.5)


def test_a_share_is_rounded_to_the_nearest_but_never_up_to_a_target_that_it_misses():
    spreads = np.sqrt([98.96, 1.04])
    pca = fit_pca(np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * spreads, ddof=0)
    assert pca.components_for_share(0.99) == 2
    shares = (pca.kept[1], 0.600764, 0.79999, 0.989999, 0.99999, 1)
    assert list(map(share_kept, shares)) == "98.96% 60.08% 80.00% 98.9999% 99.999% 100%".split()
    assert share_kept(0.79999, targets=[0.8]) == "79.999%"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([[1, 5]] * 3, "Nothing varies"),
        ([[1, 2]], "two rows"),
        ([1, 2, 3], "2D array"),
        ([["a"], ["b"]], "real numbers"),
        ([[1, np.nan], [2, 3], [4, 4]], "missing"),
        ([[1e200, 1], [2, 3], [4, 4]], "too large"),
    ],
)
def test_unusable_data_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        fit_pca(data)


def test_the_known_figures_for_mnist(mnist):
    training = mnist.table.numbers[:60_000]
    tracemalloc.start()
    centred = fit_pca(training)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    standardised = fit_pca(training, standardize=True)
    assert peak < 100e6
    assert_allclose(centred.explained_variance_ratio[:3], [0.097047, 0.070959, 0.061691], atol=1e-6)
    assert [centred.components_for_share(s) for s in (0.9, 0.95, 0.99)] == [87, 154, 331]
    assert [standardised.components_for_share(s) for s in (0.9, 0.95, 0.99)] == [236, 331, 543]
    assert (centred.variances == 0).sum() == 67
    assert standardised.eigenvalues.sum() == pytest.approx(784 - 67)


def test_importing_the_package_loads_no_qt_and_no_reader():
    check = (
        "import sys, pcaviz.cli; print({'PySide6', 'pandas', 'scipy', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
