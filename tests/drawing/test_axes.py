from hypothesis import given
from hypothesis import strategies as st

from pcaviz.drawing.axes import Axis


@given(st.floats(-1e3, 1e3), st.floats(1e-3, 1e3), st.floats(0, 20))
def test_any_axis_has_two_ticks_that_say_where_they_are(low, span, room):
    ticks = Axis().ticks_between(low, low + span, room)
    assert 2 <= len(ticks) <= max(room, 5) + 1
    for value, text in ticks:
        assert abs(float(text.replace("−", "-").replace(",", "")) - value) < 1e-6 * span


def test_counts_get_no_fractions():
    assert [text for _, text in Axis(whole=True).ticks_between(0.6, 1.4, 9)] == ["1"]
