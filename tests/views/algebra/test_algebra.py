"""PCA as products of matrices."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from pcaviz.core.pca import fit_pca
from pcaviz.model.results.base import result_of
from pcaviz.views.algebra import matrices as algebra
from tests.states import state_of


@given(st.integers(0, 99), st.integers(3, 12), st.integers(2, 9), st.integers(1, 9))
def test_the_projection_depends_only_on_the_space(seed, count, width, k):
    pca = fit_pca(values := np.random.default_rng(seed).normal(size=(count, width)))
    k = min(k, pca.rank)
    (_, identity, p), (_, skewed, same) = (algebra.projection(pca, k, s) for s in (False, True))
    assert_allclose(identity.values, np.eye(k), atol=1e-9)
    assert not np.allclose(skewed.values, np.eye(k))
    assert_allclose(same.values, p.values, atol=1e-9)
    rebuilt = pca.reconstruct(values, k) - pca.mean
    assert_allclose(pca.normalize(values) @ p.values, rebuilt, atol=1e-9)


def test_the_factors_are_those_of_the_covariance_matrix():
    result = result_of(state_of("algebra", "wine"))
    covariance = np.corrcoef(result.dataset.values.T)
    u, s, _ = np.linalg.svd(covariance)
    shown = {name: matrix.values for name, matrix in result.matrices.items()}
    assert_allclose(shown["covariance"], covariance, atol=1e-12)
    assert_allclose(shown["values"], np.diag(s), atol=1e-12)
    assert_allclose(np.abs(shown["vectors"]), np.abs(u), atol=1e-9)
    assert_allclose(shown["b"], shown["vectors"][:, :2])


def test_only_the_sides_of_k_move_with_the_slider(start):
    def widths():
        panes = app.canvas.page.panes
        return [
            panes[name].frame.scale[0] * app.result.matrices[name].values.shape[1]
            for name in ("x", "z")
        ]

    app = start("algebra", "wine")
    app.tab("Shapes")
    data, scores = widths()
    app.slide(6)
    shapes = {name: matrix.shape for name, matrix in app.result.matrices.items()}
    assert shapes == {"x": (178, 13), "b": (13, 6), "z": (178, 6), "rebuilt": (178, 13)}
    assert_allclose(widths(), [data, 3 * scores])


def test_skewing_the_basis_changes_b_and_not_p(start):
    app = start("algebra", "iris")
    app.tab("Projection")
    before = app.result.matrices
    app.click("Skew the basis")
    assert "P is the same" in app.result.sentence
    assert not np.allclose(app.result.matrices["b"].values, before["b"].values)
    assert_allclose(app.result.matrices["p"].values, before["p"].values)


def test_either_product_can_have_the_whole_figure(start):
    app = start("algebra", "iris", {"algebra.mode": "shapes"})
    app.click("Scores")
    assert list(app.canvas.page.panes) == ["x", "b", "z"]
    app.click("Rebuilt")
    assert list(app.canvas.page.panes) == ["scores", "back", "rebuilt"]
