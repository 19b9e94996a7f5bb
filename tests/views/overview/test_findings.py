"""What the map of Overview says is true: of data with a known pattern, and of noise."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from pcaviz.core.profiles import v_tests
from pcaviz.io.objects import content_of
from pcaviz.model.data.setup import Selection, TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.views.overview.words import axis_ends, sentence


def overview_of(data, changes=None):
    setup = TableSetup.of(content_of(data))
    return result_of(shown(State(), setup, "overview").updated(changes or {}))


def ends(result, side):
    return [str(forms[0]) for forms in axis_ends(result, side)]


def frame_with(rows=200, seed=0, **weights):
    """Return a frame whose named columns follow one hidden measure, with these weights."""
    random = np.random.default_rng(seed)
    hidden = random.normal(size=rows)
    return pd.DataFrame(
        {name: weight * hidden + random.normal(size=rows) for name, weight in weights.items()}
    )


def test_only_the_features_that_go_with_an_axis_are_named():
    result = overview_of(frame_with(price=4, area=3, p=0, q=0, r=0, s=0))
    assert "Rows differ most in" in sentence(result) and "which rise together" in sentence(result)
    low, high = ends(result, 0)
    assert (low[:5], high[:5]) == ("less ", "more ")
    assert set(high[5:].split(", ")) == {"price", "area"}


def test_a_contrast_names_each_side_at_its_own_end():
    frame = frame_with(price=4, age=-4, p=0, q=0)
    for flip in (frozenset(), frozenset({1})):
        result = overview_of(frame, {"data.flip": flip})
        price_rises = np.corrcoef(frame["price"], result.points.values[:, 0])[0, 1] > 0
        assert ends(result, 0) == ["more age", "more price"][:: 1 if price_rises else -1]
        assert "The main contrast is between" in sentence(result)


def test_many_features_that_rise_together_are_not_listed():
    result = overview_of(frame_with(**dict.fromkeys("abcdefghij", 2)))
    assert "nearly all the features rise and fall together" in sentence(result)


def test_a_small_but_distinct_second_axis_is_named():
    random = np.random.default_rng(0)
    level, slope = random.normal(size=(2, 300, 1))
    values = 2 * level + slope * np.linspace(-1.3, 1.3, 9) + 0.1 * random.normal(size=(300, 9))
    words = ends(overview_of(pd.DataFrame(values, columns=list("abcdefghi"))), 1)
    assert {"more a", "more i"} == {end[:6] for end in words}


@pytest.mark.parametrize("shape", [(8, 3), (40, 2), (30, 5), (200, 12), (20, 300), (1000, 40)])
@pytest.mark.parametrize("kind", ["normal", "lognormal", "poisson"])
def test_noise_is_said_to_have_no_pattern(shape, kind):
    random = np.random.default_rng(1)
    draws = [getattr(random, kind)(size=shape) + random.uniform(0, 0.01, shape) for _ in range(40)]
    said = ["no clear pattern" in sentence(overview_of(values)) for values in draws]
    assert np.mean(said) >= 0.9


@pytest.mark.parametrize(("rows", "names"), [(8, "abc"), (30, "ab")])
def test_a_strong_pattern_is_seen_in_a_small_table(rows, names):
    assert "rise together" in sentence(overview_of(frame_with(rows, **dict.fromkeys(names, 5))))


def test_one_close_pair_among_unrelated_features_is_a_pattern():
    said = sentence(overview_of(frame_with(24, a=3, b=-3, **dict.fromkeys("pqrs", 0))))
    assert "The main contrast is between" in said


def test_a_column_in_a_wrong_unit_is_pointed_out():
    frame = frame_with(a=1, b=1, c=1, weight=0)
    frame["weight"] *= 1000
    result = overview_of(frame, {"data.preparation.scale": "center"})
    assert "weight nearly makes PC1 by itself." in sentence(result)


def test_one_wild_row_is_pointed_out():
    frame = frame_with(30, a=0, b=0, c=0, d=0)
    frame.iloc[4] = 50
    assert "One row, row 5, makes most of PC1." in sentence(overview_of(frame))


def test_groups_are_mentioned_only_if_they_lie_apart():
    frame = frame_with(a=3, b=3, c=0)
    by_chance = frame.assign(group=["x", "y"] * 100)
    apart = frame.assign(group=np.where(frame["a"] > 0, "big", "small"))
    assert "Groups by" not in sentence(overview_of(by_chance))
    assert "differ along PC1, with small and big at the ends" in sentence(overview_of(apart))


def test_a_trend_that_gathers_pace_follows_time():
    frame = frame_with(120, a=0, b=0, c=0) / 20 + (np.linspace(0, 1, 120) ** 6 * 99)[:, None]
    frame.index = pd.date_range("2020-01-01", periods=120, name="date").astype(str)
    assert "PC1 tends to rise with time." in sentence(overview_of(frame))


@given(st.integers(0, 99), st.integers(1, 11))
def test_a_v_test_has_mean_0_and_variance_1_over_all_the_selections(seed, size):
    values = np.random.default_rng(seed).lognormal(size=12)
    means = [np.mean(some) for some in combinations(values, size)]
    scores = v_tests(means, size, values.mean(), values.var(), 12)
    assert_allclose([scores.mean(), scores.var()], [0, 1], atol=1e-9)


@pytest.mark.parametrize("second", [None, np.arange(100, 130)])
@pytest.mark.parametrize("size", [5, 90])
def test_a_selection_is_ranked_by_v_tests_and_shown_in_the_data_s_own_units(size, second):
    frame = frame_with(a=1, b=0, c=0, d=0) + 20
    frame.loc[: size - 1, "c"] += 6
    frame["site"] = np.where(np.arange(200) < size, "north", np.resize(["north", "south"], 200))
    changes = {
        "data.selection": Selection(np.arange(size)),
        "data.compared": None if second is None else Selection(second),
        "data.preparation.transform": "log",
    }
    strips = overview_of(frame, changes).comparison.strips
    ours, theirs = frame[:size], frame[size:] if second is None else frame.loc[second]
    both = np.log(pd.concat([ours, theirs])["c"])
    error = both.std(ddof=0) * np.sqrt((len(both) - size) / (len(both) - 1) / size)
    assert (strips[0].name, len(strips)) == ("c", 5)
    assert_allclose(strips[0].v_test, (both[:size].mean() - both.mean()) / error)
    assert_allclose([strips[0].mean, strips[0].other_mean], [ours["c"].mean(), theirs["c"].mean()])
    (site,) = (strip for strip in strips if strip.level)
    assert (site.level, site.mean) == ("north", 1)
    assert_allclose(site.other_mean, (theirs["site"] == "north").mean())


def test_a_row_s_nearest_are_found_over_all_the_features_and_not_on_the_map():
    frame = frame_with(60, a=2, b=2, c=0, d=0, e=0)
    result = overview_of(frame, {"data.selection": Selection(np.array([7]))})
    scaled = ((frame - frame.mean()) / frame.std()).to_numpy()
    assert result.row.nearest == np.argsort(((scaled - scaled[7]) ** 2).sum(axis=1))[1:4].tolist()
    assert_allclose(result.row.cos2, (result.points.values[7] ** 2).sum() / (scaled[7] ** 2).sum())
