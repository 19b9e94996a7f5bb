"""The Markdown and LaTeX of captions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcaviz.text.formulas.formula import faults_in, typeset
from pcaviz.text.prose import Span, escaped, prose_of, with_live_numbers


def words(prose):
    return "\n".join("".join(span.text for span in line.spans) for line in prose)


def test_lines_lists_emphasis_and_formulas():
    first, gap, item, inner, shown, last = prose_of(
        "A **b *c*** $x_1^*y^*$\n\n2. `*d*`\n  - e\n$$\n\\frac12\n$$\nEnd"
    )
    assert first.spans == (
        Span("A "),
        Span("b ", bold=True),
        Span("c", bold=True, italic=True),
        Span(" "),
        Span("x_1^*y^*", "formula"),
    )
    assert (gap.spans, item.marker, item.spans) == ((), "2.", (Span("*d*", "code"),))
    assert (inner.marker, inner.depth) == ("•", 1)
    assert (shown.displayed, shown.spans[0].text, last.spans) == (True, "\\frac12", (Span("End"),))


@pytest.mark.parametrize(
    "text",
    ["<b>x</b> &amp;", "[a](b) ![c](d.png) <a@b.c>", "$5 or $6", "a_b_c 2 * 3 * 4", "# {no} {"],
)
def test_all_else_stays_as_it_was_typed(text):
    (line,) = prose = with_live_numbers(prose_of(text), {"kept": "1"})
    assert (words(prose), {span[1:] for span in line.spans}) == (text, {("text", False, False, "")})


def test_a_live_number_is_text_and_is_not_looked_for_in_formulas():
    prose = with_live_numbers(prose_of(r"**{k}** \{k} $x_{k}$"), {"k": "*5*"})
    assert (words(prose), prose[0].spans[0].bold) == ("*5* {k} x_{k}", True)


@given(st.lists(st.text("ab1.)-+*_`${}\\", min_size=1), min_size=1).map(" ".join))
def test_escaped_text_reads_as_itself(text):
    (line,) = prose = with_live_numbers(prose_of(escaped(text)), {"a": "?"})
    assert (words(prose), line.marker) == (text, "")
    assert {span[1:] for span in line.spans} == {("text", False, False, "")}


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (r"\frac{a}{", "braces do not pair"),
        (r"\lamda", r"no command \lamda"),
        (r"\left( x", r"needs a \right"),
        ("x^", "must follow"),
        (r"\frac{1}", "missing"),
        (r"\def\a{\a\a}\a", "cannot be defined"),
        (r"\hspace{9999em}x", "too large"),
        ("x" * 1001, "1,000 characters"),
    ],
)
def test_a_wrong_formula_is_named_with_its_fault(source, fault):
    (said,) = faults_in(prose_of(f"$x$ and ${source}$"))
    assert said.startswith(f"${source[:20]}") and fault in said


def test_a_fraction_reaches_below_the_line_and_takes_the_colour_of_its_text():
    plain, fraction = typeset("a"), typeset(r"\frac{a}{b}", displayed=True)
    assert fraction.descent > 0.4 > 0.1 > plain.descent
    assert b"#abcdef" in fraction.svg("#abcdef") and b"black" not in fraction.svg("#abcdef")


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"2$\sigma$ and 3$\times$4", [r"\sigma", r"\times"]),
        (r"\(x^2\) and \( a_*b_* \)", ["x^2", "a_*b_*"]),
        (r"$5 for 2$\sigma$", [r"\sigma"]),
        (r"a \[ x \\[2pt] y \] b", [r"x \\[2pt] y"]),
        ("a\n\\begin{align}\nx\n\\end{align}", ["\\begin{align}\nx\n\\end{align}"]),
        ("$5 and $10", []),
        ("$5-$10", []),
        ("5$/10$", []),
        ("5$, 6$ or US$7 and R$8", []),
        (r"\\(x\\) \\[x\\] `\[x\]` `\(x\)`", []),
    ],
)
def test_formulas_are_told_from_prices_and_escapes(text, formulas):
    spans = [span for line in prose_of(text) for span in line.spans]
    assert [span.text for span in spans if span.kind == "formula"] == formulas


@pytest.mark.parametrize(
    ("text", "length"), [("x" * 50_000, 10_001), ("x\n" * 1000, 400)], ids=["wide", "tall"]
)
def test_only_the_start_of_a_vast_text_is_shown(text, length):
    shown = words(prose_of(text))
    assert (len(shown), shown[-1]) == (length, "…")
