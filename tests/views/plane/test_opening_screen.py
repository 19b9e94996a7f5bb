"""What the program shows when it is given no file."""

import pytest

from pcaviz.model.state.opening import opening_state
from tests.ui.driver import Driver


@pytest.fixture
def app(start, tmp_path):
    app = Driver(tmp_path / "opening", opening_state())
    yield app
    app.close()


def test_the_second_eigenvalue_is_the_error_even_after_a_point_is_added(app):
    assert list(app.result.readouts) == ["eigenvalues", "kept", "original_error"]
    for _ in range(2):
        readouts = app.result.readouts
        assert readouts["eigenvalues"][1].split("\t")[1] == readouts["original_error"][1]
        app.poke("plane", (10, 2), double=True)
    assert len(app.result.dataset) > 40


def test_a_users_own_table_has_the_usual_divisor_and_all_the_numbers(app, write):
    app.drop(write("p,q\n1.5,2.5\n2.5,1.5\n4.5,4.0\n5.0,6.5\n"))
    assert (app.state.view, app.state.data.preparation.divisor) == ("plane", "n-1")
    assert {"covariance", "pc1", "pc2"} <= app.result.readouts.keys()
