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
    lost, kept = (float(app.readout(name)) for name in ("Error / total", "Share kept"))
    assert (lost, kept) == pytest.approx(
        [(svd.s[3:] ** 2).sum() / (x**2).sum(), 1 - lost], abs=1e-6
    )
