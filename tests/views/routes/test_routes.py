"""Two routes, in the window."""

import numpy as np
import pytest


def test_two_routes_follow_n_and_agree(start):
    app = start("routes", "wine")
    app.slide(8)
    rows = app.result.rows
    assert [matrix.shape for matrix in app.result.matrices] == [(13, 13), (rows, rows)]
    assert float(app.readout("Greatest difference").replace("−", "-")) < 1e-8


def test_play_is_offered_only_where_something_can_play(start):
    app = start("routes", "wine")
    assert not app.window.stage.control.play.isVisible()
    app.click("Clusters")
    assert app.window.stage.control.play.isVisible()


@pytest.mark.parametrize(("key", "rows"), [("iris", 150), ("wine", 8)])
def test_the_svd_is_both_routes_at_once(start, key, rows):
    app = start("routes", key, {"routes.mode": "svd"})
    app.type("Rows n", str(rows))
    app.slide(3)
    svd, x = app.result.svd, app.result.pool.values[:rows]
    x = (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)
    assert np.allclose(svd.product(len(svd.s)), x)
    assert np.allclose(x @ x.T @ svd.u, svd.u * svd.s**2)
    assert np.allclose(svd.vt, app.result.fitted()[1].components)
    assert app.readout("s² / (n − 1)") == app.readout("Eigenvalues") != ""
    lost = (svd.s[3:] ** 2).sum() / (x**2).sum()
    assert app.result.lost == pytest.approx(lost)
    assert app.readout("Variance lost") == f"{lost:.2%}"
    assert app.readout("Variance kept") == f"{1 - lost:.2%}"


def test_either_half_of_the_svd_can_have_the_whole_figure(start):
    app = start("routes", "iris", {"routes.mode": "svd"})
    both = list(app.canvas.page.panes)
    app.click("Factors")
    assert list(app.canvas.page.panes) == both[:4] == ["x", "u", "s", "vt"]
    app.click("Residual")
    assert list(app.canvas.page.panes) == both[4:] == ["product", "residual", "values"]
