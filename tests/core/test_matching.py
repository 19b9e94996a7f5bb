"""Which clusters carry on those of another partition."""

import numpy as np

from pcaviz.core.matching import heir_of, inherited_order


def test_survivors_and_the_larger_part_of_a_split_keep_their_numbers():
    earlier = np.repeat([0, 1, 1, 2], [5, 4, 9, 2])
    later = np.repeat([3, 0, 2, 1], [5, 4, 9, 2])
    assert inherited_order(earlier, later, 4).tolist() == [3, 2, 1, 0]


def test_a_cluster_of_mostly_other_rows_is_no_heir():
    members = np.repeat([0, 1], [6, 4])
    assert heir_of(members, np.array([6, 4])) == (0, 0.6)
    assert heir_of(members, np.array([12, 4])) is None
    assert heir_of(members[:0], np.array([6, 4])) is None
