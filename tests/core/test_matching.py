"""Which clusters carry on those of another partition."""

import numpy as np

from pcaviz.core.matching import heir_of, inherited_order, steady_order
from pcaviz.core.points import Points


def test_survivors_and_the_larger_part_of_a_split_keep_their_numbers():
    earlier = np.repeat([0, 1, 1, 2], [5, 4, 9, 2])
    later = np.repeat([3, 0, 2, 1], [5, 4, 9, 2])
    assert inherited_order(earlier, later, 4).tolist() == [3, 2, 1, 0]


def test_a_cluster_of_mostly_other_rows_is_no_heir():
    members = np.repeat([0, 1], [6, 4])
    assert heir_of(members, np.array([6, 4])) == (0, 0.6)
    assert heir_of(members, np.array([12, 4])) is None
    assert heir_of(members[:0], np.array([6, 4])) is None


def test_very_wide_rows_are_numbered_as_their_narrow_twins_are():
    random = np.random.default_rng(0)
    narrow = np.repeat(9 * random.normal(size=(4, 5)), [5, 8, 11, 6], axis=0)
    narrow += random.normal(size=narrow.shape)
    wide = narrow @ np.linalg.qr(random.normal(size=(3000, 5)))[0].T
    orders = [
        steady_order(points, points.values[[0, 5, 13, 24]]).tolist()
        for points in map(Points, (narrow, wide))
    ]
    assert orders[0] == orders[1] and sorted(orders[0]) == [0, 1, 2, 3]
