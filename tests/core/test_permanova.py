"""PERMANOVA and the links of columns to scores, against their definitions and by simulation."""

from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.spatial.distance import pdist

from pcaviz.core import permanova as module
from pcaviz.core.associations import with_categories, with_numbers
from pcaviz.core.permanova import Design, holm, permanova, permanova_with_spreads

UNEQUAL = np.repeat([0, 1, 2], [4, 8, 13])


def noise(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


def share_by_distances(values, groups):
    """Return the share explained as Anderson defines it, from the distances between rows."""

    def squares(rows):
        return (pdist(rows) ** 2).sum() / len(rows)

    return 1 - sum(squares(values[groups == n]) for n in set(groups)) / squares(values)


def test_the_share_and_f_are_those_of_the_distances():
    values = noise(0, 25, 6) + 1e4
    found, share = permanova(values, Design.of(UNEQUAL), 9), share_by_distances(values, UNEQUAL)
    assert found.share == pytest.approx(share)
    assert found.f == pytest.approx(share / 2 / ((1 - share) / 22))


def test_p_is_near_that_of_every_possible_shuffle():
    values, groups = noise(1, 7, 3), np.array([0, 0, 1, 1, 2, 2, 2])
    shares = [share_by_distances(values, np.array(own)) for own in set(permutations(groups))]
    exact = np.mean(np.array(shares) >= share_by_distances(values, groups) - 1e-12)
    assert permanova(values, Design.of(groups), 9999).p == pytest.approx(exact, abs=0.015)


@pytest.mark.parametrize(
    ("groups", "strata", "least"),
    [
        ([0, 0, 0, 1, 1, 1], None, 2 / 20),
        ([0, 0, 1, 1, 1], None, 1 / 10),
        ([0, 0, 1, 1, 2, 2], None, 6 / 90),
        ([0, 1] * 5, np.repeat(range(5), 2), 2 / 32),
    ],
)
def test_few_rows_allow_no_small_p_however_far_apart(groups, strata, least):
    groups = np.array(groups)
    design = Design.of(groups, strata)
    found = permanova(noise(0, len(groups), 2) + 1e3 * groups[:, None], design, 9999)
    assert design.least_p == pytest.approx(least)
    assert design.least_p <= found.p < least + 0.01


def test_p_is_never_0_and_does_not_depend_on_the_batches(monkeypatch):
    design, values = Design.of(UNEQUAL), noise(0, 25, 3) + 50 * UNEQUAL[:, None]
    whole = permanova(values, design, 999)
    monkeypatch.setattr(module, "BATCH_WORK", 1000)
    assert whole.p == 1 / 1000
    assert_allclose(permanova(values, design, 999).shuffled, whole.shuffled)


def test_within_subjects_f_is_the_paired_t_squared():
    values = noise(0, 16, 1) + np.repeat(noise(1, 8, 1) * 9, 2, axis=0)
    found = permanova(values, Design.of(np.arange(16) % 2, np.arange(16) // 2), 9)
    assert found.f == pytest.approx(stats.ttest_rel(values[::2, 0], values[1::2, 0])[0] ** 2)


def test_the_spreads_f_is_levenes_for_one_feature():
    values = noise(0, 25, 1) * (1 + UNEQUAL[:, None])
    spreads = permanova_with_spreads(values, Design.of(UNEQUAL), 9)[1]
    levene = stats.levene(*(values[n == UNEQUAL, 0] for n in range(3)), center="mean")
    assert spreads.plain.f == pytest.approx(levene.statistic)


def test_rows_that_do_not_vary_give_no_false_number():
    design = Design.of(UNEQUAL)
    same, spreads = permanova_with_spreads(np.full((25, 2), 0.1), design, 99)
    assert (same.share, same.f, same.p, spreads.plain.p) == (0, 0, 1, 1)
    apart, spreads = permanova_with_spreads(0.1 + 0.7 * UNEQUAL[:, None], design, 99)
    assert (apart.share, apart.f, apart.p) == (pytest.approx(1), np.inf, 0.01)
    assert (spreads.plain.p, spreads.adjusted.p) == (1, 1)


def test_noise_passes_about_one_time_in_twenty_and_size_is_not_taken_for_spread():
    design = Design.of(UNEQUAL)
    found = [permanova_with_spreads(noise(seed, 25, 60), design, 99) for seed in range(200)]
    assert 0.02 <= np.mean([outcome.p <= 0.05 for outcome, _ in found]) <= 0.08
    assert np.mean([spreads.adjusted.p <= 0.05 for _, spreads in found]) <= 0.12


def test_holm_multiplies_by_rank_and_keeps_the_order():
    assert_allclose(holm([0.04, 0.01, 0.03, 0.9]), [0.09, 0.04, 0.09, 0.9])


def test_a_link_agrees_with_anova_and_with_regression():
    scores, numbers = noise(0, 25, 1), noise(1, 25)
    anova = stats.f_oneway(*(scores[n == UNEQUAL, 0] for n in range(3)))
    assert with_categories(scores, UNEQUAL).p == pytest.approx(anova.pvalue)
    line = stats.linregress(numbers[1:], scores[1:, 0])
    numbers[0] = np.nan
    found = with_numbers(scores, numbers)
    assert (found.shares[0], found.p[0]) == pytest.approx((line.rvalue**2, line.pvalue))
