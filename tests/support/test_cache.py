import weakref

import numpy as np

from pcaviz.support.cache import cached_with_owner


def test_the_latest_results_are_kept_for_each_owner():
    calls, one, other = [], np.zeros(2), np.zeros(2)
    recall = cached_with_owner(2)(lambda owner, key: calls.append(key))
    for key in "abacab":
        recall(one, key)
    recall(other, "a")
    assert "".join(calls) == "abcba"


def test_results_go_with_their_owner():
    recall, owner = cached_with_owner(1)(np.copy), np.zeros(2)
    result = weakref.ref(recall(owner))
    assert result() is recall(owner)
    del owner
    assert result() is None


def test_a_new_array_is_never_taken_for_one_that_has_gone():
    recall, owner = cached_with_owner(3)(lambda owner, array: array.sum()), np.zeros(2)
    assert [recall(owner, np.full(1, n)) for n in range(20)] == list(range(20))
