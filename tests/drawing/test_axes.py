import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcaviz.drawing.axes import Axis, log_axis


@given(st.floats(-1e3, 1e3), st.floats(1e-3, 1e3), st.floats(0, 20))
def test_any_axis_has_two_ticks_that_say_where_they_are(low, span, room):
    ticks = Axis().ticks_between(low, low + span, room)
    assert 2 <= len(ticks) <= max(room, 5) + 1
    for value, text in ticks:
        assert abs(float(text.replace("−", "-").replace(",", "")) - value) < 1e-6 * span


def test_counts_get_no_fractions():
    assert [text for _, text in Axis(whole=True).ticks_between(0.6, 1.4, 9)] == ["1"]


def test_the_ticks_of_a_log_axis_stand_at_the_logs_of_their_numbers():
    places, texts = zip(*sorted(log_axis("", 0, 2).ticks_between(0, 2, 9)), strict=True)
    assert texts == ("1", "2", "5", "10", "20", "50", "100")
    assert [10**place for place in places] == pytest.approx([1, 2, 5, 10, 20, 50, 100])
