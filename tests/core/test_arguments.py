import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcaviz import InputError, fit_pca, quantize

X = np.random.default_rng(0).integers(0, 9, (12, 3)).astype(float)
FRAME = pd.DataFrame(X, columns=["a", "b", "c"])
MASKED = np.ma.masked_where(np.eye(12, 3), X)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (MASKED, "masked"),
        (list(MASKED), "masked"),
        ([[1, 2, 3], [4, 5]], "one length"),
        ([["1", "2", "3"], ["4", "5", "7"]], "text"),
        (FRAME.assign(c="word"), "text"),
        (FRAME.assign(c="1.5"), "text"),
        (FRAME.astype("Int64").mask(np.eye(12, 3) > 0), "missing"),
        (FRAME.astype("Float64").mask(np.eye(12, 3) > 0), "missing"),
        ([[1, 2, pd.NA], [3, 4, 5]], "missing"),
        ([[1, 2, None], [3, 4, 5]], "missing"),
        (X * 1j, "real"),
    ],
)
def test_unusable_data_is_refused_by_fit_and_by_transform(data, cause):
    for use in (fit_pca, fit_pca(X).transform, fit_pca(X).reconstruct):
        with pytest.raises(InputError, match=cause):
            use(data)


def test_a_mask_that_hides_nothing_is_no_obstacle():
    assert_array_equal(fit_pca(np.ma.array(X, mask=False)).eigenvalues, fit_pca(X).eigenvalues)


def test_columns_are_matched_by_name():
    pca = fit_pca(FRAME, standardize=True)
    scores = pca.transform(X)
    assert_allclose(pca.transform(FRAME[["c", "a", "b"]].assign(note="x")), scores)
    assert_allclose(pca.transform(FRAME.iloc[2][::-1]), scores[2])
    with pytest.raises(InputError, match="missing: b"):
        pca.transform(FRAME.rename(columns={"b": "B"}))


def test_bool_and_nullable_columns():
    frame = FRAME.astype({"a": "Int64", "b": "Float64"}).assign(c=X[:, 2] > 4)
    plain = np.column_stack([X[:, :2], X[:, 2] > 4])
    assert_allclose(fit_pca(frame).transform(frame), fit_pca(plain).transform(plain), atol=1e-12)
    assert_allclose(fit_pca(X > 4).eigenvalues, fit_pca(1.0 * (X > 4)).eigenvalues)


@pytest.mark.parametrize("kind", [np.uint8, np.int8, np.int64])
def test_numpy_integers_are_counts(kind):
    rgb = np.random.default_rng(0).integers(0, 256, (40, 40, 3), np.uint8)
    assert_array_equal(quantize(rgb, kind(100)).palette, quantize(rgb, 100).palette)
    assert fit_pca(X, ddof=kind(1)).transform(X, kind(2)).shape == (12, 2)


def test_a_fraction_is_no_count():
    with pytest.raises(InputError, match="whole number"):
        fit_pca(X).transform(X, 0.95)
    with pytest.raises(InputError, match="whole number"):
        quantize(np.zeros((2, 2, 3), np.uint8), 2.5)


def test_the_error_is_given_in_both_units():
    values = X * [1, 30, 0.2]
    pca = fit_pca(values, standardize=True)
    for k in range(4):
        gaps = values - pca.reconstruct(values, k)
        assert pca.original_errors[k] == pytest.approx((gaps**2).sum(axis=1).mean())
        assert pca.errors[k] == pytest.approx(((gaps / pca.scale) ** 2).sum(axis=1).mean())


def test_a_frame_is_rebuilt_with_its_own_labels_and_order():
    pca, other = fit_pca(FRAME), FRAME[FRAME.columns[::-1]].iloc[::-1]
    pd.testing.assert_frame_equal(pca.reconstruct(other.assign(note="x")), other, check_dtype=False)
    pd.testing.assert_series_equal(pca.reconstruct(other.iloc[2]), other.iloc[2], check_dtype=False)
