import pytest

from pcaviz.text.wording import number


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1 - 1e-15, "1.000"),
        (1, "1.000"),
        (-0.099996, "−0.1000"),
        (0.99994, "0.9999"),
        (12345.6, "12,346"),
    ],
)
def test_a_number_has_four_digits_even_when_it_rounds_up(value, text):
    assert number(value) == text
