"""The leading components, against the whole decomposition."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from pcaviz.core.leading import leading_pca
from pcaviz.core.moments import column_moments
from pcaviz.core.pca import fit_pca
from pcaviz.core.preparation import Preparation
from pcaviz.io.table import matrix_table
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.reports.script import script_of
from pcaviz.reports.tables import table_of
from pcaviz.support.errors import InputError
from tests.readings import words_of

SIDE = 400


def with_spectrum(eigenvalues, seed=0, shape=(SIDE + 50, SIDE)):
    random, rank = np.random.default_rng(seed), len(eigenvalues)
    left, right = (random.normal(size=(side, rank)) for side in shape)
    left, right = np.linalg.qr(left - left.mean(axis=0))[0], np.linalg.qr(right)[0]
    return left * np.sqrt(np.array(eigenvalues) * (shape[0] - 1)) @ right.T


def leading(data, count=3, standardize=False, **options):
    return leading_pca(data, column_moments(data), Preparation.of(standardize, 1), count, **options)


def assert_agrees(some, whole):
    k = some.rank
    assert_allclose(some.eigenvalues, whole.eigenvalues[:k], rtol=1e-11)
    assert_allclose(some.components, whole.components[:k], atol=1e-9)
    for name in ("kept", "errors", "original_errors"):
        own = getattr(whole, name)
        assert_allclose(getattr(some, name), own[: k + 1], atol=1e-11 * own.max())


@given(
    st.integers(0, 99),
    st.sampled_from([(450, 400), (390, 700)]),
    st.sampled_from([0, 5, 1e9]),
    st.sampled_from([np.float64, np.float32]),
    st.booleans(),
)
def test_they_are_those_of_the_whole_decomposition(seed, shape, offset, kind, standardize):
    data = with_spectrum(1e4 / np.arange(1, 380) ** 2, seed, shape)
    data = (data + offset * (kind is np.float64)).astype(kind)
    data[:, 7] = 3.3
    some = leading(data, 3, standardize)
    assert (some.rank, some.components[:, 7].tolist()) == (3, [0] * 3)
    if offset < 1e9:  # beyond that, the means themselves are rounded
        assert_agrees(some, fit_pca(data, standardize))
    else:
        assert_allclose(some.components, fit_pca(data, standardize).components[:3], atol=1e-7)


def test_a_flat_spectrum_takes_longer_but_is_as_exact():
    data = np.random.default_rng(0).integers(0, 256, (SIDE + 50, SIDE), np.uint8)
    assert leading(data) is None  # the whole is then the quicker
    assert_agrees(leading(data, certain=False), fit_pca(data))


@pytest.mark.parametrize("first", [[9, 9, 4, 3], [9, 5, 4, 4], [9, 9 - 1e-7, 4, 3]])
def test_repeated_eigenvalues_are_left_to_the_whole_decomposition_if_there_can_be_one(first):
    data = with_spectrum([*first, *0.5 ** np.arange(20)])
    assert leading(data) is None
    some = leading(data, certain=False)
    assert_allclose(some.eigenvalues, first[:3])
    assert_allclose(
        some.components @ np.cov(data.T), some.components * np.c_[first[:3]], atol=1e-10
    )


@pytest.mark.parametrize("rank", [1, 2, 3, 5])
def test_low_rank(rank):
    data = with_spectrum(np.arange(rank, 0, -1))
    some = leading(data)
    assert (some.rank, bool(some.unsolved)) == (min(rank, 3), rank > 3)
    assert_agrees(some, fit_pca(data))


def test_a_huge_feature_does_not_hide_the_rest():
    data = with_spectrum([9, 5, 3, 1])
    data[:, 0] *= 1e12
    assert leading(data) is None


@pytest.fixture
def large(monkeypatch):
    """A table that counts as large, and is past the limit of a whole decomposition if asked."""
    monkeypatch.setattr("pcaviz.model.data.fitting.LARGE_SIDE", SIDE)
    table = matrix_table("large", with_spectrum(1 / np.arange(1, 380) ** 2))
    return lambda view: shown(State(), TableSetup.of(replace(table)), view)


@pytest.mark.parametrize(
    ("view", "changes"),
    [
        ("components", {"components.mode": "biplot", "components.colour": "cos2"}),
        ("components", {"components.mode": "pairs", "components.pairs": 3}),
        ("components", {"data.rotate": "varimax", "data.k": 3, "components.colour": "clusters"}),
        ("clusters", {"clusters.space": "scores"}),
        ("data", {}),
    ],
)
def test_a_view_shows_and_exports_the_same_with_or_without_the_rest(
    large, monkeypatch, view, changes
):
    early = result_of(large(view).updated(changes))
    tables = {kind: table_of(early, kind, 5) for kind in ("scores", "variance", "row-table")}
    names = {}
    exec(script_of(early).text(), names)
    monkeypatch.setattr("pcaviz.model.data.fitting.LARGE_SIDE", 10**9)
    late = result_of(large(view).updated(changes))
    assert (early.pca.rank, late.pca.rank, words_of(early)) == (3, 379, words_of(late))
    assert view == "data" or np.allclose(names["shares"], late.pca.explained_variance_ratio[:3])
    for kind, table in tables.items():
        whole = table_of(late, kind, 5).values(slice(None))
        assert_allclose(table.values(slice(None)), whole, atol=1e-7)


def test_past_the_limit_only_what_needs_every_component_is_refused(large, monkeypatch):
    monkeypatch.setattr("pcaviz.io.limits.SHORTER_SIDE", SIDE - 1)
    scores = result_of(state := large("components"))
    assert len(scores.axis_names) == SIDE and len(table_of(scores, "scores", 2).columns) == 2
    with pytest.raises(InputError, match="This needs every component"):
        result_of(state.set("components.mode", "scree"))
