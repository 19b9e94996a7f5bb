import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pcaviz.core.geometry import inside


@given(st.integers(0, 1000), st.integers(1, 30))
def test_a_lasso_holds_the_points_that_it_winds_round_an_odd_number_of_times(seed, corners):
    random = np.random.default_rng(seed)
    points, outline = random.normal(size=(500, 2)), random.normal(size=(corners, 2))
    arms = (outline @ [1, 1j])[:, None] - points @ [1, 1j]
    turns = np.angle(np.roll(arms, 1, axis=0) / arms).sum(axis=0) / (2 * np.pi)
    assert np.array_equal(inside(points, outline), np.flatnonzero(np.rint(turns) % 2))
