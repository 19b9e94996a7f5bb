"""Markup in a figure's words, and shortening names so that they still differ."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcaviz.text.markup import Run, escaped, marked
from pcaviz.text.shortening import shortened_apart


def test_italics_subscripts_superscripts_and_greek():
    assert marked(r"*E. coli* CO_{2} m^{*n*} \Delta\lambda").runs == (
        Run("E. coli", italic=True),
        Run(" CO"),
        Run("2", level=-1),
        Run(" m"),
        Run("n", True, 1),
        Run(" Δλ"),
    )


@pytest.mark.parametrize("text", ["S01_sorted", "2 * 3", "<i>x</i>", "a^2 {b}", r"C:\data"])
def test_what_is_no_markup_stays_as_it_is(text):
    assert marked(text) == text


@given(st.text("*_^{}\\ab μ") | st.just(r"\alpha *x*"))
def test_any_text_comes_back_from_its_escaped_form(text):
    assert marked(escaped(text)) == text


PIECES = st.sampled_from(["/data/run1/", "sample ", "a", "b", "_sorted.bam", "x" * 30, "1", "…"])


@given(st.lists(st.lists(PIECES, max_size=6).map("".join), max_size=12), st.integers(10, 30))
def test_shortened_names_fit_and_differ_as_before(texts, width):
    short = shortened_apart(texts, lambda text: len(text) <= width)
    assert all(len(text) <= width for text in short)
    assert len(set(short)) == len(set(texts)) == len(set(zip(texts, short, strict=True)))


@pytest.mark.parametrize(
    ("texts", "short"),
    [
        (
            ["/data/project/run1/S01_sorted.bam", "/data/project/run1/S02_sorted.bam"],
            ["…S01…", "…S02…"],
        ),
        (
            ["Receptor positive, untreated", "Receptor positive, tamoxifen", "Control"],
            ["…untreated", "…tamoxifen", "Control"],
        ),
        (["a name that is simply too long", "short"], ["a name that is…", "short"]),
    ],
)
def test_the_part_that_differs_is_kept(texts, short):
    assert shortened_apart(texts, lambda text: len(text) <= 16) == short
